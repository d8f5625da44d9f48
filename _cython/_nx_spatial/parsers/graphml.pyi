from collections.abc import Callable
from typing import Any

from _nx_spatial.parsers.graph_builder import GraphBuilder

def parse_graphml_stream(
    read: Callable[[int], bytes],
    utf8: bool,
    node_type: Callable[[str], Any],
    edge_key_type: Callable[[str], Any],
    multigraph: bool,
    new_builder: Callable[[bool, bool], GraphBuilder],
) -> Any: ...
