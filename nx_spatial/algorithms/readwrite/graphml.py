"""Graphs from GraphML."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import networkx as nx

from _nx_spatial.parsers.graphml import parse_graphml_stream
from nx_spatial.core.registry import Limit, implements
from nx_spatial.engines.readers.building import new_builder
from nx_spatial.engines.readers.documents import FILE_LIMITS, TEXT_LIMITS, parsing, parsing_file

_NOTE = (
    "Ports, yEd's shapes and groups, keys without a type, nested or several graphs, a DTD and a "
    "missing namespace are unusual."
)
_NOT_TEXT = Limit(
    "input other than a string or bytes", "graphml_string", lambda x: type(x) not in (str, bytes)
)


@implements(declines=FILE_LIMITS, note=_NOTE)
def read_graphml(
    path: Any,
    node_type: Callable[[str], Any] = str,
    edge_key_type: Callable[[str], Any] = int,
    force_multigraph: bool = False,
) -> nx.Graph:
    with parsing_file(path):
        return parse_graphml_stream(
            path.read, False, node_type, edge_key_type, force_multigraph, new_builder
        )


@implements(declines=(*TEXT_LIMITS, _NOT_TEXT), note=_NOTE)
def parse_graphml(
    graphml_string: str | bytes,
    node_type: Callable[[str], Any] = str,
    edge_key_type: Callable[[str], Any] = int,
    force_multigraph: bool = False,
) -> nx.Graph:
    with parsing():
        content = graphml_string.encode() if isinstance(graphml_string, str) else graphml_string
        utf8 = content is not graphml_string
        return parse_graphml_stream(
            BytesIO(content).read, utf8, node_type, edge_key_type, force_multigraph, new_builder
        )
