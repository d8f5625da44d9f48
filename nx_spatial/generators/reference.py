"""The spatial null model: random graphs with a graph's degrees, positions and attributes."""

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Counts, Floats, Graph, Indices
from nx_spatial.engines.random_graphs.arguments import deterrence_exponent
from nx_spatial.engines.random_graphs.inheritance import (
    EdgeAttributes,
    LengthArgument,
    stored_lengths,
)
from nx_spatial.engines.random_graphs.placement import record_positions
from nx_spatial.engines.random_graphs.swap_chain import Stubs
from nx_spatial.engines.spatial_edges import EdgeList
from nx_spatial.geometry import MetricArgument, PosArgument, Positions
from nx_spatial.geometry.units import LENGTH_NAMES, locate_checked


@publishes
def spatial_random_reference(
    G: Graph,
    beta: float | None = None,
    *,
    keep_lengths: bool = False,
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: LengthArgument = LENGTH_NAMES,
    seed: Seed = None,
) -> Graph:
    r"""Rewire a graph at random, keeping its degrees, its positions and its bias to short edges.

    Of the simple graphs with G's degrees, each is drawn with probability proportional to

    .. math:: \prod_{ij} r_{ij}^{-\beta},

    over its edges, where :math:`r_{ij}` is the distance between the ends. Given the degrees, that
    is the law of independent edges whose odds are :math:`a_i a_j r_{ij}^{-\beta}`.

    Parameters
    ----------
    G : graph
    beta : float, optional
        How strongly distance deters, from 0 up. By default it is fitted by maximum likelihood,
        from 0 to 50, so that the mean of :math:`\log r` is G's.
    keep_lengths : bool
        Also keep the histogram of G's straight edge lengths, nearly, in bins of a quarter of an
        octave. Then it hardly matters whether G's own law is a power of the distance.
    pos, metric
        As for `spatial_strength_centrality`. If either is given, the result records them.
    length : str, list of str or None
        The edge attributes that hold lengths; by default OSMnx's and momepy's.
    seed : int, random state or None
        As in networkx.

    Returns
    -------
    graph
        Of G's class, with its nodes, its attributes and exactly its degrees, in and out. Each edge
        has the attributes of G's edge of the same rank in straight length, except ``geometry``.
        Its `length` is the distance between its ends times that edge's circuity, in the same unit.

    Warns
    -----
    RuntimeWarning
        If G's edges are as short as its degrees allow, as in a lattice, so that no beta fits best.

    See Also
    --------
    compare_to_null : draws many of these graphs, in a way that gives valid p-values.

    Notes
    -----
    The parallel and opposite edges between two nodes move as one, and trade ends and attributes
    only with bundles that have as many edges each way. Self-loops stay where they are.

    If G joins no two nodes at the same position, neither does the result. Otherwise such nodes
    count as half as far apart as the ends of G's shortest other edge.

    The graph is the end of a Metropolis chain of double-edge swaps that starts at G. Its length is
    proportional to the number of edges. A metric that is a function is called for all pairs.

    Examples
    --------
    >>> G = nx.spatial_preferential_attachment_graph(200, 3, beta=3, seed=1)
    >>> H = nx.spatial_random_reference(G, seed=1)
    >>> dict(H.degree) == dict(G.degree), H.edges == G.edges
    (True, False)
    """
    beta, rng = None if beta is None else deterrence_exponent(beta), generator_of(seed)
    edges, positions = EdgeList(G, loops=True), locate_checked(G, pos, metric, list(G))
    rewiring = Rewiring(G, edges, positions, stored_lengths(edges.records, length))
    stubs = rewiring.stubs
    if beta is None:
        beta = stubs.fitted_beta(rng)
    pull = stubs.fitted_pull(beta, rng) if keep_lengths else None
    halfway = stubs.run(stubs.observed, beta, rng, pull)
    H = rewiring.graph(stubs.run(halfway, beta, rng, pull), rng)
    if pos is not None or metric is not None:
        record_positions(H, positions)
    return H


class Rewiring:
    """Turns a graph of any class into `Stubs`, and their states back into graphs. It pickles.

    All the edges between two nodes are one *bundle*, which is one edge to the chain. The kind of a
    stub stands for the numbers of its bundle's edges that leave and enter its node. Unless the
    rewiring is `spatial`, positions serve only to hand on the edges' attributes.
    """

    def __init__(
        self,
        G: nx.Graph,
        edges: EdgeList,
        positions: Positions | None,
        lengths: dict[str, Floats],
        *,
        spatial: bool = True,
    ) -> None:
        self.cls, self.attributes, n = G.__class__, dict(G.graph), len(G)
        self.nodes, self.node_data = list(G), [data for _, data in G.nodes(data=True)]
        self.points = None if positions is None else (positions.coordinates, positions.metric)
        pairs = np.column_stack((edges.tails, edges.heads)).astype(np.int64)
        self.edge_attributes = EdgeAttributes(edges.records, lengths, self._distances(pairs))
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
        # In the order of their nodes, the edges are quicker to add and to walk.
        order = pairs[:, 0].argsort(kind="stable")
        pairs = pairs[order]
        records = self.edge_attributes.inherited(self.donors[order], self._distances(pairs))
        H = self.cls()
        H.graph.update(self.attributes)
        return build_graph(H, self.nodes, *pairs.T, node_data=self.node_data, edge_data=records)
