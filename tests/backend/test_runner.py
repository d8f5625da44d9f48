"""``python -m nx_spatial``, with ``python`` itself as the oracle."""

import os

import networkx as nx
import pytest

from tests.processes import how_calls_ran, python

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
    assert how_calls_ran(done, "diameter") == ["compiled"]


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


def test_info_tells_the_two_priorities_apart():
    text = python("-m", "nx_spatial", "--info", NETWORKX_BACKEND_PRIORITY="spatial").stdout
    assert f"networkx: {nx.__version__}" in text
    assert "backend: on" in text
    assert "return graphs: off" in text


SEEN = """
import sys
print(sys.argv, sys.path[0], __name__, sorted(globals()), sorted(sys.modules), sys.warnoptions)
def fail():
    raise KeyError("the script's own")
if "fail" in sys.argv:
    fail()
sys.exit("a message" if "message" in sys.argv else 3)
"""


def outcome(done):
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "command",
    [
        ["seen.py", "--report", "-h"],
        ["seen.py", "fail"],
        ["seen.py", "message"],
        ["-c", SEEN, "fail"],
        [f"-c{SEEN}"],
        ["-", "fail"],
        ["--", "seen.py", "--"],
        ["--", "-dashed.py"],
        ["-mseen", "fail"],
        ["-m", "seen", "-m"],
        ["-O", "-c", "print(__debug__)"],
        ["-c", "1 +"],
        ["-c", "raise KeyboardInterrupt"],
        ["absent.py"],
        ["-m", "absent"],
    ],
    ids=lambda command: " ".join(word[:9].strip() for word in command),
)
def test_it_behaves_as_python_does(tmp_path, command):
    for name in ("seen.py", "-dashed.py"):
        (tmp_path / name).write_text(SEEN)
    options = {"check": False, "cwd": tmp_path, "stdin": SEEN, "PYTHONDONTWRITEBYTECODE": "1"}
    expected = outcome(python(*command, **options))
    assert outcome(python("-m", "nx_spatial", *command, **options)) == expected


@pytest.mark.parametrize(
    "start", [["-O", "-m", "nx_spatial"], ["-Om", "nx_spatial"], ["-Omnx_spatial"]]
)
def test_options_of_the_interpreter_are_kept(start):
    code = "import sys; print(sys.flags.optimize, sys.warnoptions)"
    assert python(*start, "-c", code).stdout.strip() == "1 ['error']"


def test_a_report_imports_nothing_ahead_of_the_script_and_no_numpy_with_networkx():
    code = "import sys; print('networkx' in sys.modules); import networkx; print(*sys.modules)"
    done = python("-m", "nx_spatial", "--report", "-c", code)
    assert done.stdout.split()[0] == "False"
    assert "numpy" not in done.stdout.split()
    assert done.stderr.strip() == "No networkx function was called."


def test_the_total_includes_the_time_before_networkx_is_imported():
    code = "import time; time.sleep(0.5); import networkx as nx; nx.is_empty(nx.Graph())"
    summary = python("-m", "nx_spatial", "--report", "-c", code).stderr
    assert float(summary.partition(" s in all")[0].split()[-1]) > 0.5


@pytest.mark.parametrize(
    "first", ["from nx_spatial import report", "import nx_spatial.compat.guard"]
)
def test_a_report_starts_whatever_imports_networkx(first):
    code = f"{first}; import networkx as nx; nx.is_empty(nx.Graph())"
    assert "is_empty" in python("-m", "nx_spatial", "--report", "-c", code).stderr


@pytest.mark.skipif(os.name == "nt", reason="needs fork and exec")
def test_children_print_no_table():
    code = """if True:
        import os, subprocess, sys
        subprocess.run([sys.executable, "-c", "import networkx"], check=True)
        import networkx
        if os.fork():
            os.wait()
    """
    assert python("-m", "nx_spatial", "--report", "-c", code).stderr.count("No networkx") == 1


def test_a_child_without_the_plugin_imports_networkx(tmp_path):
    (tmp_path / "networkx").symlink_to(nx.__path__[0])
    code = """if True:
        import subprocess, sys
        child = "import networkx as nx; print(list(nx.config.backends), nx.path_graph(3).size())"
        import networkx
        subprocess.run([sys.executable, "-S", "-W", "error", "-c", child], check=True)
    """
    done = python("-m", "nx_spatial", "-c", code, cwd=tmp_path, PYTHONPATH="")
    assert done.stdout.strip() == "[] 2"


def test_without_a_program_it_shows_its_usage():
    done = python("-m", "nx_spatial", "--report", check=False)
    assert (done.returncode, done.stderr[:6]) == (2, "usage:")
    assert "--report" in python("-m", "nx_spatial", "-h").stdout
