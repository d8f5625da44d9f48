"""The same calls on networkx and on the spatial backend, with their answers and their times.

python docs/examples/quickstart.py [streets.graphml]
"""

import argparse
import math
import sys
import time
from xml.etree.ElementTree import ParseError

import networkx as nx

import nx_spatial


def compare(function, G):
    """Time one call each way, and check that the answers agree."""
    function(nx.path_graph(3), backend="spatial")  # Loads the code, which is not what we time.
    answers, seconds = {}, {}
    print(f"\nnx.{function.__name__}(G)")
    for label, switch in (("networkx", nx_spatial.disable), ("spatial", nx_spatial.enable)):
        with switch():
            start = time.perf_counter()
            answers[label] = values = function(G)
            seconds[label] = time.perf_counter() - start
        best = max(values, key=values.get)
        print(f"  {label:9}{seconds[label]:9.4f} s   highest: {values[best]:.9f} at node {best}")
    theirs, ours = answers["networkx"], answers["spatial"]
    if list(ours) != list(theirs) or not all(math.isclose(ours[v], theirs[v]) for v in G):
        raise SystemExit("The answers differ.")
    print(f"  same answer, {seconds['networkx'] / seconds['spatial']:,.0f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graphml", nargs="?", help="a GraphML file, such as OSMnx saves")
    path = parser.parse_args().graphml
    try:
        G = nx.read_graphml(path) if path else nx.random_geometric_graph(2000, 0.04, seed=1)
    except (OSError, EOFError, ParseError, ValueError, nx.NetworkXError) as error:
        parser.error(f"cannot read {path}: {error}")
    if len(G) == 0:
        parser.error(f"{path} has no nodes")
    sys.stdout.reconfigure(errors="replace")  # Not every console can show every name.
    print(G)

    compare(nx.closeness_centrality, G)
    compare(nx.clustering, nx.Graph(G))  # networkx defines clustering without parallel edges.

    print("\nnx.spatial_strength_centrality(G), which the plugin adds")
    try:
        strength = nx.spatial_strength_centrality(G)
    except (ValueError, nx.NetworkXError) as error:
        print(f"  not defined here: {error}")
    else:
        best = max(strength, key=strength.get)
        print(f"  mean: {sum(strength.values()) / len(G):.6f}")
        print(f"  highest: {strength[best]:.6f} at node {best}")


if __name__ == "__main__":
    main()
