"""Puts a graph in the order and the form that MS-BFS or PHAST searches fastest."""

import numpy as np

from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.multisource import ms_bfs, phast
from _nx_spatial.multisource.contraction import contract
from _nx_spatial.multisource.ms_bfs import MultiSourceBfs, PaddedGraph
from _nx_spatial.multisource.pruning import without_long_arcs
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices

_MOST_ROAD_DEGREE = 6  # No planar graph has more arcs for each node.
_REACHED, _FARTHEST = 0, 3  # columns of the kernel's totals


def padded(csr: Csr, directed: bool) -> PaddedGraph:
    return PaddedGraph(csr, csr.transposed() if directed else csr)


def inverse(order: Indices) -> Indices:
    index = np.empty_like(order)
    index.put(order, np.arange(len(order), dtype=order.dtype))
    return index


def prepare_ms_bfs(csr: Csr, directed: bool) -> tuple[PaddedGraph, Indices, Indices]:
    """The graph for `MultiSourceBfs`, an order that keeps near nodes together, and its inverse."""
    order = ball_order(csr, ms_bfs.BATCH)
    return padded(csr.renumbered(order), directed), order, inverse(order)


def prepare_phast(
    csr: Csr, directed: bool, sources: int, may_contract: bool
) -> tuple[tuple[Csr, Csr | None, Csr | None], Indices, Indices]:
    """As `prepare_ms_bfs`, with the graphs for `Phast`. Contraction changes the order of sums."""
    many = sources >= tuning.all_sources_study_from
    if many and csr.arcs > tuning.all_sources_dense_degree * csr.n:
        csr, directed = without_long_arcs(csr), True
    order = ball_order(csr, phast.BATCH)
    core, index = csr.renumbered(order), inverse(order)
    if not (many and may_contract and _reach_is_wide(core, directed)):
        return (core, None, None), order, index
    contracted = None
    if sources >= tuning.phast_hierarchy_from and csr.arcs <= _MOST_ROAD_DEGREE * csr.n:
        # The hierarchy takes milliseconds to import, which a small graph is spared.
        from nx_spatial.engines.hierarchy.phast_graphs import phast_graphs

        contracted = phast_graphs(core, directed)
    if contracted is None:  # Minimum degree is cheaper to start, and can stop at a dense core.
        into = core.transposed() if directed else core
        contracted = contract(core, into, sources * (csr.n + csr.arcs) / phast.BATCH)
    new_index, core, up, down = contracted
    return (core, up, down), order, new_index.take(index)


def _probe(csr: Csr, directed: bool) -> Floats:
    """The mean totals, in hops, of a few nodes."""
    probes = np.arange(0, csr.n, -(-csr.n // 6), dtype=np.int32)
    return MultiSourceBfs(padded(csr, directed)).by_source(probes, None).mean(axis=0)


def _reach_is_wide(csr: Csr, directed: bool) -> bool:
    """Whether a typical search covers enough of the graph to pay for a pass over all of it."""
    return bool(_probe(csr, directed)[_REACHED] > tuning.all_sources_wide_share * csr.n)


def is_thin(csr: Csr, directed: bool) -> bool:
    """Whether the graph is so long and thin that the sources of an MS-BFS rarely share a visit."""
    if csr.arcs > tuning.all_sources_sparse_degree * csr.n:
        return False
    totals = _probe(csr, directed)
    return bool(totals[_FARTHEST] > max(totals[_REACHED] / 8, tuning.all_sources_thin_hops))
