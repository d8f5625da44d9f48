"""The mean degree of the neighbors of the nodes of each degree."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

import networkx as nx

from _nx_spatial.bridge.degrees import neighbor_sums
from _nx_spatial.bridge.node_index import NodeIndex
from nx_spatial.compat.degrees import check_sides, degrees_on, rows_on
from nx_spatial.core.registry import implements


@implements()
def average_degree_connectivity(
    G: nx.Graph,
    source: str = "in+out",
    target: str = "in+out",
    nodes: Any = None,
    weight: Hashable = None,
) -> dict[int, Any]:
    check_sides(G, source, target, "in+out")
    chosen = list(G.nbunch_iter(nodes))
    rows = rows_on(source, G, chosen)
    reached = chosen if nodes is None else list(dict.fromkeys(chain.from_iterable(rows)))
    sums = neighbor_sums(rows, NodeIndex(reached), degrees_on(target, G, reached), weight)
    degrees = degrees_on(source, G, chosen)
    strengths = degrees if weight is None else degrees_on(source, G, chosen, weight)

    totals, divisors = dict.fromkeys(degrees, 0), dict.fromkeys(degrees, 0)
    for degree, total, strength in zip(degrees, sums, strengths, strict=True):
        totals[degree] += total
        divisors[degree] += strength
    return {k: total / divisors[k] if divisors[k] else total for k, total in totals.items()}
