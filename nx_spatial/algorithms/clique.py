"""Cliques."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import items_at, listed_arcs
from _nx_spatial.graph.simple_graph import without_loops
from _nx_spatial.groups.all_cliques import AllCliques
from _nx_spatial.groups.maximum_cliques import heaviest_clique, raise_to_clique_numbers
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.adjacency import Adjacency, adjacency, decline_one_sided_filter
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.graph.views import nodes_of, sides_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Indices, Node
from nx_spatial.engines.cliques import maximal_cliques, require_undirected, upward_arcs

_NOT_A_LIST = Limit(
    "nodes that are not in a list", "nodes", lambda it: not (it is None or isinstance(it, list))
)
_KNOWN_CLIQUES = Limit("cliques that are given", "cliques", lambda it: it is not None)
_TOO_HEAVY = Limit("weights whose sum needs more than 63 bits")


@implements(declines=(_NOT_A_LIST,), trusts_symmetry=True)
def find_cliques(G: nx.Graph, nodes: list[Node] | None = None) -> Iterator[list[Node]]:
    decline_one_sided_filter(G)

    def cliques() -> Iterator[list[Node]]:
        yield from maximal_cliques(adjacency(G), nodes)

    return cliques()


@implements(declines=(_NOT_A_LIST,))
def find_cliques_recursive(G: nx.Graph, nodes: list[Node] | None = None) -> Iterator[list[Node]]:
    search = maximal_cliques(adjacency(G), nodes)
    return (clique for clique in search)


@implements(trusts_symmetry=True)
def enumerate_all_cliques(G: nx.Graph) -> Iterator[list[Node]]:
    decline_one_sided_filter(G)

    def cliques() -> Iterator[list[Node]]:
        graph = adjacency(G)
        n = len(graph.nodes)
        tails, heads, arcs = listed_arcs(graph.csr, True, False)
        labels = items_at(graph.topology.rows, graph.csr, arcs, True)
        order = (tails * np.int64(n) + heads).argsort(kind="stable")
        later = from_sorted_arcs(n, tails, heads.take(order), None)
        for node in graph.nodes:
            yield [node]
        yield from AllCliques(later, graph.nodes, [labels[arc] for arc in order.tolist()])

    return cliques()


@implements(declines=(_KNOWN_CLIQUES,), trusts_symmetry=True)
def node_clique_number(
    G: nx.Graph, nodes: Any = None, cliques: None = None, separate_nodes: bool = False
) -> int | dict[Node, int]:
    decline_one_sided_filter(G)
    if nodes is None:
        require_undirected(G)
        graph = adjacency(G)
        sizes = np.zeros(len(graph.nodes), np.int32)
        # The keys come as they first appear in a maximal clique. Those cliques are a first bound.
        keys = list(dict.fromkeys(chain.from_iterable(maximal_cliques(graph, sizes=sizes))))
        return defaultdict(int, _clique_numbers(graph, keys, sizes))
    single, keys = nodes in G, list[Node]()
    for node in [nodes] if single else nodes:
        if node not in G:
            raise nx.NodeNotFound(f"G has no node {node!r}.")
        require_undirected(G)
        keys.append(node)
    rows = sides_of(G, with_edges=False)[0]
    graph = adjacency(G, within=list(dict.fromkeys(chain(keys, *(rows[node] for node in keys)))))
    sizes = np.full(len(graph.nodes), len(graph.nodes), np.int32)  # The others need no search.
    sizes[graph.numbers(keys)] = 1
    found = dict(_clique_numbers(graph, keys, sizes))
    return found[nodes] if single else found


def _clique_numbers(
    graph: Adjacency, keys: list[Node], sizes: Indices
) -> Iterator[tuple[Node, int]]:
    """Each of `keys` with the size of its largest clique, given lower bounds for all nodes."""
    csr = graph.csr
    if csr.n < tuning.cliques_renumber_from:
        raise_to_clique_numbers(upward_arcs(csr), sizes)
    else:
        order = (csr.start[:-1] - csr.start[1:]).argsort().astype(np.int32)
        ranked = sizes.take(order)
        raise_to_clique_numbers(upward_arcs(csr.renumbered(order)), ranked)
        sizes.put(order, ranked)
    return zip(keys, sizes.take(graph.numbers(keys)).tolist(), strict=True)


@implements(declines=(_TOO_HEAVY,), trusts_symmetry=True)
def max_weight_clique(G: nx.Graph, weight: Hashable = "weight") -> tuple[list[Node], int]:
    decline_one_sided_filter(G)
    nodes, data = nodes_of(G), node_dict(G)
    weights = [1 if weight is None else _weight_of(node, data[node], weight) for node in nodes]
    degrees = degrees_on("out", G, nodes)
    order = [v for v, amount in enumerate(weights) if amount > 0]
    order.sort(key=degrees.__getitem__, reverse=True)
    nodes, weights = [nodes[v] for v in order], [weights[v] for v in order]
    if sum(weights) >= 2**63:
        raise Declined(_TOO_HEAVY.reason)
    csr = without_loops(adjacency(G, within=nodes).csr).transposed()
    clique = heaviest_clique(csr, np.array(weights, np.int64))
    return [nodes[v] for v in clique], sum(weights[v] for v in clique)


def _weight_of(node: Node, data: Any, name: Hashable) -> int:
    if name not in data:
        raise KeyError(f"Node {node!r} has no attribute {name!r} to weigh it by.")
    if not isinstance(value := data[name], int):
        raise ValueError(f"The attribute {name!r} of node {node!r} must be an integer.")
    return value
