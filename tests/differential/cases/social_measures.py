import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, bunches_of, graphs, nodes_of, weight_names

MOSTLY_DIRECTED = (nx.DiGraph, nx.DiGraph, nx.MultiDiGraph, nx.MultiDiGraph, nx.Graph)


@case("overall_reciprocity", "triadic_census")
def digraph(draw):
    return (draw(graphs(classes=MOSTLY_DIRECTED, weights=("int",))),), {}


@case("reciprocity")
def digraph_and_bunch(draw):
    (G,), _ = digraph(draw)
    return (G, draw(bunches_of(G))), {}


@case("triadic_census")
def digraph_and_listed_nodes(draw):
    (G,), _ = digraph(draw)
    return (G, draw(st.lists(nodes_of(G), unique=True, max_size=5))), {}


@case("constraint", "effective_size")
def all_ties(draw):
    G = draw(graphs(weights=tuple(kind for kind in WEIGHTS if kind != "negative")))
    return (G,), {"weight": draw(weight_names)}


@case("constraint", "effective_size")
def ties_of_listed_nodes(draw):
    G = draw(graphs(max_nodes=9))
    return (G, draw(st.lists(nodes_of(G), min_size=1, max_size=2))), {"weight": draw(weight_names)}


@case("local_constraint")
def one_tie(draw):
    G = draw(graphs(max_nodes=9))
    return (G, draw(nodes_of(G)), draw(nodes_of(G))), {"weight": draw(weight_names)}
