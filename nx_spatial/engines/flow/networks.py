"""A graph's capacities as a residual network."""

from collections.abc import Hashable

import networkx as nx
from networkx.algorithms import flow

from _nx_spatial.flow.residual import ResidualNetwork
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import CAPACITY
from nx_spatial.core.registry import Declined, Limit

#: networkx's values of ``flow_func``. In exact arithmetic they give one value and one cut.
FLOW_FUNCS = (
    flow.preflow_push,
    flow.edmonds_karp,
    flow.shortest_augmenting_path,
    flow.dinitz,
    flow.boykov_kolmogorov,
)
#: A few whole numbers below this can be added and subtracted exactly, as doubles.
EXACT_BELOW = 2.0**51

HUGE = Limit("numbers that add up to about 10^15 or more")
UNBOUNDED = "A path of infinite capacity makes the flow unbounded."


def residual_network(G: nx.Graph, capacity: Hashable) -> tuple[Adjacency, ResidualNetwork]:
    """G as arrays, and its network without any flow."""
    if G.is_multigraph():
        raise nx.NetworkXError("Flows are not supported on a MultiGraph or MultiDiGraph.")
    graph = adjacency(G)
    edges = EdgeTable(graph)
    weights = edges.weights(capacity, CAPACITY)
    opposites = edges.reverse_arc if graph.directed else None
    network = ResidualNetwork(
        len(graph.nodes), edges.tails, edges.heads, weights.values, weights.kinds, opposites
    )
    if network.infinity > (1e290 if rounds_as_doubles(network) else EXACT_BELOW):
        raise Declined(HUGE.reason)
    return graph, network


def rounds_as_doubles(network: ResidualNetwork) -> bool:
    """Whether all capacities are floats, which networkx rounds as the kernels do."""
    return bool(network.kind & 1) and not network.mixed


def is_exact(network: ResidualNetwork) -> bool:
    """Whether augmenting paths, in any order, give a value of one size and type."""
    return network.whole and not network.mixed and network.infinity <= EXACT_BELOW
