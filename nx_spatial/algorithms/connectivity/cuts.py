"""A smallest set of edges that parts two nodes, or the graph.

Only the sizes of the candidate cuts are counted. The edges are found for the one that wins.
"""

import networkx as nx
import numpy as np

from nx_spatial.algorithms.connectivity.connectivity import edge_connectivity
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.connectivity import (
    OWN_METHOD,
    disjoint_paths,
    dominating_set,
    least_degree,
    names_a_pair,
)
from nx_spatial.engines.flow.networks import FlowFunc
from nx_spatial.engines.flow.unit_cuts import UnitCuts
from nx_spatial.engines.searches.components import is_connected


def _cut_between(graph: Adjacency, source: int, sink: int) -> set[tuple[Node, Node]]:
    if source == sink:
        raise nx.NetworkXError("A cut needs two different nodes.")
    cuts = UnitCuts(graph)
    cuts.size(source, sink)
    return cuts.edges()


def _candidates(graph: Adjacency) -> list[tuple[int, int]]:
    """Pairs of which a minimum cut parts one, unless it lies around a node of least degree.

    In a digraph they form a ring of all nodes. Otherwise they are a star on a dominating set
    (Matula, 1987).
    """
    n = len(graph.nodes)
    if graph.directed:
        return [(v, (v + 1) % n) for v in range(n)]
    star = graph.numbers({graph.nodes[v] for v in dominating_set(graph).tolist()}).tolist()
    return [(star[0], v) for v in star[1:]]


@implements(declines=(OWN_METHOD, TWO_ORDERS))
def minimum_edge_cut(
    G: nx.Graph, s: Node = None, t: Node = None, flow_func: FlowFunc = None
) -> set[tuple[Node, Node]]:
    if names_a_pair(G, s, t):
        graph = adjacency(G)
        return _cut_between(graph, *graph.numbers([s, t]).tolist())
    if not is_connected(G, both_ways=G.is_directed()):
        raise nx.NetworkXError("The graph is not connected.")
    graph = adjacency(G)
    around_one = set(G.edges(graph.nodes[least_degree(graph)[0]]))
    paths, every = disjoint_paths(graph.csr, False), np.arange(len(graph.nodes), dtype=np.int32)
    least, pairs = len(around_one), _candidates(graph)
    best: tuple[int, int] | None = None
    bound = edge_connectivity(G) if len(pairs) > tuning.edge_cut_bound_pairs else 0
    # The last of the smallest cuts wins, so an earlier one need only be counted up to its size.
    for source, sink in reversed(pairs):
        most = least + (best is None)
        if (size := int(paths.from_source(source, every[sink : sink + 1], most)[0])) < most:
            least, best = size, (source, sink)
            if size == bound:
                break
    return around_one if best is None else _cut_between(graph, *best)
