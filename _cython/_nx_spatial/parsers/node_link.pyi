from collections.abc import Callable, Iterable
from typing import Any

from _nx_spatial.parsers.graph_builder import GraphBuilder

def add_node_records(
    builder: GraphBuilder, records: Iterable[Any], name: str, as_tuple: Callable[[Any], Any]
) -> None: ...
def add_edge_records(
    builder: GraphBuilder, records: Iterable[Any], source: str, target: str, key_name: str
) -> None: ...
def make_records(
    attributes: list[Any], names: list[str], columns: list[list[Any]]
) -> list[dict[Any, Any]]: ...
