"""Trips between zones, put on their shortest routes."""

import random
from functools import partial

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job

ZONES = 200


class TripTable:
    """A graph with trips between all pairs of some random nodes, and the same as arrays."""

    def __init__(self, description):
        self.G, rng = load(description), random.Random(1)
        nodes = list(self.G)
        self.zones = np.array(rng.sample(range(len(nodes)), ZONES))
        self.amounts = np.reshape(rng.choices(range(1, 100), k=ZONES**2), (ZONES, ZONES)) / 1.0
        self.trips = {
            (nodes[u], nodes[v]): amount
            for u, row in zip(self.zones, self.amounts.tolist(), strict=True)
            for v, amount in zip(self.zones, row, strict=True)
        }
        self.matrix = nx.to_scipy_sparse_array(self.G, weight="length")
        index = dict(zip(nodes, range(len(nodes)), strict=True))
        self.tails, self.heads = np.array([(index[u], index[v]) for u, v in self.G.edges()]).T


def scipy_flows(_, table):
    """All trips walk up their origins' trees together, one edge a step."""
    n = table.matrix.shape[0]
    parents = dijkstra(table.matrix, indices=table.zones, return_predecessors=True)[1].ravel()
    tree, at = np.repeat(np.arange(ZONES) * n, ZONES), np.tile(table.zones, ZONES)
    amounts, carried = table.amounts.ravel(), np.zeros(ZONES * n)
    while len(at):
        cells = tree + at
        np.add.at(carried, cells, amounts)
        at = parents.take(cells)
        if not (goes_on := at >= 0).all():
            tree, at, amounts = tree[goes_on], at[goes_on], amounts[goes_on]
    used = np.flatnonzero((carried > 0) & (parents >= 0))
    flows = csr_array((carried[used], (parents[used], used % n)), shape=(n, n))
    return (flows + flows.T)[table.tails, table.heads]


for n in (30_000, 250_000):
    Job(
        f"trips: assigning {ZONES**2:,} trips between {ZONES} zones, {n:,} street corners",
        partial(TripTable, f"streets:{n}"),
        lambda table: nx_spatial.assign_flows(table.G, table.trips, weight="length"),
        {"scipy": scipy_flows},
        agree=lambda ours, theirs: np.allclose(list(ours.values()), theirs),
        in_networkx=False,
        extra=n > 30_000,
        target=5,
    )
