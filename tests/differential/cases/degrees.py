"""Measures of degrees."""

import random

import networkx as nx
from hypothesis import strategies as st

from nx_spatial.compat import versions
from tests.differential.cases import case
from tests.differential.graphs import graphs


@case("degree_centrality", "in_degree_centrality", "out_degree_centrality")
def any_graph(draw):
    return (draw(graphs(weights=("int",))),), {}


@case("rich_club_coefficient")
def mostly_without_loops(draw):
    G = draw(graphs(classes=(nx.Graph,), weights=("int",)))
    if not nx.is_frozen(G) and draw(st.integers(0, 9)) < 9:
        G.remove_edges_from(list(nx.selfloop_edges(G)))
    options = {"Q": draw(st.sampled_from([1, 2, 0, 0.5]))}
    if versions.RICH_CLUB_AVERAGES_SAMPLES:
        options["n_samples"] = draw(st.sampled_from([1, 3, 3, 0]))
    return (G, draw(st.booleans())), {"seed": random.Random(draw(st.integers(0, 99))), **options}
