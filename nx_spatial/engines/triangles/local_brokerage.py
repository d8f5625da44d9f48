"""Burt's constraint and effective size of single nodes, from the rows of their neighbors alone.

The arithmetic is Python's, so any type of weight works, and gives the type that networkx gives.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from math import nan
from typing import Any

import networkx as nx

from _nx_spatial.structure.local_counts import shared_counts
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.types import Node, Row


class _Proportions(dict[Node, tuple[Row, Any]]):
    """For each node asked for: its ties divided by their `norm`, and the same for no tie."""

    def __init__(self, ties: Callable[[Node], Row], norm: Callable[[Iterable[Any]], Any]) -> None:
        self.ties, self.norm = ties, norm

    def __missing__(self, node: Node) -> tuple[Row, Any]:
        ties = self.ties(node)
        scale = self.norm(ties.values())
        if scale == 0:
            self[node] = dict.fromkeys(ties, 0), 0
        else:
            self[node] = {other: tie / scale for other, tie in ties.items()}, 0 / scale
        return self[node]


class LocalTies:
    """The ties of a graph, which are read as they are needed, during one call."""

    def __init__(self, G: nx.Graph, weight: Hashable) -> None:
        decline_one_sided_filter(G)
        self.G, self.weight = G, weight
        self.forward, self.backward = sides_of(G)

    def _ties(self, node: Node) -> Row:
        """The weight in both directions to each neighbor, in the order in which networkx sums."""
        out, into, weight = self.forward[node], self.backward[node], self.weight
        return {
            other: (out[other].get(weight, 1) if other in out else 0)
            + (into[other].get(weight, 1) if other in into else 0)
            for other in set(chain(into, out))
        }

    def _successors(self, node: Node) -> Any:
        if node not in self.G:
            hash(node)
            raise KeyError(node)
        return self.forward[node]

    def local_constraint(self, u: Node, v: Node) -> Any:
        invested = _Proportions(self._ties, sum)
        shares, nothing = invested[u]
        indirect = [share * invested[w][0].get(v, invested[w][1]) for w, share in shares.items()]
        return (shares.get(v, nothing) + sum(indirect)) ** 2

    def constraints(self, nodes: Iterable[Node]) -> dict[Node, Any]:
        invested = _Proportions(self._ties, sum)

        def constraint(node: Node) -> Any:
            shares = invested[node][0]
            zero = sum([share * invested[middle][1] for middle, share in shares.items()])
            totals = {contact: share + zero for contact, share in shares.items()}
            for middle, share in shares.items():
                onward = invested[middle][0]
                for contact in onward.keys() & shares.keys():
                    totals[contact] += share * onward[contact]
            return sum([total**2 for total in totals.values()])

        def has_row(node: Node) -> bool:
            # A multigraph's view may count a neighbor whose edges it hides, and networkx asks it.
            return bool(self._successors(node) or len(self.G[node]))

        return {node: constraint(node) if has_row(node) else nan for node in nodes}

    def effective_sizes(self, nodes: Iterable[Node]) -> dict[Node, Any]:
        invested, marginal = _Proportions(self._ties, sum), _Proportions(self._ties, max)

        def weighted_size(node: Node) -> Any:
            shares = invested[node][0]
            total, size = sum(shares.values()), 0
            for contact in shares:
                strengths, nothing = marginal[contact]
                shared = [shares[w] * strengths[w] for w in strengths.keys() & shares.keys()]
                size += 1 - sum(shared, total * nothing)
            return size

        is_plain = self.weight is None and not self.G.is_directed()
        size_of = self._plain_size if is_plain else weighted_size
        return {
            node: size_of(node) if len(row := self._successors(node)) > (node in row) else nan
            for node in nodes
        }

    def _plain_size(self, node: Node) -> float:
        """Borgatti's form: the number of contacts, less their mean degree among themselves."""
        adj = self.forward
        contacts = set(adj[node]) - {node}
        if self.G.is_multigraph():
            degrees = 0
            for contact in contacts:
                row = adj[contact]
                degrees += sum([len(row[other]) for other in row if other in contacts])
                degrees += len(row.get(contact, ()))
        else:
            loops = sum([contact in adj[contact] for contact in contacts])
            degrees = sum(shared_counts(contacts, adj, contacts)) + 2 * loops
        return len(contacts) - degrees / len(contacts)
