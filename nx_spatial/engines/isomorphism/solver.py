"""Whether two labeled graphs are isomorphic.

The kernel's plain search settles most pairs. Where it spends too much in vain, these steps are
tried in turn, each followed by the plain search again:

1. labels from the callbacks;
2. colors from short cycles, which tell apart the nodes of most regular graphs;
3. a split into pieces that map independently, so that a failure in one never reopens another;
4. a branch on one node, without the candidates that an automorphism takes to one that has failed.

A task is a generator that yields its subtasks and is sent their results, so that nothing recurses.
"""

import random
from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from _nx_spatial.base.types import Counts
from _nx_spatial.isomorphism.invariants import ball_profiles, component_roots
from _nx_spatial.isomorphism.search import Matcher
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.isomorphism.compatibility import labeled_by_callbacks
from nx_spatial.engines.isomorphism.labeled import Labeled, Rules
from nx_spatial.engines.isomorphism.pieces import Piece, decompositions, with_room_for_anchors

#: Its result is the image of each node under an isomorphism, or None if there is none.
_Task = Generator[Any, Any, Counts | None]
#: The kernel's units of work for one call of a callback.
_CALL_WORK = 10


def are_isomorphic(first: Labeled, second: Labeled, rules: Rules) -> bool:
    """The test, for graphs that have nodes."""
    matcher, budget = Matcher(first, second, *rules), _budget(first)
    if (verdict := matcher.search(budget)) is not None:
        return verdict
    graphs = [first, second]
    if not rules.has_callbacks:
        return _run(_solve_hard(graphs, rules, matcher, profiled=False)) is not None

    # The labels may take quadratically many calls, so they and the search take turns.
    cells = _cells(matcher, first)
    while not (labeled := labeled_by_callbacks(graphs, cells, rules, budget // _CALL_WORK)):
        budget = 4 * budget + _CALL_WORK
        if (verdict := matcher.search(budget)) is not None:
            return verdict
    bare = [graph._replace(nodes=[], arcs=[]) for graph in labeled]
    image = _run(_solve(bare, Rules(rules.directed), profiled=False))
    if image is None:
        return False
    paired = _recolored(graphs, [image, np.arange(len(image), dtype=np.int64)])
    if Matcher(paired[0], paired[1], *rules).search(0):
        return True
    return _run(_solve(*with_room_for_anchors(labeled, rules), profiled=False)) is not None


def _run(task: _Task) -> Counts | None:
    stack = [task]
    result: Counts | None = None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as stop:
            stack.pop()
            result = stop.value
    return result


def _budget(graph: Labeled) -> int:
    return tuning.isomorphism_patience * (graph.csr.n + graph.csr.arcs + 5_000)


def _cells(matcher: Matcher, graph: Labeled) -> list[Counts]:
    cells = [np.empty(graph.csr.n, np.int64), np.empty(graph.csr.n, np.int64)]
    matcher.write_cells(*cells)
    return cells


def _recolored(graphs: Sequence[Labeled], colors: Sequence[Counts]) -> list[Labeled]:
    return [graph._replace(colors=some) for graph, some in zip(graphs, colors, strict=True)]


def _image(cells: Sequence[Counts]) -> Counts:
    """For each node, one of the second graph in the same cell."""
    node_in = np.empty_like(cells[1])
    node_in[cells[1]] = np.arange(len(node_in))
    return node_in[cells[0]]


def _solve(graphs: Sequence[Labeled], rules: Rules, profiled: bool = True) -> _Task:
    matcher = Matcher(graphs[0], graphs[1], *rules)
    verdict = matcher.search(_budget(graphs[0]))
    if verdict is None:
        return (yield from _solve_hard(graphs, rules, matcher, profiled))
    return _image(_cells(matcher, graphs[0])) if verdict else None


def _solve_hard(graphs: Sequence[Labeled], rules: Rules, matcher: Matcher, profiled: bool) -> _Task:
    cells = _cells(matcher, graphs[0])
    if not profiled:
        colors = [c << 32 | ball_profiles(g.csr) for g, c in zip(graphs, cells, strict=True)]
        if any((some != some[_image([c, c])]).any() for some, c in zip(colors, cells, strict=True)):
            return (yield from _solve(_recolored(graphs, colors), rules))
        if (colors[0] != colors[1][_image(cells)]).any():
            return None
    sides = decompositions(graphs, cells, rules)
    if sorted(sides[0].signatures) != sorted(sides[1].signatures):
        return None
    if sides[0].is_whole:
        return (yield from _branch(_recolored(graphs, cells), rules, matcher, cells))
    groups: dict[int, tuple[list[Piece], list[Piece]]] = defaultdict(lambda: ([], []))
    for i, side in enumerate(sides):
        for signature, piece in zip(side.signatures, side, strict=True):
            groups[signature][i].append(piece)
    image: Counts | None = _image(cells)
    for sources, targets in groups.values():
        if image is not None:
            image = yield from _match_pieces(sources, targets, rules, image)
    return image


def _match_pieces(sources: list[Piece], targets: list[Piece], rules: Rules, image: Counts) -> _Task:
    """Pair each piece with an isomorphic one, and enter their nodes in `image`.

    Any partner will do where isomorphism is an equivalence. With callbacks it need not be, so
    earlier pairs give way along augmenting paths (Kuhn, 1955).
    """
    # In random order a piece meets its like after a few tries. Two regular orders, such as one that
    # alternates between two kinds and one that sorts them, can take quadratically many.
    if len(sources) > 2:
        rng = random.Random(0)
        sources, targets = (rng.sample(pieces, len(pieces)) for pieces in (sources, targets))
    known: dict[tuple[int, int], Counts | None] = {}

    def fits(i: int, j: int) -> Generator[Any, Any, bool]:
        if (i, j) not in known:
            known[i, j] = yield _solve([sources[i].graph, targets[j].graph], rules)
        return known[i, j] is not None

    unpaired = deque(range(len(targets)))
    source_of: dict[int, int] = {}
    for newcomer in range(len(sources)):
        queue = [newcomer]
        displaced_by: dict[int, tuple[int, int] | None] = {newcomer: None}
        step: tuple[int, int] | None = None
        for i in queue:
            for _ in range(len(unpaired)):
                if (yield from fits(i, unpaired[0])):
                    step = i, unpaired.popleft()
                    break
                unpaired.rotate(-1)
            if step or not rules.has_callbacks:
                break
            for j, holder in source_of.items():
                if holder not in displaced_by and (yield from fits(i, j)):
                    displaced_by[holder] = i, j
                    queue.append(holder)
        if step is None:
            return None
        while step:
            source_of[step[1]] = step[0]
            step = displaced_by[step[0]]
    for j, i in source_of.items():
        image[sources[i].members] = targets[j].members[known[i, j]]
    return image


def _branch(graphs: list[Labeled], rules: Rules, matcher: Matcher, cells: list[Counts]) -> _Task:
    """Try a node of the smallest cell with each candidate. No cell is fixed."""
    second, cell = graphs[1], np.bincount(cells[0]).argmin()
    node = int((cells[0] == cell).argmax())
    candidates = np.flatnonzero(cells[1] == cell).tolist()
    random.Random(0).shuffle(candidates)  # A few random automorphisms generate the whole group.
    # The callbacks cannot compare the second graph with itself.
    mirror = None if rules.has_callbacks else Matcher(second, second, *rules)
    everyone = orbit = np.arange(second.csr.n, dtype=np.int32)
    failed: list[int] = []
    failed_orbits: set[int] = set()
    for candidate in candidates:
        if orbit[candidate] in failed_orbits:
            continue
        if mirror is not None and failed and mirror.pair(failed[-1], candidate):
            automorphism = yield _solve(_recolored([second, second], _cells(mirror, second)), rules)
            if automorphism is not None:
                heads = np.concatenate([orbit, automorphism.astype(np.int32)])
                orbit = component_roots(len(orbit), np.tile(everyone, 2), heads)
                failed_orbits = set(orbit[failed].tolist())
                continue
        if matcher.pair(node, candidate):
            image: Counts | None = yield _solve(_recolored(graphs, _cells(matcher, second)), rules)
            if image is not None:
                return image
        failed.append(candidate)
        failed_orbits.add(int(orbit[candidate]))
    return None
