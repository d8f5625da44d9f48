"""The null models of `compare_to_null`. Each pickles, and draws a graph from a seed."""

from collections.abc import Iterable, Iterator, Sequence
from operator import or_
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.graph.copying import graph_copy, has_plain_copy
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.runtime.seeds import generator_of
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.types import Indices
from nx_spatial.engines.random_graphs.bundles import EdgeBundles
from nx_spatial.engines.random_graphs.inheritance import (
    EdgeAttributes,
    LengthArgument,
    Record,
    stored_lengths,
)
from nx_spatial.engines.random_graphs.placement import take_places
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import MetricArgument, PosArgument, Positions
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
    """Graphs of `shuffle_positions`, with lengths that fit the new positions.

    If `pos` or `metric` is given, G must have them recorded.
    """

    def __init__(
        self, G: nx.Graph, pos: PosArgument, metric: MetricArgument, length: LengthArgument
    ) -> None:
        edges = _edges_of(G)
        #: The graph, if it has to be copied for each sample.
        self.original = None if _can_be_rebuilt(G, edges) else G
        if self.original is not None:
            edges = _edges_of(graph_copy(G))
        lengths = stored_lengths(edges.data, length)
        positions = locate_checked(G, pos, metric, edges.nodes)
        self.cls, self.attributes, self.nodes = G.__class__, dict(G.graph), edges.nodes
        self.ends, self.keys = (edges.tails, edges.heads), edges.keys
        self.coordinates, self.metric = positions.coordinates, positions.metric
        self.edge_attributes = EdgeAttributes(edges.data, lengths, positions.distances(*self.ends))
        self.node_data = [dict(data) for _, data in G.nodes(data=True)]
        self.places = take_places(self.node_data, pos)

    def draw(self, seeds: Sequence[int]) -> Iterator[nx.Graph]:
        """A null graph for each seed."""
        return map(self._shuffled, seeds)

    def _shuffled(self, seed: int) -> nx.Graph:
        order = generator_of(seed).permutation(len(self.nodes))
        after = Positions(self.nodes, self.coordinates[order], self.metric).distances(*self.ends)
        inherited = self.edge_attributes.inherited(np.arange(len(after)), after)
        node_data = map(or_, self.node_data, map(self.places.__getitem__, order.tolist()))
        if self.original is not None:
            return _copy_with(self.original, node_data, inherited["updates"])
        H = self.cls()
        H.graph.update(self.attributes)
        return build_graph(
            H, self.nodes, *self.ends, node_data=node_data, keys=self.keys, **inherited
        )


def _edges_of(G: nx.Graph) -> SpatialEdges:
    """In a planar embedding each half of an edge has attributes of its own, so both are listed."""
    return SpatialEdges(G, loops=True, both_ways=isinstance(G, nx.PlanarEmbedding))


def _can_be_rebuilt(G: nx.Graph, edges: SpatialEdges) -> bool:
    """Whether these edges build ``G.copy()``, with its order and the types of its labels."""
    heads = map(edges.nodes.__getitem__, edges.heads.tolist())
    return (
        has_plain_copy(G)
        and list(successor_dict(G)) == edges.nodes
        and list(map(type, edges.head_labels)) == list(map(type, heads))
    )


@collector_paused()
def _copy_with(G: nx.Graph, node_data: Iterable[Record], lengths: dict[str, Any]) -> nx.Graph:
    """A copy with other node attributes, and no geometry. A length of None stays as it was."""
    H = graph_copy(G)
    for data, new in zip(H.nodes.values(), node_data, strict=True):
        data.clear()
        data.update(new)
    for i, data in enumerate(_edges_of(H).data):
        data.pop("geometry", None)
        data.update({name: new[i] for name, new in lengths.items() if new[i] is not None})
    return H
