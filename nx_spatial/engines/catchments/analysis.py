"""What the radius-limited measures share: their arguments, and the search from every node."""

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from functools import partial
from math import inf
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from _nx_spatial.centrality.catchment import BATCH, TOLERANCE, Catchments
from _nx_spatial.centrality.local_betweenness import LocalBetweenness
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from _nx_spatial.multisource.phast import Phast
from nx_spatial.core.arguments import refuse_function
from nx_spatial.core.graph.node_values import node_amounts
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices, Node
from nx_spatial.engines.all_sources.preparation import inverse, prepare_phast
from nx_spatial.engines.catchments.routes import Routes, by_turning, without_free_cycles
from nx_spatial.engines.separators.betweenness import keeps_precision, near_tie_flows
from nx_spatial.engines.spatial_edges import SpatialEdges, read_graph, unusable_edge
from nx_spatial.geometry import MetricArgument, PosArgument, Positions
from nx_spatial.geometry.units import (
    UNSTATED,
    LengthUnit,
    comparable,
    locate_checked,
    refuse_degrees,
    require_stated_weight,
)

Radius: TypeAlias = float | Iterable[float]
NodeWeight: TypeAlias = Hashable | Mapping[Node, float]

#: The columns of `CatchmentAnalysis.totals`: sums of count, count x cost, count / cost and
#: count x straight distance / cost.
COUNT, COST, RECIPROCAL, STRAIGHTNESS = range(4)

UNLIMITED = sys.float_info.max / 2  # A radius that leaves out only what cannot be reached.
NEGLIGIBLE_TURN = 1e-5
_BYTES_FOR_EACH_VALUE = 120


def _is_size(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and float(value) >= 0


def read_radii(radius: Radius) -> list[Any]:
    """The distinct radii that the argument gives."""
    listed = (
        list(radius) if isinstance(radius, Iterable) and not isinstance(radius, str) else [radius]
    )
    if not listed or not all(map(_is_size, listed)):
        raise ValueError(
            f"radius must be a number that is not negative, or a list of such, not {radius!r}"
        )
    return list(dict.fromkeys(r.item() if isinstance(r, np.generic) else r for r in listed))


class CatchmentAnalysis:
    """A graph made ready for searches from every node, out to some radii.

    Inside, nodes are renumbered so that neighbors lie together; results are in node order.
    """

    def __init__(
        self,
        G: nx.Graph,
        radius: Radius,
        weight: Hashable,
        node_weight: NodeWeight = None,
        decay: float | None = None,
        angular: bool = False,
        pos: PosArgument = None,
        metric: MetricArgument = None,
        *,
        inward: bool = False,
        spatial: bool = False,
        length_unit: LengthUnit = None,
    ) -> None:
        """`inward` follows edges backwards. With `spatial`, no `weight` means straight edges."""
        refuse_function("weight", weight)
        stated = weight is not UNSTATED
        self.weight = weight = weight if stated else None
        self.graph = read_graph(G, weight)
        self.radii, self.several = read_radii(radius), isinstance(radius, Iterable)
        if decay is not None and not (_is_size(decay) and decay < inf):
            raise ValueError(f"decay must be a finite number that is not negative, not {decay!r}")
        farthest = max((r for r in self.radii if r < inf), default=inf)
        if not stated and (farthest < inf or decay):
            otherwise = "take them as straight lines" if spatial else "count them"
            require_stated_weight(SpatialEdges(G, loops=False).data, otherwise)
        if length_unit is not None and weight is None:
            raise ValueError("length_unit is the unit of weight, so it needs weight= too")
        size = len(self.radii) * (len(G) + self.graph.csr.arcs)
        require_memory(size * _BYTES_FOR_EACH_VALUE, f"results for {len(self.radii):,} radii")
        self.masses = (
            np.ones(len(G)) if node_weight is None else node_amounts(G, "node_weight", node_weight)
        )
        self._decay, self._angular = decay or 0.0, angular

        positions = locate_checked(G, pos, metric, self.graph.nodes) if angular or spatial else None
        csr = self._with_lengths(weight, positions if spatial else None)
        self._per_distance = 1.0
        if weight is not None:
            assert csr.weight is not None
            edges = csr.sources(), csr.target, csr.weight
            if spatial and positions:
                # The searches then run in the unit of the distances.
                positions, self._per_distance = comparable(positions, weight, edges, length_unit)
                csr = csr.with_weight(csr.weight / self._per_distance)
            else:
                refuse_degrees(G, self.graph.nodes, weight, edges, farthest)
        if inward and self.graph.directed:
            csr = csr.transposed()
        self._order = ball_order(csr, BATCH)
        self._csr = csr.renumbered(self._order)
        self._positions = positions and Positions(
            self._order.tolist(), positions.coordinates.take(self._order, axis=0), positions.metric
        )
        self._shapes = self._arc_shapes(G, weight, inward) if angular else []

    def _named(self, index: int) -> Node:
        return self.graph.nodes[self._order[index]]

    def _arc_shapes(self, G: nx.Graph, weight: Hashable, inward: bool) -> list[Any]:
        """The ``geometry`` of each arc's shortest edge, the first of equals; or none at all."""
        edges = SpatialEdges(G, loops=False)
        if not any("geometry" in record for record in edges.data):
            return []
        lengths = np.ones(len(edges.data)) if weight is None else edges.values(weight)

        def codes(u: Indices, v: Indices) -> Any:
            if not self.graph.directed:
                u, v = np.minimum(u, v), np.maximum(u, v)
            return u.astype(np.int64) * self._csr.n + v

        by_length = lengths.argsort(kind="stable")
        pairs, first = np.unique(codes(edges.tails, edges.heads)[by_length], return_index=True)
        tails, heads = self._order.take(self._csr.sources()), self._order.take(self._csr.target)
        found = pairs.searchsorted(codes(heads, tails) if inward else codes(tails, heads))
        edge = np.where(tails == heads, -1, by_length[first].take(found, mode="clip"))
        return list(map([*edges.attribute("geometry"), None].__getitem__, edge.tolist()))

    def _with_lengths(self, weight: Hashable, positions: Positions | None) -> Csr:
        csr = self.graph.csr
        if csr.weight is None:
            return csr.with_weight(positions.arc_lengths(csr) if positions else np.ones(csr.arcs))
        tails = csr.sources()
        lengths = np.where(tails == csr.target, 1, csr.weight)  # No route takes a loop.
        if not (usable := (lengths >= 0) & (lengths < 1e280)).all():
            ends = tails[usable.argmin()], csr.target[usable.argmin()]
            raise unusable_edge(self.graph.nodes[ends[0]], self.graph.nodes[ends[1]], weight)
        return csr.with_weight(lengths)

    def by_radius(self, table: Floats, keyed: Callable[[Any], Any] | None = None) -> Any:
        """A dict by node, or as `keyed` makes it, from each column; by radius, for a list."""
        results = list(map(keyed or self.graph.by_node, table.T))
        return dict(zip(self.radii, results, strict=True)) if self.several else results[0]

    def _catchments(self, routes: Routes | None, which: slice) -> Catchments:
        return Catchments(
            self._csr,
            routes.csr if routes else None,
            routes.node_of if routes else None,
            self._angular,
            np.array([min(r / self._per_distance, UNLIMITED) for r in self.radii[which]], float),
            self.masses.take(self._order),
            self._decay,
            tuning.angular_most_scans,
        )

    def _run(
        self,
        routes: Routes | None,
        new_worker: Callable[[Catchments], Callable[[Indices], Any]],
        merge: Callable[[slice, Any], None],
    ) -> None:
        """Search from every node. `merge` gets the radii of a search and a chunk's result.

        All radii share one search, except that angular routes depend on the radius.
        """
        n, count = self._csr.n, len(self.radii)
        sources, size = np.arange(n, dtype=np.int32), BATCH * min(1 + n // (64 * BATCH), 16)
        steps = n * min(n + self._csr.arcs, 10_000)

        def start(which: slice) -> Callable[[Indices], Any]:
            return new_worker(self._catchments(routes, which))

        for which in [slice(r, r + 1) for r in range(count)] if self._angular else [slice(count)]:
            hooks = partial(start, which), partial(merge, which)
            run_in_chunks(sources, size, *hooks, steps=steps, label="catchments")

    def _turns(self) -> Routes | None:
        if self._angular and self._positions:
            return by_turning(self._csr, self._positions, self._shapes)
        return None

    def totals(self, straightness: bool = False) -> Floats:
        """The sums over each node's catchment, by node, radius and column."""
        routes, positions = self._turns(), self._positions if straightness else None
        if (swept := self._swept_totals(positions)) is not None:
            return swept
        table = np.empty((self._csr.n, len(self.radii), 4))

        def merge(which: slice, part: tuple[Indices, Floats]) -> None:
            table[self._order[part[0]], which] = part[1]

        self._run(routes, lambda search: lambda some: (some, search.totals(some, positions)), merge)
        return table

    def _swept_totals(self, positions: Positions | None) -> Floats | None:
        """The `totals` by PHAST, where the radius is unlimited and a hierarchy pays."""
        csr, n = self._csr, self._csr.n
        if self.radii != [inf] or self._angular or n < tuning.catchments_hierarchy_from:
            return None
        graphs, order, index = prepare_phast(csr, self.graph.directed, n, True)
        if graphs[1] is None:
            return None
        old = inverse(index)
        masses, radii = self.masses.take(self._order.take(old)), np.array([UNLIMITED])
        if positions is not None:
            positions = Positions(old.tolist(), positions.coordinates[old], positions.metric)
        table = np.empty((n, 1, 4))

        def new_worker() -> Callable[[Indices], None]:
            sweep, lanes = Phast(*graphs, None, False), np.empty(n * BATCH)
            sums = Catchments(csr, None, None, False, radii, masses, self._decay)

            def work(batch: Indices) -> None:
                sweep.distances(sources := index.take(batch), lanes)
                sums.adopt(sources, lanes)
                table[self._order.take(batch)] = sums.totals(sources, positions, True)

            return work

        run_in_chunks(order, BATCH, new_worker, steps=4 * n * n, label="catchments")
        return table

    def betweenness(
        self, edge_of: Callable[[Indices, Indices], Indices] | None, size: int
    ) -> Floats:
        """The betweenness by radius of each node, or of `size` edges that `edge_of` indexes."""
        edge_of_arc = None
        if edge_of is not None:
            edge_of_arc = edge_of(*self._order.take([self._csr.sources(), self._csr.target]))
        unlimited = self._by_separators(edge_of_arc, size) if inf in self.radii else None
        if unlimited is None:
            table = self._by_searches(edge_of_arc, size)
        else:
            limited = copy(self)
            limited.radii = [radius for radius in self.radii if radius < inf]
            table = (
                limited._by_searches(edge_of_arc, size) if limited.radii else np.empty((size, 0))
            )
            table = np.insert(table, self.radii.index(inf), unlimited, axis=1)
        if edge_of is None:
            table[self._order.astype(np.intp)] = table.copy()
        return table

    def _by_separators(self, edge_of_arc: Indices | None, size: int) -> Floats | None:
        """The betweenness for an infinite radius, unless searches are to find it."""
        if self._angular or self._decay:
            return None
        masses = self.masses.take(self._order)
        flows = near_tie_flows(self._csr, self.graph.directed, masses, TOLERANCE)
        if flows is None:
            return None
        if edge_of_arc is not None:
            return flows.on_edges(edge_of_arc, size)
        through_nodes = flows.through_nodes()
        return through_nodes if keeps_precision(flows, through_nodes) else None

    def _by_searches(self, edge_of_arc: Indices | None, size: int) -> Floats:
        csr = self._csr
        assert csr.weight is not None
        plain = Routes.along(csr)
        if turns := self._turns():
            routes = without_free_cycles(turns, NEGLIGIBLE_TURN, self._named)
        else:
            longest = min(max(self.radii), csr.weight.sum())
            routes = without_free_cycles(plain, 4 * TOLERANCE * longest, self._named)
        if edge_of_arc is not None:
            edge_of_arc = edge_of_arc.take(routes.arc_of)
        table = np.zeros((size, len(self.radii)))

        def merge(which: slice, part: tuple[Indices, Floats]) -> None:
            table[part[0].astype(np.intp), which] += part[1]

        states = None if routes is plain else routes
        self._run(
            states, lambda search: LocalBetweenness(search, size, edge_of_arc).accumulate, merge
        )
        if not np.isfinite(table).all():
            raise OverflowError("some pair of nodes has more equally short routes than 1e308")
        return table
