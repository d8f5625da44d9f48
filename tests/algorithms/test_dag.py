"""DAGs that are large or deep, or are edited between items."""

import random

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
