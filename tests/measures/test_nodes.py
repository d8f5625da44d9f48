import math
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import nx_spatial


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


def street():
    G = nx.path_graph(4)
    nx.set_node_attributes(G, {0: (0, 0), 1: (3, 0), 2: (3, 4), 3: (0, 4)}, "pos")
    return G


def draw(G, values):
    return nx_spatial.draw_spatial(G, values, ax=Figure().subplots())


AMOUNTS = [
    lambda G, sizes: nx.reach_centrality(G, 2, node_weight=sizes),
    lambda G, sizes: nx.local_betweenness_centrality(G, 3, node_weight=sizes),
    lambda G, sizes: nx.straightness_centrality(G, node_weight=sizes),
    lambda G, sizes: nx.spatial_modularity(G, [{0, 1}, set(G) - {0, 1}], mass=sizes, bins=[9]),
]
OTHERS = [
    draw,
    lambda G, sizes: nx.geographical_fitness_graph(4, 2, theta=1, fitness=sizes),
]


def test_two_shops_at_one_corner():
    shops = pd.Series([5, 7], index=[1, 1])
    assert nx.reach_centrality(street(), 1, node_weight=shops) == {0: 12, 1: 0, 2: 12, 3: 0}


@pytest.mark.parametrize("measure", AMOUNTS)
def test_amounts_for_one_node_add_up(measure):
    sizes = pd.Series([1, 5, 2, 7, 3, math.nan], index=[0, 1, 2, 1, 3, 3])
    assert measure(street(), sizes) == measure(street(), {0: 1, 1: 12, 2: 2, 3: 3})


@pytest.mark.parametrize(
    "function", [*OTHERS, lambda _, degrees: nx.spatial_configuration_model(degrees, 2)]
)
def test_other_values_name_a_node_once(function):
    with pytest.raises(ValueError, match="2 entries for 1"):
        function(street(), pd.Series([2, 2, 2, 2, 2], index=[0, 1, 1, 2, 3]))


@pytest.mark.parametrize("measure", AMOUNTS)
@pytest.mark.parametrize("missing", [math.nan, np.float32("nan"), None, pd.NA, "nan"], ids=repr)
def test_a_gap_left_by_a_join_is_no_weight(measure, missing):
    G, sizes = street(), {0: 1, 1: 2, 2: 3, 3: 4, 4: missing}
    G.add_node(4, pos=(1, 1))
    nx.set_node_attributes(G, sizes, "size")
    for form in (sizes, pd.Series(sizes), "size"):
        assert measure(G, form) == measure(G, sizes | {4: 0})


@pytest.mark.parametrize("function", AMOUNTS + OTHERS)
def test_keys_that_are_no_nodes(function):
    with pytest.raises(nx.NetworkXError, match=r"no node of the graph, such as \['3'\]"):
        function(street(), {0: 1, 1: 1, 2: 1, "3": 1})


@pytest.mark.parametrize("function", AMOUNTS + OTHERS)
def test_a_table_is_no_column(function):
    with pytest.raises(TypeError, match="one column"):
        function(street(), pd.DataFrame(np.ones((4, 4))))


def test_a_negative_amount_does_not_hide_in_a_sum():
    with pytest.raises(nx.NetworkXError, match="node 1 has the weight -5"):
        nx.reach_centrality(street(), 1, node_weight=pd.Series([7, -5], index=[1, 1]))


def test_part_of_a_graph_is_drawn_with_the_values_of_the_whole():
    G = street()
    for values in (dict(G.degree), dict.fromkeys(G.edges, 1)):
        assert draw(G.subgraph([0, 1, 2]), values).collections
    with pytest.raises(nx.NetworkXError, match=r"no edge of the graph, such as \[\(0, 2\)\]"):
        draw(G, {(1, 0): 1, (0, 2): 2})


def test_straightness_is_a_weighted_mean():
    found = nx.straightness_centrality(street(), node_weight={2: 1, 3: 3})
    assert found[0] == pytest.approx((5 / 7 + 3 * 4 / 10) / 4)
    assert nx.straightness_centrality(street(), node_weight={2: 0.1}) == pytest.approx(
        {0: 5 / 7, 1: 1, 2: 0, 3: 1}
    )


def test_a_misspelt_edge_weight():
    G = street()
    G[0][1]["flow"] = 3
    for function in (nx.spatial_communities, partial(nx.spatial_modularity, communities=[G])):
        with pytest.raises(
            nx.NetworkXError, match=r"no edge has the attribute 'flwo'.*weight=None"
        ):
            function(G, weight="flwo")
    assert nx.community.is_partition(G, nx.spatial_communities(G, weight="flow"))
