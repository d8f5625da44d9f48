"""Global and local efficiency."""

from collections.abc import Callable

import networkx as nx

from _nx_spatial.hop_sweep import NeighborhoodSweep
from nx_spatial.algorithms.distance_totals import reciprocal_totals
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.threads import run_chunks

_NODES_IN_CHUNK = 256


@implements()
def global_efficiency(G: nx.Graph) -> float:
    graph = adjacency(G)
    n = graph.csr.n
    return sum(reciprocal_totals(graph)) / (n * (n - 1)) if n > 1 else 0


@implements()
def local_efficiency(G: nx.Graph) -> float:
    csr = adjacency(G).csr
    size = _NODES_IN_CHUNK * (1 + csr.n // 50_000)

    def new_worker() -> Callable[[int], float]:
        sweep = NeighborhoodSweep(csr)
        return lambda chunk: sweep.efficiency(chunk * size, min((chunk + 1) * size, csr.n))

    sums: list[float] = []
    steps = 4 * csr.arcs * (4 + csr.arcs / csr.n)
    run_chunks(-(-csr.n // size), new_worker, sums.append, steps=steps, label="local efficiency")
    return sum(sums) / csr.n
