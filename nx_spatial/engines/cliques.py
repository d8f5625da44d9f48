"""The search for maximal cliques, set up on a graph."""

from collections.abc import Iterator

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import items_at
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.simple_graph import oriented_by_degree
from _nx_spatial.groups.maximal_cliques import MaximalCliques, labels_are_nodes
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Indices, Node


def require_undirected(G: nx.Graph) -> None:
    """Refuse a directed graph, where networkx leaves that to a function that it calls."""
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")


def upward_arcs(csr: Csr) -> Csr:
    """Each edge but loops once, from its end of lower degree, in sorted rows."""
    return oriented_by_degree(csr).transposed()


def maximal_cliques(
    graph: Adjacency,
    clique: list[Node] | None = None,
    *,
    least: int = 0,
    sizes: Indices | None = None,
) -> Iterator[list[Node]]:
    """The maximal cliques that contain `clique`, in networkx's order.

    `least` and `sizes` let the search skip some, as `MaximalCliques.start` says.
    """
    if not graph.nodes:
        return iter(())
    csr, rows = graph.csr, graph.topology.rows
    labels: list[Node] | None = None
    if not labels_are_nodes(rows, csr, graph.nodes):
        labels = items_at(rows, csr, np.arange(csr.arcs, dtype=np.int32), True)
    search = MaximalCliques(
        graph.topology.node_index, csr, upward_arcs(csr), labels, tuning.cliques_matrix_nodes
    )
    given, candidates = list(clique or ()), set(graph.nodes)
    for node in given:
        if node not in candidates:
            raise ValueError(f"{clique} do not form a clique, so none can contain them.")
        candidates &= search.neighbors(node)
    if not candidates:
        return iter([given])
    search.start(given, candidates, least, sizes)
    return search
