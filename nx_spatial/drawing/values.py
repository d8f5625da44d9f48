"""Matches the values that a user wants shown to a graph's nodes or edges."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.core.graph.node_values import refuse_strays, unique_values
from nx_spatial.core.types import Floats


def edge_records(G: nx.Graph) -> list[tuple[Any, ...]]:
    """Each edge's ends, its key if it has one, and its attributes."""
    return list(G.edges(keys=True, data=True) if G.is_multigraph() else G.edges(data=True))


def node_or_edge_values(
    G: nx.Graph, edges: list[tuple[Any, ...]], values: Any
) -> tuple[list[Any], bool]:
    """A value or None for each node, or else for each edge, and whether it is for the nodes.

    `edges` end with their attributes, after their key if they have one.
    """
    if isinstance(values, str):
        of_nodes = [value for _, value in G.nodes(data=values)]
        if not G or any(value is not None for value in of_nodes):
            return of_nodes, True
        of_edges = [edge[-1].get(values) for edge in edges]
        if all(value is None for value in of_edges):
            raise ValueError(f"no node or edge has the attribute {values!r}")
        return of_edges, False

    # Keys to spare are harmless where nothing lacks a value, as when part of a graph is drawn.
    table = unique_values("values", _labelled(G, values))
    if not G or not table or any(node in table for node in G):
        if not all(node in table for node in G):
            refuse_strays("values", table, G)
        return list(map(table.get, G)), True
    names = [_names(edge[:-1], G.is_directed()) for edge in edges]
    keys = [next((name for name in own if name in table), None) for own in names]
    if not any(keys):
        raise ValueError(
            f"values has no entry for a node or edge of the graph: its keys are {[*table][:3]}"
        )
    if not all(keys):
        refuse_strays("values", table, dict.fromkeys(chain.from_iterable(names)), "edge")
    return [key and table[key] for key in keys], False


def _labelled(G: nx.Graph, values: Any) -> Any:
    """Values that name their nodes or edges: a mapping, a pandas object or pairs."""
    if isinstance(values, Mapping):
        if isinstance(next(iter(values.values()), None), Mapping):
            raise TypeError("values holds several results, as for a list of radii: pass one")
        return values
    if hasattr(values, "items"):
        return values
    if isinstance(values, Set) or not isinstance(values, Iterable):
        raise TypeError(
            "values must be a mapping, an attribute name, communities or a sequence in node order, "
            f"not {type(values).__name__}"
        )
    listed = list(values)
    if listed and all(isinstance(item, Set | list) for item in listed):
        return {node: f"group {i}" for i, group in enumerate(listed) for node in group}
    if all(isinstance(item, tuple) and len(item) == 2 for item in listed):
        return listed
    for keys in (G, G.edges):
        if len(listed) == len(keys):
            return dict(zip(keys, listed, strict=True))
    raise ValueError(f"there are {len(listed)} values for {len(G)} nodes and {len(G.edges)} edges")


def _names(edge: tuple[Any, ...], directed: bool) -> list[tuple[Any, ...]]:
    """Edges may be named from either end: measures of a street graph often ignore direction."""
    u, v = edge[:2]
    return [edge, (u, v), (v, u)] if directed else [edge, (v, u, *edge[2:]), (u, v), (v, u)]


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


def point_values(name: str, index: Any, values: Any) -> list[Any]:
    """A value or None for each point of an index, from the argument `name`."""
    if isinstance(values, str) or not isinstance(values, Iterable) or hasattr(values, "columns"):
        raise TypeError(f"{name} must be a mapping, a Series or a sequence with one for each point")
    labels = list(index)
    if hasattr(values, "items") and [key for key, _ in values.items()] != labels:
        table = unique_values(name, values)
        if not all(label in table for label in labels):
            refuse_strays(name, table, dict.fromkeys(labels), "point")
        return list(map(table.get, labels))
    listed = list(values.values() if isinstance(values, Mapping) else values)
    if len(listed) != len(labels):
        raise ValueError(f"{name} has {len(listed)} entries for {len(labels)} points")
    return listed
