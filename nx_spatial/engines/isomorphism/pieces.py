"""The pieces into which two graphs fall under an equitable partition, and which map independently.

A fixed node joins no pieces, since its image is known. Nor do arcs of one label that lead from each
node of a cell to each other node of a cell, since any map that keeps the cells keeps them.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from _nx_spatial.base.types import Counts, Flags
from _nx_spatial.graph.csr import Csr
from _nx_spatial.isomorphism.invariants import component_roots
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.engines.isomorphism.labeled import Labeled, Match, Rules, arc_kinds


class Piece(NamedTuple):
    """A part of a graph, and the index in that graph of each of its nodes."""

    graph: Labeled
    members: Counts


def _bundles_match(node_match: Match | None, edge_match: Match, a: list[Any], b: list[Any]) -> bool:
    return bool(node_match is None or node_match(a[0], b[0])) and all(map(edge_match, a[1:], b[1:]))


def with_room_for_anchors(graphs: Sequence[Labeled], rules: Rules) -> tuple[list[Labeled], Rules]:
    """The same problem, in which a node's data is a list that its arcs to fixed nodes can join."""
    if rules.edge_match is None:
        return list(graphs), rules
    match = partial(_bundles_match, rules.node_match, rules.edge_match)
    listed = [g._replace(nodes=[[data] for data in g.nodes or [None] * g.csr.n]) for g in graphs]
    return listed, rules._replace(node_match=match)


def _anchored(graph: Labeled, cells: Counts, free: Flags, directed: bool) -> list[Any]:
    """Each node's data, followed by that of its arcs to fixed nodes in the order of their cells."""
    nodes = list(map(list, graph.nodes))
    ends = graph.csr.sources(), graph.csr.target
    for near, far in [ends, ends[::-1]] if directed else [ends]:
        arcs = np.flatnonzero(free[near] & ~free[far])
        arcs = arcs[cells[far[arcs]].argsort()]
        for node, arc in zip(near[arcs].tolist(), arcs.tolist(), strict=True):
            nodes[node].append(graph.arcs[arc])
    return nodes


def _in_complete_joins(graphs: Sequence[Labeled], cells: Sequence[Counts]) -> list[Flags]:
    """For each arc, whether all that could join the cells of its ends are there, in both graphs."""
    sizes = np.bincount(cells[0])
    possible, loops = [], []
    for (csr, *_), cell in zip(graphs, cells, strict=True):
        tails, heads = cell[csr.sources()], cell[csr.target]
        possible.append(sizes[tails] * (sizes[heads] - (tails == heads)))
        loops.append(csr.sources() == csr.target)
    if not (possible[0] <= graphs[0].csr.arcs).any():
        return [np.zeros_like(some) for some in loops]
    kinds = arc_kinds(graphs, cells)
    counts = np.bincount(
        np.concatenate(kinds)[~np.concatenate(loops)], minlength=sum(map(len, kinds))
    )
    return [(counts[kinds[i]] == 2 * possible[i]) & ~loops[i] for i in (0, 1)]


class Decomposition:
    """The pieces of one graph. Only pieces that have equal `signatures` can be isomorphic."""

    def __init__(self, graph: Labeled, cells: Counts, kept: Flags, rules: Rules) -> None:
        self._whole, self._cells, self._rules = graph, cells, rules
        self._free = free = np.bincount(cells)[cells] > 1
        tails, heads = graph.csr.sources(), graph.csr.target
        self._arcs = np.flatnonzero(kept & free[tails] & free[heads])
        roots = component_roots(graph.csr.n, tails[self._arcs], heads[self._arcs])
        order = np.flatnonzero(free)
        self._order = order = order[roots[order].argsort(kind="stable")]
        self._bounds = bounds = np.flatnonzero(np.diff(roots[order], prepend=-1, append=-1))
        least_cells = np.minimum.reduceat(cells[order], bounds[:-1])
        self.signatures: list[int] = (least_cells << 32 | np.diff(bounds)).tolist()
        self.is_whole = len(self.signatures) == 1 and len(order) == graph.csr.n

    def __iter__(self) -> Iterator[Piece]:
        graph, order, csr = self._whole, self._order, self._whole.csr
        index = np.zeros(csr.n, np.int32)
        index[order] = np.arange(len(order))
        tails = index[csr.sources()]
        arcs = self._arcs[tails[self._arcs].argsort(kind="stable")]
        weights = None if csr.weight is None else csr.weight[arcs]
        joined = from_sorted_arcs(len(order), tails[arcs], index[csr.target[arcs]], weights)
        colors, nodes = self._cells[order], graph.nodes
        if self._rules.edge_match is not None:
            nodes = _anchored(graph, self._cells, self._free, self._rules.directed)
        nodes = [nodes[node] for node in order.tolist()] if nodes else []
        data = [graph.arcs[arc] for arc in arcs.tolist()] if graph.arcs else []
        start, target = joined.start, joined.target
        bounds = zip(self._bounds.tolist(), start[self._bounds].tolist(), strict=True)
        for (u, a), (v, b) in pairwise(bounds):
            part = Csr(
                start[u : v + 1] - a, target[a:b] - u, None if weights is None else weights[a:b]
            )
            yield Piece(Labeled(part, colors[u:v], nodes[u:v], data[a:b]), order[u:v])


def decompositions(
    graphs: Sequence[Labeled], cells: Sequence[Counts], rules: Rules
) -> list[Decomposition]:
    """The pieces of both graphs. With an `edge_match`, they come from `with_room_for_anchors`."""
    if rules.edge_match is None:
        kept = [~joined for joined in _in_complete_joins(graphs, cells)]
    else:
        kept = [np.ones(graph.csr.arcs, bool) for graph in graphs]
    return [Decomposition(*parts, rules) for parts in zip(graphs, cells, kept, strict=True)]
