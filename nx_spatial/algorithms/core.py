"""Core numbers, and the subgraphs that they define."""

from collections.abc import Mapping

import networkx as nx

from _nx_spatial.structure.cores import core_numbers
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.copying import subgraph_copy
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node

_Cores = Mapping[Node, int] | None


@implements()
def core_number(G: nx.Graph) -> dict[Node, int]:
    graph = adjacency(G, row_order=True)
    backward = graph.csr.transposed() if graph.directed else None
    cores = core_numbers(graph.csr, backward)
    if cores is None:
        raise nx.NetworkXNotImplemented(
            "Input graph has self loops, so it has no core numbers; "
            "G.remove_edges_from(nx.selfloop_edges(G)) removes them."
        )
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
