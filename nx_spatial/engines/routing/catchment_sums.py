"""Sums of amounts within a radius, where most nodes have some, by searches that share lanes."""

from collections.abc import Callable

import numpy as np

from _nx_spatial.centrality.catchment import BATCH, Catchments
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.catchments.analysis import COUNT, UNLIMITED


def catchment_sums(
    csr: Csr, starts: Indices, ends: Indices, amounts: Floats, radii: list[float], rate: float
) -> Floats:
    """By radius and start, the sum of ``amount * exp(-rate * distance)`` over the ends in reach."""
    order = ball_order(csr, BATCH)
    graph, rank = csr.renumbered(order), order.argsort().astype(np.int32)
    masses, limits = np.bincount(rank[ends], amounts, csr.n), np.minimum(radii, UNLIMITED)
    sources, row = np.unique(rank[starts], return_inverse=True)
    parts: list[Floats] = []

    def new_worker() -> Callable[[Indices], Floats]:
        search = Catchments(graph, None, None, False, limits, masses, rate)
        return lambda some: search.totals(some)[..., COUNT]

    steps = len(sources) * min(csr.n + csr.arcs, 10_000)
    run_in_chunks(sources, 16 * BATCH, new_worker, parts.append, steps=steps, label="catchments")
    return (np.concatenate(parts).T + masses[sources])[:, row]  # A search leaves out its source.
