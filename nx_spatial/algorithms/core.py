"""Core numbers and the subgraphs that they define, trusses and onion layers."""

from collections.abc import Mapping
from itertools import compress, pairwise

import networkx as nx

from _nx_spatial.bridge.edges import reverse_arcs
from _nx_spatial.bridge.results import by_key
from _nx_spatial.graph.simple_graph import without_loops
from _nx_spatial.structure.cores import core_numbers, onion_order, truss_arcs
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.copying import copy_as, subgraph_copy
from nx_spatial.core.graph.internals import merges_directions, node_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node, Row

_Cores = Mapping[Node, int] | None
# networkx's own tests look for a verb that differs from one function to another.
_LOOPS = (
    "Input graph {} self loops, so it cannot be peeled; "
    "G.remove_edges_from(nx.selfloop_edges(G)) removes them."
)


@implements()
def core_number(G: nx.Graph) -> dict[Node, int]:
    graph = adjacency(G, row_order=True)
    backward = graph.csr.transposed() if graph.directed else None
    cores = core_numbers(graph.csr, backward)
    if cores is None:
        raise nx.NetworkXNotImplemented(_LOOPS.format("has"))
    return graph.by_node(cores)


def _level(G: nx.Graph, k: int | None, cores: _Cores) -> tuple[Mapping[Node, int], int]:
    """The core numbers and the level, by default G's own and the highest."""
    cores = core_number(G) if cores is None else cores
    return cores, max(cores.values()) if k is None else k


@implements()
def k_core(G: nx.Graph, k: int | None = None, core_number: _Cores = None) -> nx.Graph:
    cores, level = _level(G, k, core_number)
    return subgraph_copy(G, [node for node, core in cores.items() if core >= level])


@implements()
def k_shell(G: nx.Graph, k: int | None = None, core_number: _Cores = None) -> nx.Graph:
    cores, level = _level(G, k, core_number)
    return subgraph_copy(G, [node for node, core in cores.items() if core == level])


@implements()
def k_crust(G: nx.Graph, k: int | None = None, core_number: _Cores = None) -> nx.Graph:
    cores, level = _level(G, k, core_number)
    level -= k is None
    return subgraph_copy(G, [node for node, core in cores.items() if core <= level])


@implements()
def k_corona(G: nx.Graph, k: int, core_number: _Cores = None) -> nx.Graph:
    cores, level = _level(G, k, core_number)
    adj = successor_dict(G)
    shell = (node for node, core in cores.items() if core == level)
    return subgraph_copy(G, [u for u in shell if sum(cores[v] >= level for v in adj[u]) == level])


def _loopless(G: nx.Graph, verb: str) -> Adjacency:
    graph = adjacency(G, row_order=True)
    if without_loops(graph.csr) is not graph.csr:
        raise nx.NetworkXNotImplemented(_LOOPS.format(verb))
    return graph


@implements()
def k_truss(G: nx.Graph, k: int) -> nx.Graph:
    graph = _loopless(G, "has")
    stays = truss_arcs(graph.csr, reverse_arcs(graph.csr), k - 2).tobytes()
    bounds = pairwise(graph.csr.start.tolist())
    rows: dict[Node, Row] = {}
    for node, row, (first, end) in zip(graph.nodes, graph.topology.rows, bounds, strict=True):
        flags = stays[first:end]
        if 1 in flags:
            rows[node] = dict(compress(row.items(), flags)) if 0 in flags else row
    # Only what stays is copied, from a stand-in that shares its attributes with G.
    kept = nx.Graph()
    kept.graph = G.graph
    node_dict(kept).update(item for item in node_dict(G).items() if item[0] in rows)
    successor_dict(kept).update(rows)
    plain = type(G).copy is nx.Graph.copy and not merges_directions(G)
    truss = copy_as(G.__class__, kept) if plain else None
    if truss is None:
        truss = G.copy()
        truss.remove_edges_from([edge for edge in truss.edges if not kept.has_edge(*edge)])
        truss.remove_nodes_from([node for node in truss if node not in rows])
    return truss


@implements()
def onion_layers(G: nx.Graph) -> dict[Node, int]:
    graph = _loopless(G, "contains")
    order, layers = onion_order(graph.csr)
    return by_key([graph.nodes[v] for v in order.tolist()], layers.tolist())
