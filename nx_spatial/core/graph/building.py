"""Arrays to a networkx graph, by filling its dicts directly."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

from _nx_spatial.bridge.building import fill_edges, fill_nodes
from nx_spatial.core.graph.footprint import require_graph_memory as require_graph_memory
from nx_spatial.core.graph.internals import (
    can_be_filled,
    clear_cache,
    node_dict,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Graph, Indices, Node

#: A column of values for each attribute name, or one mapping for each node or edge.
Attributes: TypeAlias = Mapping[Any, Iterable[Any]] | Iterable[Mapping[Any, Any]] | None


def build_graph(
    G: Graph,
    nodes: int | Iterable[Node],
    tails: ArrayLike,
    heads: ArrayLike,
    *,
    node_data: Attributes = None,
    edge_data: Attributes = None,
    keys: Iterable[Hashable] | None = None,
    updates: Mapping[Any, Iterable[Any]] | None = None,
) -> Graph:
    """Add nodes and then edges to G, just as ``add_nodes_from`` and ``add_edges_from`` would.

    An empty graph that stores itself as networkx's classes do is filled directly, and is left
    empty if that is interrupted. Any other goes through its own methods.

    Parameters
    ----------
    nodes
        Distinct nodes; or a count, for 0, 1, 2, ...
    tails, heads
        The ends of each edge, as indices into `nodes`. Loops and repeated pairs are allowed.
    node_data, edge_data
        ``{name: column}``, where an array's values become Python numbers and the rows of a 2-D
        array become tuples; or one mapping for each node or edge, which is copied.
    keys
        The key of each edge of a multigraph. By default a pair's edges are numbered from 0.
    updates
        ``{name: column}``, to be set on the edges after `edge_data`. A value of None is left out.

    Returns
    -------
    G
    """
    tail, head = np.ascontiguousarray(tails, np.int32), np.ascontiguousarray(heads, np.int32)
    if tail.ndim != 1 or tail.shape != head.shape:
        raise ValueError("tails and heads must be flat and equally long")
    nodes = range(nodes) if isinstance(nodes, int | np.integer) else nodes
    if not isinstance(nodes, range):
        nodes = list(nodes)
    n, m = len(nodes), len(tail)
    has_data = edge_data is not None or updates is not None
    require_graph_memory(G, n, m, node_data=node_data is not None, edge_data=has_data)

    with collector_paused():
        data = _listed_attributes(node_data, n), _listed_attributes(edge_data, m)
        write = _fill if can_be_filled(G) else _add
        listed_keys = None if keys is None else _listed(keys, m)
        write(G, list(nodes), tail, head, *data, listed_keys, _listed_attributes(updates, m))
    return G


def _listed(values: Iterable[Any], count: int) -> list[Any]:
    if not isinstance(values, np.ndarray):
        listed = list(values)
    elif values.ndim == 1:
        listed = values.tolist()
    else:
        listed = list(zip(*values.T.tolist(), strict=True))
    if len(listed) != count:
        raise ValueError(f"expected {count} values, not {len(listed)}")
    return listed


def _listed_attributes(data: Attributes, count: int) -> Any:
    if isinstance(data, Mapping):
        return {name: _listed(column, count) for name, column in data.items()}
    return None if data is None else _listed(data, count)


def _fill(
    G: nx.Graph,
    nodes: list[Node],
    tails: Indices,
    heads: Indices,
    node_data: Any,
    edge_data: Any,
    keys: list[Hashable] | None,
    updates: Any,
) -> None:
    attributes, forward, backward = node_dict(G), successor_dict(G), predecessor_dict(G)
    try:
        fill_nodes(attributes, nodes, node_data)
        if None in attributes:
            raise ValueError("None cannot be a node")
        if len(attributes) != len(nodes):
            raise ValueError("the nodes must be distinct")
        edges = tails, heads, G.is_multigraph(), keys, edge_data
        fill_edges(forward, backward, nodes, *edges, updates=updates)
    except BaseException:
        for filled in (attributes, forward, backward):
            filled.clear()
        raise
    clear_cache(G)


def _add(
    G: nx.Graph,
    nodes: list[Node],
    tails: Indices,
    heads: Indices,
    node_data: Any,
    edge_data: Any,
    keys: list[Hashable] | None,
    updates: Any,
) -> None:
    def rows(data: Any, count: int) -> Iterable[dict[Any, Any]]:
        if isinstance(data, list):
            return map(dict, data)
        return ({name: data[name][i] for name in data or ()} for i in range(count))

    described = zip(nodes, rows(node_data, len(nodes)), strict=True)
    G.add_nodes_from(nodes if node_data is None else described)
    parts: list[Iterable[Any]] = [map(nodes.__getitem__, ends.tolist()) for ends in (tails, heads)]
    if keys is not None:
        parts.append(keys)
    if updates:
        parts.append(
            row | {name: column[i] for name, column in updates.items() if column[i] is not None}
            for i, row in enumerate(rows(edge_data, len(tails)))
        )
    elif keys is not None or edge_data is not None:
        parts.append(rows(edge_data, len(tails)))
    G.add_edges_from(zip(*parts, strict=True))
