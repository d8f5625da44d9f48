"""Label propagation, in networkx's three forms."""

from collections.abc import Hashable, Iterator, ValuesView
from typing import Any

import networkx as nx

from _nx_spatial.partition import grouped
from _nx_spatial.propagation import Propagation, colour_order
from nx_spatial.algorithms.community.reading import decline_unusual_weights, read_network
from nx_spatial.core.randomness import stream_of
from nx_spatial.core.registry import implements, unusual_weights
from nx_spatial.core.types import Node


@implements(declines=unusual_weights())
def fast_label_propagation_communities(
    G: nx.Graph, *, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        numbering, network = read_network(G, weight)
        predecessors_first = weight is None and not G.is_multigraph()
        labels = Propagation(network).from_queue(stream_of(seed), predecessors_first)
        yield from grouped(numbering.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements(declines=unusual_weights())
def asyn_lpa_communities(
    G: nx.Graph, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Node]]:
    def communities() -> Iterator[set[Node]]:
        numbering, network = read_network(G, weight, parallel=weight is not None)
        labels = Propagation(network).in_rounds(stream_of(seed))
        yield from grouped(numbering.nodes, labels).values()

    decline_unusual_weights(G, weight)
    return communities()


@implements()
def label_propagation_communities(G: nx.Graph) -> ValuesView[set[Node]]:
    # Parallel edges count in the degrees that order the colouring, but not in the vote.
    numbering, network = read_network(G, None)
    order = colour_order(network)
    if G.is_multigraph():
        network = read_network(G, None, parallel=False)[1]
    return grouped(numbering.nodes, Propagation(network).in_order(order)).values()
