"""The triad census (Holland and Leinhardt, 1970)."""

from itertools import permutations
from math import comb
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.neighborhoods.triad_census import count_patterns
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Flags

#: The arcs of one triad of each type, on the nodes a, b and c.
_EXAMPLES = {
    "003": "",
    "012": "ab",
    "102": "ab ba",
    "021D": "ba bc",
    "021U": "ab cb",
    "021C": "ab bc",
    "111D": "ab ba cb",
    "111U": "ab ba bc",
    "030T": "ab bc ac",
    "030C": "ab bc ca",
    "201": "ab ba bc cb",
    "120D": "ba bc ac ca",
    "120U": "ab cb ac ca",
    "120C": "ab bc ac ca",
    "210": "ab bc cb ac ca",
    "300": "ab ba bc cb ac ca",
}


def _pattern(arcs: str, a: str, b: str, c: str) -> int:
    """The kernel's number for a triad, when its nodes are read in this order."""
    bits = (c + a, a + c, b + c, c + b, a + b, b + a)
    return sum(1 << bit for bit, arc in enumerate(bits) if arc in arcs)


_TYPE_OF_PATTERN = {
    _pattern(arcs, *order): name
    for name, arcs in _EXAMPLES.items()
    for order in permutations("abc")
}


def _census(csr: Csr) -> dict[str, int]:
    census, counts = dict.fromkeys(_EXAMPLES, 0), count_patterns(csr)
    for pattern, name in _TYPE_OF_PATTERN.items():
        census[name] += counts[pattern]
    census["003"] = comb(csr.n, 3) - sum(counts)
    return census


def _miscounted_loops(csr: Csr, outside: Flags) -> int:
    """How many empty triads networkx counts as mutual, because it takes two loops for a dyad.

    For each listed node, those are the loops on unlisted nodes, less those on its neighbors.
    """
    tails, heads = csr.sources(), csr.target
    looped = np.zeros(csr.n, bool)
    looped[tails[tails == heads]] = True
    looped &= outside
    if (loops := int(np.count_nonzero(looped))) < 2:
        return 0
    ends = np.concatenate([(tails, heads), (heads, tails)], axis=1)
    leaving = ~outside.take(ends[0]) & looped.take(ends[1])
    listed, _ = np.unique(ends.compress(leaving, axis=1), axis=1)
    return int(np.count_nonzero(~outside)) * (loops // 2) - int((np.bincount(listed) // 2).sum())


@implements()
def triadic_census(G: nx.DiGraph, nodelist: Any = None) -> dict[str, int]:
    """The triads that have a listed node are all of them, less those of the other nodes."""
    if nodelist is None:
        return _census(adjacency(G).csr)
    listed = set(G.nbunch_iter(nodelist))
    if len(listed) != len(nodelist):
        raise ValueError("nodelist includes duplicate nodes or nodes not in G")
    graph = adjacency(G)
    csr, outside = graph.csr, np.ones(graph.csr.n, bool)
    outside[graph.numbers(listed)] = False
    tails, index = csr.sources(), outside.cumsum() - 1
    kept = outside[tails] & outside[csr.target]
    others = from_sorted_arcs(
        csr.n - len(listed), index[tails[kept]], index[csr.target[kept]], None
    )
    census = _census(csr)
    for name, count in _census(others).items():
        census[name] -= count
    surplus = _miscounted_loops(csr, outside)
    census["102"] += surplus
    census["003"] -= surplus
    return census
