"""A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016).

`contract` needs only the arcs, and `customize` then puts any weights on them.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy import elimination
from _nx_spatial.hierarchy.customization import (
    input_lengths,
    needed_arcs,
    relax_lower_triangles,
    relax_upper_triangles,
)
from nx_spatial.core.runtime.memory import require_indices, require_memory
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.hierarchy.ordering import contraction_order

# A planar graph has a separator of 2.83 sqrt(n) nodes. Beyond these bounds, plain searches win.
_WIDEST_PER_ROOT = 4
_MOST_ARCS_PER_INPUT = 16


class Hierarchy(NamedTuple):
    """The elimination forest and the chordal completion. Nodes go by rank, which is a postorder."""

    order: Indices  #: The node of each rank.
    rank: Indices  #: The rank of each node.
    parent: Indices  #: It is -1 for a root.
    depth: Indices
    size: Indices  #: The subtree of v has the ranks from ``v - size[v] + 1`` to v.
    indptr: Indices
    heads: Indices  #: The upward arcs. Each row ascends, from the parent.

    @property
    def upward(self) -> Csr:
        """The upward arcs, as the kernels take them."""
        return Csr(self.indptr, self.heads)


def contract(csr: Csr, *, force: bool = False) -> Hierarchy | None:
    """The hierarchy of a graph, or None if it has no small separators, unless `force` is set.

    Most such graphs fail at their first cut, which costs up to ten searches.
    """
    n, graph = csr.n, _undirected(csr)
    order = contraction_order(graph, n if force else int(_WIDEST_PER_ROOT * sqrt(n)))
    if order is None:
        return None
    return _eliminate(graph, order, n * n if force else _MOST_ARCS_PER_INPUT * (n + graph.arcs))


def contract_in_order(csr: Csr, order: Indices) -> Hierarchy | None:
    """The hierarchy that had this `order`."""
    return _eliminate(_undirected(csr), order, len(order) ** 2)


def _undirected(csr: Csr) -> Csr:
    """The simple undirected graph. Eliminating no node still merges the repeated arcs."""
    require_indices(2 * csr.arcs, "arcs in both directions")
    return elimination.eliminate_independent(elimination.both_ways(csr), -1)[1]


def _eliminate(graph: Csr, order: Indices, most_arcs: int) -> Hierarchy | None:
    order, rank, parent, depth, size = elimination.elimination_tree(graph, order)
    starts = elimination.upward_starts(graph, order, rank, parent, most_arcs)
    if starts is None:
        return None
    require_memory(20 * int(starts[-1]), "the contraction hierarchy")
    heads = elimination.upward_heads(graph, order, rank, parent, starts)
    return Hierarchy(order, rank, parent, depth, size, starts, heads)


def arcs_of(hierarchy: Hierarchy, csr: Csr) -> Indices:
    """For each arc of the graph, the upward arc between the same nodes, or -1 for a loop."""
    return elimination.find_arcs(csr, hierarchy.rank, hierarchy.upward)


def customize(
    hierarchy: Hierarchy, csr: Csr, *, directed: bool, halves: Sequence[Indices] = ()
) -> list[Floats]:
    """The lengths of the upward arcs and, if `directed`, of their reverses, by way of lower nodes.

    The weights must not be negative. `halves` come from `unsplit_halves`, one for each direction,
    and receive each shortcut's two arcs.
    """
    up = np.full(len(hierarchy.heads), np.inf)
    down = up.copy() if directed else up
    input_lengths(csr, hierarchy.rank, arcs_of(hierarchy, csr), up, down)
    relax_lower_triangles(hierarchy.upward, up, down, *halves)
    return [up, down] if directed else [up]


def needed_graphs(hierarchy: Hierarchy, sides: list[Floats]) -> list[tuple[Csr, Indices]]:
    """The `needed_arcs` in each direction that `customize` gave lengths for."""
    perfect = [lengths.copy() for lengths in sides]
    relax_upper_triangles(hierarchy.upward, perfect[0], perfect[-1])
    return [needed_arcs(hierarchy.upward, *pair) for pair in zip(sides, perfect, strict=True)]
