"""The null model that keeps the edges and moves the nodes."""

from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.registry import publishes
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Graph
from nx_spatial.engines.random_graphs.placement import record_positions, take_places
from nx_spatial.geometry import MetricArgument, PosArgument, locate


@publishes
def shuffle_positions(
    G: Graph, *, pos: PosArgument = None, metric: MetricArgument = None, seed: Seed = None
) -> Graph:
    """Copy a graph, and deal its nodes' positions out again at random.

    The copy has G's structure, with no relation to space.

    Parameters
    ----------
    G : graph
    pos, metric
        As for `spatial_strength_centrality`. If either is given, the copy also has the positions
        as ``pos`` and records the metric, so that other functions find them.
    seed : int, random state or None
        As in networkx.

    Returns
    -------
    graph
        Of G's class. The node attributes ``pos`` and ``geometry``, those named as coordinates,
        and those that `pos` names, move together. Edge attributes are copied as they are, so a
        stored ``length`` no longer fits the positions.

    Examples
    --------
    >>> G = nx.spatial_lattice_graph(10, 10)
    >>> H = nx.shuffle_positions(G, seed=1)
    >>> H.edges == G.edges
    True
    >>> nx.mean_edge_length(H) > 4 * nx.mean_edge_length(G)
    True
    """
    with collector_paused():
        return _shuffled(G, pos, metric, seed)


def _shuffled(G: Graph, pos: PosArgument, metric: MetricArgument, seed: Seed) -> Graph:
    positions = locate(G, pos, metric)
    H = graph_copy(G)
    if pos is not None or metric is not None:
        record_positions(H, positions)
    records = [data for _, data in H.nodes(data=True)]
    places = take_places(records, pos)
    for data, source in zip(records, generator_of(seed).permutation(len(H)).tolist(), strict=True):
        data.update(places[source])
    return H
