from collections.abc import Callable
from typing import Any

from _nx_spatial.parsers.graph_builder import GraphBuilder

def parse_gml_text(
    text: str,
    label: str | None,
    destringizer: Callable[[str], Any] | None,
    unescape: Callable[[str], str],
    new_builder: Callable[[bool, bool], GraphBuilder],
) -> Any: ...
