"""Dense and sparse matrices of distances between places. Each searches from its smaller side."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.dijkstra_rows import DijkstraRows
from _nx_spatial.hierarchy.rphast import BATCH, Rphast, Selection
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.all_sources.matrix import searched_matrix
from nx_spatial.engines.hierarchy.contraction import contract
from nx_spatial.engines.hierarchy.queries import RouteIndex, route_index
from nx_spatial.engines.routing.network import Network

Entries = tuple[Indices, Indices, Floats]  # How many each row has, their columns, their lengths.

_ROUNDING = 1e-9
_SAMPLE_ROWS = 32
_NANOSECONDS_PER_SCAN = 20  # For a node or an arc in Dijkstra's search.
_COLUMNS_PER_SCAN = 4  # A sweep gives this many entries in that time.
_BYTES_PER_ENTRY = 36  # A sparse matrix is copied twice on its way.
_LABEL = "distances"


class _Plan(NamedTuple):
    """How some rows of a sparse matrix are found, a chunk at a time."""

    rows: Indices | range
    size: int
    new_worker: Callable[[], Callable[..., Entries]]
    steps: float

    def run(self, merge: Callable[[Entries], None]) -> None:
        run_in_chunks(self.rows, self.size, self.new_worker, merge, steps=self.steps, label=_LABEL)


class MatrixJob:
    """The distances from some places to others, up to a cutoff.

    Its `rows` are the sources, or the targets if it is `flipped`.
    """

    def __init__(
        self, network: Network, sources: Csr, targets: Csr, cutoff: float = inf, *, flipped: bool
    ) -> None:
        self.network, self.cutoff, self.flipped = network, cutoff, flipped
        self.rows, self.columns = (targets, sources) if flipped else (sources, targets)
        self._arrivals: Csr | None = None

    def new_search(self, *, any_order: bool = False) -> DijkstraRows:
        """One thread's plain searches. They may be faster if a row can come in `any_order`."""
        graph, ends = self.network.backward if self.flipped else self.network.csr, self.columns
        if self._arrivals is None:
            assert ends.weight is not None
            order = np.argsort(ends.target, kind="stable")
            start = np.zeros(graph.n + 1, np.int32)
            np.cumsum(np.bincount(ends.target, minlength=graph.n), out=start[1:])
            self._arrivals = Csr(start, ends.sources().take(order), ends.weight.take(order))
        return DijkstraRows(graph, self.rows, self._arrivals, ends.n, self.cutoff, any_order)

    def sample(self, most: int = _SAMPLE_ROWS) -> tuple[float, float]:
        """Estimates, from a few rows, of the nodes and arcs that a search scans and its entries."""
        csr, search = self.network.csr, self.new_search()
        rows = np.random.default_rng(0).permutation(self.rows.n)[:most].astype(np.int32)
        done = entries = 0
        while done < len(rows) and search.scanned <= 2 * (csr.n + csr.arcs):
            entries += int(search.within(rows[done : done + 1])[0][0])
            done += 1
        return search.scanned / done, entries / done

    def index_if_faster(self, scans: float) -> RouteIndex | None:
        """A new index, if the graph has one and it beats searches of this many `scans` each."""
        csr = self.network.csr
        saved = scans - (self.columns.n / _COLUMNS_PER_SCAN if self.cutoff < inf else 0)
        building = tuning.matrix_hierarchy_searches * (csr.n + csr.arcs)
        if self.rows.n * max(saved, 0) < building:
            return None
        hierarchy = contract(csr)
        return None if hierarchy is None else route_index(hierarchy, csr, self.network.directed)

    def sweeps(self, index: RouteIndex) -> tuple[Callable[[], Rphast], float]:
        """What makes one thread's sweeps, and the nanoseconds that all rows take."""
        up, down = index.labels[::-1] if self.flipped else index.labels
        selection = Selection(down, self.columns)
        steps = self.rows.n * (1000 + 2 * self.columns.n + selection.arcs / 8)
        return partial(Rphast, up, self.rows, selection), steps


def dense_matrix(
    network: Network, sources: Csr, targets: Csr, index: RouteIndex | None, *, may_build: bool
) -> Floats:
    """The matrix with a row for each source. If there is no `index`, one `may_build` for it."""
    shape = sources.n, targets.n
    require_memory(8 * sources.n * targets.n, "a matrix of {:,} by {:,} distances".format(*shape))
    if 0 in shape:
        return np.empty(shape)
    job, csr = MatrixJob(network, sources, targets, flipped=targets.n < sources.n), network.csr
    if may_build and job.rows.n >= tuning.matrix_hierarchy_searches:
        index = job.index_if_faster(job.sample()[0])
    if index is None and _are_all_nodes(sources, csr.n) and _are_all_nodes(targets, csr.n):
        if (network.lengths == 1).all():
            return searched_matrix(csr.with_weight(None), network.directed)
        if np.isfinite(network.lengths).all():
            return searched_matrix(csr, network.directed)
    matrix = np.empty(shape)
    table, rows = matrix.T if job.flipped else matrix, range(job.rows.n)
    if index is None:
        steps: float = _NANOSECONDS_PER_SCAN * len(rows) * (csr.n + csr.arcs)
        run_in_chunks(
            rows, 1, lambda: partial(job.new_search().fill, table), steps=steps, label=_LABEL
        )
        return matrix
    new_sweep, steps = job.sweeps(index)

    def new_worker() -> Callable[[range], None]:
        sweep = new_sweep()
        return lambda batch: sweep.fill(table[batch.start : batch.stop], batch)

    run_in_chunks(rows, BATCH, new_worker, steps=steps, label=_LABEL)
    return matrix


def sparse_matrix(network: Network, sources: Csr, targets: Csr, cutoff: float) -> csr_array:
    """The distances of at most `cutoff`, as Dijkstra's search from the source adds them up.

    Other methods round differently, so that search settles the rows with an entry at the cutoff.
    """
    if not (sources.n and targets.n):
        return csr_array((sources.n, targets.n))
    is_sharp = cutoff == inf or _adds_exactly(network.lengths, sources, targets)
    slack = 0 if is_sharp else _ROUNDING * cutoff
    job = MatrixJob(network, sources, targets, cutoff + slack, flipped=targets.n < sources.n)
    scans, entries = job.sample()
    _require_entries(entries * job.rows.n)
    found = _collect(_fastest(job, scans, any_order=True), job.columns.n)
    matrix = found.T.tocsr() if job.flipped else found
    if slack and len(close := np.flatnonzero(matrix.data >= cutoff - slack)):
        rows = np.unique(matrix.indptr.searchsorted(close, "right") - 1).astype(np.int32)
        exact = MatrixJob(network, sources, targets, cutoff, flipped=False)
        plan = _searched(exact, rows, scans, any_order=True)
        matrix = _with_rows(matrix, rows, _collect(plan, targets.n))
    matrix.sort_indices()
    return matrix


def visit_pairs(
    network: Network,
    sources: Csr,
    targets: Csr,
    cutoff: float,
    visit: Callable[[Indices, Indices, Floats], None],
    *,
    by_target: bool,
) -> None:
    """Hand over the sources, targets and distances within `cutoff` in parts, keeping none.

    `visit` adds terms up for each source, or else `by_target`. Where a sum runs along a search, the
    search keeps to the order of distance, so that places with equal terms get equal sums.
    """
    if not (sources.n and targets.n):
        return
    job, done = MatrixJob(network, sources, targets, cutoff, flipped=targets.n < sources.n), 0

    def merge(part: Entries) -> None:
        nonlocal done
        counts, columns, lengths = part
        rows = np.arange(done, done + len(counts), dtype=np.int32).repeat(counts)
        done += len(counts)
        source, target = (columns, rows) if job.flipped else (rows, columns)
        visit(source, target, lengths)

    scans, _ = job.sample(min(_SAMPLE_ROWS, 2 + job.rows.n // 64))  # It adds a few percent.
    _fastest(job, scans, any_order=job.flipped != by_target).run(merge)


def _fastest(job: MatrixJob, scans: float, *, any_order: bool) -> _Plan:
    if (index := job.index_if_faster(scans)) is not None:
        return _swept(job, index)
    return _searched(job, np.arange(job.rows.n, dtype=np.int32), scans, any_order=any_order)


def _are_all_nodes(places: Csr, n: int) -> bool:
    in_order = places.n == n and np.array_equal(places.target, np.arange(n))
    return (
        in_order and np.array_equal(places.start[:n], places.target) and not np.any(places.weight)
    )


def _adds_exactly(lengths: Floats, *places: Csr) -> bool:
    terms = np.concatenate([lengths, *(p.weight for p in places if p.weight is not None)])
    return bool(terms.max() < 2**52 / len(terms) and (terms == np.rint(terms)).all())


def _require_entries(count: float) -> None:
    require_memory(_BYTES_PER_ENTRY * count, f"a sparse matrix of about {count:,.0f} distances")


def _searched(job: MatrixJob, rows: Indices, scans: float, *, any_order: bool) -> _Plan:
    size = max(1, int(50_000 // (scans + 1)))
    steps = _NANOSECONDS_PER_SCAN * scans * len(rows)
    return _Plan(rows, size, lambda: job.new_search(any_order=any_order).within, steps)


def _swept(job: MatrixJob, index: RouteIndex) -> _Plan:
    new_sweep, steps = job.sweeps(index)

    def new_worker() -> Callable[[range], Entries]:
        sweep, buffer = new_sweep(), np.empty((min(BATCH, job.rows.n), job.columns.n))

        def entries(batch: range) -> Entries:
            sweep.fill(block := buffer[: len(batch)], batch)
            cells = np.flatnonzero((block <= job.cutoff) & (block < inf))
            counts = np.diff(cells.searchsorted(np.arange(len(batch) + 1) * job.columns.n))
            columns = cells % job.columns.n
            return counts.astype(np.int32), columns.astype(np.int32), block.take(cells)

        return entries

    return _Plan(range(job.rows.n), BATCH, new_worker, steps)


def _collect(plan: _Plan, width: int) -> csr_array:
    parts: list[Entries] = []
    count = checked = 0

    def keep(part: Entries) -> None:
        nonlocal count, checked
        parts.append(part)
        count += len(part[1])
        if count > 1.25 * checked:  # The sample may have missed the fullest rows.
            _require_entries(checked := count)

    plan.run(keep)
    counts, columns, lengths = map(np.concatenate, zip(*parts, strict=True))
    start = np.zeros(len(counts) + 1, np.int32 if count < 2**31 else np.int64)
    np.cumsum(counts, out=start[1:])
    return csr_array((lengths, columns, start), shape=(len(counts), width))


def _with_rows(matrix: csr_array, rows: Indices, replacement: csr_array) -> csr_array:
    """The matrix with some rows replaced. Sparse arithmetic would drop the stored zeros."""
    old, new = matrix.tocoo(), replacement.tocoo()
    kept = np.isin(old.row, rows, invert=True)
    row = np.concatenate([old.row[kept], rows.take(new.row)])
    column = np.concatenate([old.col[kept], new.col])
    lengths = np.concatenate([old.data[kept], new.data])
    return coo_array((lengths, (row, column)), shape=matrix.shape).tocsr()
