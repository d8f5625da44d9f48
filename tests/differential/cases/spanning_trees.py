"""Spanning trees."""

import math
from fractions import Fraction

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, weight_names


@case("minimum_spanning_tree", "maximum_spanning_tree")
def tree(draw):
    G = draw(graphs(classes=(nx.Graph,) * 6 + (nx.MultiGraph,) * 3 + (nx.DiGraph,)))
    odd = draw(st.sampled_from([None] * 4 + [math.nan, math.inf, Fraction(1, 3), 2**60 + 1]))
    if odd is not None:
        for _, _, data in list(G.edges(data=True))[2::5]:
            data["weight"] = odd
    return (G,), {
        "algorithm": draw(st.sampled_from(["kruskal", "prim", "boruvka"] * 4 + ["other"])),
        "weight": draw(weight_names),
        "ignore_nan": draw(st.booleans()),
    }


@case("minimum_spanning_edges", "maximum_spanning_edges")
def edges(draw):
    args, options = tree(draw)
    return args, {"keys": draw(st.booleans()), "data": draw(st.booleans()), **options}
