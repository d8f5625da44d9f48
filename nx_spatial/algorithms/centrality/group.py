"""Centralities of a group of nodes.

Group betweenness follows Puzis, Elovici and Dolev (2007). The path betweenness of a pair of members
is the share of all shortest paths that pass the first and then the second. The members are taken
in turn: each adds the paths that pass it, and then takes those paths out of the tables.
"""

from collections.abc import Hashable
from functools import partial
from itertools import product
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.group_paths import fill_paths_to
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices, Node

_VANISHING = Limit("weights that are not positive, or that vanish in a sum")

#: A number for each ordered pair of members, as ``table[x, y]``.
PairTable = dict[tuple[Node, Node], float]


class _Paths:
    """The shortest paths from every node to the members of a group, with a column for each."""

    def __init__(self, group: set[Node], rows: Indices, table: Floats, reach: Any) -> None:
        self.group, self.members, self.rows = group, list(group), rows
        self.distance, self.count, self.dependency, self.position = table.transpose(1, 0, 2)
        self.reach: list[int] = reach[rows].tolist()

    def by_pair(self, square: Floats) -> PairTable:
        return dict(zip(product(self.members, repeat=2), square.ravel().tolist(), strict=True))

    def path_betweenness(self) -> PairTable:
        result = np.zeros((len(self.rows), len(self.rows)))
        reached = self.count > 0
        for i, x in enumerate(self.rows):
            passes = reached & (self.distance == self.distance[:, i, None] + self.distance[x])
            shares = self.dependency * self.count[:, i, None] * self.count[x]
            shares = np.divide(shares, self.count, out=np.zeros_like(shares), where=passes)
            result[i] = shares.cumsum(axis=0)[-1]  # `sum` would add them in another order.
        return self.by_pair(result)

    def members_ahead(self) -> dict[Node, set[Node]]:
        """The members that each reaches, in the order of a set that is cut by its search's dict."""
        ahead = {}
        for x, row, reach in zip(self.members, self.rows, self.reach, strict=True):
            met = [self.members[i] for i in self.position[row].argsort() if self.count[row, i]]
            others = [object() for _ in range(min(reach, len(self.group) + 1) - len(met))]
            ahead[x] = self.group & dict.fromkeys(met + others).keys()
        return ahead

    def ending_in_group(self, directed: bool) -> int:
        """The ordered pairs of connected nodes, of which at least one is a member."""
        inside = np.count_nonzero(self.count[self.rows])
        leaving = sum(self.reach) - inside
        entering = np.count_nonzero(self.count) - inside if directed else leaving
        return int(inside - len(self.rows) + leaving + entering)


def _search_all(graph: Adjacency, members: list[Node]) -> tuple[Floats, Any]:
    """The kernel's table, and how many nodes each source reaches."""
    n, csr = len(graph.nodes), graph.csr
    require_memory(100 * n * len(members) + 400 * len(members) ** 2, "group betweenness")
    table, reach = np.empty((n, 4, len(members))), np.empty(n, np.int64)
    fill = partial(fill_paths_to, csr, graph.numbers(members), table, reach)
    run_in_chunks(range(n), 64, lambda: fill, steps=5 * n * csr.arcs, label="group betweenness")
    return table, reach


def _take_out_in_place(
    v: Node, ahead: dict[Node, set[Node]], d: PairTable, count: PairTable, b: PairTable
) -> None:
    """Take the paths through v out of `count` and the path betweenness `b`, pair after pair."""
    for x, reached in ahead.items():
        from_v = count[v, x]
        for y in reached:
            direct, onward = count[x, y], count[v, y]
            if y != v and count[x, v] and d[x, v] == d[x, y] + d[y, v]:
                b[x, y] -= b[x, v] * direct * count[y, v] / count[x, v]
            if x != v and onward and d[v, y] == d[v, x] + d[x, y]:
                b[x, y] -= b[v, y] * from_v * direct / onward
            if direct and d[x, y] == d[x, v] + d[v, y]:
                through = count[x, v] * onward
                b[x, y] *= 1 - through / direct
                count[x, y] -= through


def _taken_out(
    v: Node, d: PairTable, all_paths: PairTable, count: PairTable, b: PairTable
) -> tuple[PairTable, PairTable]:
    """The same as new tables, with the shares that networkx 3.6 gives the paths."""
    new_count, new_b = dict(count), dict(b)
    for (x, y), direct in count.items():
        if not (direct and count[x, v] and count[v, y]):
            continue
        if d[y, v] == np.inf or d[v, x] == np.inf:
            raise KeyError(v if d[y, v] == np.inf else x)
        if d[x, y] == d[x, v] + d[v, y]:
            share = count[x, v] * count[v, y] / direct
            new_count[x, y] *= 1 - share
            new_b[x, y] -= b[x, y] * share
        if y != v and d[x, v] == d[x, y] + d[y, v]:
            new_b[x, y] -= b[x, v] * (direct * count[y, v] / count[x, v])
        if x != v and d[v, y] == d[v, x] + d[x, y]:
            new_b[x, y] -= b[v, y] * (count[v, x] * all_paths[x, y] / all_paths[v, y])
    return new_count, new_b


def _meeting_group(paths: _Paths) -> float:
    """The shares of all shortest paths that meet the group, at their ends too."""
    d, b = paths.by_pair(paths.distance[paths.rows]), paths.path_betweenness()
    all_paths = count = paths.by_pair(paths.count[paths.rows])
    ahead = paths.members_ahead()
    total: float = 0
    for v in paths.group:
        total += b[v, v]
        if versions.GROUP_BETWEENNESS_UPDATES_IN_PLACE:
            _take_out_in_place(v, ahead, d, count, b)
        else:
            count, b = _taken_out(v, d, all_paths, count, b)
    return total


@implements(
    declines=(*ARC_LENGTH.declines(), _VANISHING),
    note="Like networkx's, the value for several nodes can depend on their order in a set.",
)
def group_betweenness_centrality(
    G: nx.Graph, C: Any, normalized: bool = True, weight: Hashable = None, endpoints: bool = False
) -> Any:
    graph, newer = adjacency(G, weight, ARC_LENGTH), versions.GROUP_BETWEENNESS_UPDATES_IN_PLACE
    lengths = graph.csr.weight
    if lengths is not None and not lengths.min(initial=1) > lengths.sum() / 2**50:
        raise Declined(_VANISHING.reason)
    single = any(item in G for item in C)
    groups = [C] if single else C
    column = {node: i for i, node in enumerate({node for group in groups for node in group})}
    if strangers := [node for node in column if node not in G]:
        raise nx.NodeNotFound(f"The nodes {strangers} are in C but not in G.")
    if not G and (newer or (C and not endpoints)):
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")

    table, reach = _search_all(graph, list(column))
    values = []
    for group in map(set, groups):
        paths = _Paths(group, graph.numbers(group), table[..., [column[v] for v in group]], reach)
        value = _meeting_group(paths)
        if not endpoints:
            value -= paths.ending_in_group(graph.directed and newer)
        ends = len(reach) - (0 if endpoints and newer else len(group))
        if normalized:
            value /= ends * (ends - 1)
        elif not graph.directed:
            value /= 2
        values.append(value)
    return values[0] if single else values


@implements()
def group_in_degree_centrality(G: nx.DiGraph, S: Any) -> float:
    sources = {u for v in S for u in G.predecessors(v)}
    return len(sources.difference(S)) / (len(G) - len(S))
