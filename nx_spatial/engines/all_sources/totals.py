"""Totals of the distances from many nodes. This module picks the kernel and runs the threads.

Closeness, harmonic centrality, eccentricity, path length and efficiency all come from these totals.
"""

from collections.abc import Callable, Sized
from functools import partial
from typing import Any

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.multisource import ms_bfs, phast
from _nx_spatial.multisource.eccentricity import hops_from
from _nx_spatial.multisource.ms_bfs import MultiSourceBfs, PaddedGraph, add_totals
from _nx_spatial.multisource.phast import Phast
from _nx_spatial.structure.components import connected_labels
from nx_spatial.core.runtime.executor import run_on_executor
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Flags, Floats, Indices
from nx_spatial.engines.all_sources.preparation import (
    inverse,
    is_thin,
    padded,
    prepare_ms_bfs,
    prepare_phast,
)

#: The columns of the table of totals: how many distances there are (the node's own zero included),
#: their sum, the sum of the reciprocals of those that are not zero, and the greatest.
REACHED, SUM, RECIPROCAL, FARTHEST = range(4)

_LABEL = "distances"
_BALL = 512
_VISIT_COST = 8  # Of a node by MS-BFS, in visits by a single search.
_CHUNK_STEPS = 400_000
_ROUNDING = 1e-9  # No method changes a distance by this share.


def all_sources_totals(
    csr: Csr,
    directed: bool,
    origins: Indices | None = None,
    destinations: Indices | None = None,
    *,
    reciprocals: bool = False,
    exact: bool = False,
) -> Floats:
    """A row of totals for each origin, over the destinations that it reaches.

    Both are distinct nodes, by default all. Weights must be finite and not negative. The
    `RECIPROCAL` column is filled only with `reciprocals`. With `exact`, the origins that could have
    the least or the greatest `FARTHEST` get Dijkstra's distances to the last bit.
    """
    if origins is None:
        origins = np.arange(csr.n, dtype=np.int32)
    if len(origins) == 0:
        return np.zeros((0, 4))
    if destinations is None and not reciprocals:
        table = _by_separators(csr, directed, origins, exact)
        if table is not None:
            return table
    return _by_searches(csr, directed, origins, destinations, reciprocals, exact)


def _by_separators(csr: Csr, directed: bool, origins: Indices, exact: bool) -> Floats | None:
    least = tuning.separators_betweenness_from if exact else tuning.separators_totals_from
    if len(origins) < least:  # A small graph does not wait for these imports.
        return None
    from nx_spatial.engines.separators.choice import probe_graph
    from nx_spatial.engines.separators.totals import separator_totals

    probe = probe_graph(csr, directed, len(origins), least * (1 + directed))
    if probe is None or (found := separator_totals(probe)) is None:
        return None
    table, in_doubt = found[0][origins], found[1][origins]
    if exact and not np.array_equal(probe.weights, probe.rounded_weights()):
        farthest = table[:, FARTHEST]
        in_doubt |= farthest <= farthest.min() * (1 + _ROUNDING)
        in_doubt |= farthest >= farthest.max() * (1 - _ROUNDING)
    if in_doubt.any():
        table[in_doubt] = _by_searches(csr, directed, origins[in_doubt], None, False, exact)
    return table


def _by_searches(
    csr: Csr,
    directed: bool,
    origins: Indices,
    destinations: Indices | None,
    reciprocals: bool,
    exact: bool,
) -> Floats:
    counted = None
    if destinations is not None:
        counted = np.zeros(csr.n, bool)
        counted.put(destinations, True)
    many = len(origins) >= tuning.all_sources_study_from
    sparse = csr.arcs < tuning.all_sources_sparse_degree * csr.n
    share = _share_in_reach(csr) if many and sparse and not directed else 1
    if csr.weight is None:
        thin = many and share * csr.n > tuning.all_sources_thin_hops and is_thin(csr, directed)
        if not thin or has_few_destinations(len(origins), destinations):
            return _by_ms_bfs(csr, directed, origins, counted, share)
        csr, exact = csr.with_weight(np.ones(csr.arcs)), False  # Whole numbers add up exactly.
    return _by_phast(csr, directed, origins, counted, share, reciprocals, exact)


def has_few_destinations(origins: int, destinations: Sized | None) -> bool:
    """Whether single searches from the destinations beat PHAST from the origins."""
    return destinations is not None and 32 * len(destinations) < origins


def _by_source(
    new_worker: Callable[[], Callable[[Indices], Floats]],
    origins: Indices,
    rank: Indices,
    index: Indices,
    size: int,
    steps: float,
) -> Floats:
    """Search from the origins, `size` at a time, in the order of each node's `rank`.

    The workers know each node by its `index`.
    """
    row_at = np.full(len(rank), -1, np.int32)
    row_at.put(rank.take(origins), np.arange(len(origins)))
    rows = row_at[row_at >= 0]
    parts: list[Floats] = []
    sources = index.take(origins.take(rows))
    run_on_executor(sources, size, new_worker, parts.append, steps=steps, label=_LABEL)
    return np.concatenate(parts).take(inverse(rows), axis=0)


def _outward_worker(graph: PaddedGraph, counted: Flags | None) -> Callable[[Indices], Floats]:
    return partial(MultiSourceBfs(graph).by_source, counted=counted)


def _inward_worker(graph: PaddedGraph, n: int) -> Callable[[Indices], tuple[Indices, Floats]]:
    """A worker that gives the nodes which some batches of sources reach, and their totals."""
    search, table = MultiSourceBfs(graph), np.zeros((n, 4))

    def work(sources: Indices) -> tuple[Indices, Floats]:
        if len(sources) <= ms_bfs.BATCH:
            return search.by_target(sources)
        newly_reached = []
        for start in range(0, len(sources), ms_bfs.BATCH):
            part = search.by_target(sources[start : start + ms_bfs.BATCH])
            newly_reached.append(part[0][table[part[0], REACHED] == 0])
            add_totals(table, part)
        nodes = np.concatenate(newly_reached)
        totals, table[nodes] = table[nodes], 0
        return nodes, totals

    return work


def _phast_worker(*arguments: Any) -> Callable[[Indices], Floats]:
    return Phast(*arguments).by_source


def _are_scattered(csr: Csr, origins: Indices) -> bool:
    """Whether an MS-BFS would share few visits, as the origins' distances from one of them show."""
    if (
        csr.n < tuning.all_sources_scattered_nodes
        or len(origins) < tuning.all_sources_scattered_levels
    ):
        return False
    reached, hops = hops_from(csr, origins[0])
    levels = len(np.unique(hops[np.intersect1d(reached, origins, assume_unique=True)]))
    visits = levels * max(1, len(origins) / ms_bfs.BATCH) ** 0.5
    return levels >= tuning.all_sources_scattered_levels and _VISIT_COST * visits > len(origins)


def _by_single_searches(csr: Csr, origins: Indices, counted: Flags | None) -> Floats:
    order = ball_order(csr, _BALL)
    index, counted = inverse(order), None if counted is None else counted.take(order)
    new_worker = partial(_single_worker, csr.renumbered(order), counted)
    return _by_source(new_worker, origins, index, index, 4, len(origins) * (csr.n + csr.arcs))


def _single_worker(csr: Csr, counted: Flags | None) -> Callable[[Indices], Floats]:
    def totals(source: int) -> list[float]:
        reached, distances = hops_from(csr, source)
        hops = distances.take(reached if counted is None else reached[counted.take(reached)])
        farthest = int(hops[-1]) if len(hops) else 0
        levels = np.arange(1, farthest + 2, dtype=float)
        sizes, levels = np.diff(hops.searchsorted(levels)), levels[:-1]
        return [len(hops), (sizes * levels).sum(), (sizes / levels).sum(), farthest]

    return lambda sources: np.array(list(map(totals, sources.tolist())), float)


def _by_ms_bfs(
    csr: Csr, directed: bool, origins: Indices, counted: Flags | None, share: float
) -> Floats:
    size = ms_bfs.BATCH
    # Totals are cheapest where the searches arrive, so those normally start at the destinations.
    inward = 16 * len(origins) > (csr.n if counted is None else counted.sum())
    is_tiny = len(origins) * csr.n <= tuning.all_sources_plain_work
    if not (is_tiny or inward) and _are_scattered(csr, origins):
        return _by_single_searches(csr, origins, counted)
    if is_tiny or (len(origins) <= size and not inward):
        return MultiSourceBfs(padded(csr, directed)).by_source(origins, counted)

    graph, order, index = prepare_ms_bfs(csr.transposed() if inward and directed else csr, directed)
    counted = None if counted is None else counted.take(order)
    steps_each = share * (csr.n + csr.arcs) / 32

    if not inward:
        new_worker = partial(_outward_worker, graph, counted)
        return _by_source(new_worker, origins, index, index, size, len(origins) * steps_each)

    sources = (np.arange(csr.n) if counted is None else np.flatnonzero(counted)).astype(np.int32)
    table = np.zeros((csr.n, 4))
    run_on_executor(
        sources,
        size * (1 + len(sources) // (size * tuning.ms_bfs_most_chunks)),
        partial(_inward_worker, graph, csr.n),
        lambda part: add_totals(table, part),
        steps=len(sources) * steps_each,
        label=_LABEL,
    )
    return table.take(index.take(origins), axis=0)


def _by_phast(
    csr: Csr,
    directed: bool,
    origins: Indices,
    counted: Flags | None,
    share: float,
    reciprocals: bool,
    exact: bool,
) -> Floats:
    if len(origins) <= phast.BATCH or len(origins) * csr.n <= tuning.all_sources_plain_work:
        return Phast(csr, None, None, counted, reciprocals).by_source(origins)

    may_contract = not exact and share > tuning.all_sources_wide_share
    graphs, order, index = prepare_phast(csr, directed, len(origins), may_contract)
    steps_each = share * (csr.n + sum(graph.arcs for graph in graphs if graph))
    steps = len(origins) * steps_each
    if counted is not None:
        counted = counted.take(inverse(index))

    new_worker = partial(_phast_worker, *graphs, counted, reciprocals)
    threaded = steps / 4 >= tuning.threads_from_steps
    most = len(origins) // tuning.all_sources_study_from if threaded else len(origins)
    size = phast.BATCH * (1 + min(int(_CHUNK_STEPS / steps_each), most))
    return _by_source(new_worker, origins, inverse(order), index, size, steps / 4)


def _share_in_reach(csr: Csr) -> float:
    """The share of an undirected graph that a search covers, on average."""
    sizes = np.bincount(connected_labels(csr)[1])
    return float(sizes @ sizes) / csr.n**2
