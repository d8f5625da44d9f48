"""The matrix of all distances, by MS-BFS or PHAST."""

from collections.abc import Callable
from functools import partial

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.multisource import ms_bfs, phast
from _nx_spatial.multisource.ms_bfs import MultiSourceBfs
from _nx_spatial.multisource.phast import Phast
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.all_sources.preparation import is_thin, prepare_ms_bfs, prepare_phast


def searched_matrix(csr: Csr, directed: bool) -> Floats:
    """Row u holds Dijkstra's distances from u. Weights must be finite and not negative."""
    n = csr.n
    new_search: Callable[[], MultiSourceBfs | Phast]
    if csr.weight is None and not is_thin(csr, directed):
        graph, order, index = prepare_ms_bfs(csr, directed)
        new_search, size = partial(MultiSourceBfs, graph), ms_bfs.BATCH
    else:
        weighted = csr.with_weight(np.ones(csr.arcs)) if csr.weight is None else csr
        graphs, order, index = prepare_phast(weighted, directed, n, csr.weight is None)
        new_search, size = partial(Phast, *graphs, None, False), phast.BATCH
    matrix = np.empty((n, n))

    def new_worker() -> Callable[[Indices], None]:
        search = new_search()
        return lambda rows: search.fill(matrix, rows, index)

    run_in_chunks(order, size, new_worker, steps=n * (2 * n + csr.arcs / 8), label="distances")
    return matrix
