"""Group centralities and VoteRank."""

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of, weight_names


def groups_of(G):
    return st.lists(st.sampled_from(list(G)) if len(G) > 2 else nodes_of(G), max_size=6)


@case("group_betweenness_centrality")
def one_group_or_several(draw):
    G = draw(graphs(weights=("int", "float", "tenths"), max_nodes=14))
    C = draw(groups_of(G) | groups_of(G).map(set) | st.lists(groups_of(G), max_size=2))
    options = {"normalized": draw(st.booleans()), "endpoints": draw(st.booleans())}
    return (G, C), options | {"weight": draw(weight_names)}


@case("prominent_group")
def best_group(draw):
    """networkx takes a tenth of a second even on so few nodes."""
    G = draw(graphs(weights=("int", "tenths"), max_nodes=6))
    assume(all(type(node) in (int, str) for node in G))
    options = {name: draw(st.booleans()) for name in ("normalized", "endpoints", "greedy")}
    excluded = draw(st.none() | st.lists(nodes_of(G), max_size=1))
    return (G, draw(st.integers(0, 2)), draw(weight_names), excluded), options


@case("group_in_degree_centrality")
def directed_group(draw):
    G = draw(graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=("int",)))
    return (G, draw(groups_of(G))), {}


@case("voterank")
def seats(draw):
    G = draw(graphs(weights=("int",)))
    assume(list(G) == list(G.adj))
    return (G, draw(st.sampled_from([None, None, 3, 0, -1, 99, 2.0]))), {}
