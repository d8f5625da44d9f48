"""Cycles: one, the shortest, a basis, or all."""

from collections.abc import Iterator
from itertools import combinations, filterfalse, product
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.lazy_csr import LazyCsr
from _nx_spatial.cycles.enumeration import CycleSearch, induced_rows, simple_rows
from _nx_spatial.cycles.fundamental import first_cycle, paton_basis, shortest_cycle_length
from _nx_spatial.structure.components import Biconnected, StronglyConnected
from _nx_spatial.structure.traversal import Traversal
from nx_spatial.compat.versions import STRONG_SEARCH_STOPS_EARLY
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.views import nodes_of, sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import traversal_of

Rows = dict[Node, dict[Node, int]]

#: The rows that `find_cycle` follows in a digraph: 0 for successors, and 1 for predecessors.
_SIDES = {None: (0,), "original": (0,), "reverse": (1,), "ignore": (0, 1)}


@implements(trusts_symmetry=True)
def cycle_basis(G: nx.Graph, root: Node = None) -> list[list[Node]]:
    decline_one_sided_filter(G)
    nodes = nodes_of(G)
    if not nodes:
        return []
    if root is not None:
        G.adj[root]  # This raises for a node that G lacks.
        nodes.append(root)
    with collector_paused():
        return paton_basis(traversal_of(G, reversed(nodes)), require_memory)


@implements()
def find_cycle(
    G: nx.Graph, source: Any = None, orientation: str | None = None
) -> list[tuple[Any, ...]]:
    directed, multigraph, roots = G.is_directed(), G.is_multigraph(), G.nbunch_iter(source)
    followed: tuple[int, ...] = (0,)
    if directed and orientation in tuple(_SIDES):
        followed = _SIDES[orientation]
    elif directed and next(roots, None) is not None:
        raise nx.NetworkXError(f"The orientation must be one of {tuple(_SIDES)}.")
    both = sides_of(G, with_edges=multigraph)
    sides = both if len(followed) == 2 else (both[followed[0]],)
    steps = first_cycle(roots, sides, not directed or len(sides) == 2, multigraph)
    if steps is None:
        raise nx.NetworkXNoCycle("No cycle found.")
    if orientation is None:
        return [step[: 2 + multigraph] for step in steps]
    return [
        (*(v, u, key)[: 2 + multigraph], "reverse")
        if followed[side]
        else (*(u, v, key)[: 2 + multigraph], "forward")
        for u, v, key, side in steps
    ]


@implements()
def girth(G: nx.Graph) -> float:
    csr = adjacency(G).csr
    hubs_first = (csr.start[:-1] - csr.start[1:]).argsort().astype(np.int32)
    return shortest_cycle_length(csr, hubs_first) or inf


class _Components:
    """The stack of components that are still to be searched, in a copy of a graph without loops.

    They are the strong ones of a digraph, and otherwise the blocks. networkx searches views of such
    a copy, and takes each start from a set, so the same sets are made here in the same order.
    """

    def __init__(self, G: nx.Graph, tails: Any, left_out: set[Node], smallest: int) -> None:
        self.directed, self.smallest = G.is_directed(), smallest
        self.labels: list[Node] = []
        adj = sides_of(G, with_edges=False)[0]
        self.rows = simple_rows(tails, adj, not self.directed, left_out, self.labels)
        self.stack: list[tuple[set[Node], Rows]] = []

    def in_view_order(self, members: set[Node]) -> Iterator[Node]:
        """The nodes of the copy's subgraph view on `members`."""
        if 2 * len(members) < len(self.rows):
            return filter(self.rows.__contains__, set(iter(members)))
        return filter(members.__contains__, self.rows)

    def within(self, rows: Rows, members: set[Node]) -> Rows:
        return rows if len(members) == len(rows) else induced_rows(rows, members, self.labels)

    def split(self, rows: Rows, roots: Iterator[Node]) -> None:
        """Add the components of a subgraph that are large enough."""
        if len(rows) < self.smallest:
            return
        traversal = Traversal.of_dicts(roots, len(rows), _arcs(rows, rows))
        search = (
            StronglyConnected(traversal, STRONG_SEARCH_STOPS_EARLY)
            if self.directed
            else Biconnected(traversal)
        )
        while size := search.advance():
            if size >= self.smallest:
                members = search.members()
                few_left_out = not self.directed and len(rows) // 2 < size < len(rows)
                subgraph = _trimmed if few_left_out else self.within
                self.stack.append((members, subgraph(rows, members)))


def _trimmed(rows: Rows, members: set[Node]) -> Rows:
    """As `induced_rows` for symmetric rows, but it reads only those at or beyond the border."""
    induced = rows.copy()
    outside = filterfalse(members.__contains__, rows)
    for v in {v for u in outside for v in induced.pop(u) if v in members}:
        induced[v] = {u: arc for u, arc in rows[v].items() if u in members}
    return induced


def _arcs(forward: Rows, backward: Rows) -> LazyCsr:
    return LazyCsr.from_dicts((forward, backward), backward is not forward, None)


def _bound_of(length_bound: Any) -> float:
    """The bound as a double, from which any length can be subtracted exactly."""
    if length_bound is None:
        return inf
    if length_bound < 0:
        raise ValueError("length_bound must not be negative")
    return float(min(length_bound, 2**50))


def _parallel_pairs(G: nx.Graph, left_out: set[Node]) -> Iterator[tuple[Node, Node, int]]:
    """Each node and earlier neighbor that several edges of a multigraph join, and their number."""
    earlier = set()
    for u, row in successor_dict(G).items():
        if u not in left_out:
            for v, bundle in row.items():
                if len(bundle) > 1 and v in earlier:
                    yield u, v, len(bundle)
            earlier.add(u)


@implements()
def simple_cycles(G: nx.Graph, length_bound: Any = None) -> Iterator[list[Node]]:
    bound, directed = _bound_of(length_bound), G.is_directed()
    if bound == 0:
        return
    for node, row in successor_dict(G).items():
        if node in row:
            yield [node]
    if bound == 1:
        return
    if G.is_multigraph() and not directed:
        yield from ([u, v] for u, v, _ in _parallel_pairs(G, set()))
    if bound == 2 and not directed:
        return

    components = _Components(G, successor_dict(G), set(), 2 if directed else 3)
    copy = components.rows
    if bound == 2:
        earlier: set[Node] = set()
        for u, row in copy.items():
            for v in earlier.intersection(iter(row)):
                if u in copy[v]:
                    yield [v, u]
            earlier.add(u)
        return

    components.split(copy.copy(), iter(copy))
    while components.stack:
        members, rows = components.stack.pop()
        u = next(iter(members) if directed else components.in_view_order(members))
        stem = [u]
        if not directed:
            stem.append(v := next(iter(rows[u])))
            del rows[u][v], rows[v][u]
        yield from CycleSearch(_arcs(rows, rows), len(rows), bound, False).continuing(stem)
        if directed:
            del copy[u]
            rows = components.within(rows, members - {u})
        components.split(rows, components.in_view_order(members))


@implements()
def chordless_cycles(G: nx.Graph, length_bound: Any = None) -> Iterator[list[Node]]:
    bound, directed, adj = _bound_of(length_bound), G.is_directed(), successor_dict(G)
    if bound == 0:
        return
    for node, row in adj.items():
        if node in row and (not G.is_multigraph() or len(row[node]) == 1):
            yield [node]
    if bound == 1:
        return

    # A loop is a chord of any longer cycle through its node, and so is a second edge between two.
    looped = {node for node, row in adj.items() if node in row}
    components = _Components(G, G, looped, 3)
    copy, chords = components.rows, None
    if directed or G.is_multigraph():
        rows = sides_of(G, with_edges=False)[0]
        chords = simple_rows(G, rows, True, looped, components.labels)
        yield from _without_pairs(G, copy, looped)
    if bound == 2:
        return

    components.split(copy, iter(copy))
    while components.stack:
        members, rows = components.stack.pop()
        v = next(iter(members))
        nearby = rows if chords is None else components.within(chords, members)
        search = CycleSearch(_arcs(rows, nearby), len(rows), bound, True)
        ends: Iterator[tuple[Node, Node]] = combinations(rows[v], 2)
        if directed:
            tails = sorted((u for u in nearby[v] if v in rows[u]), key=lambda u: rows[u][v])
            ends = (pair for pair in product(tails, rows[v]) if not G.has_edge(*pair))
        for u, w in ends:
            if u in rows[w]:
                yield [u, v, w]
            else:
                yield from search.continuing([u, v, w])
        rest = members - {v}
        components.split(components.within(rows, rest), components.in_view_order(rest))


def _without_pairs(G: nx.Graph, copy: Rows, looped: set[Node]) -> Iterator[list[Node]]:
    """Separate the nodes in `copy` that several edges join, and yield those that make a cycle."""

    def separate(u: Node, v: Node) -> None:
        if u in copy and v in copy:
            copy[u].pop(v, None)
            copy[v].pop(u, None)

    if not G.is_directed():
        for u, v, count in _parallel_pairs(G, looped):
            if count == 2:
                yield [u, v]
            separate(u, v)
        return
    if G.is_multigraph():
        for u, row in successor_dict(G).items():
            for v, bundle in row.items():
                if len(bundle) > 1:
                    separate(u, v)
    for u, row in copy.items():
        for v in [v for v in row if u in copy[v]]:
            yield [u, v]
            separate(u, v)
