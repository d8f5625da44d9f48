"""The matrix of all distances, by the searches that the sweep makes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.multisource import ms_bfs, phast
from _nx_spatial.multisource.ms_bfs import MultiSourceBfs
from _nx_spatial.multisource.phast import Phast
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Floats
from nx_spatial.engines.all_sources.totals import hop_layout, is_thin, lane_layout


def searched_matrix(csr: Csr, directed: bool) -> Floats:
    """Row u holds Dijkstra's distances from u. Weights must be finite and not negative."""
    n = csr.n
    new_search: Callable[[], MultiSourceBfs | Phast]
    if csr.weight is None and not is_thin(csr, directed):
        graph, order, number = hop_layout(csr, directed)
        new_search, size = partial(MultiSourceBfs, graph), ms_bfs.BATCH
    else:
        weighted = csr.with_weight(np.ones(csr.arcs)) if csr.weight is None else csr
        graphs, order, number = lane_layout(weighted, directed, n, csr.weight is None)
        new_search, size = partial(Phast, *graphs, None, False), phast.BATCH
    matrix = np.empty((n, n))

    def new_worker() -> Callable[[int], None]:
        search = new_search()
        return lambda chunk: search.fill(matrix, order[chunk * size : (chunk + 1) * size], number)

    run_chunks(-(-n // size), new_worker, steps=n * (2 * n + csr.arcs / 8), label="distances")
    return matrix
