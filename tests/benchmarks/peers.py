"""The peers, and their own graphs. In each, node i is the i-th node of the networkx graph.

A job's function for a peer receives the peer's module and its graph. Weights are the edge attribute
``weight`` in igraph and graph-tool, the edge payload in rustworkx, and built into NetworKit's.
"""

import warnings
from importlib import import_module

import numpy as np


def _edges(G, weight):
    """Numbered edges with weights; of parallel ones the lightest, which is all that paths use."""
    number = {node: i for i, node in enumerate(G)}
    if weight is None:
        return [(number[u], number[v], 1.0) for u, v in dict.fromkeys(G.edges())]
    lightest = {}
    for u, v, w in G.edges(data=weight, default=1):
        lightest[u, v] = min(w, lightest.get((u, v), w))
    return [(number[u], number[v], float(w)) for (u, v), w in lightest.items()]


def _igraph(ig, G, weight):
    edges = _edges(G, weight)
    graph = ig.Graph(len(G), [edge[:2] for edge in edges], directed=G.is_directed())
    if weight is not None:
        graph.es["weight"] = [edge[2] for edge in edges]
    return graph


def _rustworkx(rx, G, weight):
    graph = rx.PyDiGraph() if G.is_directed() else rx.PyGraph()
    graph.add_nodes_from(range(len(G)))
    graph.add_edges_from(_edges(G, weight))
    return graph


def _networkit(nk, G, weight):
    graph = nk.Graph(len(G), weighted=weight is not None, directed=G.is_directed())
    for edge in _edges(G, weight):
        graph.addEdge(*edge)
    return graph


def _graph_tool(gt, G, weight):
    graph = gt.Graph(len(G), directed=G.is_directed())
    graph.ep["weight"] = graph.new_edge_property("double")
    graph.add_edge_list(_edges(G, weight), eprops=[graph.ep["weight"]])
    return graph


def _pymaxflow(maxflow, G, weight):
    """The nodes "s" and "t" are its terminals."""
    nodes, graph = list(G), maxflow.Graph[int]()
    graph.add_nodes(len(G))
    for u, v, capacity in _edges(G, weight):
        ahead, behind = int(capacity), 0 if G.is_directed() else int(capacity)
        if {nodes[u], nodes[v]}.isdisjoint("st"):
            graph.add_edge(u, v, ahead, behind)
            continue
        for tail, head, amount in (u, v, ahead), (v, u, behind):
            if nodes[tail] == "s" and nodes[head] == "t":  # It passes the source's idle node.
                graph.add_tedge(tail, amount, amount)
            elif nodes[tail] == "s":
                graph.add_tedge(head, amount, 0)
            elif nodes[head] == "t":
                graph.add_tedge(tail, 0, amount)
    return graph


def _pylmcf(pylmcf, G, weight):
    """It also takes the attributes `capacity` and `demand`."""
    tails, heads, costs = np.array(sorted(_edges(G, weight)), np.int64).T.copy()
    graph = pylmcf.Graph(len(G), tails.astype(np.int32), heads.astype(np.int32))
    graph.set_node_supply(-np.array([demand for _, demand in G.nodes(data="demand", default=0)]))
    graph.set_edge_capacities(np.array(sorted(_edges(G, "capacity")), np.int64)[:, 2].copy())
    graph.set_edge_costs(costs)
    return graph


CONVERTERS = {
    "graph_tool": _graph_tool,
    "igraph": _igraph,
    "maxflow": _pymaxflow,
    "networkit": _networkit,
    "pylmcf": _pylmcf,
    "rustworkx": _rustworkx,
}


def installed():
    """``{name: module}`` for the peers that can be imported."""
    found = {}
    for name in CONVERTERS:
        try:
            with warnings.catch_warnings(action="ignore"):
                found[name] = import_module("graph_tool.all" if name == "graph_tool" else name)
        except ImportError:
            continue
    return found
