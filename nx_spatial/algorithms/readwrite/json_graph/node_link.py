"""Graphs from node-link data, and to it."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from _nx_spatial.parsers.node_link import add_edge_records, add_node_records, make_records
from nx_spatial.core.graph.drafting import edge_columns
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import Declined, Limit, implements, replaces
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.engines.readers.building import new_builder

_SAME_NAMES = Limit("one name for two of `source`, `target` and `key`")


@replaces("networkx.node_link_data", declines=(_SAME_NAMES,))
def node_link_data(
    G: nx.Graph,
    *,
    source: str = "source",
    target: str = "target",
    name: str = "id",
    key: str = "key",
    edges: str = "edges",
    nodes: str = "nodes",
) -> dict[str, Any]:
    multigraph = G.is_multigraph()
    if len({source, target, key if multigraph else None}) != 3:
        raise Declined(_SAME_NAMES.reason)
    table, node_data = edge_columns(G), node_dict(G)
    fields, columns = [source, target], [table.tails, table.heads]
    if table.keys is not None:
        fields, columns = [*fields, key], [*columns, table.keys]
    return {
        "directed": G.is_directed(),
        "multigraph": multigraph,
        "graph": G.graph,
        nodes: make_records(list(node_data.values()), [name], [list(node_data)]),
        edges: make_records(table.data, fields, columns),
    }


@implements()
def node_link_graph(
    data: Mapping[str, Any],
    directed: bool = False,
    multigraph: bool = True,
    *,
    source: str = "source",
    target: str = "target",
    name: str = "id",
    key: str = "key",
    edges: str = "edges",
    nodes: str = "nodes",
) -> nx.Graph:
    builder = new_builder(data.get("directed", directed), data.get("multigraph", multigraph))
    builder.graph.graph = data.get("graph", {})  # networkx shares it, too.
    builder.defer()
    with collector_paused():
        add_node_records(builder, data[nodes], name, _as_tuple)
        add_edge_records(builder, data[edges], source, target, key)
        builder.catch_up()
    return builder.graph


def _as_tuple(value: Any) -> Any:
    """The value, with a tuple for every list in it."""
    return tuple([_as_tuple(part) for part in value]) if isinstance(value, list | tuple) else value
