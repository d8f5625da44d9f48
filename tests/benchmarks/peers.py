"""The peers, and their own graphs. In each, node i is the i-th node of the networkx graph.

A job's function for a peer receives the peer's module and its graph. Weights are the edge attribute
``weight`` in igraph and graph-tool, the edge payload in rustworkx, and built into NetworKit's.
"""

import warnings
from importlib import import_module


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


CONVERTERS = {
    "graph_tool": _graph_tool,
    "igraph": _igraph,
    "networkit": _networkit,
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
