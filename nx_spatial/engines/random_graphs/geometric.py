"""What the geometric generators share: positions, weights, and the pairs within reach."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.runtime.unstoppable import wait_for
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.random_graphs.nodes import named_nodes

_ABSENT = object()
#: Up to this many nodes, even a complete graph is too small to be worth an estimate.
_FEW_NODES = 1000
_FORECAST_SAMPLE = 128
#: From this many nodes on, SciPy may keep Ctrl-C waiting for a noticeable time.
_MANY_NODES = 20_000


class Placement:
    """The nodes of a geometric graph in the making, with their attributes."""

    def __init__(self, n: Any) -> None:
        self.graph, self.nodes = nx.Graph(), named_nodes(n)
        self.require_memory(0)
        self.columns: list[tuple[Hashable, list[Any]]] = []
        self.complete = True
        #: The positions as an array, if they were drawn here.
        self.drawn: Floats | None = None

    def require_memory(self, edges: float) -> None:
        """Raise MemoryError unless the graph would fit with so many edges."""
        require_graph_memory(self.graph, len(self.nodes), edges, node_data=True)

    def set(self, name: Hashable, column: list[Any]) -> list[Any]:
        """Make `column` a node attribute, and return it."""
        if name is None and column:
            raise TypeError("the name of a node attribute cannot be None")
        self.columns.append((name, column))
        return column

    def copy(self, name: Hashable, values: Any) -> list[Any]:
        """As ``nx.set_node_attributes``: anything but a mapping is every node's value."""
        if not hasattr(values, "items"):
            return self.set(name, [values] * len(self.nodes))
        column = [values[node] if node in values else _ABSENT for node in self.nodes]  # noqa: SIM401
        self.complete &= not any(value is _ABSENT for value in column)
        return self.set(name, column)

    def set_positions(self, name: Hashable, pos: Any, dim: int, seed: Any) -> list[Any]:
        """Set the positions to `pos`, or to lists drawn from the unit cube."""
        if pos is not None:
            return self.copy(name, pos)
        shape = len(self.nodes), len(range(dim))
        self.drawn = stream_of(seed).randoms(shape[0] * shape[1]).reshape(shape)
        return self.set(name, self.drawn.tolist())

    def set_weights(self, name: Hashable, weight: Any, seed: Any) -> list[Any]:
        """Set the weights to `weight`, or to exponential draws."""
        if weight is not None:
            return self.copy(name, weight)
        draw = seed.expovariate
        return self.set(name, [draw(1) for _ in self.nodes])

    def tree(self, positions: Any) -> Any:
        """A k-d tree with networkx's settings, so that it rounds alike at the radius."""
        from scipy.spatial import cKDTree

        return self._wait_for(lambda: cKDTree(positions if self.drawn is None else self.drawn))

    def _wait_for(self, work: Callable[[], Any]) -> Any:
        return work() if len(self.nodes) < _MANY_NODES else wait_for(work)

    def estimate_memory(self, tree: Any, radius: Any, p: float = 2) -> None:
        """Raise MemoryError if a sample shows too many pairs within a radius, or each node's."""
        if tree.n > _FEW_NODES:
            sample = slice(None, None, tree.n // _FORECAST_SAMPLE)
            radii = np.broadcast_to(radius, tree.n)[sample]
            found = tree.query_ball_point(tree.data[sample], radii, p, return_length=True)
            self.require_memory(max(found.mean() - 1, 0) * tree.n / 2)

    def pairs_within(
        self, positions: list[Any], radius: float, p: float
    ) -> tuple[Indices, Indices]:
        """The pairs at most `radius` apart, in order."""
        if not positions:
            raise ValueError("a geometric graph needs at least one node")
        if not self.complete and any(position is _ABSENT for position in positions):
            raise ValueError("pos must have a position for every node")
        tree = self.tree(positions)
        self.estimate_memory(tree, radius, p)
        return self._wait_for(lambda: sorted_pairs(*tree.query_pairs(radius, p, 0, "ndarray").T))

    def look_up(self, values: Any, column: list[Any]) -> Sequence[Any]:
        """``values[node]`` by the node's index, read only when asked for if that can fail."""
        if values is None or (self.complete and hasattr(values, "items")):
            return column
        return _ByIndex(values, self.nodes)

    def build(self, tails: Any, heads: Any) -> nx.Graph:
        """The graph with these edges."""
        data: Any = dict(self.columns)
        if not self.complete:
            data = [
                {name: column[v] for name, column in self.columns if column[v] is not _ABSENT}
                for v in range(len(self.nodes))
            ]
        return build_graph(self.graph, self.nodes, tails, heads, node_data=data)

    def build_from(self, pairs: Iterable[tuple[int, int]]) -> nx.Graph:
        """The graph with an edge for each pair of indices."""
        ends = [end for pair in pairs for end in pair]
        return self.build(ends[::2], ends[1::2])


class _ByIndex(Sequence[Any]):
    def __init__(self, values: Any, nodes: Sequence[Any]) -> None:
        self.values, self.nodes = values, nodes

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, index: Any) -> Any:
        return self.values[self.nodes[index]]


def sorted_pairs(tails: Any, heads: Any) -> tuple[Indices, Indices]:
    """Pairs of 64-bit indices, sorted by tail and then by head."""
    keys = tails << 32 | heads
    keys.sort()
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)
