"""The Gomory-Hu tree of all minimum cuts."""

from collections.abc import Hashable

import networkx as nx
from networkx.algorithms.flow import edmonds_karp, gomory_hu

from _nx_spatial.flow.edmonds_karp import Augmenter
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import TWO_ORDERS
from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.weights import CAPACITY
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.flow.networks import (
    FLOW_FUNCS,
    HUGE,
    UNBOUNDED,
    FlowFunc,
    is_exact,
    residual_network,
)

_OTHER_METHOD = Limit(
    "a `flow_func` of your own; one other than `edmonds_karp`, unless the capacities are whole, "
    "finite and of one type"
)


@implements(declines=(*CAPACITY.declines("capacity"), TWO_ORDERS, HUGE, _OTHER_METHOD))
def gomory_hu_tree(
    G: nx.Graph, capacity: Hashable = "capacity", flow_func: FlowFunc = None
) -> nx.Graph:
    method = gomory_hu.default_flow_func if flow_func is None else flow_func
    if method not in FLOW_FUNCS:
        raise Declined(_OTHER_METHOD.reason)
    if not len(G):
        raise nx.NetworkXError("An empty graph has no Gomory-Hu tree.")
    graph, network = residual_network(G, capacity)
    unique = is_exact(network) and network.bounded
    if not unique and method is not edmonds_karp:
        raise Declined(_OTHER_METHOD.reason)
    tree = Augmenter(network).cut_tree(versions.CUT_REMOVES_FULL_ARCS and not unique)
    if tree is None:
        raise nx.NetworkXUnbounded(UNBOUNDED)
    parents, values = tree
    children = range(1, network.n)
    return build_graph(nx.Graph(), graph.nodes, children, parents, edge_data={"weight": values})
