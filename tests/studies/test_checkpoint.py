import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest

from nx_spatial import sweep
from tests.processes import python

GRID = {"n": [5, 8], "p": 0.5}
run = partial(
    sweep, generator=nx.gnp_random_graph, parameters=GRID, statistics=nx.density, samples=2, seed=1
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sweep.jsonl"


def test_a_file_cut_at_any_byte_resumes(path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    expected = run(checkpoint=path)
    whole = path.read_bytes()
    assert expected == run()
    assert json.loads(whole.splitlines()[0]) == {"format": "nx_spatial.sweep", "version": 1}
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        assert run(checkpoint=path) == expected
        assert path.read_bytes() == whole


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_sweep_loses_only_the_running_task(path):
    script = """
import os, signal, sys
import networkx as nx, nx_spatial
left = iter(range(12, -1, -1))
def doomed(n, p, seed):
    if not next(left):
        os.kill(os.getpid(), signal.SIGKILL)
    return nx.gnp_random_graph(n, p, seed)
nx_spatial.sweep(doomed, {"n": [5, 8], "p": 0.5}, nx.density, samples=8, checkpoint=sys.argv[1])
"""
    assert python("-c", script, path, check=False).returncode == -signal.SIGKILL
    saved = [json.loads(line)["record"] for line in path.read_text().splitlines()[1:]]
    made = []

    def noting(n, p, seed):
        made.append(seed)
        return nx.gnp_random_graph(n, p, seed)

    records = run(generator=noting, samples=8, seed=None, checkpoint=path)
    assert (len(saved), len(records)) == (12, 16)
    assert records[:12] == saved
    assert made[3:] == [record["seed"] for record in records[12:]]  # After three checks.


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX locks")
def test_a_second_process_is_kept_out(path):
    script = (
        "import sys, networkx as nx, nx_spatial;"
        "nx_spatial.sweep(nx.path_graph, {'n': 3}, len, checkpoint=sys.argv[1])"
    )
    second = {"error": lambda G: python("-c", script, path, check=False).stderr}
    (record,) = sweep(nx.path_graph, {"n": 3}, second, checkpoint=path)
    assert "another sweep is running" in record["error"]


def test_a_checkpoint_grows_with_the_sweep_and_takes_in_resumed_records(path):
    run(resume=run(), checkpoint=path)
    assert len(path.read_text().splitlines()) == 5
    more = partial(run, statistics=[len, nx.density], samples=3)
    with ThreadPoolExecutor(2) as pool:
        assert more(checkpoint=path, executor=pool) == more()
    finished = path.read_bytes()
    assert more(checkpoint=str(path), resume=more()) == more()
    assert path.read_bytes() == finished


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"parameters": GRID | {"p": 0.6}},
        {"generator": lambda n, p, seed: nx.complete_graph(n)},
        {"statistics": {"density": len}},
        {"statistics": len},
    ],
)
def test_the_checkpoint_of_another_sweep_is_refused_and_kept(path, change):
    run(checkpoint=path)
    path.write_bytes(before := path.read_bytes()[:-5])
    with pytest.raises(ValueError, match=r"sweep\.jsonl holds records of another sweep"):
        run(checkpoint=path, **change)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"n,p\n1,2\n", "not a sweep's checkpoint"),
        (b"notes", "not a sweep's checkpoint"),
        (b"\x80\xff\x00", "not a sweep's checkpoint"),
        (b'{"format": "nx_spatial.sweep", "version": 2}\n', "version 2"),
    ],
)
def test_other_files_are_refused_and_kept(path, content, message):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=message):
        run(checkpoint=path)
    assert path.read_bytes() == content


def test_a_damaged_line_is_computed_again(path):
    run(checkpoint=path)
    lines = path.read_bytes().split(b"\n")
    lines[2] = bytes(len(lines[2]))
    path.write_bytes(b"\n".join(lines))
    with pytest.warns(RuntimeWarning, match="line 3"):
        assert run(checkpoint=path) == run()


def test_values_keep_their_types(path):
    values = {
        "by edge": {(0, 1): 0.1, 2: [None, "é\n"], "tuple": {frozenset([1])}},
        "array": np.arange(6, dtype=np.float32).reshape(2, 3),
        "numbers": (float("nan"), -float("inf"), 2**80, 1j, Fraction(1, 3), True),
        "text": "nan",
    }
    kinds = {"kind": [nx.path_graph, lambda n: nx.star_graph(n)]}
    again = partial(sweep, lambda kind: kind(3), kinds, [len, lambda G: values], samples=3)
    assert repr(again(checkpoint=path)) == repr(again(checkpoint=path))


def test_a_value_that_cannot_be_kept_is_refused_at_once(path):
    with pytest.raises(TypeError, match="cannot hold the Graph in 'copy'"):
        run(statistics={"copy": nx.Graph}, checkpoint=path)
