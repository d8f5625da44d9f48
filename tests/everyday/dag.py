"""Directed acyclic graphs whose closures stay small."""

import networkx as nx

from tests.everyday import ENDLESS, arguments_of, graph_of

ENDLESS.update({"all_topological_sorts", "antichains"})
_PAIRS = ("all_pairs_lowest_common_ancestor", "tree_all_pairs_lowest_common_ancestor")


@graph_of("tree_all_pairs_lowest_common_ancestor")
def tree(n):
    return nx.DiGraph(((v - 1) // 8, v, {"weight": 1.5}) for v in range(1, n))


@graph_of(
    "all_pairs_lowest_common_ancestor",
    "antichains",
    "condensation",
    "dominance_frontiers",
    "immediate_dominators",
    "lowest_common_ancestor",
    "transitive_closure",
    "transitive_closure_dag",
    "transitive_reduction",
)
def tree_with_shortcuts(n):
    G = tree(n)
    G.add_edges_from(((v // 64, v) for v in range(3, n, 3)), weight=1.5)
    return G


@arguments_of("dominance_frontiers", "immediate_dominators", "lowest_common_ancestor", *_PAIRS)
def some_nodes(G):
    nodes = list(G)
    pairs = list(zip(nodes[:100], reversed(nodes), strict=False))
    return {"start": nodes[0], "node1": nodes[-1], "node2": nodes[-2], "pairs": pairs}
