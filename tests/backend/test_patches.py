"""The patches themselves: where calls go, and that nothing else about networkx changes."""

import copy
import inspect
import logging
import pickle
import pydoc
import sys
import threading
from types import SimpleNamespace

import networkx as nx
import pytest
from networkx import closeness_centrality, random_layout

import nx_spatial
from nx_spatial._catalog import IMPLEMENTED, REPLACED
from nx_spatial.backend import patches
from nx_spatial.backend.trampoline import trampoline
from nx_spatial.core import registry
from nx_spatial.core.graph.internals import dispatcher_class, installed_backends, loaded_backends
from nx_spatial.core.originals import original
from nx_spatial.core.registry import Declined, Limit, replaces
from tests.catalog import replaced
from tests.differential.compare import as_if_not_installed, assert_same, outcome, parts
from tests.processes import printed_by

CLASSES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)


def modules_run(function, *args, **kwargs):
    """The modules of all the Python code that a call runs."""
    modules = set()
    sys.setprofile(lambda frame, *_: modules.add(frame.f_globals["__name__"]))
    try:
        function(*args, **kwargs)
    finally:
        sys.setprofile(None)
    return modules


def way_of(function, *args, **kwargs):
    """Whether a call passes through networkx's dispatcher, and whether our code runs it."""
    function(*args, **kwargs)  # The first call loads what it needs.
    modules = modules_run(function, *args, **kwargs)
    ours = IMPLEMENTED.get(function.__name__, [None])[0] in modules
    return dispatcher_class().__module__ in modules, ours


OURS, THEIRS = (False, True), (False, False)
DISPATCHED_TO_US, DISPATCHED_TO_THEM = (True, True), (True, False)


@pytest.fixture
def G():
    return nx.cycle_graph(30)


def test_calls_skip_the_dispatcher_even_through_earlier_references(G):
    with nx_spatial.enable():
        assert way_of(closeness_centrality, G) == OURS
        assert way_of(nx.closeness_centrality, G=G, wf_improved=False) == OURS
        assert way_of(nx.double_edge_swap, G, seed=1) == OURS
        assert way_of(nx.is_empty, G) == THEIRS
        assert way_of(nx.Graph) == THEIRS
        with nx_spatial.disable():
            assert way_of(closeness_centrality, G) == DISPATCHED_TO_THEM
        with nx_spatial.enable(patch=False):
            assert way_of(closeness_centrality, G) == DISPATCHED_TO_US
            assert way_of(nx.double_edge_swap, G, seed=1) == DISPATCHED_TO_THEM
        assert way_of(closeness_centrality, G) == OURS


def test_the_backend_keyword_is_heeded(G):
    with nx_spatial.enable():
        assert way_of(nx.core_number, G, backend="networkx") == DISPATCHED_TO_THEM
        assert way_of(nx.diameter, G, backend="spatial") == DISPATCHED_TO_US
        with pytest.raises(NotImplementedError):
            nx.is_empty(G, backend="spatial")
        with pytest.raises(ImportError, match="'absent' backend"):
            nx.diameter(G, backend="absent")


def test_the_priorities_are_heeded_however_they_are_changed(G):
    before = nx.config.backend_priority
    with nx_spatial.enable():
        before.algos.clear()
        assert way_of(nx.diameter, G) == THEIRS
        before.diameter = ["spatial"]
        try:
            assert (way_of(nx.diameter, G), way_of(nx.radius, G, e={0: 1})) == (OURS, THEIRS)
        finally:
            del before.diameter
        with nx.config(backend_priority=["networkx", "spatial"]):
            assert way_of(nx.diameter, G) == DISPATCHED_TO_THEM


@pytest.fixture
def other(monkeypatch):
    """Another backend, whose every answer is its name."""
    backend = SimpleNamespace(
        can_run=lambda *call: True,
        should_run=lambda *call: True,
        convert_from_nx=lambda G, **how: G,
        **dict.fromkeys(
            ("diameter", "is_empty", "compose_all", "graph__new__"), lambda *a, **k: "other"
        ),
    )
    monkeypatch.setitem(loaded_backends(), "other", backend)
    monkeypatch.setitem(installed_backends(), "other", {})


class OtherGraph(nx.Graph):
    __networkx_backend__ = "other"


def test_another_backend_gets_its_graphs_and_its_priority(G, other):
    with nx_spatial.enable(), nx.config(cache_converted_graphs=False):
        assert nx.diameter(OtherGraph()) == nx.is_empty(G=OtherGraph()) == "other"
        assert nx.compose_all(iter([OtherGraph(), OtherGraph()])) == "other"
        assert nx.compose_all(graphs=iter([G, G])).edges == G.edges
        nx.config.backend_priority.algos = ["spatial", "other"]
        assert (nx.diameter(G), nx.is_empty(G)) == (15, "other")
        nx.config.backend_priority.algos = ["other", "spatial"]
        assert nx.diameter(G) == "other"
        with nx.config.backend_priority(classes=["other"]):
            assert nx.Graph() == "other"


def test_networkx_logs_as_soon_as_it_is_asked_to(G, caplog):
    with nx_spatial.enable():
        nx.diameter(G)
        with caplog.at_level(logging.DEBUG, "networkx"):
            nx.diameter(G)
        assert "Using backend 'spatial' for call to 'diameter'" in caplog.text
        assert way_of(nx.diameter, G) == OURS


@pytest.mark.parametrize("function", [nx.diameter, nx.is_empty])
@pytest.mark.parametrize(
    ("args", "kwargs"), [((None,), {}), ((7,), {}), ((nx.Graph(),), {"absent": 1})]
)
def test_bad_arguments_give_the_error_of_networkxs_own_code(function, args, kwargs):
    with as_if_not_installed():
        expected = outcome(function, args, kwargs)
    with nx_spatial.enable():
        found = outcome(function, args, kwargs)
    assert (found, found.message) == (expected, expected.message)


def test_an_error_after_a_decline_is_not_chained_to_ours():
    G = nx.Graph([(0, 1, {"weight": "heavy"})])
    with nx_spatial.enable(), pytest.raises(TypeError) as caught:
        nx.closeness_centrality(G, distance="weight")
    assert caught.value.__context__ is None


@pytest.fixture
def patched(monkeypatch):
    """Patches of each kind, which log their calls and give networkx's answers."""
    log = []
    monkeypatch.setattr(registry, "REPLACEMENTS", {})
    monkeypatch.setattr(patches, "_replacements", {})

    @replaces("networkx.Graph.has_node", declines=(Limit("odd", "n"),))
    def has_node(G, n):
        log.append("has_node")
        return n in G

    @replaces("networkx.random_layout", prefer_networkx=lambda G, *_: None if G else "empty")
    def layout(G, center=None, dim=2, seed=None, store_pos_as=None):
        if dim == 3:
            raise Declined("three dimensions")
        log.append(type(seed).__name__)
        return original(random_layout)(G, center, dim, seed, store_pos_as)

    @replaces("networkx.classes.reportviews.NodeDataView.__contains__")
    def contains(view, n):
        log.append("contains")
        return original(nx.reportviews.NodeDataView.__contains__)(view, n)

    @replaces("networkx.classes.reportviews.InDegreeView.__iter__", "networkx.non_edges")
    def items(graph):
        log.append("items")
        return iter([])

    table = {
        f"{replaced(name).__module__}:{replaced(name).__qualname__}": (__name__, name)
        for name in registry.REPLACEMENTS
    }
    monkeypatch.setattr(patches, "REPLACED", table)
    monkeypatch.setattr("nx_spatial.backend.dispatch_check.why_left_out", lambda name: None)
    return log


def test_a_patch_reaches_earlier_references_and_comes_after_the_decorators(G, patched, config):
    method, expected = G.has_node, random_layout(G, seed=1)
    with nx_spatial.enable():
        assert method(0)
        assert_same(random_layout(G, seed=1), expected)
        assert patched == ["has_node", "RandomState"]
        patched.clear()
        assert method(1)
        assert (random_layout(nx.Graph()), len(random_layout(G, dim=3)[0])) == ({}, 3)
        with nx_spatial.enable(patch=False):
            assert method(0)
        assert patched == []
        config.force = True
        random_layout(nx.Graph())
    assert method(0)
    assert patched == ["RandomState"]


def test_generators_are_patched_and_a_function_stays_lazy(patched):
    G = nx.DiGraph([(0, 1)])
    with nx_spatial.enable():
        missing = nx.non_edges(G)
        assert (patched, inspect.isgeneratorfunction(nx.non_edges)) == ([], True)
        assert list(missing) == [*iter(G.in_degree)] == []
    assert (list(nx.non_edges(G)), list(G.in_degree)) == ([(1, 0)], [(0, 0), (1, 1)])


def test_a_patch_steps_aside_for_a_class_that_overrides_how_it_is_read(patched):
    def subclass(base=nx.Graph, **attributes):
        return type("Subclass", (base,), attributes)

    view = nx.reportviews.NodeDataView
    with nx_spatial.enable():
        subclass(has_edge=None)().has_node(0)
        subclass(subclass(__len__=lambda self: 0))().has_node(0)
        OtherGraph().has_node(0)
        assert 0 not in subclass(view)({})
        assert patched == []
        subclass(unrelated=None)().has_node(0)
        assert 0 not in view({})
        assert patched == ["has_node", "contains"]


def test_another_librarys_function_is_neither_patched_nor_undone(patched, monkeypatch):
    def theirs(self, n):
        return "theirs"

    with monkeypatch.context() as library:
        library.setattr(nx.Graph, "has_node", theirs)
        with nx_spatial.enable():
            assert nx.Graph().has_node(0) == "theirs"
        assert nx.Graph.has_node is theirs
    with nx_spatial.enable():
        assert not nx.Graph().has_node(0)
    assert patched == ["has_node"]


def test_a_trampoline_takes_every_kind_of_parameter_and_keeps_a_closure():
    free = 1

    def function(a, /, b=2, *more, c, d=4, **options):
        return free

    before = inspect.signature(function), inspect.getsource(function)
    function.__code__ = trampoline(function.__code__, lambda *a, **k: (a, k), lazy=False)
    assert function(1, c=3, a=5) == ((1, 2), {"c": 3, "d": 4, "a": 5})
    assert (inspect.signature(function), inspect.getsource(function)) == before


def public_face(function):
    return [
        inspect.signature(function),
        inspect.getsource(function),
        pydoc.render_doc(function),
        pickle.dumps(function),
        pickle.loads(pickle.dumps(function)) is copy.deepcopy(function) is function,
    ]


def everything_replaced():
    functions = [nx.diameter, nx.is_empty, nx.double_edge_swap]
    for name in patches.REPLACED:
        owner, function = patches.find(name)
        functions.append(getattr(owner, function.__name__))
    return functions


@pytest.mark.parametrize("with_test_patches", [False, True])
def test_help_signatures_sources_and_pickles_are_as_before(request, with_test_patches):
    if with_test_patches:
        request.getfixturevalue("patched")

    def faces():
        return [*map(public_face, everything_replaced()), pydoc.render_doc(nx.MultiDiGraph)]

    before = faces()
    with nx_spatial.enable():
        assert faces() == before
    assert faces() == before


def test_disable_puts_back_the_very_same_objects():
    def state():
        functions = everything_replaced()
        codes = [inspect.unwrap(function).__code__ for function in functions]
        return [dispatcher_class().__call__, *functions, *codes]

    before = state()
    with nx_spatial.enable():
        changed = sum(old is not new for old, new in zip(before, state(), strict=True))
    assert changed == 1 + len(REPLACED)
    assert all(old is new for old, new in zip(before, state(), strict=True))


class Roads(nx.MultiDiGraph):
    pass


class Counting(nx.Graph):
    def add_edges_from(self, edges, **attributes):
        self.graph["batches"] = self.graph.get("batches", 0) + 1
        super().add_edges_from(edges, **attributes)


def uses_of_graphs():
    """The results of everyday operations on plain graphs, subclasses, frozen graphs and views."""
    results = []
    for cls in (*CLASSES, Roads, Counting):
        G = cls()
        G.add_edges_from((n, (n + step) % 12, {"tags": [n]}) for n in range(12) for step in (1, 5))
        frozen = nx.freeze(copy.deepcopy(G))
        for H in (G, frozen, G.subgraph(range(9)), G.to_directed(as_view=True)):
            made = [H.copy(), H.to_undirected(), H.to_directed(), nx.relabel_nodes(H, str)]
            made += [pickle.loads(pickle.dumps(G.copy))(), copy.deepcopy(H.copy)()]
            results += [(type(graph), nx.is_frozen(graph), parts(graph)) for graph in made]
            results += [list(H.edges(data=True)), dict(H.degree), H.number_of_edges()]
            results += [nx.shortest_path(H, 0)]
        results += [outcome(frozen.remove_nodes_from, ([0],), {})]
        results += [outcome(nx.double_edge_swap, (frozen,), {"seed": 1}), parts(frozen)]
        results += [parts(pickle.loads(pickle.dumps(frozen)))]
    return results


def test_graphs_behave_alike_on_and_after_off(config):
    config.force, before = True, uses_of_graphs()
    with nx_spatial.enable():
        assert uses_of_graphs() == before
    assert uses_of_graphs() == before


def test_nothing_changes_while_another_thread_switches(config):
    def observe():
        return uses_of_graphs(), [inspect.signature(f) for f in everything_replaced()]

    def switch():
        while not done.is_set():
            with nx_spatial.enable():
                switched.set()
                done.wait(1e-4)
            done.wait(1e-4)

    config.force, before, call = True, observe(), dispatcher_class().__call__
    done, switched, interval = threading.Event(), threading.Event(), sys.getswitchinterval()
    threads = [threading.Thread(target=switch) for _ in range(2)]
    sys.setswitchinterval(1e-5)
    try:
        for thread in threads:
            thread.start()
        assert switched.wait(60)
        for _ in range(4):
            assert observe() == before
    finally:
        done.set()
        for thread in threads:
            thread.join()
        sys.setswitchinterval(interval)
    assert dispatcher_class().__call__ is call


def test_tiny_calls_import_no_numpy_until_there_have_been_many():
    code = """
        import sys, networkx as nx
        G = nx.Graph([(0, 1), (1, 2)])
        print(nx.shortest_path(G.copy(), 0, 2), nx.diameter(G), list(G.edges), G.degree(1))
        print("numpy" in sys.modules)
        for _ in range(1000):
            nx.diameter(G)
        print("numpy" in sys.modules)
    """
    lines = printed_by(code, NX_SPATIAL_ENABLE="1").splitlines()
    assert lines == ["[0, 1, 2] 2 [(0, 1), (1, 2)] 2", "False", "True"]


@pytest.mark.parametrize(
    "call",
    [
        "diameter(nx.path_graph(50))",
        "double_edge_swap(nx.cycle_graph(9), 500, 10**5)",
        "node_link_graph({'nodes': [{}] * 500, 'edges': []})",
    ],
)
def test_a_first_call_that_is_not_tiny_is_ours(call):
    code = f"""
        import networkx as nx, nx_spatial
        with nx_spatial.report() as seen:
            nx.{call}
        counted = [row for row in seen.rows if row.calls]
        print(*(row.how for row in counted if row.function == "{call.partition("(")[0]}"))
    """
    assert printed_by(code, NX_SPATIAL_ENABLE="1") == "compiled"
