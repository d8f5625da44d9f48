"""Labels from arbitrary callbacks.

A callback relates items of one graph to items of the other. An isomorphism maps each item into its
own connected component of that relation, so the components serve as labels. If the callback is an
equivalence, they say all that it does.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, repeat
from operator import not_
from typing import Any

import numpy as np

from _nx_spatial.base.types import Counts
from nx_spatial.engines.isomorphism.labeled import Labeled, Match, Rules, arc_kinds


def _components(
    items: Sequence[list[Any]], groups: Sequence[Counts], match: Match, calls: int
) -> list[Counts] | None:
    """Positive numbers for the components within each group, or None if that takes more calls."""
    members: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side in 0, 1:
        for index, group in enumerate(groups[side].tolist()):
            members[group][side].append(index)
    numbers = [[1] * len(some) for some in items]  # It stays for what the first graph never meets.
    number = 1
    for group_members in members.values():
        unreached = list(group_members)
        while unreached[0]:
            number += 1
            queue = [(0, unreached[0].pop())]
            for side, index in queue:
                numbers[side][index] = number
                others = unreached[1 - side]
                if (calls := calls - len(others)) < 0:
                    return None
                arguments = repeat(items[side][index]), map(items[1 - side].__getitem__, others)
                answers = list(map(match, *(arguments[::-1] if side else arguments)))
                if found := list(compress(others, answers)):
                    queue.extend(zip(repeat(1 - side), found))
                    unreached[1 - side] = list(compress(others, map(not_, answers)))
    return [np.array(some, np.int64) for some in numbers]


def labeled_by_callbacks(
    graphs: Sequence[Labeled], cells: Sequence[Counts], rules: Rules, calls: int
) -> list[Labeled] | None:
    """The graphs, with cells and labels split by the callbacks; None if that takes more calls."""
    colors: Sequence[Counts] | None = cells
    if rules.node_match is not None:
        colors = _components([graph.nodes for graph in graphs], cells, rules.node_match, calls)
    if colors is None:
        return None
    result = [graph._replace(colors=some) for graph, some in zip(graphs, colors, strict=True)]
    if rules.edge_match is None:
        return result
    kinds = arc_kinds(graphs, colors)
    labels = _components([graph.arcs for graph in graphs], kinds, rules.edge_match, calls)
    if labels is None:
        return None
    return [
        graph._replace(csr=graph.csr.with_weight(some.astype(float)))
        for graph, some in zip(result, labels, strict=True)
    ]
