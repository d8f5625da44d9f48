"""Random graphs that keep some of an observed graph, in a form that its statistics accept."""

from functools import cache
from math import log

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.core.seeds import generator_of
from nx_spatial.core.types import Indices
from nx_spatial.generators.configuration import shuffled_stubs, spatial_matching, with_nodes_of
from nx_spatial.generators.shuffle import shuffle_positions
from nx_spatial.geometry import MetricArgument, PosArgument, Positions, locate
from nx_spatial.geometry.reading import numbers_in
from nx_spatial.measures.edges import EdgeList
from nx_spatial.measures.lengths import refuse_degrees

MODELS = ("spatial", "configuration", "shuffle")

_LARGEST_BETA = 50.0
#: The fit averages over as many null graphs as it takes to see this many edges.
_EDGES_TO_FIT = 20_000


class NullModel:
    """One of the `MODELS`, for a graph that is undirected unless positions are shuffled."""

    def __init__(
        self, G: nx.Graph, model: str, pos: PosArgument, metric: MetricArgument, lengths: list[str]
    ) -> None:
        self.G, self.model, self.pos, self.metric = G, model, pos, metric
        edges = EdgeList(G, loops=True)
        self.lengths = [name for name in lengths if any(name in data for data in edges.records)]
        pairs = np.column_stack((edges.tails, edges.heads))
        # Space says nothing of loops, so the spatial model leaves them where they are.
        stays = (edges.tails == edges.heads) & (model == "spatial")
        self.kept, self.rewired = pairs[stays], pairs[~stays]
        self.counts = np.bincount(self.rewired.ravel(), minlength=len(G)).astype(np.int32)
        if model == "configuration" and not self.lengths:
            return
        try:
            positions = self.positions()
        except nx.NetworkXError as error:
            if model == "configuration":
                error.add_note(f"Null edges need it for {self.lengths[0]!r}; or pass length=None.")
            raise
        for name in self.lengths:
            stored = np.array([sum(numbers_in(record.get(name))) for record in edges.records])
            refuse_degrees(name, stored, positions, edges.tails, edges.heads)

    def positions(self) -> Positions:
        """Where G's nodes are."""
        return locate(self.G, self.pos, self.metric)

    def draw(self, beta: float | None, seed: int) -> nx.Graph:
        """One null graph."""
        if self.model == "shuffle":
            H = shuffle_positions(self.G, pos=self.pos, metric=self.metric, seed=seed)
            if self.lengths:
                moved = locate(H, None, self.metric)
                edges = EdgeList(H, loops=True)
                lengths = moved.distances(edges.tails, edges.heads).tolist()
                for record, length in zip(edges.records, lengths, strict=True):
                    record.update(dict.fromkeys(self.lengths, length))
            return H

        rng, columns = generator_of(seed), {}
        if beta is None:
            pairs = shuffled_stubs(self.counts, rng).reshape(-1, 2)
            positions = self.positions() if self.lengths else None
        else:
            positions = self.positions()
            pairs = spatial_matching(positions, self.counts, beta, rng)
        pairs = np.concatenate((self._allowed(pairs), self.kept))
        if positions is not None and self.lengths:
            columns = dict.fromkeys(self.lengths, positions.distances(*pairs.T))
        H = nx.MultiGraph() if self.G.is_multigraph() else nx.Graph()
        return with_nodes_of(H, self.G, pairs, **columns)

    def _allowed(self, pairs: Indices) -> Indices:
        """A simple graph is compared with simple graphs: without loops or repeated pairs."""
        if self.G.is_multigraph():
            return pairs
        pairs = np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1)
        return pairs[np.unique(pairs.view(np.int64), return_index=True)[1]]

    def fitted_beta(self, seed: int) -> float:
        """The beta at which the spatial model's mean edge length is G's, or the nearest to that."""
        from scipy.optimize import brentq

        if not len(self.rewired):
            raise nx.NetworkXPointlessConcept("beta cannot be fitted to a graph without edges")
        positions = self.positions()
        observed = float(positions.distances(*self.rewired.T).mean())
        repeats = min(-(-_EDGES_TO_FIT // len(self.rewired)), 200)

        @cache
        def mean_length(beta: float) -> float:
            rng = generator_of(seed)
            draws = (spatial_matching(positions, self.counts, beta, rng) for _ in range(repeats))
            return float(np.mean([positions.distances(*self._allowed(p).T).mean() for p in draws]))

        if mean_length(0) <= observed:
            return 0.0
        low, high = 0.0, _LARGEST_BETA / 32
        while mean_length(high) > observed and high < _LARGEST_BETA:
            low, high = high, 2 * high
        if mean_length(high) > observed:
            warn(
                f"no beta gives edges as short as the graph's, which average {observed:.4g}; using "
                f"beta = {high:g}, at which they average {mean_length(high):.4g}"
            )
        if mean_length(high) >= observed or mean_length(high) == 0:
            return high
        return float(brentq(lambda b: log(mean_length(b) / observed), low, high, rtol=0.002))
