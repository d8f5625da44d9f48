"""Negative cycles, and Johnson's algorithm (1977) for all paths where there is none."""

from collections.abc import Hashable
from math import inf

import networkx as nx
import numpy as np

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.paths.bellman_ford import BellmanFord
from _nx_spatial.paths.dijkstra import Dijkstra
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.auxiliary_graphs import weighted_adjacency
from nx_spatial.engines.searches.setup import (
    arcs_of,
    arcs_on_arrays,
    require_node,
    search_on_arrays,
)

_UNTRACED_LOOP = Limit("a negative cycle that shows at a node with a loop, and is not traced")
_SAMPLES = 16  # sources by which the size of Johnson's result is judged
_BYTES_PER_PATH = 90  # a list of one node, and its entry in a dict


def _weighted(G: nx.Graph, weight: Hashable) -> tuple[Adjacency, Weights]:
    """G as arrays, for a search that starts from every node and so reads every arc."""
    graph, weights = weighted_adjacency(G, weight)
    if weights.smallest == -inf:
        raise Declined("a weight is minus infinity")
    return graph, weights


@implements(declines=PATH_LENGTH.declines())
def negative_edge_cycle(G: nx.Graph, weight: Hashable = "weight", heuristic: bool = True) -> bool:
    if not any(successor_dict(G).values()):
        return False
    if nx.is_frozen(G):  # networkx adds a node for the time of the search.
        raise nx.NetworkXError("Frozen graph can't be modified")
    graph, weights = _weighted(G, weight)
    if weights.smallest >= 0:
        return False
    if weights.values[graph.csr.sources() == graph.csr.target].min(initial=0) < 0:
        return True
    # That node's edges weigh 1, which decides what is lost in rounding.
    return BellmanFord(
        arcs_on_arrays(graph), graph.nodes, len(G), False, heuristic, 1
    ).negative_cycle


@implements(declines=(*PATH_LENGTH.declines(), _UNTRACED_LOOP))
def find_negative_cycle(G: nx.Graph, source: Node, weight: Hashable = "weight") -> list[Node]:
    hash(source)
    require_node(G, source, "Source {} not in G")
    search = BellmanFord(arcs_of(G, weight, True), [source], len(G))
    if not search.negative_cycle:
        raise nx.NetworkXError(f"No negative cycle can be reached from {source}.")
    if cycle := search.traced_cycle():
        return cycle
    if G.has_edge(search.witness, search.witness):
        raise Declined(_UNTRACED_LOOP.reason)
    raise nx.NetworkXError("There is a negative cycle, but the search cannot trace it.")


@implements(declines=PATH_LENGTH.declines())
def johnson(G: nx.Graph, weight: Hashable = "weight") -> dict[Node, dict[Node, list[Node]]]:
    graph, weights = _weighted(G, weight)
    nodes, csr, topology, lengths = graph.nodes, graph.csr, graph.topology, weights.values
    if weights.smallest < 0:
        found = BellmanFord(arcs_on_arrays(graph), nodes, len(nodes))
        if found.negative_cycle:
            raise nx.NetworkXUnbounded("Negative cycle detected.")
        potential = np.fromiter(found.lengths().values(), float, len(nodes))
        lengths = lengths + potential.take(csr.sources()) - potential.take(csr.target)

    labels = EdgeTable(graph, parallel=False, both_ways=True).head_labels
    side = csr.with_weight(lengths), weights.kinds, labels
    search = Dijkstra(LazyCsr.from_arrays(topology.node_index, graph.directed, [side]))

    if len(nodes) > _SAMPLES**2:
        _require_memory_for_paths(Adjacency(topology, graph.directed))
    with collector_paused():
        return {source: search.run((source,)).paths() for source in nodes}


def _require_memory_for_paths(graph: Adjacency) -> None:
    """Judges by the paths of fewest edges from the median of a few sources."""
    search, n, sizes = search_on_arrays(graph), len(graph.nodes), []
    for source in graph.nodes[:: n // _SAMPLES]:
        hops = search.run((source,)).arrays()[1]
        sizes.append(_BYTES_PER_PATH * len(hops) + 8 * hops.sum())
    require_memory(n * sorted(sizes)[len(sizes) // 2], f"the paths between {n:,} nodes")
