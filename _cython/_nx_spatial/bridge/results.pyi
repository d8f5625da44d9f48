from typing import Any

from _nx_spatial.base.types import Node

def by_key(keys: list[Node], values: list[Any]) -> dict[Node, Any]: ...
