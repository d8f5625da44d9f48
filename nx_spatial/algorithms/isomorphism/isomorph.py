"""The test of isomorphism, and the quick tests that can only rule it out."""

import networkx as nx

from nx_spatial.algorithms.cluster import triangles
from nx_spatial.compat import versions
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.internals import merges_directions
from nx_spatial.core.graph.views import nodes_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.isomorphism.labeled import Match
from nx_spatial.engines.isomorphism.reading import (
    are_permutations,
    differ_at_a_glance,
    labeled_pair,
)
from nx_spatial.engines.isomorphism.solver import are_isomorphic

_TWO_SIDED = Limit("`edge_match` on an undirected view of a directed graph")


@implements()
def faster_could_be_isomorphic(G1: nx.Graph, G2: nx.Graph) -> bool:
    if len(G1) != len(G2):
        return False
    return are_permutations(*(degrees_on("in+out", G, nodes_of(G)) for G in (G1, G2)))


def _degrees_and_triangles(G: nx.Graph) -> list[tuple[int, int]]:
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed type")
    counts = triangles(G)
    return sorted(zip(degrees_on("out", G, list(counts)), counts.values(), strict=True))


@implements()
def fast_could_be_isomorphic(G1: nx.Graph, G2: nx.Graph) -> bool:
    if len(G1) != len(G2):
        return False
    if versions.FAST_CHECK_COMPARES_DEGREES_FIRST and not faster_could_be_isomorphic(G1, G2):
        return False
    return _degrees_and_triangles(G1) == _degrees_and_triangles(G2)


@implements(
    declines=(_TWO_SIDED,),
    note="`node_match` and `edge_match` are asked about other pairs, and in another order.",
)
def is_isomorphic(
    G1: nx.Graph, G2: nx.Graph, node_match: Match | None = None, edge_match: Match | None = None
) -> bool:
    if G1.is_directed() != G2.is_directed():
        raise nx.NetworkXError("G1 and G2 are not of the same type: only one of them is directed.")
    if edge_match is not None and (merges_directions(G1) or merges_directions(G2)):
        raise Declined(_TWO_SIDED.reason)
    if differ_at_a_glance(G1, G2):
        return False
    return not G1 or are_isomorphic(*labeled_pair(G1, G2, node_match, edge_match))
