"""The tool that times whole programs measures and compares what it says that it does."""

import sys
from collections import Counter

import pytest

from tests.benchmarks.workloads.__main__ import Run, differences, measure, python_without_plugin

PROGRAM = """
import time
import networkx as nx

def slow_edges():
    time.sleep(0.1)
    yield 0, 1

G = nx.Graph()
G.add_edges_from(slow_edges())
time.sleep(0.3)
results = {"edges": list(G.edges)}
layouts = {}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the sampler needs setitimer")
def test_one_side_lacks_the_plugin_and_both_tell_networkx_from_the_program(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    ours, theirs = measure(program, python_without_plugin(tmp_path / "environment"), repeats=1)
    assert (ours.has_plugin, theirs.has_plugin) == (True, False)
    for run in ours, theirs:
        assert run.results == {"edges": [(0, 1)]}
        assert 0.05 < run.inside < run.seconds - 0.25


def test_differing_outputs_are_named():
    def run(order, score, shift):
        layout = {0: (-1 + shift, 0), 1: (1 + shift, 0)}
        return Run(1, True, Counter(), {"order": order, "score": score}, {"map": layout})

    theirs = run([0, 1], 1.0, 0)
    assert list(differences(run([0, 1], 1 + 1e-12, 0.01), theirs)) == []
    found = list(differences(run([1, 0], 1.001, 0.2), theirs))
    assert found == ["order", "score", "layout map by 0.2"]
