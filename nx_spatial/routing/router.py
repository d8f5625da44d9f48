"""An index of a graph, for many routes."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Self

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr
from _nx_spatial.hierarchy.labels import LabelSearch
from _nx_spatial.hierarchy.pair_search import BidirectionalDijkstra, PairSearch
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.hierarchy.contraction import Hierarchy, contract, contract_in_order
from nx_spatial.engines.hierarchy.queries import route_index
from nx_spatial.engines.routing.matrices import dense_matrix
from nx_spatial.engines.routing.network import Network, read_network
from nx_spatial.engines.routing.places import Places
from nx_spatial.engines.routing.snapped import SnappedPoint

_FORMAT = 1
_NANOSECONDS_PER_PAIR = 1_000
_NANOSECONDS_PER_CHUNK = 500_000


@exports
class Router:
    """A snapshot of a graph that finds shortest routes: later edits of the graph do not reach it.

    On a road network, a route takes microseconds. A graph without small separators, such as a
    large social network, is searched by Dijkstra's method instead. Distances are Dijkstra's to
    1e-9, relatively. A path is some shortest one, not always the one that networkx picks.

    Every method takes the points of `snap_points` in place of nodes. A path lists only the nodes
    that it passes, so it is empty if it stays inside one edge.

    Threads may share a router, and it pickles, without the graph, for worker processes.

    Parameters
    ----------
    G : graph
        Directed or not. Of parallel edges, the shortest counts.
    weight : str or None
        The edge attribute that holds lengths or times. An infinite one closes its edge. None counts
        edges.

    Raises
    ------
    ValueError
        If a length is missing, negative or NaN.
    NodeNotFound
        From any method, for a node that was not in the graph.

    Examples
    --------
    >>> G = nx.DiGraph()
    >>> G.add_weighted_edges_from([("a", "b", 1), ("b", "c", 2), ("a", "c", 5)], "length")
    >>> router = nx_spatial.Router(G, weight="length")
    >>> router.path("a", "c"), router.distance("a", "c"), router.distance("c", "a")
    (['a', 'b', 'c'], 3.0, inf)
    >>> router.reweighted({("b", "c"): 9}).path("a", "c")
    ['a', 'c']
    """

    def __init__(self, G: nx.Graph, weight: Hashable) -> None:
        network = read_network(G, weight)
        self._set_up(G, network, contract(network.csr))

    def _set_up(self, G: nx.Graph | None, network: Network, hierarchy: Hierarchy | None) -> None:
        self._source_graph, self._network, self._hierarchy = G, network, hierarchy
        self._index = hierarchy and route_index(hierarchy, network.csr, network.directed)
        # A call takes a search from this list and puts it back, so no two calls share one.
        self._idle: list[PairSearch] = []

    @property
    def nodes(self) -> list[Node]:
        """The nodes in the graph's order, which is that of a whole `matrix`."""
        return self._network.node_index.nodes.copy()

    def distance(self, u: Node, v: Node) -> float:
        """The length of a shortest path from u to v, or ``inf`` if there is no way."""
        if type(u) is SnappedPoint or type(v) is SnappedPoint:
            return float(self.distances([u], [v])[0])
        source, target = self._network.index(u), self._network.index(v)
        search = self._take_search()
        length = search.distance(source, target)
        self._idle.append(search)
        return length

    def path(self, u: Node, v: Node) -> list[Node]:
        """The nodes of a shortest path from u to v. Raises `NetworkXNoPath` if there is no way."""
        if type(u) is SnappedPoint or type(v) is SnappedPoint:
            path = self.paths([u], [v])[0]
        else:
            source, target = self._network.index(u), self._network.index(v)
            search = self._take_search()
            path = search.path(source, target)
            self._idle.append(search)
        if path is None:
            raise nx.NetworkXNoPath(f"there is no path from {u!r} to {v!r}")
        return path

    def distances(self, origins: Iterable[Node], destinations: Iterable[Node]) -> Floats:
        """The distance from each origin to the destination at the same index, as an array."""
        first, last, along = self._pairs(origins, destinations)
        lengths = self._through_nodes(first, last)
        return lengths if along is None else np.minimum(lengths, along)

    def paths(
        self, origins: Iterable[Node], destinations: Iterable[Node]
    ) -> list[list[Node] | None]:
        """The path from each origin to the destination at the same index, or None for no way."""
        first, last, along = self._pairs(origins, destinations)
        found: list[list[Node] | None] = []
        self._run(first.n, lambda search, pairs: search.paths(first, last, pairs), found.extend)
        if along is not None and np.isfinite(along).any():
            is_direct = np.isfinite(along) & (along <= self._through_nodes(first, last))
            for pair in np.flatnonzero(is_direct).tolist():
                found[pair] = []
        return found

    def matrix(
        self, sources: Iterable[Node] | None = None, targets: Iterable[Node] | None = None
    ) -> Floats:
        """The distances as an array, with a row for each source and a column for each target.

        By default these are all `nodes`. A matrix that cannot fit raises `MemoryError` at once.
        """
        places = Places(self._network)
        rows, columns = places.number("sources", sources), places.number("targets", targets)
        ends = places.exits(rows), places.entrances(columns)
        matrix = dense_matrix(self._network, *ends, self._index, may_build=False)
        if places:
            places.shorten(matrix, rows, columns)
        return matrix

    def reweighted(self, weight: Hashable | Mapping[tuple[Node, Node], float]) -> Self:
        """A new router with other lengths, made without ordering the nodes again.

        Parameters
        ----------
        weight : str, None or mapping
            An edge attribute, which is read from the graph as it is now. The graph must still have
            the same nodes and edges. Or ``{(u, v): length}`` for the edges that change, which is
            the only form that an unpickled router takes. It sets all parallel edges from u to v.
        """
        if isinstance(weight, Mapping):
            network = self._network.with_lengths(weight)
        elif self._source_graph is None:
            raise ValueError(
                "an unpickled router has no graph to read an attribute from; pass "
                "{(u, v): length}, or call reweighted before pickling"
            )
        else:
            network = read_network(self._source_graph, weight)
            if not network.has_arcs_of(self._network):
                raise ValueError("the graph's nodes or edges have changed; make a new Router")
        router = object.__new__(type(self))
        router._set_up(self._source_graph, network, self._hierarchy)
        return router

    def __repr__(self) -> str:
        method = "Dijkstra's search" if self._index is None else "a contraction hierarchy"
        return f"<Router of {self._network.csr.n:,} nodes, by {method}>"

    def __getstate__(self) -> dict[str, Any]:
        """Only the order is kept of the index, since the rest is large and soon made again."""
        network = self._network
        return {
            "format": _FORMAT,
            "nodes": network.node_index.nodes,
            "directed": network.directed,
            "indptr": network.csr.start,
            "indices": network.csr.target,
            "lengths": network.lengths,
            "keyed": network.keyed,
            "order": None if self._hierarchy is None else self._hierarchy.order,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("format") != _FORMAT:
            raise ValueError(
                f"this router was pickled in format {state.get('format')!r}, and this version of "
                f"nx_spatial reads format {_FORMAT}; make it again from its graph"
            )
        csr, order = Csr(state["indptr"], state["indices"], state["lengths"]), state["order"]
        hierarchy = None if order is None else contract_in_order(csr, order)
        network = Network(NodeIndex(state["nodes"]), csr, state["directed"], state["keyed"])
        self._set_up(None, network, hierarchy)

    def _take_search(self) -> PairSearch:
        try:
            return self._idle.pop()
        except IndexError:
            network = self._network
            if self._index is None:
                return BidirectionalDijkstra(
                    network.node_index.nodes, network.csr, network.backward
                )
            return LabelSearch(network.node_index.nodes, *self._index)

    def _pairs(
        self, origins: Iterable[Node], destinations: Iterable[Node]
    ) -> tuple[Csr, Csr, Floats | None]:
        """The two ends of each pair, and with snapped points, the way that passes no node."""
        if origins is None or destinations is None:
            raise TypeError("origins and destinations must be lists of nodes, not None")
        places = Places(self._network)
        first, last = places.number("origins", origins), places.number("destinations", destinations)
        if len(first) != len(last):
            raise ValueError(
                f"there are {len(first):,} origins and {len(last):,} destinations, but they are "
                "taken in pairs; matrix gives the distance from each to each"
            )
        along = places.along(first, last) if places else None
        return places.exits(first), places.entrances(last), along

    def _through_nodes(self, first: Csr, last: Csr) -> Floats:
        lengths = np.empty(first.n)
        self._run(first.n, lambda search, pairs: search.distances(first, last, lengths, pairs))
        return lengths

    def _run(
        self,
        count: int,
        work: Callable[[PairSearch, range], Any],
        merge: Callable[[Any], object] | None = None,
    ) -> None:
        def do_chunk(pairs: range) -> Any:
            search = self._take_search()
            result = work(search, pairs)
            self._idle.append(search)
            return result

        each = _NANOSECONDS_PER_PAIR + (self._network.csr.arcs if self._index is None else 0)
        size = max(1, _NANOSECONDS_PER_CHUNK // each)
        run_in_chunks(
            range(count), size, lambda: do_chunk, merge, steps=count * each, label="routes"
        )
