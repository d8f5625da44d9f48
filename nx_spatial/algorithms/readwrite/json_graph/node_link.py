"""Graphs from node-link data."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from _nx_spatial.parsers.node_link import add_edge_records, add_node_records
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.engines.readers.building import new_builder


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
    with collector_paused():
        add_node_records(builder, data[nodes], name, _as_tuple)
        add_edge_records(builder, data[edges], source, target, key)
    return builder.graph


def _as_tuple(value: Any) -> Any:
    """The value, with a tuple for every list in it."""
    return tuple([_as_tuple(part) for part in value]) if isinstance(value, list | tuple) else value
