"""The test of isomorphism, and the quick tests that can only rule it out."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import networkx as nx

from nx_spatial.algorithms.clique import find_cliques
from nx_spatial.algorithms.cluster import triangles
from nx_spatial.compat import versions
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.internals import merges_directions
from nx_spatial.core.graph.views import nodes_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.isomorphism.labeled import Match
from nx_spatial.engines.isomorphism.reading import (
    differ_at_a_glance,
    have_the_same_rows,
    labeled_pair,
)
from nx_spatial.engines.isomorphism.solver import are_isomorphic

_TWO_SIDED = Limit("`edge_match` on an undirected view of a directed graph")


@implements()
def faster_could_be_isomorphic(G1: nx.Graph, G2: nx.Graph) -> bool:
    return could_be_isomorphic(G1, G2, properties="d")


def _property(letter: str, G: nx.Graph, nodes: list[Node]) -> list[int]:
    """Each node's degree ("d"), or its number of triangles ("t") or of maximal cliques ("c")."""
    if letter == "d":
        return degrees_on("in+out", G, nodes)
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    counts = triangles(G) if letter == "t" else Counter(chain.from_iterable(find_cliques(G)))
    return list(map(counts.__getitem__, nodes))


@implements()
def could_be_isomorphic(G1: nx.Graph, G2: nx.Graph, *, properties: Iterable[str] = "dtc") -> bool:
    if len(G1) != len(G2):
        return False
    wanted, graphs = set(properties), [(G, nodes_of(G)) for G in (G1, G2)]
    tables: list[list[list[int]]] = [[], []]
    for letter in filter(wanted.__contains__, "dtc"):
        for table, (G, nodes) in zip(tables, graphs, strict=True):
            table.append(_property(letter, G, nodes))
        if not have_the_same_rows(*tables):
            return False
    return True


@implements()
def fast_could_be_isomorphic(G1: nx.Graph, G2: nx.Graph) -> bool:
    refuses_early = not versions.FAST_CHECK_COMPARES_DEGREES_FIRST and len(G1) == len(G2)
    if refuses_early and (G1.is_directed() or G2.is_directed()):
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    return could_be_isomorphic(G1, G2, properties="dt")


@implements(
    declines=(_TWO_SIDED,),
    note="`node_match` and `edge_match` are asked about other pairs, and in another order.",
)
def is_isomorphic(
    G1: nx.Graph, G2: nx.Graph, node_match: Match | None = None, edge_match: Match | None = None
) -> bool:
    if G1.is_directed() != G2.is_directed():
        raise nx.NetworkXError("Graphs G1 and G2 are not of the same type. Only one is directed.")
    if edge_match is not None and (merges_directions(G1) or merges_directions(G2)):
        raise Declined(_TWO_SIDED.reason)
    if differ_at_a_glance(G1, G2):
        return False
    return not G1 or are_isomorphic(*labeled_pair(G1, G2, node_match, edge_match))
