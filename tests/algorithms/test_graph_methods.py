"""The patched methods of graphs and views, against networkx's own."""

import copy
import gc
import random
import subprocess
import sys
from collections import OrderedDict
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_spatial
from nx_spatial.core.originals import original
from tests.differential.compare import assert_patch_agrees, outcome
from tests.differential.graphs import CLASSES, bunches_of, graphs

VIEWS = "networkx.classes.reportviews"


def name_of(owner, method):
    """The patch that serves a method of an object."""
    cls = next(base for base in type(owner).__mro__ if method in vars(base))
    return f"{'networkx' if isinstance(owner, nx.Graph) else VIEWS}.{cls.__name__}.{method}"


def both_ways(program):
    """What ``program()`` gives with the patches, after checking that it prints as without."""
    with nx_spatial.disable():
        theirs = outcome(program, (), {})
    with nx_spatial.enable(), nx.config.backends.spatial(force=True):
        ours = outcome(program, (), {})
    assert repr(ours) == repr(theirs)
    return ours


def layout(G):
    """All that G's dicts hold, in order, and which mutable objects are one and the same."""
    numbers = {}

    def described(value):
        if not isinstance(value, dict | list):
            return repr(value)
        if id(value) in numbers:
            return numbers[id(value)]
        numbers[id(value)] = len(numbers)
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return type(value), [(repr(key), described(item)) for key, item in items]

    return type(G), described([G.graph, G._node, G._adj, getattr(G, "_pred", None)])


def decorate(G, rng):
    """Give some nodes and edges attributes of every kind, some of them shared."""
    shared = [1, 2]
    values = [1, "a", None, (1, 2.0), (1, [2]), shared, shared, [shared], {"b": shared}, {3}]
    values += [np.float64(2), Fraction(1, 3)]
    for data in [G.graph, *G.nodes.values(), *G.edges.values()]:
        for _ in range(rng.choice([0, 0, 1, 4])):
            data[rng.choice(["a", "b", "c", 4, (5, 6)])] = rng.choice(values)
    return G


@st.composite
def sources(draw):
    """A graph, a reversed view or an induced subgraph, some with their nodes in two orders."""
    rng = draw(st.randoms(use_true_random=True))
    G = decorate(draw(graphs(views=False)), rng)
    if rng.random() < 0.2:
        G._node = dict(reversed(G._node.items()))
    H = G.reverse(copy=False) if G.is_directed() and rng.random() < 0.2 else G
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        H = H.subgraph(rng.sample(list(H), rng.randint(0, len(H))))
    if len(G) and rng.random() < 0.2:
        G.remove_node(rng.choice(list(G)))
    return H


def copies_of(G):
    yield "copy", {}
    yield "to_directed", {}
    yield "to_undirected", {}
    if G.is_directed():
        yield "to_undirected", {"reciprocal": True}
        yield "reverse", {}


@given(sources())
def test_copies_have_the_order_and_the_sharing_of_networkx(G):
    for method, options in copies_of(G):

        def program(method=method, options=options):
            H = getattr(G, method)(**options)
            own = {id(value) for data in G.edges.values() for value in data.values()}
            lists = [v for data in H.edges.values() for v in data.values() if type(v) is list]
            return layout(H), [id(value) in own for value in lists]

        both_ways(program)
        assert_patch_agrees(name_of(G, method), program)


@given(graphs(max_nodes=10))
def test_copies_of_any_view(G):
    views = [
        G.to_undirected(as_view=True),
        G.to_directed(as_view=True),
        G.edge_subgraph(list(G.edges)[::2]),
        nx.subgraph_view(G, filter_edge=lambda *edge: len(repr(edge)) % 3 or repr(edge) < "(2"),
        nx.subgraph_view(G, filter_node=lambda node: "1" not in repr(node)).subgraph(list(G)[::3]),
    ]
    for source in (G, *views):
        for method, options in copies_of(source):
            call = getattr(source, method)
            both_ways(lambda call=call, options=options: layout(call(**options)))


def test_a_few_nodes_around_a_hub_of_a_multigraph():
    G = nx.MultiGraph(nx.complete_graph(random.Random(1).sample(range(1000), 30)))
    H = G.subgraph(list(G)[::5])
    both_ways(lambda: (layout(H.copy()), list(H.edges), list(H.degree(weight="weight"))))


def test_deep_copies_of_unusual_values():
    class Counted:
        def __deepcopy__(self, memo):
            return "copied"

    G = nx.DiGraph()
    G.add_edge(0, 1, own=Counted(), nan=np.float64("nan"), array=np.arange(3))
    G[0][1]["itself"] = G[0][1]
    G._node[0] = OrderedDict(a=[1])
    both_ways(lambda: (layout(G.reverse()), G.reverse()[1][0]["nan"] is G[0][1]["nan"]))
    with nx_spatial.enable():
        data = G.reverse()[1][0]
    assert not np.shares_memory(data["array"], G[0][1]["array"])

    G.add_edge(1, 0, generator=(i for i in ()))
    assert both_ways(G.to_undirected).error is TypeError
    assert gc.isenabled()


NODES = st.sampled_from([0, 1, 2, 1.0, "a", (0, 1)] * 6 + [None, [0]])
DATA = st.sampled_from(
    [{}, {"a": 1}, {"b": 2, 3: 4}, OrderedDict(a=5), [("c", 6)], 0, 1, "k", "", None, [("c", 7), 8]]
)
ITEMS = st.one_of(
    st.tuples(NODES, NODES),
    st.tuples(NODES, NODES, DATA),
    st.tuples(NODES, NODES, st.sampled_from([{}, {"a": 1}, {"weight": 2}])),
    st.tuples(NODES, NODES, st.sampled_from([0, 2, "k", None, []]), DATA),
    st.tuples(NODES, DATA),
    st.lists(NODES, max_size=5),
    NODES,
)


@pytest.mark.parametrize("method", ["add_nodes_from", "add_edges_from", "add_weighted_edges_from"])
@given(
    cls=st.sampled_from(CLASSES),
    items=st.lists(ITEMS, max_size=12),
    shared=st.sampled_from([{}, {"a": 9, "G": 0}]),
)
def test_additions_good_and_bad(method, cls, items, shared):
    def program():
        G, log, rest = cls(), [], iter(copy.deepcopy(items))

        def watched():
            for item in rest:
                log.append((layout(G), dict(G.__networkx_cache__)))
                G.__networkx_cache__["stale"] = True
                yield item

        for _ in range(len(items) + 1):  # Each call goes on after the item that failed.
            log.append(repr(outcome(getattr(G, method), (watched(),), shared)))
            log.append((layout(G), dict(G.__networkx_cache__)))
        log.append(repr(outcome(getattr(G, method), (items,), shared)))
        return log, layout(G)

    both_ways(program)
    assert gc.isenabled()


@pytest.mark.parametrize("cls", CLASSES)
def test_additions_are_compiled(cls):
    for method in ("add_nodes_from", "add_edges_from", "add_weighted_edges_from"):
        items = [(0, 1, 2.5)] if "weighted" in method else [(0, 1), (1, 0)]
        assert_patch_agrees(
            name_of(cls(), method), lambda G, m=method, i=items: getattr(G, m)(i), cls()
        )


@given(st.data())
def test_edges_degrees_and_sizes(data):
    G = data.draw(st.one_of(sources(), graphs()))
    if data.draw(st.integers(0, 5)) == 0:
        G = nx.subgraph_view(G, filter_edge=lambda u, v, *_: repr(u) < repr(v))
    nbunch = data.draw(bunches_of(G))
    options = {"data": data.draw(st.sampled_from([False, True, "weight"])), "default": 7}
    if G.is_multigraph():
        options["keys"] = data.draw(st.booleans())
    sides = ("", "in_", "out_") if G.is_directed() else ("",)

    def program():
        found = [G.size(), G.size("weight"), G.number_of_edges()]
        for side in sides:
            edges, degree = getattr(G, f"{side}edges"), getattr(G, f"{side}degree")
            views = [edges, edges(**options), degree, degree(weight="weight")]
            if nbunch is None or isinstance(nbunch, list):
                views += [edges(nbunch, **options), degree(nbunch), degree(nbunch, "weight")]
            found += [(len(view), list(view)) for view in views]
        return found

    assert isinstance(both_ways(program), list)


@pytest.mark.parametrize("cls", CLASSES)
def test_a_subgraph_is_read_without_its_filters(cls):
    H = nx.path_graph(9, cls).subgraph(range(6))
    filters = []
    with nx_spatial.enable(), nx.config.backends.spatial(force=True):
        views = [H.edges, H.edges(data=True), H.degree, H.degree(weight="weight")]
        sys.setprofile(lambda frame, *_: filters.append(frame.f_code))
        try:
            found = [*map(list, views), H.number_of_edges(), H.copy()]
        finally:
            sys.setprofile(None)
    assert found[4] == 5
    assert original(nx.filters.show_nodes.__call__).__code__ not in filters


@pytest.mark.parametrize("cls", CLASSES)
@pytest.mark.parametrize("view", [lambda G: G, lambda G: G.subgraph(range(5))])
@pytest.mark.parametrize(
    "loop", [lambda G: G.edges, lambda G: G.edges(), lambda G: G.edges.data(), lambda G: G.degree]
)
def test_edits_during_a_loop(cls, view, loop):
    edits = [
        lambda G, item: G.remove_edges_from([item[:2]]),
        lambda G, item: G.add_edge(3, 4),
        lambda G, item: G.add_node("new"),
    ]
    for edit in edits:

        def program(edit=edit):
            G = nx.wheel_graph(7)
            G = cls(G.edges)
            for item in loop(H := view(G)):
                yield copy.deepcopy(item)
                edit(G, item)
            yield len(H)

        both_ways(program)


@pytest.mark.parametrize("cls", CLASSES)
def test_subclasses_factories_and_frozen_graphs_keep_their_ways(cls):
    class Logged(cls):
        def add_edge(self, *args, **kwargs):
            self.graph["added"] = self.graph.get("added", 0) + 1
            return super().add_edge(*args, **kwargs)

    class Ordered(cls):
        node_attr_dict_factory = adjlist_inner_dict_factory = OrderedDict

    class Seeded(cls):
        def __init__(self):
            super().__init__()
            self.add_edge("a", "b")

    def program(make):
        G = make()
        G.add_nodes_from([5, (6, {"a": 1})])
        G.add_edges_from([(0, 1), (1, 0), (1, 2, {"a": [1]})])
        G.add_weighted_edges_from([(2, 3, 0.5)])
        copies = [getattr(G, method)(**options) for method, options in copies_of(G)]
        return [layout(H) for H in (G, G.subgraph([0, 1]).copy(), *copies)], list(G.degree)

    for make in (Logged, Ordered, Seeded):
        assert isinstance(both_ways(lambda make=make: program(make)), tuple)
    assert both_ways(lambda: program(lambda: nx.freeze(cls()))).error is nx.NetworkXError
    assert not both_ways(lambda: nx.is_frozen(nx.freeze(cls([(0, 1)])).copy()))


def test_building_and_copying_a_graph_imports_no_numpy():
    program = """
import sys, networkx as nx, nx_spatial
nx_spatial.enable()
G = nx.DiGraph()
G.add_edges_from((i, i + 1) for i in range(500))
nx.set_node_attributes(G, 1, "a")
H = G.subgraph(range(300)).copy().to_undirected()
assert len(list(H.edges(data=True))) == H.size() == 299
assert "_nx_spatial.bridge.copying" in sys.modules and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("subclass", [False, True])
@pytest.mark.parametrize(
    ("name", "value"),
    [("new_edge_key", lambda G, u, v: "key"), ("edge_attr_dict_factory", OrderedDict)],
)
def test_what_is_assigned_to_a_class_in_use_counts(subclass, name, value):
    def program():
        cls = type("Streets", (nx.MultiGraph,), {}) if subclass else nx.MultiGraph
        G = cls([(0, 1)]).copy()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(cls, name, value)
            return G.add_edges_from([(1, 2)]), G._adj, G.copy()._adj

    assert ("'key'" if name == "new_edge_key" else "OrderedDict") in repr(both_ways(program))


def test_a_swap_in_a_view_that_hides_all_the_edges_of_a_pair_fails_as_in_networkx():
    def program():
        G = nx.complete_graph(8, nx.MultiDiGraph)
        view = G.edge_subgraph((u, (u + 1) % 8, 0) for u in G)
        with pytest.raises(nx.NetworkXError, match="Frozen"):
            nx.directed_edge_swap(view, seed=1)

    both_ways(program)
