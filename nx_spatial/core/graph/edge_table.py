"""A graph's edges as a table of columns, and values in arrays as a dict by edge."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.edges import (
    column,
    count_parallel,
    items_at,
    listed_arcs,
    packed,
    parallel_items,
    reverse_arcs,
)
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.weights import WeightPolicy
from nx_spatial.core.types import Floats, Indices, Node


class EdgeTable:
    """The edges of a graph in the order of ``G.edges``, which is sorted by tail.

    An arc is an entry of ``graph.csr``: an undirected edge has two, and parallel edges share
    theirs. Columns of Python objects are read when they are first used, so use them before the
    caller can edit the graph.

    Parameters
    ----------
    parallel
        List each of a multigraph's parallel edges. Otherwise they are one entry, whose `data` is
        the mapping from their keys to their attributes.
    both_ways
        List an undirected edge from each of its ends, and a loop once.
    loops
        List the loops too.

    Attributes
    ----------
    tails, heads
        The indices in `nodes` of each edge's ends.
    arcs
        The arc that leads from each edge's tail to its head.
    """

    def __init__(
        self,
        graph: Adjacency,
        *,
        parallel: bool = True,
        both_ways: bool = False,
        loops: bool = True,
    ) -> None:
        self.graph, self.nodes = graph, graph.nodes
        self._once = not (graph.directed or both_ways)
        self._bundles: list[Any] | None = None
        self.tails, self.heads, self.arcs = listed_arcs(graph.csr, self._once, loops)
        if parallel and graph.topology.multigraph:
            self._bundles = items_at(graph.topology.rows, graph.csr, self.arcs, False)
            if ((counts := count_parallel(self._bundles)) != 1).any():
                ends = self.tails, self.heads, self.arcs
                self.tails, self.heads, self.arcs = (end.repeat(counts) for end in ends)

    def __len__(self) -> int:
        return len(self.arcs)

    @cached_property
    def data(self) -> list[Any]:
        """Each edge's attributes: the graph's own mappings."""
        if self._bundles is not None:
            return parallel_items(self._bundles, len(self), False)
        return items_at(self.graph.topology.rows, self.graph.csr, self.arcs, False)

    @cached_property
    def keys(self) -> list[Hashable] | None:
        """Each edge's key; None unless parallel edges are listed."""
        return None if self._bundles is None else parallel_items(self._bundles, len(self), True)

    @cached_property
    def head_labels(self) -> list[Node]:
        """Each head as its tail's row names it. Equal nodes need not be of one type."""
        return items_at(self.graph.topology.rows, self.graph.csr, self.arcs, True)

    @property
    def reverse_arc(self) -> Indices:
        """For each arc, the arc that leads back, or -1."""
        return self.graph.topology.derived(reverse_arcs)

    @cached_property
    def edge_of_arc(self) -> Indices:
        """For each arc, its edge (the first of parallel ones), or -1 for a loop left out."""
        edges, arcs = np.arange(len(self), dtype=np.int32), self.arcs
        if self._bundles is not None:
            edges = edges[np.diff(arcs, prepend=-1) > 0]
            arcs = arcs.take(edges)
        result = np.full(self.graph.csr.arcs, -1, np.int32)
        result.put(arcs, edges)
        if self._once:
            result.put(self.reverse_arc.take(arcs), edges)
        return result

    def attribute(self, name: Hashable, default: object = None) -> list[Any]:
        """Each edge's value of an attribute, as it is stored."""
        return column(self.data, name, default)

    def column(self, name: Hashable, default: object = 1) -> NDArray[Any] | list[Any]:
        """The `attribute` as an array if its values are all floats or all small ints."""
        return packed(self.attribute(name, default))

    def weights(self, name: Hashable, policy: WeightPolicy) -> Weights:
        """Each edge's weight. Parallel edges that are one entry combine as the policy says."""
        merged = self.graph.topology.multigraph and self._bundles is None
        return Weights(policy.reader(name, merged), self.data)

    def to_csr(self, weights: Floats | None = None) -> Csr:
        """The graph whose arc i is edge i of this table, from tail to head."""
        return from_sorted_arcs(len(self.nodes), self.tails, self.heads, weights)

    def labels(self) -> Iterator[tuple[Any, ...]]:
        """Each edge as networkx names it: ``(u, v)``, or ``(u, v, key)`` if there are `keys`."""
        tails = map(self.nodes.__getitem__, self.tails.tolist())
        keys = () if self.keys is None else (self.keys,)
        return zip(tails, self.head_labels, *keys, strict=True)

    def by_edge(self, values: NDArray[Any] | list[Any]) -> dict[Any, Any]:
        """``{edge: value}`` in the table's order; an array's values become Python numbers."""
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        return dict(zip(self.labels(), listed, strict=True))
