"""DAGs that are large or deep, or are edited between items."""

import random
from fractions import Fraction
from functools import partial
from math import inf, nan

import networkx as nx
import pytest

from nx_spatial.core.runtime import memory
from tests.differential.compare import assert_agrees, assert_unchanged_by_priority, outcome


def sorted_while_edited(cls, seed, backend):
    rng, G = random.Random(seed), nx.empty_graph(10, cls)
    G.add_edges_from(sorted(rng.sample(range(10), 2)) for _ in range(16))
    order = nx.topological_sort(G, backend=backend)
    while True:
        u, v, edit = rng.randrange(11), rng.randrange(11), rng.randrange(12)
        if edit == 0:
            G.add_edge(u, v)
        elif edit == 1:
            G.remove_nodes_from([u])
        elif edit == 2:
            G.remove_edges_from([(u, v)])
        if (node := next(order, None)) is None:
            return
        yield node


@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
def test_edits_are_seen_when_networkx_sees_them(cls):
    for seed in range(300):
        ours = outcome(sorted_while_edited, (cls, seed, "spatial"), {})
        assert ours == outcome(sorted_while_edited, (cls, seed, "networkx"), {})


def random_dag(n, m, span, label, cls=nx.DiGraph):
    """Arcs join nodes at most `span` apart in an order that the labels and the rows do not show."""
    rng = random.Random(n + m + span)
    nodes = rng.sample(range(n), n)
    G = nx.empty_graph(map(label, range(n)), cls)
    for _ in range(m):
        u = rng.randrange(n - 1)
        G.add_edge(label(nodes[u]), label(nodes[rng.randint(u + 1, min(n - 1, u + span))]))
    return G


LABELS = [int, str, lambda v: (v, 64 * v)]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("size", [(1300, 2800, 1300), (700, 2000, 12), (150, 6000, 150)])
def test_reductions_of_many_columns_and_of_rows_whose_sets_shrink(size, label):
    assert_agrees("transitive_reduction", random_dag(*size, label))


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("cls", [nx.DiGraph, nx.MultiDiGraph])
def test_closures(cls, label):
    G = random_dag(70, 200, 30, label, cls)
    assert_agrees("transitive_closure_dag", G)
    assert_agrees("transitive_closure_dag", G, list(G) * 2)
    G.add_edges_from([edge[::-1] for edge in G.edges()][::30])
    for reflexive in False, True, None:
        assert_agrees("transitive_closure", G, reflexive)


@pytest.mark.parametrize("label", LABELS)
def test_common_ancestors_antichains_and_orders(label):
    assert_agrees("all_pairs_lowest_common_ancestor", random_dag(60, 150, 20, label))
    assert_agrees("antichains", random_dag(50, 220, 9, label))
    assert_agrees("all_topological_sorts", random_dag(16, 40, 3, label, nx.MultiDiGraph))
    tree = nx.bfs_tree(nx.relabel_nodes(nx.random_labeled_tree(60, seed=1), label), label(0))
    assert_agrees("tree_all_pairs_lowest_common_ancestor", tree)


@pytest.mark.parametrize("name", ["immediate_dominators", "dominance_frontiers", "condensation"])
@pytest.mark.parametrize("seed", range(8))
def test_flow_graphs_with_loops_and_jumps(name, seed):
    rng, G = random.Random(seed), nx.path_graph(300, nx.DiGraph)
    span = rng.choice([5, 30, 300])
    jumps = [(u, (u + rng.randint(-span, span)) % 300) for u in rng.sample(range(300), 30 * seed)]
    G = nx.DiGraph(rng.sample([*G.edges, *jumps], 299 + len(jumps)))
    assert_agrees(name, G, *[] if name == "condensation" else [10])


def test_nothing_recurses_on_a_deep_path():
    n = 100_000
    G = nx.path_graph(n, nx.DiGraph)
    G.add_edge(0, n - 1)
    assert nx.immediate_dominators(G, 0, backend="spatial")[n - 1] == 0
    assert nx.transitive_reduction(G, backend="spatial").number_of_edges() == n - 1
    assert next(nx.all_topological_sorts(G, backend="spatial")) == list(G)
    assert nx.lowest_common_ancestor(G, n - 2, n - 1, backend="spatial") == n - 2


@pytest.mark.parametrize("name", ["transitive_closure", "transitive_closure_dag"])
def test_only_a_closure_that_cannot_fit_is_refused(name, monkeypatch):
    monkeypatch.setattr(memory, "_available", lambda: 2**27)
    with pytest.raises(MemoryError):
        getattr(nx, name)(nx.path_graph(5000, nx.DiGraph), backend="spatial")
    star = nx.DiGraph((0, leaf) for leaf in range(1, 5000))
    assert getattr(nx, name)(star, backend="spatial").number_of_edges() == 4999


def test_a_closure_calls_the_methods_that_a_subclass_overrides():
    class Marking(nx.DiGraph):
        def add_edges_from(self, edges):
            super().add_edges_from(edges, marked=True)

    G = nx.path_graph(30, Marking)
    assert_unchanged_by_priority(lambda: list(nx.transitive_closure(G).edges(data=True)))


def test_an_antichain_that_the_caller_edits_is_extended_as_edited():
    def edited(backend):
        for antichain in nx.antichains(random_dag(8, 8, 4, int), backend=backend):
            yield list(antichain)
            del antichain[1:]

    assert outcome(edited, ("spatial",), {}) == outcome(edited, ("networkx",), {})


@pytest.mark.parametrize("label", [int, lambda v: -v, lambda v: float(v - 9), str])
@pytest.mark.parametrize("degree", [2, 40])
def test_one_arc_makes_a_cycle(label, degree):
    rng = random.Random(degree)
    arcs = [(label(rng.randrange(v)), label(v)) for v in range(1, 300) for _ in range(degree)]
    G = nx.DiGraph(arcs)
    assert nx.is_directed_acyclic_graph(G, backend="spatial")
    for u, v in arcs[0], arcs[-1], *rng.sample(arcs, 5):
        for closing in (v, u), (v, v):
            G.add_edge(*closing)
            assert not nx.is_directed_acyclic_graph(G, backend="spatial")
            G.remove_edge(*closing)


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    "weights",
    [
        [1],
        [-2, 0, 1, 2],
        [0.1, 0.2, 0.3, 1],
        [-1.0],
        [1, inf],
        [1, inf, -inf],
        [1, 2, nan],
        [2**52, 2**52 + 1],
        [Fraction(1, 3), 1],
    ],
)
def test_longest_paths_break_ties_as_networkx_does(weights, label):
    rng, G = random.Random(0), random_dag(200, 500, 20, label)
    for *_, data in list(G.edges(data=True))[20:]:
        data["weight"] = rng.choice(weights)
    for graph in G, G.reverse(copy=False), G.subgraph(list(G)[30:]):
        assert_agrees("dag_longest_path", graph)
    assert_agrees("dag_longest_path", G, None, 0.5)


@pytest.mark.parametrize("n", [5, 200])
@pytest.mark.parametrize(("default", "error"), [(None, TypeError), (1, nx.NetworkXUnfeasible)])
def test_a_bad_weight_is_reported_before_a_later_cycle(n, default, error):
    G = nx.path_graph(n, nx.DiGraph)
    G.add_edge(n - 1, n - 2)
    with pytest.raises(error):
        nx.dag_longest_path(G, default_weight=default, backend="spatial")


def ancestors_while_edited(seed, backend):
    rng, G = random.Random(seed), random_dag(25, 60, 10, int)
    for answer in nx.all_pairs_lowest_common_ancestor(G, backend=backend):
        yield answer
        node, edit = rng.choice(list(G)), rng.randrange(400)
        if edit < 6:
            G.remove_edges_from(list(G.edges(node))[:1])
        elif edit < 12:
            G.add_edge(100 + rng.getrandbits(40), node)
        elif edit == 12:
            G.remove_node(node)


def test_common_ancestors_see_an_edge_from_a_node_that_was_added_again():
    def program():
        G = nx.DiGraph((parent, child) for child in range(2, 16) for parent in (0, 1))
        pairs = [(u, v) for u in range(2, 16) for v in range(2, u)]
        pairs += [(v, u) for u, v in pairs]
        G.add_edges_from([(0, 1), *((16, child) for child in range(2, 16))])
        for i, answer in enumerate(nx.all_pairs_lowest_common_ancestor(G, pairs)):
            yield answer
            if i == 100:
                G.remove_node(1)
                G.add_edge(0, 1)
            elif i == 110:
                G.add_edge(1, 16)

    assert_unchanged_by_priority(program)


def test_common_ancestors_see_edits_when_networkx_does():
    for seed in range(30):
        run = partial(outcome, ancestors_while_edited)
        assert run((seed, "spatial"), {}) == run((seed, "networkx"), {})
