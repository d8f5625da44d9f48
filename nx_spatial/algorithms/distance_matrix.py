"""The matrix of all distances, by the searches that the sweep makes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from _nx_spatial import hop_sweep, lane_sweep
from _nx_spatial.csr import Csr
from _nx_spatial.hop_sweep import HopSweep
from _nx_spatial.lane_sweep import LaneSweep
from nx_spatial.algorithms.sweep import hop_layout, is_thin, lane_layout
from nx_spatial.core.threads import run_chunks
from nx_spatial.core.types import Floats


def searched_matrix(csr: Csr, directed: bool) -> Floats:
    """Row u holds Dijkstra's distances from u. Weights must be finite and not negative."""
    n = csr.n
    new_search: Callable[[], HopSweep | LaneSweep]
    if csr.weight is None and not is_thin(csr, directed):
        graph, order, number = hop_layout(csr, directed)
        new_search, size = partial(HopSweep, graph), hop_sweep.BATCH
    else:
        weighted = csr.with_weight(np.ones(csr.arcs)) if csr.weight is None else csr
        graphs, order, number = lane_layout(weighted, directed, n, csr.weight is None)
        new_search, size = partial(LaneSweep, *graphs, None, False), lane_sweep.BATCH
    matrix = np.empty((n, n))

    def new_worker() -> Callable[[int], None]:
        search = new_search()
        return lambda chunk: search.fill(matrix, order[chunk * size : (chunk + 1) * size], number)

    run_chunks(-(-n // size), new_worker, steps=n * (2 * n + csr.arcs / 8), label="distances")
    return matrix
