"""Angular segment analysis."""

import os
from functools import partial
from importlib.util import find_spec

import networkx as nx
import numpy as np

from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job
from tests.networks import Unavailable

RADIUS = 800
EVERYWHERE = 1_000_000  # cityseer takes a whole number of meters.
ours = partial(nx.segment_centrality, radius=RADIUS, weight="length")


def with_dual(description):
    """Straight streets, with cityseer's graph of their midpoints in the order of the edges."""
    if find_spec("cityseer") is None:
        raise Unavailable("cityseer is not installed")
    os.environ["CITYSEER_QUIET_MODE"] = "true"
    from cityseer import rustalgos

    G = nx.Graph(load(description))
    at = {node: (data["x"], data["y"]) for node, data in G.nodes(data=True)}
    dual, meeting = rustalgos.graph.NetworkStructure(), {node: [] for node in G}
    dual.set_is_dual(True)
    for i, (u, v) in enumerate(G.edges):
        middle = np.add(at[u], at[v]) / 2
        dual.add_street_node(str(i), *middle, True, 1)
        for end in (u, v):
            meeting[end].append((i, "{} {}".format(*middle)))
    for node, segments in meeting.items():
        for i, start in segments:
            for j, end in segments:
                if i != j:
                    line = f"LINESTRING ({start}, {at[node][0]} {at[node][1]}, {end})"
                    dual.add_street_edge(
                        i, j, 0, str(i), str(j), line, shared_primal_node_key=str(node)
                    )
    G.graph["cityseer"] = dual
    return G


def with_cityseer(_, G, radius=RADIUS):
    """Its compiled function, without the dual graph's making or the GeoDataFrame around it."""
    found = G.graph["cityseer"].centrality_simplest(
        distances=[radius],
        closeness_exprs=[("density", "1"), ("depth", "c / 90")],
        betweenness_exprs=[("choice", "1")],
        pbar_disabled=True,
    )
    return {name: by_radius[radius] for name, by_radius in found.metrics.items()}


def agree(result, theirs):
    """To 0.2% over all segments. cityseer leaves out the start, and counts a pair once."""
    found = np.array([[*result[name].values()] for name in ("node_count", "total_depth", "choice")])
    expected = [np.add(theirs["density"], 1), theirs["depth"], np.multiply(theirs["choice"], 2)]
    return (np.abs(found - expected).sum(axis=1) < 0.002 * found.sum(axis=1)).all()


Job(
    "segment analysis at radius n, 400 street corners",
    partial(with_dual, "streets:400"),
    partial(ours, radius=EVERYWHERE),
    {"cityseer": partial(with_cityseer, radius=EVERYWHERE)},
    agree=agree,
    in_networkx=False,
    extra=True,
)
for n in (30_000, 250_000):
    # The results differ, since cityseer measures the radius along the route that turns least.
    Job(
        f"segment analysis within 800 m, {n:,} street corners",
        partial(with_dual, f"streets:{n}"),
        ours,
        {"cityseer": with_cityseer},
        target=4,
        agree=None,
        in_networkx=False,
        extra=n > 30_000,
    )
