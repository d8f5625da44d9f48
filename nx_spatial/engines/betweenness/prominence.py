"""The group of greatest betweenness, by branch and bound (Puzis, Elovici and Dolev, 2007).

A branch either takes its best candidate or passes over it. No candidate gains by another's joining,
so a branch's value and its best gains bound all that it can reach. A step takes O(n^2) time.
"""

from collections.abc import Callable
from functools import partial, reduce
from operator import add
from typing import NamedTuple

from _nx_spatial.centrality.group_tables import taken_out
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.betweenness.groups import PathsToMembers


class _Branch(NamedTuple):
    group: list[Node]
    value: float
    #: What each candidate would add, with the greatest first.
    gains: list[tuple[float, Node]]
    #: Gives the path counts and path betweenness, so that a waiting branch need not hold its own.
    tables: Callable[[], tuple[Floats, Floats]]

    def bound(self, size: int) -> float:
        best = [gain for gain, _ in self.gains[: size - len(self.group)]]
        return self.value + reduce(add, best, 0.0)  # `sum` would round otherwise.


def most_prominent(
    paths: PathsToMembers, named: list[Node], size: int, greedy: bool
) -> tuple[float, list[Node]]:
    """The greatest value of a group of `size` members, and that group.

    The gain of the i-th member is credited to ``named[i]``, as networkx does it.
    """
    distances, all_paths, all_between = paths.pair_tables(paths.column)

    def gains(between: Floats, group: list[Node]) -> list[tuple[float, Node]]:
        ranked = sorted(zip(between.diagonal().tolist(), named, strict=True), reverse=True)
        return [entry for entry in ranked if entry[1] not in group]

    def choices(branch: _Branch) -> list[_Branch]:
        """The branches that follow, with the one to be tried first at the end."""
        (gain, node), *others = branch.gains
        counts, between = branch.tables()
        updated = partial(taken_out, paths.column[node], distances, counts, between, counts)
        group = [*branch.group, node]
        taking = _Branch(group, branch.value + gain, gains(updated()[1], group), updated)
        if greedy:
            return [taking]
        passing = branch._replace(gains=others, tables=lambda: (counts, between))
        return [passing, taking] if taking.bound(size) > passing.bound(size) else [taking, passing]

    best: tuple[float, list[Node]] = 0, []
    waiting = [_Branch([], 0, gains(all_between, []), lambda: (all_paths, all_between))]
    while waiting:
        branch = waiting.pop()
        if branch.bound(size) <= best[0]:
            continue
        if len(branch.group) == size:
            best = branch.value, branch.group
        elif len(branch.group) + len(branch.gains) > size:
            waiting += choices(branch)
    return best
