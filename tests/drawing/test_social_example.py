import runpy
import sys

import networkx as nx
from matplotlib.image import imread

from tests.catalog import ROOT

SCRIPT = str(ROOT / "docs" / "examples" / "social_networks.py")


def test_the_example_finds_the_known_results_and_draws_the_manuals_pictures(
    monkeypatch, capsys, tmp_path
):
    edges = tmp_path / "caves.txt"
    nx.write_edgelist(nx.connected_caveman_graph(5, 8), edges)
    arguments = ["--quick", "--output", str(tmp_path), "--edges", str(edges)]
    monkeypatch.setattr(sys, "argv", [SCRIPT, *arguments])
    runpy.run_path(SCRIPT, run_name="__main__")

    printed = " ".join(capsys.readouterr().out.split())
    assert "Medici 6 0.522" in printed
    assert "members 1 2 4 5 6 7 8 11 12 13 14 17 18 20 22 It" in printed
    assert "Erdos-Renyi: a power law is ruled out" in printed
    assert "Louvain finds 5 communities" in printed
    pictures = sorted(tmp_path.glob("*.png"))
    in_manual = sorted((ROOT / "docs" / "images").glob("social-*.png"))
    assert [path.name for path in pictures] == [path.name for path in in_manual]
    assert all(imread(path).std() > 0.01 for path in pictures)
