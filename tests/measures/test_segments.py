"""Angular segment analysis against its definition."""

import math
import random
from itertools import pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

CLASSES = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def turning(points):
    angles = [math.atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(points)]
    return sum(abs(math.remainder(b - a, math.tau)) for a, b in pairwise(angles)) / (math.pi / 2)


def halves(line):
    """The two parts of a line, each from an end to the midpoint."""
    left = sum(map(math.dist, line, line[1:])) / 2
    for i, (a, b) in enumerate(pairwise(line)):
        if left < (step := math.dist(a, b)):
            middle = tuple(p + (q - p) * left / step for p, q in zip(a, b, strict=True))
            return [*line[: i + 1], middle], [*line[:i:-1], middle]
        left -= step
    raise AssertionError


def by_definition(streets, radius):
    """Node count, total depth and choice of streets given as (line, length)."""
    parts = {(s, e): h for s, (line, _) in enumerate(streets) for e, h in enumerate(halves(line))}
    near, turns = nx.empty_graph(len(streets)), nx.DiGraph()
    for ((s, e), out), ((t, f), into) in permutations(parts.items(), 2):
        if s != t and out[0] == into[0]:
            near.add_edge(s, t, weight=(streets[s][1] + streets[t][1]) / 2)
            turns.add_edge((s, 1 - e), (t, f), weight=round(turning(out[::-1] + into[1:]) * 1e12))
    count, depth, choice = np.zeros((3, len(streets)))
    for s in near:
        inside = nx.single_source_dijkstra_path_length(near, s, radius)
        count[s] = len(inside)
        allowed = turns.subgraph(state for state in turns if state[0] in inside).copy()
        allowed.add_weighted_edges_from(("start", (s, e), 0) for e in (0, 1))
        cost = nx.single_source_dijkstra_path_length(allowed, "start")
        best = nx.DiGraph(
            (a, b)
            for a, b, w in allowed.edges(data="weight")
            if a in cost and cost[a] + w <= cost[b] + 100
        )
        for t in inside.keys() - {s}:
            least = min(cost.get((t, e), math.inf) for e in (0, 1))
            goals = [(t, e) for e in (0, 1) if cost.get((t, e), math.inf) <= least + 100]
            routes = list(nx.all_simple_paths(best, "start", goals))
            depth[s] += least / 1e12
            for route in routes:
                for passed, _ in route[2:-1]:
                    choice[passed] += 1 / len(routes)
    return count, depth, choice


def town(kind, seed, regular):
    """A graph, its streets, and the street of each edge. A regular one is full of ties."""
    rng, G, streets = random.Random(seed), kind(), []
    grid = nx.grid_2d_graph(4, 4)
    at = {v: tuple(x + (0 if regular else rng.uniform(-0.3, 0.3)) for x in v) for v in grid}
    G.add_nodes_from((v, {"pos": at[v]}) for v in grid)
    pairs = [pair for pair in grid.edges if rng.random() < 0.85]
    if not regular:
        pairs += [((1, 1), (1, 1)), *(pairs[:3] if G.is_multigraph() else ())]
    for s, (u, v) in enumerate(pairs):
        bends = 0 if regular else 2 if u == v or G.has_edge(u, v) else rng.randrange(3)
        between = [tuple(x + rng.uniform(-0.5, 0.5) for x in at[u]) for _ in range(bends)]
        line, length = [at[u], *between, at[v]], rng.randrange(4)
        streets.append((line, length))
        ways = [(u, v, line), (v, u, line[::-1])]
        for a, b, points in rng.sample(ways, rng.randint(1, 2) if G.is_directed() else 1):
            text = ", ".join(f"{x} {y}" for x, y in points)
            shape = {"geometry": f"LINESTRING ({text})"} if bends else {}
            G.add_edge(a, b, length=length, street=s, **shape)
    return G, streets, nx.get_edge_attributes(G, "street")


@pytest.mark.parametrize("kind", CLASSES)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([0, 2, 3.5, math.inf]))
def test_the_definition(kind, seed, regular, radius):
    G, streets, street_of = town(kind, seed, regular)
    count, depth, choice = by_definition(streets, radius)
    divisor = np.where(depth > 0, depth, np.nan)
    expected = {
        "node_count": count,
        "total_depth": depth,
        "choice": choice,
        "integration": count**2 / divisor,
        "nain": count**1.2 / divisor,
        "nach": np.log(choice + 1) / np.log(depth + 3),
    }
    found = nx.segment_centrality(G, [radius, 1], weight="length")[radius]
    assert list(found) == list(expected)
    for name, values in expected.items():
        assert list(found[name]) == list(G.edges)
        by_edge = {edge: values[s] for edge, s in street_of.items()}
        assert found[name] == pytest.approx(by_edge, nan_ok=True), name


def test_an_edge_of_no_extent_is_a_junction():
    G = nx.path_graph(4)
    G.add_edge(0, 0)
    depth = nx.segment_centrality(G, 1, pos=[(0, 0), (1, 0), (1, 0), (1, 1)])["total_depth"]
    expected = {(0, 1): 1, (0, 0): math.nan, (1, 2): math.nan, (2, 3): 1}
    assert depth == pytest.approx(expected, nan_ok=True)


def test_a_bend_at_the_midpoint_is_shared():
    G = nx.path_graph(4)
    G[1][2]["geometry"] = "LINESTRING (1 0, 2 0, 2 1)"
    depth = nx.segment_centrality(G, 9, pos=[(0, 0), (1, 0), (2, 1), (2, 2)])["total_depth"]
    assert list(depth.values()) == pytest.approx([1.5, 1, 1.5])


def test_turns_are_measured_on_the_sphere_and_the_torus():
    north = nx.path_graph(3)
    north.graph["crs"] = "epsg:4326"
    found = nx.segment_centrality(north, 1, pos=[(0, 60), (0.002, 60), (0.004, 60.001)])
    assert found["total_depth"][0, 1] == pytest.approx(0.5, abs=1e-3)
    ring = [(i / 5, 0.5) for i in range(5)]
    found = nx.segment_centrality(nx.cycle_graph(5), math.inf, pos=ring, metric="periodic")
    assert set(found["total_depth"].values()) == {0}
    assert list(found["choice"].values()) == pytest.approx([6] * 5)


@pytest.mark.parametrize("kind", CLASSES)
@pytest.mark.parametrize("n", [0, 2])
def test_no_edges(kind, n):
    assert nx.segment_centrality(nx.empty_graph(n, kind), 1, pos=[(0, 0), (1, 1)])["nach"] == {}


def test_unusable_input():
    G = nx.Graph([(0, 1, {"length": -1})])
    nx.set_node_attributes(G, {0: (0, 0), 1: (1, 0)}, "pos")
    with pytest.raises(ValueError, match="weight='length'"):
        nx.segment_centrality(G, 800)
    with pytest.raises(nx.NetworkXError, match=r"edge \(0, 1\)"):
        nx.segment_centrality(G, 800, weight="length")
    with pytest.raises(ValueError, match="radius"):
        nx.segment_centrality(G, -1, weight=None)
    with pytest.raises(ValueError, match="directions"):
        nx.segment_centrality(G, 1, weight=None, metric=math.dist)
