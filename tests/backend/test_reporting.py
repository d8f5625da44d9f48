import networkx as nx
import pytest

import nx_spatial
from nx_spatial.backend import observer
from nx_spatial.core.internals import dispatcher_class
from tests.processes import python


def summary(seen):
    return {(row.function, row.how): row.calls for row in seen.rows}


def test_it_says_how_each_call_ran():
    G = nx.path_graph(30)
    nx.set_edge_attributes(G, 2**60, "huge")
    nx.set_node_attributes(G, (0, 0), "pos")
    with nx_spatial.report() as seen:
        with nx_spatial.disable():
            nx.wiener_index(G)
        with nx_spatial.enable():
            nx.diameter(G)
            nx.diameter(G)
            nx.radius(G, weight="huge")
            nx.center(G, weight=lambda u, v, data: 1)
            nx.periphery(G, backend="networkx")
            nx.is_bipartite(G)
            nx.mean_edge_length(G)
    assert summary(seen).items() >= {
        ("wiener_index", "the backend is off"): 1,
        ("diameter", "compiled"): 2,
        ("radius", "declined: an integer weight is too large for a double"): 1,
        ("center", "declined: a weight function"): 1,
        ("periphery", "backend='networkx' was asked for"): 1,
        ("is_bipartite", "not covered"): 1,
        ("mean_edge_length", "compiled"): 1,
    }.items()  # fmt: skip
    assert "diameter" in str(seen)


def test_nested_and_lazy_time_is_counted_once(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(observer, "perf_counter", lambda: clock[0])

    def one_second(u, v, data):
        clock[0] += 1
        return 1

    G = nx.path_graph(3)
    with nx_spatial.disable(), nx_spatial.report() as seen:
        lengths = nx.all_pairs_dijkstra_path_length(G, weight=one_second)
        assert clock == [0]
        assert len(list(lengths)) == 3
    assert sum(row.seconds for row in seen.rows) == clock[0] == 12
    assert summary(seen)["all_pairs_dijkstra_path_length", "the backend is off"] == 1


def test_it_watches_only_while_active_and_reports_may_overlap():
    before = dispatcher_class().__call__
    G = nx.path_graph(3)
    with nx_spatial.report() as outer:
        with nx_spatial.report() as inner, pytest.raises(nx.NodeNotFound):
            nx.closeness_centrality(G, "absent", backend="spatial")
        nx.radius(G, backend="spatial")
    nx.diameter(G, backend="spatial")
    assert dispatcher_class().__call__ is before
    assert {row.function for row in inner.rows} == {"closeness_centrality"}
    assert {row.function for row in outer.rows} == {"closeness_centrality", "radius"}


SCRIPT = """
import multiprocessing, sys
import networkx as nx
import sibling

def priorities(_):
    return nx.config.backend_priority.algos + nx.config.backend_priority.generators

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(sys.argv[1:], priorities(0), pool.map(priorities, [0]), sibling.NAME)
    nx.diameter(nx.path_graph(50))
    sys.exit(7)
"""


def test_a_script_keeps_its_arguments_name_and_exit_code(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "sibling.py").write_text("NAME = 'found'")
    arguments = ["--info", "--", "a b"]
    done = python("-m", "nx_spatial", "--report", tmp_path / "script.py", *arguments, check=False)
    on = ["spatial", "spatial"]
    assert (done.returncode, done.stdout.strip()) == (7, f"{arguments} {on} {[on]} found")
    assert any(line.split()[::3] == ["diameter", "compiled"] for line in done.stderr.splitlines())


LATE = """
import atexit, pickle, sys

class Result:
    pass

print(__file__, __package__, __spec__ and __spec__.name, type(__builtins__), sys.argv, sys.path[0])
atexit.register(lambda: print(len(pickle.dumps(Result()))))
"""


@pytest.mark.parametrize("command", [["tool/__main__.py"], ["tool"], ["-m", "tool"]])
def test_a_program_sees_what_python_shows_it_even_at_exit(tmp_path, command):
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / "__main__.py").write_text(LATE)
    ours = python("-m", "nx_spatial", *command, "-x", cwd=tmp_path)
    assert (ours.stdout, ours.stderr) == (python(*command, "-x", cwd=tmp_path).stdout, "")


def test_the_table_follows_a_traceback(tmp_path):
    (tmp_path / "failing.py").write_text("import networkx as nx\nnx.diameter(nx.empty_graph(2))")
    done = python("-m", "nx_spatial", "--report", "-m", "failing", check=False, cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.index("NetworkXError") < done.stderr.index("how it ran")


@pytest.mark.parametrize("command", [["absent.py"], ["-m", "absent.py"]])
def test_a_missing_script_is_a_usage_error(command):
    done = python("-m", "nx_spatial", *command, check=False)
    assert done.returncode == 2
    assert "absent" in done.stderr


def test_info_tells_the_two_priorities_apart():
    text = python("-m", "nx_spatial", "--info", NETWORKX_BACKEND_PRIORITY="spatial").stdout
    assert f"networkx: {nx.__version__}" in text
    assert "backend: on" in text
    assert "return graphs: off" in text
