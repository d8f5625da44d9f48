"""The Markov chain of the spatial null model, and the maximum-likelihood fit of its beta."""

from functools import cache
from math import inf, sqrt
from typing import Any

import numpy as np

from _nx_spatial.generators.spatial_swaps import BIN_COUNT, SwapChain
from nx_spatial.core.arguments import warn
from nx_spatial.core.runtime.seeds import private_stream
from nx_spatial.core.types import Counts, Floats, Indices
from nx_spatial.geometry import Positions
from nx_spatial.geometry.neighbors import squared_distances

#: The length of one run. In a round, each edge takes part in about eight proposed swaps.
ROUNDS = 100
#: Without deterrence nearly every swap is accepted, and a shorter run forgets its start.
_ROUNDS_WITHOUT_DETERRENCE = 20
_NEAR_GROUPS = 8
_LARGEST_BETA = 50.0
#: The fit follows a small graph for longer, as if it had this many edges.
_EDGES_TO_FIT = 1000


class Stubs:
    """The ends of a simple graph's edges, laid out for the kernel's `SwapChain`. It pickles.

    A state of the chain is an array of each stub's partner. Only stubs of one kind exchange their
    partners, so each node keeps its number of stubs of each kind.

    Parameters
    ----------
    n
        The number of nodes.
    ends, kinds
        For each edge, its two nodes and the kinds of its two stubs.
    positions
        None if distance plays no part.

    Attributes
    ----------
    observed
        The state that has the given edges.
    node, kind
        Those of each stub.
    """

    def __init__(self, n: int, ends: Counts, kinds: Counts, positions: Positions | None) -> None:
        # The kernel numbers the nodes so that those near in space are near in memory.
        order, self._squared, self._points = np.arange(n), None, None
        if positions is not None and len(ends):
            order = _tree(positions, order).indices
            self._points = (positions.coordinates[order], positions.metric)
        nodes = np.argsort(order)[ends.ravel()]
        stubs = np.lexsort((kinds.ravel(), nodes))
        self.observed: Indices = np.argsort(stubs)[stubs ^ 1].astype(np.int32)
        self.node, self.kind = ends.ravel()[stubs], kinds.ravel()[stubs]
        self._node_of = nodes[stubs].astype(np.int32)
        self._start = np.searchsorted(self._node_of, np.arange(n + 1)).astype(np.int32)

        opens = (np.diff(self.node, prepend=-1) != 0) | (np.diff(self.kind, prepend=-1) != 0)
        first, self._group_of = np.flatnonzero(opens), (opens.cumsum() - 1).astype(np.int32)
        self._by_kind = self.kind.argsort(kind="stable").astype(np.int32)
        listed, kind = self.kind[self._by_kind], self.kind[first]
        columns = (
            first,
            np.bincount(self._group_of),
            self._by_kind.argsort()[first],
            listed.searchsorted(kind),
            listed.searchsorted(kind, "right"),
        )
        self._groups = np.column_stack(columns).astype(np.int32)
        self._near = np.arange(len(first), dtype=np.int32)[:, None]
        self._coincident, self._unit = inf, 1.0
        if positions is not None and len(ends):
            self._near = _near_groups(positions, self.node[first], kind)
            lengths = positions.distances(*ends.T)
            if lengths.any():
                self._unit = float(lengths[lengths > 0].min())
            if not lengths.all():
                self._coincident = self._unit / 2
            if positions.space is None:
                self._squared = squared_distances(positions, order)

    def _positions(self) -> Positions | None:
        """The positions by the kernel's numbers. They are made anew, since they do not pickle."""
        if self._points is None:
            return None
        return Positions(list(range(len(self._start) - 1)), *self._points)

    def _chain(self, state: Indices, beta: float) -> SwapChain:
        space = None if (positions := self._positions()) is None else positions.space
        layout = (self._start, self._node_of, self._group_of, self._groups, self._by_kind)
        return SwapChain(*layout, self._near, state, space, self._squared, self._coincident, beta)

    def run(
        self, state: Indices, beta: float, rng: np.random.Generator, pull: Floats | None = None
    ) -> Indices:
        """The state that one run leads to. A `fitted_pull` keeps the histogram of lengths."""
        state = state.copy()
        chain = self._chain(state, beta)
        if pull is not None:
            chain.restrain(self.observed, self._unit, pull.copy())  # A worker's may be read-only.
        rounds = ROUNDS if beta or pull is not None else _ROUNDS_WITHOUT_DETERRENCE
        chain.run(rounds, private_stream(rng))
        return state

    def fitted_pull(self, beta: float, rng: np.random.Generator) -> Floats:
        """The correction to r^-beta, by bin of length, that gives each bin its observed count."""
        pull, stream = np.zeros(BIN_COUNT), private_stream(rng)
        chain = self._chain(self.observed.copy(), beta)
        chain.restrain(self.observed, self._unit, pull)
        for gain in np.geomspace(0.1, 0.005, 5 * ROUNDS).tolist():
            chain.run(1, stream)
            chain.adapt(gain)
        return pull

    def fitted_beta(self, rng: np.random.Generator) -> float:
        """The maximum-likelihood beta, at which the chain's mean log distance is the graph's."""
        from scipy.optimize import brentq

        positions, edges = self._positions(), len(self.observed) // 2
        if positions is None:
            return 0.0

        def mean_log(state: Indices) -> float:
            ends = self._node_of, self._node_of[state]
            if self._squared is None:
                lengths = positions.distances(*ends)
            else:
                lengths = np.sqrt(self._squared[ends])
            return float(np.log(np.where(lengths > 0, lengths, self._coincident)).mean())

        observed, stream = mean_log(self.observed), private_stream(rng)
        looks = 10 * min(-(-_EDGES_TO_FIT // edges), 10)

        @cache
        def excess(beta: float) -> float:
            state, total = self.observed.copy(), 0.0
            chain = self._chain(state, beta)
            chain.run(ROUNDS, stream)
            for _ in range(looks):
                chain.run(ROUNDS // 10, stream)
                total += mean_log(state) - observed
            return round(total / looks, 12)

        low, high = 0.0, _LARGEST_BETA / 16
        # An excess of exactly 0 means that the chain has frozen, or cannot move at all.
        if excess(high) <= 0 and excess(low) <= 0:
            return low
        while excess(high) >= 0 and high < _LARGEST_BETA:
            low, high = high, 2 * high
        if excess(high) >= 0:
            warn(
                "the edges are about as short as these degrees allow, so no beta fits best; at "
                f"beta = {high:g}, which is used, the null graphs may be the graph itself"
            )
            return high
        if excess(low) <= 0:
            return low
        # The estimate's own standard error is above 1 / sqrt(edges).
        return float(brentq(excess, low, high, xtol=0.3 / sqrt(edges), maxiter=12, disp=False))


def _tree(positions: Positions, nodes: Counts) -> Any:
    """A k-d tree of some nodes. It only guides proposals, so it serves a metric function too."""
    from scipy.spatial import cKDTree

    return cKDTree(positions.embedded[nodes], leafsize=4, boxsize=positions.metric.period)


def _near_groups(positions: Positions, nodes: Counts, kinds: Counts) -> Indices:
    """For each group of stubs, the nearest others of its kind, repeated if there are too few."""
    near = np.empty((len(nodes), _NEAR_GROUPS), np.int32)
    order = kinds.argsort(kind="stable")
    for groups in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
        ranks = np.resize(np.arange(min(2, len(groups)), len(groups) + 1), _NEAR_GROUPS)
        tree = _tree(positions, nodes[groups])
        for first in range(0, len(groups), 20_000):  # Ctrl-C is noticed between batches.
            batch = slice(first, first + 20_000)
            near[groups[batch]] = groups[tree.query(tree.data[batch], ranks, eps=0.2)[1]]
    return near
