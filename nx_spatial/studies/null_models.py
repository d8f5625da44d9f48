"""The null models of `compare_to_null`. Each pickles, and draws a graph from a seed."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import networkx as nx
import numpy as np

from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.seeds import generator_of
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Indices
from nx_spatial.engines.random_graphs.bundles import EdgeBundles
from nx_spatial.engines.random_graphs.inheritance import (
    EdgeAttributes,
    LengthArgument,
    stored_lengths,
)
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.generators.shuffle import shuffle_positions
from nx_spatial.geometry import MetricArgument, PosArgument, locate
from nx_spatial.geometry.units import locate_checked

MODELS = ("spatial", "configuration", "shuffle")
_NANOSECONDS_PER_STUB = 5_000  # In one run of the chain.


class RewiredNull:
    """Graphs of `spatial_random_reference`, by the parallel method of Besag and Clifford (1989).

    The chain runs once from the observed graph to a hub, and from there once for each null graph.
    It is reversible, so if the observed graph follows the model, it is one more such run from the
    hub. Its rank among the null graphs is then uniform, however slowly the chain mixes.

    If beta is left to be fitted, the histogram of edge lengths is kept too.
    """

    def __init__(
        self,
        G: nx.Graph,
        pos: PosArgument,
        metric: MetricArgument,
        length: LengthArgument,
        *,
        spatial: bool,
        beta: float | None,
        seed: int,
    ) -> None:
        edges, rng = SpatialEdges(G, loops=True), generator_of(seed)
        lengths = stored_lengths(edges.data, length)
        try:
            positions = locate_checked(G, pos, metric, edges.nodes)
        except (nx.NetworkXError, ValueError) as error:
            if spatial:
                raise
            if lengths:
                error.add_note(f"Null edges need it for {min(lengths)!r}; or pass length=None.")
                raise
            positions = None
        self.bundles = EdgeBundles(G, edges, positions, lengths, spatial=spatial)
        stubs = self.bundles.stubs
        self.beta = stubs.fitted_beta(rng) if beta is None else beta
        self.pull = stubs.fitted_pull(self.beta, rng) if beta is None else None
        self.hub = stubs.run(stubs.observed, self.beta, rng, self.pull)

    def draw(self, seeds: Sequence[int]) -> Iterator[nx.Graph]:
        """A null graph for each seed. Their chains run side by side, on threads."""
        rngs, states = list(map(generator_of, seeds)), list[Indices]()

        def run(sample: int) -> Indices:
            return self.bundles.stubs.run(self.hub, self.beta, rngs[sample], self.pull)

        steps = _NANOSECONDS_PER_STUB * len(self.hub) * len(seeds)
        run_chunks(len(seeds), lambda: run, states.append, steps=steps, label="rewiring")
        return map(self.bundles.graph, states, rngs)


class ShuffledNull:
    """Graphs of `shuffle_positions`, with lengths that fit the new positions."""

    def __init__(
        self, G: nx.Graph, pos: PosArgument, metric: MetricArgument, length: LengthArgument
    ) -> None:
        self.G, self.pos, self.metric = G, pos, metric
        self.length = list(stored_lengths(SpatialEdges(G, loops=True).data, length))
        # Unusable positions are reported before any task is sent.
        locate_checked(G, pos, metric, list(G))

    def draw(self, seeds: Sequence[int]) -> Iterator[nx.Graph]:
        """A null graph for each seed."""
        return map(self._shuffled, seeds)

    @cached_property
    def _observed(self) -> EdgeAttributes:
        """The edges' attributes, in the order that every copy of the graph has."""
        edges = SpatialEdges(graph_copy(self.G), loops=True)
        before = locate(self.G, self.pos, self.metric).distances(edges.tails, edges.heads)
        return EdgeAttributes(edges.data, stored_lengths(edges.data, self.length), before)

    @collector_paused()
    def _shuffled(self, seed: int) -> nx.Graph:
        H = shuffle_positions(self.G, pos=self.pos, metric=self.metric, seed=seed)
        edges = SpatialEdges(H, loops=True)
        after = locate(H, None, self.metric).distances(edges.tails, edges.heads)
        for record in edges.data:
            record.pop("geometry", None)
        self._observed.set_lengths(edges.data, np.arange(len(after)), after)
        return H
