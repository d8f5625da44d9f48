"""The hierarchy of a graph, cut into regions, and the threads that work through their levels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf

import numpy as np

from _nx_spatial.separators.region_sums import RegionSums
from _nx_spatial.separators.regions import Regions
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_chunks, run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats
from nx_spatial.engines.hierarchy.contraction import Hierarchy, contract, customize
from nx_spatial.engines.separators.choice import Probe

_ANY_WIDTH, _LESSER_WIDTH = 32, 8
_SQUARE_PER_LESSER = 8  # Road networks have about 1, and lattices 5.
# With this many steps for each pair of nodes, one region has taken about as long as all searches.
_STEPS_PER_PAIR = 8
_CHUNKS_PER_LEVEL = 64
# Each share of the top region labels the whole first part, so it should fill a few batches.
_MOST_TOP_SHARES, _BATCHES_PER_SHARE = 8, 4
_NANOSECONDS_PER_NODE = 200  # This is for one level.
# A thread's stack holds two batches of labels with their windows, and some squares of the depth of
# the hierarchy. The last bound keeps it linear in the nodes and arcs.
_LEAST_STACK_BYTES = 2**27
_STACK_BYTES_PER_ITEM = 120
_STACK_BYTES_PER_SQUARE = 150
_MOST_STACK_BYTES_PER_ITEM = 400


@dataclass(frozen=True, slots=True)
class Dissection:
    """A graph's hierarchy and regions. `lengths` has those of the upward and the downward arcs.

    There is one array of lengths where the two are always equal, and so are the masses of a node.
    """

    probe: Probe
    hierarchy: Hierarchy
    regions: Regions
    lengths: list[Floats]


def dissect(probe: Probe, weights: Floats) -> Dissection | None:
    """The dissection with these weights, or None if the graph has no small separators."""
    hierarchy = contract(probe.csr, force=tuning.separators_at_any_width)
    if hierarchy is None or not (tuning.separators_at_any_width or _is_flat(hierarchy)):
        return None
    lengths = customize(hierarchy, probe.csr.with_weight(weights), directed=probe.directed)
    regions = Regions(hierarchy.upward, hierarchy.size, tuning.separators_leaf_nodes)
    return Dissection(probe, hierarchy, regions, lengths)


def _is_flat(hierarchy: Hierarchy) -> bool:
    """Whether the widest separator has about its square of nodes in lesser ones, as on a map.

    Long chains make a random core's separators look small, but leave every column in play.
    """
    widths = np.diff(hierarchy.indptr)
    lesser = np.count_nonzero(widths >= _LESSER_WIDTH)
    return int(widths.max()) ** 2 <= _ANY_WIDTH**2 + _SQUARE_PER_LESSER * int(lesser)


@dataclass(frozen=True, slots=True)
class Counting:
    """The arrays of a `Job` for betweenness. Those in lists correspond to its `lengths`."""

    #: A route ties with the best if it is at most ``best * tolerance[0] + tolerance[1]`` long.
    tolerance: tuple[float, float]
    #: The number of paths that each arc stands for, and what each of them carries.
    paths: list[Floats]
    flows: list[Floats]
    #: The same for each pair of nodes in the boundary of each region.
    boundary_paths: Floats
    boundary_flows: Floats
    #: The amount that starts or ends at each node.
    ends: Floats
    #: If given, it receives the most shortest paths between each node and any other.
    most_paths: Floats | None


class Job:
    """What the `RegionSums` of all threads read and write: `totals`, or else `counting`.

    Nodes go by rank. `masses` has the weights of the nodes at which routes start, and then of those
    at which they end. The methods raise `SeparatorTooLarge` if memory would not stay linear, or if
    searches would be faster after all.
    """

    def __init__(
        self,
        dissection: Dissection,
        masses: list[Floats],
        totals: Floats | None = None,
        counting: Counting | None = None,
    ) -> None:
        probe = dissection.probe
        self.regions, self.lengths = dissection.regions, dissection.lengths
        self.masses, self.totals, self.counting = masses, totals, counting
        self.unit, self.longest = probe.unit, probe.longest
        self.effort = inf if tuning.separators_at_any_width else _STEPS_PER_PAIR * probe.csr.n**2
        self.block = tuning.separators_block_pairs
        self.boundary_lengths = np.empty(self.regions.matrix_cells)
        items = probe.csr.n + probe.csr.arcs
        self.batch_cells = max(
            tuning.separators_batch_cells, tuning.separators_cells_per_item * items
        )
        squares = _STACK_BYTES_PER_SQUARE * int(dissection.hierarchy.depth.max()) ** 2
        self.stack_bytes = _LEAST_STACK_BYTES + min(
            _STACK_BYTES_PER_ITEM * items + squares, _MOST_STACK_BYTES_PER_ITEM * items
        )

    def descend(self) -> None:
        """Add all pairs of nodes, from the largest region to the smallest."""
        levels = self.regions.levels
        self._run(RegionSums.descend, levels[1:] if self._share_top() else levels)

    def ascend(self) -> None:
        """Pass the flows between the nodes of each boundary on to the arcs."""
        self._run(RegionSums.ascend, self.regions.levels[::-1])

    def _share_top(self) -> bool:
        """Spread the totals of the top region over the threads, if its separator is wide."""
        totals, n = self.totals, self.regions.upward.n
        batches = self.regions.top_cells() // self.batch_cells
        shares = min(_MOST_TOP_SHARES, batches // _BATCHES_PER_SHARE) // 2 * 2
        if totals is None or not shares:
            return False

        def new_worker() -> Callable[[int], Floats]:
            return partial(RegionSums(self).top_share, shares=shares)

        def merge(table: Floats) -> None:
            totals[:, :-1] += table[:, :-1]
            np.maximum(totals[:, -1], table[:, -1], out=totals[:, -1])

        run_chunks(shares, new_worker, merge, steps=_NANOSECONDS_PER_NODE * n, label="separators")
        return True

    def _run(self, step: Callable[[RegionSums, range], None], levels: list[range]) -> None:
        def new_worker() -> Callable[[range], None]:
            return partial(step, RegionSums(self))

        steps = _NANOSECONDS_PER_NODE * self.regions.upward.n
        with Progress("separators", len(levels)) as progress:
            for level in levels:
                size = -(-len(level) // _CHUNKS_PER_LEVEL)
                run_in_chunks(level, size, new_worker, steps=steps, label="separators")
                progress.advance()
