"""Nodes and snapped points as the searches take them.

A search that runs once gets arrays whose edges are `cut` at the points. An index cannot change, so
it gets each point's `exits` or `entrances`, and the way `along` one street is found apart.
"""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.graph.arcs import from_sorted_arcs
from nx_spatial.core.types import Floats, Indices
from nx_spatial.engines.routing.network import Network
from nx_spatial.engines.routing.snapped import (
    SnappedPoint,
    SnappedPoints,
    Street,
    listed_places,
    missing_street,
    require_kind,
)


class Places:
    """The places of one call, numbered. A node has its index, and points inside edges follow.

    Give all the lists to `number` before using anything else.
    """

    def __init__(self, network: Network) -> None:
        self.network, self.n = network, network.csr.n
        # For each point, its street and its fraction. A point with no place is on street -1.
        self._points: dict[tuple[int, float], int] = {}
        self._street_numbers: dict[Street, tuple[int, bool]] = {}
        self._streets: list[Street] = []
        self._ends: list[tuple[int, int]] = []

    def __bool__(self) -> bool:
        """Whether any place is not a node."""
        return bool(self._points)

    def number(self, name: str, given: Iterable[Any] | None) -> Indices:
        """The numbers of the places in the argument `name`, where None means all nodes."""
        if given is None:
            return np.arange(self.n, dtype=np.int32)
        if isinstance(given, SnappedPoints):
            numbers = map(self._number, given.streets, given.nodes, given.fraction.tolist())
            return np.fromiter(numbers, np.int32, len(given))
        listed = listed_places(name, given)
        try:
            return self.network.node_index.numbers(listed)
        except (KeyError, TypeError):
            numbered = [
                self._number(place.street, place.node, place.fraction)
                if isinstance(place, SnappedPoint)
                else self.network.index(place)
                for place in listed
            ]
            return np.array(numbered, np.int32)

    def _number(self, street: Street | None, node: Any, fraction: float) -> int:
        if street is None:
            if node is not None:
                return self.network.index(node)
            point = -1, float(len(self._points))
        elif fraction in (0, 1):
            return self.network.index(street.along[0][int(fraction)])
        else:
            index, turned = self._street_numbers.get(street) or self._add(street)
            point = index, 1 - fraction if turned else fraction
        return self._points.setdefault(point, self.n + len(self._points))

    def _add(self, street: Street) -> tuple[int, bool]:
        """Number a street. A copy of the graph may have listed it from its other end."""
        require_kind(street, self.network.directed, self.network.keyed is not None)
        edge = street.along[0]
        tail, head = self.network.index(edge[0]), self.network.index(edge[1])
        if tail > head and (street.against or not street.directed):
            found = self._street_numbers.get(turned := street.turned()) or self._add(turned)
            self._street_numbers[street] = found[0], True
        else:
            self._street_numbers[street] = len(self._streets), False
            self._streets.append(street)
            self._ends.append((tail, head))
        return self._street_numbers[street]

    @cached_property
    def _columns(self) -> tuple[NDArray[np.intp], Floats]:
        """The street and the fraction of each point, and last of no point."""
        table = np.array([*self._points, (-1, 0.0)])
        return table[:, 0].astype(np.intp), table[:, 1]

    @cached_property
    def _street_table(self) -> tuple[Indices, Floats]:
        """Each street's two ends, and its length towards each. The last row is street -1."""
        ends = np.array([*self._ends, (0, 0)], np.int32)
        sides = [side for street in self._streets for side in (street.against, street.along)]
        side_of = np.arange(len(sides)).repeat(list(map(len, sides)))
        found = self.network.edge_lengths([edge for side in sides for edge in side])
        lengths = np.full(ends.shape, np.nan)
        np.fmin.at(lengths.ravel(), side_of, found)
        if (gone := np.isnan(lengths[:-1]).all(axis=1)).any():
            raise missing_street(self._streets[gone.argmax()])
        lengths[np.isnan(lengths)] = inf
        if not self.network.directed:
            lengths[:] = lengths.min(axis=1, keepdims=True)
        return ends, lengths

    def _locate(self, numbers: Indices) -> tuple[NDArray[np.intp], Floats]:
        street, fraction = self._columns
        rows = np.maximum(numbers - self.n, -1)
        return street[rows], fraction[rows]

    def cut(self) -> Network:
        """The network with a node for each point, joined to its neighbors along its street."""
        if not self:
            return self.network
        street, fraction = self._columns
        ends, lengths = self._street_table
        points = np.flatnonzero(street >= 0)
        each = np.arange(len(self._streets))
        starts, stops = np.zeros(len(each)), np.ones(len(each))
        street = np.concatenate([each, street[points], each])
        fraction = np.concatenate([starts, fraction[points], stops])
        nodes = np.concatenate([ends[:-1, 0], self.n + points, ends[:-1, 1]])
        order = np.lexsort((fraction, street))
        is_piece = np.diff(street[order]) == 0
        a, b = order[:-1][is_piece], order[1:][is_piece]
        pieces = (fraction[b] - fraction[a])[:, None] * lengths[street[a]]
        joined = np.column_stack([a, b])
        tails, heads = nodes[joined[:, ::-1].ravel()], nodes[joined.ravel()]

        # Of parallel pieces, which a loop with one point has, the shorter is kept.
        n, csr = self.n + len(self._points), self.network.csr
        pair = tails * n + heads
        kept = np.lexsort((pieces.ravel(), pair))
        kept = kept[(np.diff(pair[kept], prepend=-1) > 0) & (pieces.take(kept) < inf)]
        tails = np.concatenate([csr.sources(), tails[kept]], dtype=np.int32)
        heads = np.concatenate([csr.target, heads[kept]], dtype=np.int32)
        weights = np.concatenate([self.network.lengths, pieces.take(kept)])
        order = tails.argsort(kind="stable")
        arcs = from_sorted_arcs(n, tails[order], heads[order], weights[order])
        return Network(self.network.node_index, arcs, self.network.directed)

    def exits(self, numbers: Indices) -> Csr:
        """For each place, the nodes by which it is left, and the way to each."""
        return self._gates(numbers, slice(None))

    def entrances(self, numbers: Indices) -> Csr:
        """For each place, the nodes by which it is reached, and the way from each."""
        return self._gates(numbers, slice(None, None, -1))

    def _gates(self, numbers: Indices, direction: slice) -> Csr:
        if not self:
            return at_nodes(numbers)
        (street, fraction), (ends, lengths) = self._locate(numbers), self._street_table
        nodes, ways, inside = ends[street], np.full((len(numbers), 2), inf), street >= 0
        shares = np.column_stack([fraction, 1 - fraction])
        whole = lengths.take(street[inside], axis=0)[:, direction]
        ways[inside] = shares[inside] * whole
        is_node = numbers < self.n
        nodes[is_node, 0], ways[is_node, 0] = numbers[is_node], 0
        start, is_open = np.zeros(len(numbers) + 1, np.int32), ways < inf
        np.cumsum(is_open.sum(axis=1), out=start[1:])
        return Csr(start, nodes[is_open], ways[is_open])

    def along(self, origins: Indices, destinations: Indices) -> Floats:
        """The ways between places that pass no node, or inf. The two arrays are broadcast."""
        (street, start), (other, stop) = self._locate(origins), self._locate(destinations)
        lengths = self._street_table[1][street, (stop > start).astype(np.intp)]
        ways = np.abs(stop - start) * np.where(stop == start, 0, lengths)
        return np.where((street == other) & (street >= 0), ways, inf)

    def shorten(self, matrix: Floats, sources: Indices, targets: Indices) -> None:
        """Lower a matrix of ways through nodes to the ways `along` one street."""
        rows, columns = self._by_street(sources), self._by_street(targets)
        for street in rows.keys() & columns.keys():
            block = np.ix_(rows[street], columns[street])
            ways = self.along(sources[block[0]], targets[block[1]])
            matrix[block] = np.minimum(matrix[block], ways)

    def _by_street(self, numbers: Indices) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for row, street in enumerate(self._locate(numbers)[0].tolist()):
            if street >= 0:
                groups.setdefault(street, []).append(row)
        return groups


def at_nodes(indices: Indices) -> Csr:
    """Some nodes, as the kernels take places."""
    return Csr(np.arange(len(indices) + 1, dtype=np.int32), indices, np.zeros(len(indices)))
