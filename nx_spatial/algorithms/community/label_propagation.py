"""Label propagation, in networkx's three forms."""

from collections.abc import Hashable, Iterator, ValuesView
from typing import Any

import networkx as nx

from _nx_spatial.community.label_propagation import Propagation, colour_order
from _nx_spatial.community.partition import grouped
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Node
from nx_spatial.engines.communities.reading import decline_unusual_weights, read_network


@implements(declines=unusual_weights())
def fast_label_propagation_communities(
    G: nx.Graph, *, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        node_index, network = read_network(G, weight)
        predecessors_first = weight is None and not G.is_multigraph()
        labels = Propagation(network).from_queue(stream_of(seed), predecessors_first)
        yield from grouped(node_index.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements(declines=unusual_weights())
def asyn_lpa_communities(
    G: nx.Graph, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        node_index, network = read_network(G, weight, parallel=weight is not None)
        labels = Propagation(network).in_rounds(stream_of(seed))
        yield from grouped(node_index.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements()
def label_propagation_communities(G: nx.Graph) -> ValuesView[set[Node]]:
    # Parallel edges count in the degrees that order the colouring, but not in the vote.
    node_index, network = read_network(G, None)
    order = colour_order(network)
    if G.is_multigraph():
        network = read_network(G, None, parallel=False)[1]
    return grouped(node_index.nodes, Propagation(network).in_order(order)).values()
