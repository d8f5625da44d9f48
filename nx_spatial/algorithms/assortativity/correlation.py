"""Assortativity coefficients: correlations between the values at the two ends of an edge.

With few distinct values they come from the mixing matrix, laid out as networkx lays it out, so that
a coefficient that is zero or undefined rounds as it does there. With many values that matrix would
be far larger than the graph, and they come from the pairs themselves.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.edges import in_order_of_appearance
from _nx_spatial.bridge.node_index import NodeIndex
from nx_spatial.compat.degrees import degrees_on, rows_on
from nx_spatial.compat.versions import PEARSON_OF_TOO_FEW_PAIRS_IS_NAN
from nx_spatial.core.graph.adjacency import Adjacency, Topology, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Counts, Indices, Node
from nx_spatial.engines.assortativity import (
    MOST_VALUES_IN_A_MATRIX,
    correlation_of_row_lengths,
    mixing_matrix,
    pearson_coefficient,
)

_ITERATOR = (Limit("nodes given as an iterator", "nodes", lambda it: isinstance(it, Iterator)),)


def _ends(graph: Adjacency) -> tuple[Indices, Indices]:
    """The two ends of every arc, once for each parallel edge."""
    edges = EdgeTable(graph, both_ways=True)
    return edges.tails, edges.heads


def _ends_leaving(G: nx.Graph, nodes: Iterable[Node] | None) -> tuple[list[Node], Indices, Indices]:
    """The nodes concerned, and the ends of the arcs that leave some of them."""
    if nodes is None:
        graph = adjacency(G)
    else:
        chosen = list(filter(set(nodes).__contains__, G))
        rows = rows_on("out", G, chosen)
        concerned = list(dict.fromkeys(chain(chosen, *rows)))
        rows += [{}] * (len(concerned) - len(rows))
        graph = Adjacency(Topology(NodeIndex(concerned), rows, G.is_multigraph()), directed=True)
    return graph.nodes, *_ends(graph)


def _indices(values: list[Any], distinct: Iterable[Any]) -> Counts:
    """The index of each value among the distinct ones, or -1."""
    index = {value: i for i, value in enumerate(distinct)}
    return np.array([index.get(value, -1) for value in values], np.int64)


def _end_degrees(
    G: nx.Graph, x: str, y: str, nodes: list[Node], weight: Hashable
) -> dict[str, list[Any]]:
    """The degrees of the kinds x and y, "in" before "out"."""
    if not G.is_directed():
        return dict.fromkeys((x, y), degrees_on("out", G, nodes, weight))
    for side in (x, y):
        if side not in ("in", "out"):
            raise KeyError(side)
    return {side: degrees_on(side, G, nodes, weight) for side in sorted({x, y})}


@implements(declines=_ITERATOR)
def degree_assortativity_coefficient(
    G: nx.Graph,
    x: str = "out",
    y: str = "in",
    weight: Hashable = None,
    nodes: Iterable[Node] | None = None,
) -> float:
    if nodes in G:
        raise TypeError("nodes must be a container of nodes, not a node")
    within = None if nodes is None else list(dict.fromkeys(G.nbunch_iter(nodes)))
    graph = adjacency(G, within=within)
    if nodes is None and weight is None and not (graph.directed or G.is_multigraph()):
        return correlation_of_row_lengths(graph.csr)
    degrees = _end_degrees(G, x, y, graph.nodes, weight)
    distinct = set(degrees[x])
    if G.is_directed():
        distinct = set(degrees.get("in", ())) | set(degrees.get("out", ()))
    sources, targets = _ends(graph)
    first = _indices(degrees[x], distinct)
    second = first if degrees[y] is degrees[x] else _indices(degrees[y], distinct)
    return pearson_coefficient(np.array(list(distinct)), first.take(sources), second.take(targets))


@implements()
def degree_pearson_correlation_coefficient(
    G: nx.Graph,
    x: str = "out",
    y: str = "in",
    weight: Hashable = None,
    nodes: Iterable[Node] | None = None,
) -> float:
    from scipy.stats import pearsonr

    graph = adjacency(G, within=list(G.nbunch_iter(set(G if nodes is None else nodes))))
    degrees = _end_degrees(G, x, y, graph.nodes, weight)
    sources, targets = _ends(graph)
    if len(sources) < 2 and PEARSON_OF_TOO_FEW_PAIRS_IS_NAN:
        return np.nan
    first, second = np.array(degrees[x]).take(sources), np.array(degrees[y]).take(targets)
    return float(pearsonr(first, second)[0])


@implements(declines=_ITERATOR)
def numeric_assortativity_coefficient(
    G: nx.Graph, attribute: Hashable, nodes: Iterable[Node] | None = None
) -> float:
    data = node_dict(G)
    distinct = {data[node][attribute] for node in (G if nodes is None else nodes)}
    everyone, sources, targets = _ends_leaving(G, nodes)
    indices = _indices([data[node].get(attribute) for node in everyone], distinct)
    first, second = indices.take(sources), indices.take(targets)
    known = second >= 0
    return pearson_coefficient(np.array(list(distinct)), first[known], second[known])


@implements()
def attribute_assortativity_coefficient(
    G: nx.Graph, attribute: Hashable, nodes: Iterable[Node] | None = None
) -> float:
    everyone, sources, targets = _ends_leaving(G, nodes)
    met, data = in_order_of_appearance(sources, targets, len(everyone)), node_dict(G)
    values = [data[everyone[v]].get(attribute) for v in met]
    distinct = set(values)
    indices = np.empty(len(everyone), np.int64)
    indices.put(met, _indices(values, distinct))
    first, second, size = indices.take(sources), indices.take(targets), len(distinct)

    with np.errstate(all="ignore"):
        if size > MOST_VALUES_IN_A_MATRIX:
            alike: Any = np.count_nonzero(first == second) / len(first)
            shares = [np.bincount(end, minlength=size) / len(end) for end in (first, second)]
            by_chance: Any = shares[0] @ shares[1]
        else:
            mixing = mixing_matrix(first, second, size)
            alike, by_chance = mixing.trace(), (mixing @ mixing).sum()
        return float((alike - by_chance) / (1 - by_chance))
