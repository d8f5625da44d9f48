"""A graph of any class as the simple graph that the swap chain rewires."""

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.types import Counts, Floats, Indices
from nx_spatial.engines.random_graphs.inheritance import EdgeAttributes
from nx_spatial.engines.random_graphs.swap_chain import Stubs
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import Positions


class EdgeBundles:
    """Turns a graph of any class into `Stubs`, and their states back into graphs. It pickles.

    All the edges between two nodes are one *bundle*, which is one edge to the chain. The kind of a
    stub stands for the numbers of its bundle's edges that leave and enter its node. Unless the
    rewiring is `spatial`, positions serve only to hand on the edges' attributes.
    """

    def __init__(
        self,
        G: nx.Graph,
        edges: SpatialEdges,
        positions: Positions | None,
        lengths: dict[str, Floats],
        *,
        spatial: bool = True,
    ) -> None:
        self.cls, self.attributes, n = G.__class__, dict(G.graph), len(G)
        self.nodes, self.node_data = list(G), [data for _, data in G.nodes(data=True)]
        self.points = None if positions is None else (positions.coordinates, positions.metric)
        pairs = np.column_stack((edges.tails, edges.heads)).astype(np.int64)
        self.edge_attributes = EdgeAttributes(edges.data, lengths, self._distances(pairs))
        is_loop = edges.tails == edges.heads
        self.donors = np.argsort(is_loop, kind="stable")
        self.loops, pairs = pairs[is_loop], pairs[~is_loop]

        codes, bundle = np.unique(pairs.min(axis=1) * n + pairs.max(axis=1), return_inverse=True)
        ends = np.column_stack(np.divmod(codes, max(n, 1)))
        sizes = np.bincount(bundle)
        leaving = np.column_stack((sizes, sizes))
        if G.is_directed():
            leaving[:, 0] = np.bincount(bundle[pairs[:, 0] < pairs[:, 1]], minlength=len(ends))
            leaving[:, 1] -= leaving[:, 0]
        kinds = leaving * (sizes.max(initial=0) + 1) + leaving[:, ::-1]
        self.stubs = Stubs(n, ends, kinds, positions if spatial else None)

        # A bundle's first end is the one of the greater kind.
        first = np.where(kinds[:, 0] >= kinds[:, 1], ends[:, 0], ends[:, 1])
        self.backward = pairs[:, 0] != first[bundle]
        self.rank = np.lexsort((self._distances(ends), kinds.max(axis=1))).argsort()[bundle]

    def _distances(self, pairs: Counts) -> Floats:
        if self.points is None:
            return np.zeros(len(pairs))
        return Positions(self.nodes, *self.points).distances(*np.sort(pairs, axis=1).T)

    def graph(self, state: Indices, rng: np.random.Generator) -> nx.Graph:
        """The graph of a state of the chain."""
        node, kind = self.stubs.node, self.stubs.kind
        # Chance settles which of two like ends is the first, and the ranks of equal lengths.
        lot = rng.permutation(len(state))
        first = np.flatnonzero(np.where(kind == kind[state], lot > lot[state], kind > kind[state]))
        ends = np.column_stack((node[first], node[state[first]]))
        pairs = ends[np.lexsort((lot[first], self._distances(ends), kind[first]))[self.rank]]
        pairs[self.backward] = pairs[self.backward, ::-1]
        pairs = np.concatenate((pairs, self.loops))
        # In the order of their nodes, the edges are quicker to add and to traverse.
        order = pairs[:, 0].argsort(kind="stable")
        pairs = pairs[order]
        inherited = self.edge_attributes.inherited(self.donors[order], self._distances(pairs))
        H = self.cls()
        H.graph.update(self.attributes)
        return build_graph(H, self.nodes, *pairs.T, node_data=self.node_data, **inherited)
