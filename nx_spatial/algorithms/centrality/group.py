"""Centralities of a group of nodes."""

from collections.abc import Hashable, Iterable
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.compat import versions
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.betweenness.groups import (
    LENGTH_LIMITS,
    PathsToMembers,
    with_positive_lengths,
)
from nx_spatial.engines.betweenness.prominence import most_prominent

# networkx keeps its tables in pandas, which reads other labels in ways of its own.
_ODD_LABELS = Limit("nodes other than numbers and strings, or tuples of them of one length")
_ODD_SIZE = Limit(
    "a `k` that is negative or no integer",
    "k",
    lambda k: not isinstance(k, int | np.integer) or bool(k < 0),
)
_NULL_GRAPH = "A graph without nodes has no paths for a group to lie on."


def _require_members(G: nx.Graph, nodes: Iterable[Node]) -> None:
    if strangers := [node for node in nodes if node not in G]:
        raise nx.NodeNotFound(f"The nodes {strangers} are in C but not in G.")


def _are_plain_labels(nodes: list[Any]) -> bool:
    if all(type(node) is tuple and len(node) == len(nodes[0]) > 1 for node in nodes):
        nodes = [part for node in nodes for part in node]
    return all(isinstance(node, int | float | str | np.integer) for node in nodes)


@implements(
    declines=LENGTH_LIMITS,
    note="Like networkx's, the value for several nodes can depend on their order in a set.",
)
def group_betweenness_centrality(
    G: nx.Graph, C: Any, normalized: bool = True, weight: Hashable = None, endpoints: bool = False
) -> Any:
    graph, newer = with_positive_lengths(G, weight), versions.GROUP_BETWEENNESS_UPDATES_IN_PLACE
    single = any(item in G for item in C)
    groups = [C] if single else C
    members = list({node for group in groups for node in group})
    _require_members(G, members)
    if not G and (newer or (C and not endpoints)):
        raise nx.NetworkXPointlessConcept(_NULL_GRAPH)

    paths, values = PathsToMembers(graph, members), []
    for group in map(set, groups):
        value = paths.meeting(group)
        if not endpoints:
            value -= paths.ending_in(group, graph.directed and newer)
        ends = len(graph.nodes) - (0 if endpoints and newer else len(group))
        if normalized:
            value /= ends * (ends - 1)
        elif not graph.directed:
            value /= 2
        values.append(value)
    return values[0] if single else values


@implements(declines=(*LENGTH_LIMITS, _ODD_LABELS, _ODD_SIZE))
def prominent_group(
    G: nx.Graph,
    k: int,
    weight: Hashable = None,
    C: Iterable[Node] | None = None,
    endpoints: bool = False,
    normalized: bool = True,
    greedy: bool = False,
) -> tuple[float, list[Node]]:
    graph = with_positive_lengths(G, weight)
    if not _are_plain_labels(graph.nodes):
        raise Declined(_ODD_LABELS.reason)
    excluded = set(() if C is None else C)
    _require_members(G, excluded)
    members = [node for node in graph.nodes if node not in excluded]
    if excluded and not members:
        raise ValueError("C excludes every node from the group.")
    if k > len(members):
        raise IndexError(f"A group of {k} cannot be chosen from {len(members)} nodes.")
    require_memory(16 * (int(k) + 8) * len(members) ** 2, "the search for a prominent group")
    paths = PathsToMembers(graph, members)
    value, group = most_prominent(paths, members if C is None else list(set(members)), k, greedy)

    n = len(graph.nodes)
    if not endpoints:
        if not n:
            raise nx.NetworkXPointlessConcept(_NULL_GRAPH)
        joined = (paths.reach == n).all()
        value -= k * (2 * n - k - 1) if joined else paths.ending_in(group, directed=False)
    if normalized:
        value *= 1 / ((n - k) * (n - k - 1))
    elif not graph.directed:
        value /= 2
    return round(float(value), 2), group


@implements()
def group_in_degree_centrality(G: nx.DiGraph, S: Any) -> float:
    sources = {u for v in S for u in G.predecessors(v)}
    return len(sources.difference(S)) / (len(G) - len(S))
