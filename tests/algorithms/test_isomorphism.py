"""Isomorphism where symmetry makes the search hard, and graph hashes at size."""

import math
import operator
import random
import warnings
from contextlib import nullcontext
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms import isomorphism as iso

from nx_spatial.engines.isomorphism import solver
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority
from tests.differential.forcing import fast_paths_forced
from tests.differential.graphs import CLASSES


def shuffled(G, seed=1):
    rng, H = random.Random(seed), G.__class__()
    name = {node: i for i, node in enumerate(rng.sample(list(G), len(G)))}
    H.add_nodes_from((name[node], G.nodes[node]) for node in name)
    H.add_edges_from((name[u], name[v], data) for u, v, data in G.edges(data=True))
    return H


def ours(G, H, **callbacks):
    return nx.is_isomorphic(G, H, backend="spatial", **callbacks)


def cycles(*lengths):
    return nx.disjoint_union_all([nx.cycle_graph(k) for k in lengths])


def cone(G):
    return nx.compose(G, nx.star_graph(["apex", *G]))


def with_twin_leaves(G):
    return nx.compose(G, nx.Graph((u, (u, i, "leaf")) for u in G for i in range(2)))


def torus(*sides):
    return nx.grid_2d_graph(*sides, periodic=True)


def rook():
    return nx.cartesian_product(nx.complete_graph(4), nx.complete_graph(4))


def shrikhande():
    G = torus(4, 4)
    G.add_edges_from(((i, j), ((i + 1) % 4, (j + 1) % 4)) for i, j in list(G))
    return G


def cai_furer_immerman(base, twisted):
    """Color refinement cannot tell the two apart, and neither can any local count."""
    G, odd = nx.Graph(), next(iter(base.edges)) if twisted else None
    for u in base:
        for bits in (0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0):
            G.add_edges_from(((u, bits), (u, v, b)) for v, b in zip(base[u], bits, strict=True))
    G.add_edges_from(
        ((u, v, b), (v, u, b ^ ((u, v) == odd))) for u, v in base.edges for b in (0, 1)
    )
    return G


def spider(*legs):
    G = nx.Graph()
    for leg, length in enumerate(legs):
        nx.add_path(G, ["body", *((leg, i) for i in range(length))])
    return G


#: Pairs that have the same degrees, and are not isomorphic.
LOOK_ALIKES = {
    "cycles": lambda: (cycles(3000), cycles(1500, 1500)),
    "triangles": lambda: (cycles(*[3] * 500, 6), cycles(*[3] * 502)),
    "long cycles": lambda: (cycles(*[30] * 40, 29, 31), cycles(*[30] * 42)),
    "cone": lambda: (cone(cycles(*[30] * 40, 29, 31)), cone(cycles(*[30] * 42))),
    "complement": lambda: (nx.complement(cycles(*[3] * 12, 6)), nx.complement(cycles(*[3] * 14))),
    "torus": lambda: (torus(30, 30), torus(20, 45)),
    "twins": lambda: (with_twin_leaves(torus(20, 20)), with_twin_leaves(torus(16, 25))),
    "ladders": lambda: (nx.circular_ladder_graph(1000), nx.circulant_graph(2000, [1, 1000])),
    "cubic": lambda: (nx.random_regular_graph(3, 2000, 1), nx.random_regular_graph(3, 2000, 2)),
    "strongly regular": lambda: tuple(
        nx.disjoint_union_all([rook()] * k + [shrikhande()] * (20 - k)) for k in (10, 11)
    ),
    "twist": lambda: tuple(
        cai_furer_immerman(nx.random_regular_graph(3, 24, 1), twisted) for twisted in (False, True)
    ),
    "deep tree": lambda: (spider(5000, 5000, 5000), spider(4999, 5000, 5001)),
    "directed": lambda: tuple(
        nx.DiGraph((u, (u + k) % 999) for u in range(999) for k in (1, step)) for step in (30, 33)
    ),
}


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_graphs_that_look_alike(kind):
    G, H = LOOK_ALIKES[kind]()
    assert nx.faster_could_be_isomorphic(G, H)
    assert ours(G, shuffled(G)) is ours(shuffled(H), H) is True
    assert ours(G, shuffled(H)) is ours(shuffled(H), G) is False


def test_components_in_two_regular_orders_are_paired_in_few_tries(monkeypatch):
    kinds, tries, matcher = [rook(), shrikhande()], [], solver.Matcher
    monkeypatch.setattr(solver, "Matcher", lambda *args: tries.append(None) or matcher(*args))
    G, H = nx.disjoint_union_all(kinds * 60), nx.disjoint_union_all(sorted(kinds * 60, key=id))
    assert ours(G, H) is True
    assert 120 < len(tries) < 600


def by_definition(G, H, node_match, edge_match):
    def keeps(image):
        return all(node_match(G.nodes[u], H.nodes[image[u]]) for u in G) and all(
            G.number_of_edges(u, v) == H.number_of_edges(image[u], image[v])
            and edge_match(G[u][v], H[image[u]][image[v]])
            for u, v in G.edges()
        )

    return G.size() == H.size() and any(map(keeps, permutations(range(len(H)))))


def mark_of(data):
    return data["mark"] if "mark" in data else data[0]["mark"]


def comparing(relation):
    return lambda a, b: relation(mark_of(a), mark_of(b))


def randomly_marked(G, rng, top):
    G = G.copy()
    for *_, data in [*G.nodes(data=True), *G.edges(data=True)]:
        data["mark"] = rng.randint(0, top)
    return G


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("forced", [False, True])
def test_any_relation_on_symmetric_graphs(cls, forced):
    shapes = [
        nx.star_graph(4),
        nx.complete_graph(4),
        nx.complete_bipartite_graph(2, 3),
        nx.windmill_graph(2, 3),
        nx.Graph([(0, 1), (2, 3), (4, 4), (5, 5)]),
        cycles(3, 3),
    ]
    relations = [operator.le, operator.ne, operator.eq, lambda a, b: abs(a - b) < 2, lambda *_: 1]
    rng, answers = random.Random(1), []
    with fast_paths_forced() if forced else nullcontext():
        for seed in range(80):
            shape = cls(rng.choice(shapes) if seed % 2 else rng.choice(shapes).edges)
            G, H = (randomly_marked(shape, rng, 1 + seed % 3) for _ in range(2))
            H, node_match, edge_match = (
                shuffled(H, seed),
                *map(comparing, rng.choices(relations, k=2)),
            )
            answers.append(ours(G, H, node_match=node_match, edge_match=edge_match))
            assert answers[-1] is by_definition(G, H, node_match, edge_match)
    assert 10 < sum(answers) < 70


@pytest.mark.parametrize("on", ["node_match", "edge_match"])
@pytest.mark.parametrize("relation", [operator.eq, operator.le])
def test_a_star_whose_leaves_have_one_right_order(on, relation):
    G = nx.star_graph(40)
    for u in G:
        G.nodes[u]["mark"] = u
    nx.set_edge_attributes(G, {(0, u): u for u in G[0]}, "mark")
    H = G.copy()
    assert ours(G, shuffled(H), **{on: comparing(relation)}) is True
    H.nodes[20]["mark"] = H[0][20]["mark"] = 19
    assert ours(G, shuffled(H), **{on: comparing(relation)}) is False


def test_a_callback_is_asked_about_few_pairs_of_a_marked_lattice():
    G, calls = randomly_marked(torus(30, 30), random.Random(1), 1), []

    def same(a, b):
        calls.append(None)
        return a == b

    assert ours(G, shuffled(G), edge_match=same)
    assert len(calls) < 100 * G.size()


def test_a_callback_gets_the_graphs_own_attributes():
    G, H = nx.cycle_graph(50), nx.cycle_graph(50)
    place = {id(data): u for graph in (G, H) for u, data in graph.nodes(data=True)}
    assert ours(G, H, node_match=lambda a, b: place[id(a)] == (place[id(b)] + 7) % 50)
    assert not ours(G, H, node_match=lambda a, b: place[id(a)] == place[id(b)] * 3 % 50)
    with pytest.raises(KeyError):
        ours(G, H, edge_match=comparing(operator.eq))


@pytest.mark.parametrize(
    "values",
    [
        *[(math.nan,) * 2, ([1], [1]), (1, 1.0), (1, "1"), ({1}, {2}), (([1],), ([1],))],
        *[((1, 2), (1.0, 2)), ((1, 2), (2, 1)), ((math.nan,),) * 2, ((math.nan,), (-math.nan,))],
        ((1,), np.int64(1)),
    ],
)
def test_categories_compare_as_equality_does(values):
    G, H = nx.path_graph(3), nx.path_graph(3)
    G.nodes[0]["kind"], H.nodes[2]["kind"] = values
    match = iso.categorical_node_match("kind", None)
    assert_agrees("is_isomorphic", G, H, node_match=match, may_call=["categorical_node_match"])
    assert_unchanged_by_priority(lambda: nx.vf2pp_is_isomorphic(G, H, "kind"))


def test_tuples_as_categories_need_no_callback(monkeypatch):
    G, callbacks, matcher = nx.star_graph(50), [], solver.Matcher
    monkeypatch.setattr(
        solver, "Matcher", lambda *args: callbacks.append(args[3]) or matcher(*args)
    )
    nx.set_node_attributes(G, {u: (u, 0.5) for u in G}, "pos")
    assert ours(G, shuffled(G), node_match=iso.categorical_node_match("pos", None)) is True
    assert callbacks == [None]


def test_vf2pp_finds_the_isomorphism_of_digraphs_with_loops():
    """networkx's own VF2++ can miss it, once it has turned back from a node with a loop."""
    G = nx.DiGraph([(0, 1), (1, 3), (2, 2), (3, 0), (4, 0), (4, 1), (4, 2), (4, 3)])
    for seed in range(20):
        assert nx.vf2pp_is_isomorphic(shuffled(G, seed), G, backend="spatial") is True


@pytest.mark.parametrize("properties", ["d", "dt", "c", "dtc"])
def test_properties_of_many_nodes(properties):
    G = nx.powerlaw_cluster_graph(300, 3, 0.5, seed=1)
    H = nx.double_edge_swap(shuffled(G), 5, seed=1)
    assert assert_agrees("could_be_isomorphic", G, shuffled(G), properties=properties) is True
    assert assert_agrees("could_be_isomorphic", G, H, properties=properties) is (properties == "d")


def test_a_default_label_equals_a_given_one():
    G, H = nx.path_graph(3), nx.path_graph(3)
    G.nodes[0]["kind"] = "a"
    assert assert_agrees("vf2pp_is_isomorphic", G, H, "kind", "a") is True
    assert assert_agrees("vf2pp_is_isomorphic", G, H, "kind", "b") is False


@pytest.mark.parametrize(
    "name", ["weisfeiler_lehman_graph_hash", "weisfeiler_lehman_subgraph_hashes"]
)
@pytest.mark.parametrize("directed", [False, True])
def test_hashes_with_hubs_and_labels_that_begin_alike(name, directed):
    G = randomly_marked(nx.barabasi_albert_graph(200, 4, seed=1), random.Random(1), 120)
    G = nx.DiGraph(G.edges(data=True)) if directed else G
    nx.set_node_attributes(G, {u: "1" * (u % 4) for u in G}, "mark")
    for attributes in (None, None), ("mark", None), (None, "mark"), ("mark", "mark"):
        assert_agrees(name, G, *attributes)
    G.nodes[5]["mark"] = "é"
    assert assert_agrees(name, G, node_attr="mark").error is UnicodeEncodeError


@pytest.mark.parametrize("G", [nx.path_graph(3), nx.DiGraph([(0, 1)])])
def test_hashes_warn_as_networkx_does(G):
    def warned():
        with warnings.catch_warnings(record=True, action="always") as caught:
            nx.weisfeiler_lehman_graph_hash(G)
        return [(w.category, str(w.message).partition(" changed")[0]) for w in caught]

    assert_unchanged_by_priority(warned)
