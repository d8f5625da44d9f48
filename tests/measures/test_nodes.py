import networkx as nx
import pandas as pd
import pytest


@pytest.mark.parametrize(
    "measure",
    [
        lambda G, sizes: nx.reach_centrality(G, 2, node_weight=sizes),
        lambda G, sizes: nx.spatial_modularity(G, [range(5), range(5, 16)], mass=sizes),
    ],
    ids=["node_weight", "mass"],
)
def test_every_form_of_a_value_for_each_node(measure):
    G = nx.spatial_lattice_graph(4, 4)
    sizes = dict(G.degree)
    nx.set_node_attributes(G, sizes, "size")
    for form in ("size", G.degree, G.nodes("size"), pd.Series(sizes)[::-1]):
        assert measure(G, form) == measure(G, sizes)
