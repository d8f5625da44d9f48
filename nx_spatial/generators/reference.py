"""The spatial null model: random graphs with a graph's degrees, positions and attributes."""

from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Graph
from nx_spatial.engines.random_graphs.arguments import deterrence_exponent
from nx_spatial.engines.random_graphs.bundles import EdgeBundles
from nx_spatial.engines.random_graphs.inheritance import LengthArgument, stored_lengths
from nx_spatial.engines.random_graphs.placement import record_positions
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import MetricArgument, PosArgument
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
    edges, positions = SpatialEdges(G, loops=True), locate_checked(G, pos, metric, list(G))
    bundles = EdgeBundles(G, edges, positions, stored_lengths(edges.data, length))
    stubs = bundles.stubs
    if beta is None:
        beta = stubs.fitted_beta(rng)
    pull = stubs.fitted_pull(beta, rng) if keep_lengths else None
    halfway = stubs.run(stubs.observed, beta, rng, pull)
    H = bundles.graph(stubs.run(halfway, beta, rng, pull), rng)
    if pos is not None or metric is not None:
        record_positions(H, positions)
    return H
