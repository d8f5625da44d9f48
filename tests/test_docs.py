"""The examples in the manual and in docstrings run."""

import doctest
import re
import runpy
import sys

import matplotlib
import networkx as nx
import pytest
from matplotlib import pyplot

import nx_spatial
from nx_spatial.core.registry import EXPORTS
from tests.catalog import ROOT, import_everything

matplotlib.use("agg")
import_everything()

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def as_a_new_user(tmp_path, monkeypatch, config):
    monkeypatch.chdir(tmp_path)
    with nx_spatial.disable():
        yield
    pyplot.close("all")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_of_a_page_run(page):
    code = "\n".join(BLOCK.findall(page.read_text("utf-8")))
    for extra in re.findall(r"^(?:import|from) (osmnx|momepy|dask)", code, re.MULTILINE):
        pytest.importorskip(extra)
    names = {"__name__": "manual"}
    exec(compile(code, page, "exec"), names)
    assert {"nx", "nx_spatial"} & set(names)


@pytest.mark.parametrize("name", sorted(EXPORTS))
def test_docstring_examples_give_what_they_show(name):
    assert EXPORTS[name].__doc__
    examples = doctest.DocTestParser().get_doctest(EXPORTS[name].__doc__, {}, name, None, 0)
    examples.globs.update(nx=nx, nx_spatial=nx_spatial)
    assert doctest.DocTestRunner().run(examples).failed == 0


def quickstart(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["quickstart.py", *map(str, arguments)])
    runpy.run_path(str(ROOT / "docs" / "examples" / "quickstart.py"), run_name="__main__")


def test_the_quickstart_reads_a_file_whose_numbers_are_text(monkeypatch, capsys):
    G = nx.cycle_graph(4, nx.MultiDiGraph)
    for node, (x, y) in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)]):
        G.add_node(node, x=str(x), y=str(y))
    nx.write_graphml(G, "square.graphml")
    quickstart(monkeypatch, "square.graphml")
    printed = capsys.readouterr().out
    assert printed.count("same answer") == 2
    assert "mean: 1.000000" in printed


def test_the_quickstart_names_a_file_that_it_cannot_read(monkeypatch, capsys):
    with pytest.raises(SystemExit):
        quickstart(monkeypatch, "absent.graphml")
    assert "cannot read absent.graphml" in capsys.readouterr().err
