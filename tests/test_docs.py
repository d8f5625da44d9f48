"""The examples in the manual and in docstrings run."""

import doctest
import math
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

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(r"\]\((?!https?:)([^)\s]+)\)")
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def as_a_new_user(tmp_path, monkeypatch, config):
    monkeypatch.chdir(tmp_path)
    with nx_spatial.disable():
        yield
    pyplot.close("all")


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def write_streets():
    """A small town with some streets missing, in the form in which OSMnx saves one."""
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12), label_attribute="at")
    G = nx.MultiDiGraph(crs="epsg:4326")
    for node, (i, j) in grid.nodes("at"):
        x, y = i / 1000 + math.sin(node) / 4000, j / 1000 + math.cos(node) / 4000
        G.add_node(node, x=str(x), y=str(y))
    for osmid, (u, v) in enumerate(grid.edges):
        if osmid % 5:
            G.add_edges_from([(u, v), (v, u)], osmid=str(osmid), length="150")
    nx.write_graphml(G, "streets.graphml")


def write_friendships():
    G = nx.connected_caveman_graph(6, 8)
    nx.write_edgelist(G, "facebook_combined.txt.gz", data=False)


#: For each tutorial, what stands in for the file that it has the reader download, and its picture.
TUTORIALS = {
    "docs/tutorial/city.md": (write_streets, "city.png"),
    "docs/tutorial/social-network.md": (write_friendships, "friends.png"),
    "docs/tutorial/supermarkets.md": (lambda: None, "closures.png"),
}


def run_examples(page):
    code = "\n".join(BLOCK.findall(page.read_text("utf-8")))
    for extra in re.findall(r"^(?:import|from) (osmnx|momepy|geopandas|pyrosm|dask)", code, re.M):
        pytest.importorskip(extra)
    if "snap_points" in code:
        pytest.importorskip("shapely")
    names = {"__name__": "manual"}
    exec(compile(code, page, "exec"), names)
    assert {"nx", "nx_spatial"} & set(names)


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if BLOCK.search(p.read_text("utf-8")) and page_name(p) not in TUTORIALS],
    ids=page_name,
)
def test_the_examples_of_a_page_run(page):
    run_examples(page)


@pytest.mark.parametrize("name", TUTORIALS)
def test_a_tutorial_leads_from_a_file_to_a_picture(name):
    write_input, picture = TUTORIALS[name]
    write_input()
    run_examples(ROOT / name)
    assert pyplot.imread(picture)[..., :3].std() > 0.05


def test_the_readme_links_to_files_and_headings_that_exist():
    """Sphinx checks the links of the other pages."""
    links = LINK.findall((ROOT / "README.md").read_text("utf-8"))
    assert links
    for link in links:
        path, _, anchor = link.partition("#")
        if path.startswith("docs/"):
            assert (ROOT / path).exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", (ROOT / path).read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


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
