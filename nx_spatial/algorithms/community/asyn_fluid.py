"""Fluid communities."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from _nx_spatial.community.fluid import fluid_communities
from _nx_spatial.community.partition import grouped
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import is_connected


@implements()
def asyn_fluidc(G: nx.Graph, k: int, max_iter: int = 100, seed: Any = None) -> Iterator[set[Node]]:
    if not isinstance(k, int):
        raise nx.NetworkXError("k must be an integer.")
    if k <= 0:
        raise nx.NetworkXError("k must be greater than 0.")
    if not is_connected(G):
        raise nx.NetworkXError("Fluid communities require connected Graphs.")
    if k > len(G):
        raise nx.NetworkXError("k cannot be bigger than the number of nodes.")
    if max_iter <= 0:
        raise ValueError(f"{max_iter=} must be greater than 0")
    graph = adjacency(G)
    members, labels = fluid_communities(graph.csr, k, min(max_iter, 1e18), stream_of(seed))
    return iter(grouped(list(map(graph.nodes.__getitem__, members.tolist())), labels).values())
