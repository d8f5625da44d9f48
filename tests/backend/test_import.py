"""What installing the plugin does to ``import networkx``."""

import inspect
import pickle
import pydoc

import networkx as nx
import pytest

import nx_spatial
from nx_spatial._catalog import EXPORTED, PUBLISHED
from tests.processes import printed_by, python


@pytest.mark.parametrize(
    "first",
    [
        "networkx",
        "nx_spatial",
        "nx_spatial.backend.info",
        "nx_spatial.backend.interface",
        "nx_spatial.backend.priority",
        "nx_spatial.core.runtime.settings",
        "nx_spatial.compat.versions",
    ],
)
def test_any_import_order_works(first):
    code = f"""
        import {first}
        import networkx as nx
        print(nx.diameter(nx.path_graph(4), backend="spatial"), callable(nx.mean_edge_length))
        print(*nx.config.backend_priority.algos)
    """
    assert printed_by(code, NX_SPATIAL_ENABLE="1").split() == ["3", "True", "spatial"]


@pytest.mark.parametrize("enable", ["0", "1"])
def test_importing_networkx_loads_nothing_heavy(enable):
    code = """
        import sys, networkx, nx_spatial
        print([m for m in ("numpy", "scipy", "tqdm", "nx_spatial.algorithms") if m in sys.modules])
        print(nx_spatial._generators.cache_info().misses)
    """
    assert printed_by(code, NX_SPATIAL_ENABLE=enable).split() == ["[]", "0"]


def test_installing_turns_nothing_on():
    code = """
        import sys, networkx as nx
        nx.closeness_centrality(nx.path_graph(5))
        print("_nx_spatial" in sys.modules)
    """
    assert printed_by(code) == "False"


def test_the_priority_variables_turn_it_on():
    code = """
        import sys, networkx as nx
        nx.closeness_centrality(nx.path_graph(50))
        print("_nx_spatial" in sys.modules)
    """
    assert printed_by(code, NETWORKX_BACKEND_PRIORITY="spatial") == "True"


def test_our_variable_turns_it_on_as_enable_does_and_leaves_no_trace():
    code = """
        import os, sys
        before = dict(os.environ), list(sys.meta_path)
        import networkx as nx, nx_spatial
        assert before == (os.environ, sys.meta_path)
        assert type(nx.drawing.__spec__.loader) is type(nx.__loader__)
        priority = nx.config.backend_priority
        print(*priority.algos, "/", *priority.generators)
        nx.closeness_centrality(nx.path_graph(50))
        nx_spatial.disable()
        print("nx_spatial.algorithms" in sys.modules, *priority.algos, "/", *priority.generators)
    """
    printed = printed_by(code, NX_SPATIAL_ENABLE="True", NETWORKX_BACKEND_PRIORITY="networkx")
    assert printed.splitlines() == ["spatial networkx / spatial", "True networkx /"]


@pytest.mark.parametrize(("value", "warns"), [("", False), ("0", False), ("ye", True)])
def test_other_values_of_our_variable_leave_it_off(value, warns):
    code = "import networkx as nx; print(nx.config.backend_priority.algos, nx.mean_edge_length)"
    done = python("-W", "default", "-c", code, NX_SPATIAL_ENABLE=value)
    assert done.stdout.startswith("[]")
    assert ("NX_SPATIAL_ENABLE must be 1 or 0" in done.stderr) == warns


def test_a_name_that_networkx_has_is_never_replaced(monkeypatch):
    from nx_spatial.backend.info import get_info

    monkeypatch.setattr(nx, PUBLISHED[0], "theirs")
    get_info()
    assert getattr(nx, PUBLISHED[0]) == "theirs"


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_names_look_like_the_functions(name):
    stand_in, function = getattr(nx, name), getattr(nx_spatial, name)
    assert inspect.signature(stand_in) == inspect.signature(function)
    assert "backend" in inspect.signature(stand_in).parameters
    assert stand_in.__doc__ == function.__doc__
    assert function.__doc__.splitlines()[0] in pydoc.render_doc(stand_in)
    assert pickle.loads(pickle.dumps(stand_in)) is stand_in
    assert pickle.loads(pickle.dumps(function)) is function


def test_published_functions_take_a_backend():
    G = nx.Graph([(0, 1)])
    nx.set_node_attributes(G, {0: (0, 0), 1: (3, 4)}, "pos")
    assert nx.mean_edge_length(G, backend="spatial") == 5
    with pytest.raises(ImportError, match="'other' backend is not installed"):
        nx.mean_edge_length(G, backend="other")


def test_every_name_is_listed_and_loads():
    assert {*EXPORTED, *PUBLISHED} <= set(dir(nx_spatial))
    assert all(callable(getattr(nx_spatial, name)) for name in nx_spatial.__all__)
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        _ = nx_spatial.nothing


def test_docstrings_of_networkx_mention_the_backend():
    assert "spatial : " in nx.closeness_centrality.__doc__
