"""The hierarchy in the form that `Phast` sweeps, with the highest node first."""

import numpy as np

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.types import Indices
from nx_spatial.engines.hierarchy.contraction import contract, customize, needed_graphs


def phast_graphs(csr: Csr, directed: bool) -> tuple[Indices, Csr, Csr, Csr] | None:
    """Each node's new index, a core of one node, and the upward and downward graphs.

    It is None if the graph has no small separators.
    """
    if (hierarchy := contract(csr)) is None:
        return None
    basic = customize(hierarchy, csr, directed=directed)
    graphs = [_highest_first(graph) for graph, _ in needed_graphs(hierarchy, basic)]
    core = Csr(np.zeros(2, np.int32), np.zeros(0, np.int32), np.zeros(0))
    return csr.n - 1 - hierarchy.rank, core, graphs[0], graphs[-1]


def _highest_first(graph: Csr) -> Csr:
    assert graph.weight is not None
    start, target = graph.arcs - graph.start[::-1], graph.n - 1 - graph.target[::-1]
    return Csr(start, target, graph.weight[::-1].copy())
