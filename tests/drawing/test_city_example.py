import runpy
import sys

import networkx as nx
import pytest
from matplotlib.image import imread

from tests.catalog import ROOT

SCRIPT = str(ROOT / "docs" / "examples" / "city.py")


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [SCRIPT, *map(str, arguments)])
    runpy.run_path(SCRIPT, run_name="__main__")


def town():
    """A grid of one-way streets 112 m long, with all values as text, as OSMnx saves them."""
    grid, G = nx.grid_2d_graph(6, 6), nx.MultiDiGraph(crs="epsg:4326", name="$ville$")
    G.add_nodes_from((6 * i + j, {"x": str(i / 1000), "y": str(j / 1000)}) for i, j in grid)
    G.add_edges_from((6 * a + b, 6 * c + d, {"length": "112"}) for (a, b), (c, d) in grid.edges)
    G.add_edge(1, 0, length="250", geometry="LINESTRING (0 0.001, -0.001 0.0005, 0 0)")
    G.add_edge(3, 3, length="40")
    return G


@pytest.mark.filterwarnings("ignore:the edges are about as short")  # It is a perfect grid.
def test_a_street_file_becomes_maps_and_a_null_comparison(monkeypatch, capsys, tmp_path):
    streets, picture = tmp_path / "town.graphml.gz", tmp_path / "new" / "town.png"
    nx.write_graphml(town(), streets)
    run(monkeypatch, streets, "--output", picture, "--radius", 120, "--samples", 9)
    printed = capsys.readouterr().out
    assert "36 corners and 60 streets" in printed
    assert "corners within 120 m: 3.333, against" in printed
    assert imread(picture)[..., :3].std() > 0.05


@pytest.mark.parametrize(
    ("G", "message"),
    [(nx.path_graph(3), "'length'"), (nx.Graph([(0, 1, {"length": 1})]), "no position")],
)
def test_an_unusable_file_is_explained(monkeypatch, capsys, tmp_path, G, message):
    nx.write_graphml(G, tmp_path / "bare.graphml")
    with pytest.raises(SystemExit):
        run(monkeypatch, tmp_path / "bare.graphml")
    assert message in capsys.readouterr().err
