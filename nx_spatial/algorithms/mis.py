"""Maximal independent sets."""

from collections.abc import Iterable
from typing import Any

import networkx as nx

from _nx_spatial.groups.independent_set import draw_independent
from nx_spatial.compat import versions
from nx_spatial.compat.set_order import UNKNOWN_SETS, holes_allowed, require_known_sets
from nx_spatial.core.graph.views import nodes_of, sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Node


@implements(declines=(UNKNOWN_SETS,))
def maximal_independent_set(
    G: nx.Graph, nodes: Iterable[Node] | None = None, seed: Any = None
) -> set[Node] | list[Node]:
    """A draw is a rank in the set of free nodes, which is listed anew only if it may be rebuilt."""
    require_known_sets()
    listed, rows, stream = nodes_of(G), sides_of(G, with_edges=False)[0], stream_of(seed)
    given, everyone = set(nodes) if nodes else {listed[stream.below(len(listed))]}, set(listed)
    if not given <= everyone:
        raise nx.NetworkXUnfeasible(f"G lacks the given nodes {given - everyone}.")
    if not given:
        raise TypeError("`nodes` is an empty iterator; pass None to start from a random node.")
    excluded: set[Node] = set()
    for node in given:
        excluded.update(rows[node])
    if not excluded.isdisjoint(given):
        raise nx.NetworkXUnfeasible(f"The given nodes {given & excluded} have a given neighbor.")
    excluded |= given
    free, drawn = everyone - excluded, list[Node]()
    # A difference is either built afresh or cut out of a copy, so both counts of holes are tracked.
    holes = [0, len(excluded)]
    while free:
        allowed = holes_allowed(free)
        holes = [count for count in holes if count <= allowed]
        chosen, covered = draw_independent(stream, list(free), rows, allowed - max(holes))
        drawn += chosen
        if len(covered) == len(free):
            break
        free.difference_update(covered)
        holes = [0 if (total := count + len(covered)) > allowed else total for count in holes]
    if not versions.INDEPENDENT_SET_IS_A_SET:
        return [*given, *drawn]
    result = set(given)
    result.update(drawn)
    return result
