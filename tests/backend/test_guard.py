"""An untested networkx, made by editing a copy of the installed one, gives its own answers."""

import ast
import json
import shutil
from unittest.mock import Mock

import networkx as nx
import pytest

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.compat import versions
from nx_spatial.compat.fingerprint import _hash, canonical, fingerprint
from nx_spatial.compat.guard import digest_file, digest_of, qualified_name
from nx_spatial.core.graph.internals import dispatcher_of
from tests.processes import how_calls_ran, printed_by, python

pytestmark = pytest.mark.skipif(not versions.IS_TESTED, reason="starts from a tested networkx")


class Copy:
    """A copy of networkx under another version number."""

    def __init__(self, folder, version):
        self.root, self.environment = folder / "networkx", {"PYTHONPATH": str(folder)}
        shutil.copytree(nx.__path__[0], self.root, ignore=shutil.ignore_patterns("tests"))
        self.edit(
            "__init__.py", f'__version__ = "{nx.__version__}"', f'__version__ = "{version}.0"'
        )

    def edit(self, file, old, new):
        text = (self.root / file).read_text("utf-8")
        assert old in text
        (self.root / file).write_text(text.replace(old, new), "utf-8")

    def append(self, file, code):
        with (self.root / file).open("a", encoding="utf-8") as source:
            source.write(f"\n{code}\n")

    def change(self, file, function):
        """Add a statement to a function or method."""
        tree = ast.parse((self.root / file).read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name == function:
                node.body.append(ast.Pass())
        (self.root / file).write_text(ast.unparse(tree), "utf-8")

    def evaluate(self, expression):
        code = f"""
            import json, networkx as nx
            from nx_spatial.backend.coverage import functions_left_out, patches_left_out
            from nx_spatial.compat import versions
            from nx_spatial.compat.fingerprint import fingerprint
            print(json.dumps({expression}))
        """
        return json.loads(printed_by(code, **self.environment))

    def left_out(self):
        return set(self.evaluate("sum(functions_left_out().values(), [])"))


@pytest.fixture
def future(tmp_path):
    return Copy(tmp_path, "3.8")


def test_an_edited_helper_gives_that_networkxs_answer_and_is_reported(future):
    helper = "def _rescale(betweenness, *args, **kwargs):\n    return dict.fromkeys(betweenness, 7)"
    future.append("algorithms/centrality/betweenness.py", helper)
    code = """if True:
        import networkx as nx
        G = nx.path_graph(40)
        print(nx.betweenness_centrality(G)[0], nx.closeness_centrality(G)[0])
        try:
            nx.betweenness_centrality(G, backend="spatial")
        except NotImplementedError:
            print("refused")
    """
    done = python("-m", "nx_spatial", "--report", "-c", code, **future.environment)
    assert done.stdout.split() == ["7", "0.05", "refused"]
    assert how_calls_ran(done, "closeness_centrality") == ["compiled"]
    (how,) = how_calls_ran(done, "betweenness_centrality")
    assert "networkx 3.8.0 is not that of a tested" in how

    info = python("-m", "nx_spatial", "--info", **future.environment).stdout
    listed = set(info.partition("left to networkx")[2].replace(",", " ").split())
    assert {"betweenness_centrality", "girvan_newman"} <= listed
    assert "closeness_centrality" not in listed


@pytest.mark.parametrize("number", ["3.5", "3.8"])
def test_the_same_code_is_all_ours_and_sets_the_flags_whatever_its_number(tmp_path, number):
    copy = Copy(tmp_path, number)
    for file in ("classes/graph.py", "algorithms/shortest_paths/weighted.py"):
        source = copy.root / file
        source.write_text(ast.unparse(ast.parse(source.read_bytes())), "utf-8")  # Layout, comments.
        copy.edit(file, "Parameters\n", "Arguments\n")
        copy.append(file, "def brand_new(G):\n    return G")
    names = [*versions.FLAGS, "DISPATCH_NAMES"]
    found = copy.evaluate(f"[functions_left_out(), *(getattr(versions, n) for n in {names})]")
    assert found == [{}, *(getattr(versions, name) for name in names)]
    assert copy.evaluate("patches_left_out()") == {}


def test_a_changed_dispatcher_keeps_its_calls(future):
    line = "        backend_name = backend\n"
    announce = "        self.name == 'diameter' and print('dispatching diameter')\n"
    future.edit("utils/backends.py", line, line + announce)
    code = "import networkx as nx; nx.diameter(nx.path_graph(50))"
    done = python("-m", "nx_spatial", "--report", "-c", code, **future.environment)
    assert "dispatching diameter" in done.stdout
    assert how_calls_ran(done, "diameter") == ["compiled"]
    assert list(future.evaluate("patches_left_out()").values()) == [["the dispatcher"]]


def test_a_changed_method_gives_that_networkxs_answer_and_is_reported(future):
    future.edit("classes/graph.py", "G.graph.update(self.graph)", "G.graph.update(new=True)")
    code = "import networkx as nx; print(nx.path_graph(500).copy().graph)"
    done = python("-m", "nx_spatial", "--report", "-c", code, **future.environment)
    assert done.stdout.strip() == "{'new': True}"
    (how,) = how_calls_ran(done, "Graph.copy")
    assert "is not that of a tested" in how
    assert "Graph.copy" in python("-m", "nx_spatial", "--info", **future.environment).stdout


def test_changes_are_found_however_they_are_reached(future):
    future.change("algorithms/shortest_paths/weighted.py", "_inner_bellman_ford")  # Far below.
    future.change("utils/union_find.py", "union")  # A method of a helper class.
    future.change("utils/misc.py", "create_py_random_state")  # Through a decorator.
    future.change("classes/graph.py", "subgraph")  # A method of the graph.
    future.append("algorithms/shortest_paths/astar.py", "from heapq import heapify as heappop")
    left_out = future.left_out()
    assert left_out >= {
        "bellman_ford_path",
        "shortest_path",
        "minimum_spanning_tree",
        "gnp_random_graph",
        "ego_graph",
        "astar_path",
    }
    assert not left_out & {"dijkstra_path", "connected_components", "triangles"}


def test_a_table_that_is_edited_after_its_definition_counts(future):
    future.append("algorithms/tree/mst.py", "ALGORITHMS['kruskal'] = prim_mst_edges")
    assert future.left_out() == {
        f"{which}imum_spanning_{what}" for which in ("min", "max") for what in ("edges", "tree")
    } | {"christofides", "minimum_cycle_basis", "steiner_tree", "traveling_salesman_problem"}


def test_functions_that_share_a_flag_are_left_out_with_the_one_that_decides_it(future):
    future.change("algorithms/distance_measures.py", "eccentricity")
    future.change("algorithms/components/strongly_connected.py", "strongly_connected_components")
    future.change("algorithms/community/quality.py", "modularity")
    assert future.left_out() >= {
        *("diameter", "radius", "center", "periphery"),
        *("is_strongly_connected", "number_strongly_connected_components"),
        *("louvain_partitions", "louvain_communities"),
        *(("leiden_partitions", "leiden_communities") if versions.NETWORKX_RUNS_LEIDEN else ()),
    }


def test_methods_and_undispatched_functions_have_digests_too(future):
    future.change("classes/multigraph.py", "copy")
    future.change("drawing/layout.py", "_process_params")
    changed = ["networkx.MultiGraph.copy", "networkx.MultiDiGraph.copy", "networkx.spring_layout"]
    names = [*changed, "networkx.classes.graph.Graph.has_edge"]
    digests = future.evaluate(f"[fingerprint(name) for name in {names}]")
    assert all(digests)
    assert [n for n, new in zip(names, digests, strict=True) if new != fingerprint(n)] == changed


@pytest.mark.parametrize("name", ["networkx.absent", "networkx.Graph.absent", "networkx.utils"])
def test_what_is_not_there_has_no_digest(name):
    assert fingerprint(name) is None


def test_a_function_without_source_is_left_out(future):
    source = future.root / "algorithms" / "wiener.py"
    python("-m", "compileall", "-q", "-b", source)
    source.unlink()
    assert future.left_out() == {"wiener_index"}


def test_each_flag_is_decided_by_code_that_differs_between_the_tested_versions():
    tables = [json.loads(digest_file(version).read_bytes()) for version in versions.TESTED]
    assert [len(table) >= len(IMPLEMENTED) for table in tables] == [True] * len(tables)
    for function, *values in versions.FLAGS.values():
        digests = [table[qualified_name(dispatcher_of(function))] for table in tables]
        assert len(set(zip(digests, values, strict=True))) == len(set(digests))
    assert set(versions.FLAGS) == {
        name for name in versions.__annotations__ if name not in ("FLAGS", "DISPATCH_NAMES")
    }


def test_a_digest_is_the_same_on_every_python():
    source = """
class A(B, metaclass=C):
    async def f(self, a, /, *b, c: int = 1e3, **d) -> None:
        return f"{a!r:>{c}} é {b=}" "x" f"{d:.2f}", u"y", b"z", a[1:, ...], lambda: (e := -1j)
"""
    assert _hash(canonical(ast.parse(source))) == "f7516af3963239c6"


def test_a_tested_version_reads_neither_source_nor_digests():
    code = """
        import sys, networkx as nx
        nx.diameter(nx.path_graph(4), backend="spatial")
        from nx_spatial.compat.guard import _digests
        print("nx_spatial.compat.fingerprint" in sys.modules, _digests.cache_info().misses)
    """
    assert printed_by(code) == "False 0"


def test_an_alarm_is_not_taken_for_missing_source(monkeypatch):
    monkeypatch.setattr("nx_spatial.compat.fingerprint._reach", Mock(side_effect=TimeoutError))
    with pytest.raises(TimeoutError):
        digest_of("networkx.diameter")
