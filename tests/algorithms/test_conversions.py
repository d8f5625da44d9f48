"""What the differential cases cannot see: shared objects, declined calls and large graphs."""

from collections import OrderedDict
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from tests.differential.compare import assert_agrees, assert_unchanged_by_priority, parts
from tests.differential.graphs import CLASSES

TABLE = pd.DataFrame({"source": [0, 1, 1], "target": [1, 2, 0], "weight": [1.5, 2.5, 3.5]})
FILLERS = {
    "from_pandas_edgelist": TABLE,
    "from_numpy_array": np.ones((3, 3)),
    "from_scipy_sparse_array": scipy.sparse.csr_array(np.ones((3, 3))),
    "from_dict_of_lists": {0: [1, 2], 1: [0]},
    "line_graph": nx.path_graph(4),
}
COPIERS = [
    partial(nx.relabel_nodes, mapping={0: 1}),
    nx.convert_node_labels_to_integers,
    lambda G, **options: nx.compose(G, G, **options),
    lambda G, **options: nx.union_all([G], **options),
    lambda G, **options: nx.disjoint_union(G, G, **options),
]


class OrderedAttributes(nx.Graph):
    edge_attr_dict_factory = OrderedDict


class SortedNodes(nx.Graph):
    def __iter__(self):
        return iter(sorted(super().__iter__()))


class Prefilled(nx.Graph):
    def __init__(self):
        super().__init__([("first", "edge")])


def dicts_of(G):
    return [G.graph, *G.nodes.values(), *G.edges.values()]


def assert_both_ends_share(G):
    backward = G.pred if G.is_directed() else G.adj
    for u, v, *key in G.edges:
        ends = [G[u][v], backward[v][u]]
        first, second = (end[key[0]] for end in ends) if key else ends
        assert first is second
    assert len(set(map(id, dicts_of(G)))) == len(dicts_of(G))


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("copier", COPIERS)
def test_attribute_dicts_are_copied_and_their_values_shared(cls, copier):
    G, value = cls(), []
    G.add_nodes_from(range(4), value=value)
    G.add_edges_from([(0, 1), (1, 0), (2, 2), (3, 1)], value=value)
    G.graph["value"] = value
    H = copier(G, backend="spatial")
    assert set(map(id, dicts_of(G))).isdisjoint(map(id, dicts_of(H)))
    assert all(data["value"] is value for data in dicts_of(H))
    assert_both_ends_share(H)


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("name", FILLERS)
def test_a_given_graph_is_the_result(name, cls):
    G = cls([("old", "edge")])
    nodes, edges = G.nodes, G.edges
    assert getattr(nx, name)(FILLERS[name], create_using=G, backend="spatial") is G
    expected = getattr(nx, name)(FILLERS[name], create_using=cls, backend="networkx")
    assert (list(nodes), list(edges)) == (list(expected), list(expected.edges))
    assert_both_ends_share(G)


@pytest.mark.parametrize("make", [OrderedAttributes, SortedNodes, lambda e: nx.freeze(nx.Graph(e))])
@pytest.mark.parametrize("name", FILLERS)
def test_a_declined_graph_is_left_as_it_was(name, make):
    G, function = make([(8, 9)]), partial(getattr(nx, name), FILLERS[name])
    before = parts(G)
    with pytest.raises(NotImplementedError):
        function(create_using=G, backend="spatial")
    assert parts(G) == before
    assert_unchanged_by_priority(lambda: function(create_using=make([(8, 9)])))


@pytest.mark.parametrize("make", [lambda: OrderedAttributes([(0, 1)]), Prefilled])
def test_iterators_are_whole_after_a_decline(make):
    assert_unchanged_by_priority(lambda: nx.union(nx.path_graph(2), make(), iter("ab")))
    assert_unchanged_by_priority(lambda: nx.compose_all(make() for _ in range(2)))
    assert_unchanged_by_priority(lambda: nx.disjoint_union_all(iter([nx.Graph(), make()])))

    def numbered():
        numbers = iter(range(9))
        return nx.relabel_nodes(make(), lambda _: next(numbers))

    assert_unchanged_by_priority(numbered)


def test_calls_that_are_left_to_networkx():
    for program in (
        lambda: nx.relabel_nodes(nx.path_graph(4), {0: "a"}, copy=False),
        lambda: nx.line_graph(G := nx.path_graph(4), G),
        lambda: nx.quotient_graph(G := nx.path_graph(4), [{0, 1}, {2, 3}], create_using=G),
        lambda: nx.from_numpy_array(np.array([[(1.5, 2)]], [("weight", float), ("cost", int)])),
        lambda: nx.to_numpy_array(nx.path_graph(4, nx.MultiGraph), [0, 2]),
    ):
        assert_unchanged_by_priority(program)


@pytest.mark.parametrize("cls", CLASSES)
def test_a_large_graph(cls):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.integers(0, 700, (1500, 3)), columns=TABLE.columns)
    G = assert_agrees("from_pandas_edgelist", table, edge_attr=True, create_using=cls)
    assert_agrees("relabel_nodes", G, {node: node // 2 for node in G})
    assert_agrees("convert_node_labels_to_integers", G)
    assert_agrees("get_edge_attributes", G, "weight")
