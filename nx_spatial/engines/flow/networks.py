"""A graph's capacities as a residual network."""

from collections.abc import Callable, Hashable
from itertools import compress
from typing import TypeAlias

import networkx as nx
import numpy as np
from networkx.algorithms import flow
from numpy.typing import NDArray

from _nx_spatial.bridge.batch_weights import Weights
from _nx_spatial.flow.residual import ResidualNetwork
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.weights import CAPACITY, WeightPolicy
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.types import Floats, Node

FlowFunc: TypeAlias = Callable[..., nx.DiGraph] | None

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


def require_nodes(G: nx.Graph, *nodes: Node) -> None:
    """Raise `NetworkXError` for one that is not in G."""
    for node in nodes:
        if node not in G:
            raise nx.NetworkXError(f"node {node} not in graph")


def edge_weights(edges: EdgeTable, name: Hashable, policy: WeightPolicy) -> Weights:
    """Each edge's weight. If the edges are the arcs, their attributes need not be listed first."""
    topology = edges.graph.topology
    if topology.multigraph or len(edges) < topology.csr.arcs:
        return edges.weights(name, policy)
    return Weights(policy.reader(name, False), topology.rows, topology.csr)


def network_of(edges: EdgeTable, capacities: Floats, kinds: NDArray[np.uint8]) -> ResidualNetwork:
    """The network of a graph that has no parallel edges, without any flow."""
    opposites = edges.reverse_arc if edges.graph.directed else None
    return ResidualNetwork(len(edges.nodes), edges.tails, edges.heads, capacities, kinds, opposites)


def residual_network(G: nx.Graph, capacity: Hashable) -> tuple[Adjacency, ResidualNetwork]:
    """G as arrays, and its network without any flow."""
    if G.is_multigraph():
        raise nx.NetworkXError("Flows are not supported on a MultiGraph or MultiDiGraph.")
    graph = adjacency(G)
    edges = EdgeTable(graph)
    weights = edge_weights(edges, capacity, CAPACITY)
    network = network_of(edges, weights.values, weights.kinds)
    if network.infinity > (1e290 if rounds_as_doubles(network) else EXACT_BELOW):
        raise Declined(HUGE.reason)
    return graph, network


def sink_set(graph: Adjacency, network: ResidualNetwork, sink: int, label: Node) -> set[Node]:
    """The nodes that can still send flow to the sink, which `label` names, in networkx's order."""
    removes = versions.CUT_REMOVES_FULL_ARCS
    tails, heads = network.sink_side(sink, removes)
    listed = [tail >= 0 for tail in tails]
    labels = iter(graph.heads(list(compress(tails, listed)), list(compress(heads, listed))))
    found = [label]
    found += [
        next(labels) if named else graph.nodes[v] for v, named in zip(heads, listed, strict=True)
    ]
    # A set that is made from a dict is sized at once, which can change its order.
    return set(dict.fromkeys(found) if removes else found)


def rounds_as_doubles(network: ResidualNetwork) -> bool:
    """Whether all capacities are floats, which networkx rounds as the kernels do."""
    return bool(network.kind & 1) and not network.mixed


def is_exact(network: ResidualNetwork) -> bool:
    """Whether augmenting paths, in any order, give a value of one size and type."""
    return network.whole and not network.mixed and network.infinity <= EXACT_BELOW
