"""The betweenness of a group of nodes (Puzis, Elovici and Dolev, 2007).

The path betweenness of a pair of members is the share of all shortest paths that pass the first and
then the second. The members are taken in turn: each adds the paths that pass it, and then takes
those paths out of the tables.
"""

from collections.abc import Hashable, Iterable
from functools import partial

import networkx as nx
import numpy as np

from _nx_spatial.centrality.group_paths import fill_paths_to
from _nx_spatial.centrality.group_tables import path_betweenness, take_out_in_place, taken_out
from nx_spatial.compat import versions
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices, Node

_VANISHING = Limit("weights that are not positive, or that vanish in a sum")
LENGTH_LIMITS = (*ARC_LENGTH.declines(), _VANISHING)


def with_positive_lengths(G: nx.Graph, weight: Hashable) -> Adjacency:
    """G as arrays, unless one of `LENGTH_LIMITS` applies."""
    graph = adjacency(G, weight, ARC_LENGTH)
    lengths = graph.csr.weight
    if lengths is not None and not lengths.min(initial=1) > lengths.sum() / 2**50:
        raise Declined(_VANISHING.reason)
    return graph


class PathsToMembers:
    """The shortest paths from every node to some members, from which groups can be drawn."""

    def __init__(self, graph: Adjacency, members: list[Node]) -> None:
        n, k, csr = len(graph.nodes), len(members), graph.csr
        require_memory(72 * n * k + 100 * k * k, "group betweenness")
        self.column = {node: i for i, node in enumerate(members)}
        self.rows = graph.numbers(members)
        self.table, self.reach = np.empty((n, 4, k)), np.empty(n, np.int64)
        fill = partial(fill_paths_to, csr, self.rows, self.table, self.reach)
        run_in_chunks(range(n), 64, lambda: fill, steps=5 * n * csr.arcs, label="group betweenness")

    def _columns(self, group: Iterable[Node]) -> Indices:
        return np.array([self.column[node] for node in group], np.int32)

    def pair_tables(self, group: Iterable[Node]) -> tuple[Floats, Floats, Floats]:
        """The distance, number of shortest paths and path betweenness of each ordered pair."""
        columns = self._columns(group)
        table, rows = self.table.take(columns, axis=2), self.rows.take(columns)
        return table[:, 0].take(rows, 0), table[:, 1].take(rows, 0), path_betweenness(table, rows)

    def _ahead(self, group: set[Node]) -> Indices:
        """The members that each reaches, in the order of a set that is cut by its search's dict."""
        members, columns = list(group), self._columns(group)
        index = {node: i for i, node in enumerate(members)}
        ahead = np.full((len(group), len(group)), -1, np.int32)
        for order, row in zip(ahead, self.rows.take(columns).tolist(), strict=True):
            _, counts, _, positions = self.table[row].take(columns, axis=1).tolist()
            settled = sorted(range(len(members)), key=positions.__getitem__)
            met = [members[i] for i in settled if counts[i]]
            # Python walks the smaller of the two, so other nodes stand in as far as that matters.
            others = [object() for _ in range(min(self.reach[row], len(group) + 1) - len(met))]
            order[: len(met)] = [index[node] for node in group & dict.fromkeys(met + others).keys()]
        return ahead

    def meeting(self, group: set[Node]) -> float:
        """The shares of all shortest paths that meet the group, at their ends too."""
        distances, counts, between = self.pair_tables(group)
        all_paths, total = counts, 0.0
        ahead = self._ahead(group) if versions.GROUP_BETWEENNESS_UPDATES_IN_PLACE else None
        for v in range(len(group)):
            total += between.item(v, v)
            if ahead is None:
                counts, between = taken_out(v, distances, counts, between, all_paths)
            else:
                take_out_in_place(v, distances, counts, between, ahead)
        return total if group else 0

    def ending_in(self, group: Iterable[Node], directed: bool) -> int:
        """The ordered pairs of connected nodes, of which at least one is in the group.

        Unless `directed`, as many pairs are taken to enter the group as leave it.
        """
        columns = self._columns(group)
        counts, rows = self.table[:, 1, columns], self.rows.take(columns)
        inside = np.count_nonzero(counts.take(rows, 0))
        leaving = self.reach.take(rows).sum() - inside
        entering = np.count_nonzero(counts) - inside if directed else leaving
        return int(inside - len(rows) + leaving + entering)
