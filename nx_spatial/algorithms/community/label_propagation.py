"""Label propagation, in networkx's three forms."""

from collections.abc import Hashable, Iterator, ValuesView
from typing import Any

import networkx as nx

from _nx_spatial.community.label_propagation import LabelPropagation, color_order
from _nx_spatial.community.partition import grouped
from nx_spatial.core.graph.weights import MATRIX_ENTRY
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Node
from nx_spatial.engines.communities.reading import decline_unusual_weights, read_quotient_graph


@implements(declines=MATRIX_ENTRY.declines())
def fast_label_propagation_communities(
    G: nx.Graph, *, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        node_index, graph = read_quotient_graph(G, weight)
        predecessors_first = weight is None and not G.is_multigraph()
        labels = LabelPropagation(graph).fast(stream_of(seed), predecessors_first)
        yield from grouped(node_index.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements(declines=MATRIX_ENTRY.declines())
def asyn_lpa_communities(
    G: nx.Graph, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        node_index, graph = read_quotient_graph(G, weight, parallel=weight is not None)
        labels = LabelPropagation(graph).asynchronous(stream_of(seed))
        yield from grouped(node_index.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements()
def label_propagation_communities(G: nx.Graph) -> ValuesView[set[Node]]:
    # Parallel edges count in the degrees that order the coloring, but not in the vote.
    node_index, graph = read_quotient_graph(G, None)
    order = color_order(graph)
    if G.is_multigraph():
        graph = read_quotient_graph(G, None, parallel=False)[1]
    return grouped(node_index.nodes, LabelPropagation(graph).semi_synchronous(order)).values()
