"""Matches the values that a user wants shown to a graph's nodes or edges."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.core.types import Floats


def node_or_edge_values(
    G: nx.Graph, edges: list[tuple[Any, ...]], values: Any
) -> tuple[list[Any], bool]:
    """A value or None for each node, or else for each edge, and whether it is for the nodes.

    `edges` end with their attributes, after their key if they have one.
    """
    if isinstance(values, str):
        of_nodes = [value for _, value in G.nodes(data=values)]
        of_edges: Iterable[Any] = (edge[-1].get(values) for edge in edges)
        problem = f"no node or edge has the attribute {values!r}"
    else:
        table = _as_mapping(G, values)
        of_nodes = [table.get(node) for node in G]
        of_edges = (_of_edge(table, edge[:-1], G.is_directed()) for edge in edges)
        problem = (
            f"values has no entry for a node or edge of the graph: its keys are {[*table][:3]}"
        )
        if not table:
            return of_nodes, True
    if not G or any(value is not None for value in of_nodes):
        return of_nodes, True
    of_edges = list(of_edges)
    if all(value is None for value in of_edges):
        raise ValueError(problem)
    return of_edges, False


def _as_mapping(G: nx.Graph, values: Any) -> Mapping[Any, Any]:
    if isinstance(values, Mapping):
        if isinstance(next(iter(values.values()), None), Mapping):
            raise TypeError("values holds several results, as for a list of radii: pass one")
        return values
    if hasattr(values, "dropna"):  # pandas, whose mark for a missing value may be no number.
        return dict.fromkeys(values.keys(), np.nan) | dict(values.dropna().items())
    if hasattr(values, "items"):
        return dict(values.items())
    if isinstance(values, Set) or not isinstance(values, Iterable):
        raise TypeError(
            "values must be a mapping, an attribute name, communities or a sequence in node order, "
            f"not {type(values).__name__}"
        )
    listed = list(values)
    if listed and all(isinstance(item, Set | list) for item in listed):
        return {node: f"group {i}" for i, group in enumerate(listed) for node in group}
    if all(isinstance(item, tuple) and len(item) == 2 for item in listed):
        return dict(listed)
    for keys in (G, G.edges):
        if len(listed) == len(keys):
            return dict(zip(keys, listed, strict=True))
    raise ValueError(f"there are {len(listed)} values for {len(G)} nodes and {len(G.edges)} edges")


def _of_edge(table: Mapping[Any, Any], edge: tuple[Any, ...], directed: bool) -> Any:
    """Edges may be named from either end: measures of a street graph often ignore direction."""
    u, v = edge[:2]
    names = [edge, (u, v), (v, u)] if directed else [edge, (v, u, *edge[2:]), (u, v), (v, u)]
    for name in names:
        if name in table:
            return table[name]
    return None


def as_numbers(values: list[Any], *, flags: bool = False) -> Any:
    """The values as floats, with NaN for the missing; None if they are not quantities.

    True and False count as quantities only with `flags`.
    """
    if not flags and any(isinstance(value, bool | np.bool_) for value in values):
        return None
    try:
        numbers = np.array(values, float)
    except (TypeError, ValueError):
        return None
    return numbers if numbers.ndim == 1 else None


def finite_mask(numbers: Floats, what: str) -> Any:
    """Which numbers are finite. It warns that the others are left out."""
    finite = np.isfinite(numbers)
    if not finite.any():
        raise ValueError(f"none of the {what} is finite")
    if not finite.all():
        warn(f"{(~finite).sum()} of {len(finite)} {what} are not finite, and are left out")
    return finite
