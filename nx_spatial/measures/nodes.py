"""A value for each node, in the forms that users have them in."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.arguments import is_labelled


def node_values(G: nx.Graph, name: str, given: Any) -> list[Any]:
    """What the argument `name` gives each node, or None: from an attribute, or from a mapping."""
    if is_labelled(given) or hasattr(given, "items"):
        values = dict(given.items() if hasattr(given, "items") else given)
        return list(map(values.get, G))
    if isinstance(given, Hashable):
        found = [data.get(given) for _, data in G.nodes(data=True)]
        if isinstance(given, str) or not G or any(value is not None for value in found):
            return found
    kind = type(given).__name__
    raise TypeError(f"{name} must be an attribute name or a mapping by node, not {kind}")
