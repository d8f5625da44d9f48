"""A hierarchy with weights, made ready for routes and matrices."""

from typing import NamedTuple

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.customization import unsplit_halves
from _nx_spatial.hierarchy.labels import LABEL_PADDING, Forest, Labels
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Indices
from nx_spatial.engines.hierarchy.contraction import Hierarchy, customize, needed_graphs

_BYTES_PER_ARC = 48  # In one direction, while it is customized.
_MOST_LABEL_DOUBLES = 2**33  # A label's position must fit in 32 bits, in units of the padding.


class RouteIndex(NamedTuple):
    """What `LabelSearch` takes. Each field is a pair: for the way up, and for the way down."""

    labels: tuple[Labels, Labels]
    arc_index: tuple[Indices, Indices]
    halves: tuple[Indices, Indices]


def route_index(hierarchy: Hierarchy, csr: Csr, directed: bool) -> RouteIndex:
    """Customize the hierarchy, drop the arcs that no shortest path needs, and label the top."""
    h, upward, sides = hierarchy, hierarchy.upward, 1 + directed
    forest = Forest(h.rank, h.parent, h.depth, h.size, _least_labeled_size(h))
    require_memory(sides * (_BYTES_PER_ARC * upward.arcs + 8 * forest.label_size), "the router")
    ends = unsplit_halves(upward, h.order)
    halves = ends, ends.copy() if directed else ends
    needed = needed_graphs(h, customize(h, csr, directed=directed, halves=halves))
    labels = [Labels(forest, graph) for graph, _ in needed]
    return RouteIndex((labels[0], labels[-1]), (needed[0][1], needed[-1][1]), halves)


def _least_labeled_size(hierarchy: Hierarchy) -> int:
    """The size of subtree from which the labels of all nodes fit in their share of memory."""
    budget = min(tuning.router_label_doubles * len(hierarchy.size), _MOST_LABEL_DOUBLES)
    by_size = np.bincount(hierarchy.size, hierarchy.depth + LABEL_PADDING)
    return int(np.count_nonzero(np.cumsum(by_size[::-1]) > budget))
