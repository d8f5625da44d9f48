"""Global and local efficiency."""

import networkx as nx
import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.multisource.ms_bfs import NeighborhoodBfs
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.all_sources.totals import RECIPROCAL, all_sources_totals
from nx_spatial.engines.all_sources.typed_totals import reciprocal_totals

_LABEL = "local efficiency"
_NODES_IN_CHUNK = 256


@implements()
def global_efficiency(G: nx.Graph) -> float:
    graph = adjacency(G)
    n = graph.csr.n
    return sum(reciprocal_totals(graph)) / (n * (n - 1)) if n > 1 else 0


@implements()
def local_efficiency(G: nx.Graph) -> float:
    csr = adjacency(G).csr.transposed()  # The same graph, with sorted rows.
    steps = 4 * csr.arcs * (4 + csr.arcs / csr.n)
    size = _NODES_IN_CHUNK * (1 + csr.n // 50_000)
    nodes, sums = np.arange(csr.n, dtype=np.int32), []
    if (
        csr.n > tuning.efficiency_hub_degree
        and (is_hub := np.diff(csr.start) > tuning.efficiency_hub_degree).any()
    ):
        nodes, sums = nodes[~is_hub], _around_hubs(csr, nodes[is_hub].tolist())
    run_in_chunks(
        nodes, size, lambda: NeighborhoodBfs(csr).efficiency, sums.append, steps=steps, label=_LABEL
    )
    return sum(sums) / csr.n


def _around_hubs(csr: Csr, hubs: list[int]) -> list[float]:
    """The efficiencies of neighborhoods so large that each gets the all-sources engine."""
    search, efficiencies = NeighborhoodBfs(csr), []
    with Progress(_LABEL, len(hubs)) as progress:
        for hub in hubs:
            around = search.neighborhood(hub)
            total = all_sources_totals(around, False, reciprocals=True)[:, RECIPROCAL].sum()
            efficiencies.append(float(total) / (around.n * (around.n - 1)))
            progress.advance()
    return efficiencies
