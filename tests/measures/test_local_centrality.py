"""The radius-limited measures against their definitions, over all simple paths."""

import math
import random
from collections import Counter
from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nx_spatial.engines.catchments import routes
from tests.benchmarks.inputs import load
from tests.differential.graphs import graphs

SLACK = 1 + 1e-9


def close(values):
    return pytest.approx(values, rel=1e-9, abs=1e-12)


def step(G, u, v):
    edges = G[u][v].values() if G.is_multigraph() else [G[u][v]]
    return min(data["weight"] for data in edges)


def turning(G, path):
    points = [complex(*G.nodes[node]["pos"]) for node in path]
    moves = [b - a for a, b in pairwise(points) if a != b]
    turns = [b / a for a, b in pairwise(moves)]
    return 1 + sum(abs(math.atan2(turn.imag, turn.real)) for turn in turns) / (math.pi / 2)


def best_routes(G, radius, angular):
    """``(s, t, distance, cost, routes)`` for each pair within the radius."""
    simple = nx.DiGraph(G.to_directed().edges())
    simple.add_nodes_from(G)
    paths = {(s, t): list(nx.all_simple_paths(simple, s, t)) for s, t in permutations(G, 2)}

    def length(path):
        return sum(step(G, u, v) for u, v in pairwise(path))

    distance = {pair: min(map(length, found)) for pair, found in paths.items() if found}
    near = {pair: d for pair, d in distance.items() if d <= radius * SLACK}
    for (s, t), d in near.items():
        allowed = [path for path in paths[s, t] if all((s, v) in near for v in path[1:])]
        costs = [turning(G, path) if angular else length(path) for path in allowed]
        best = [p for p, cost in zip(allowed, costs, strict=True) if cost <= min(costs) * SLACK]
        yield s, t, d, min(costs), best


@st.composite
def cases(draw):
    weights = ("int", "float", "tenths", "zeros", "float zeros", "numpy")
    G = draw(graphs(weights=weights, max_nodes=6, views=False))
    rng = draw(st.randoms(use_true_random=True))
    spots = [(rng.random(), rng.random()) for _ in G]
    for place, (_, data) in enumerate(G.nodes(data=True)):
        data.update(pos=spots[place], people=rng.randint(0, 3))
    if G.number_of_edges() and rng.random() < 0.3:  # Two linked nodes in one place.
        u, v = rng.choice(list(G.edges()))
        if not set(nx.all_neighbors(G, u)) & set(nx.all_neighbors(G, v)):
            G.nodes[u]["pos"] = G.nodes[v]["pos"]
    radii = draw(st.lists(st.sampled_from([0, 0.3, 0.6, 2, 5, math.inf]), min_size=1, unique=True))
    options = {"node_weight": rng.choice([None, "people"]), "decay": rng.choice([None, 0.5])}
    return G, radii, options


def mass(G, node, options):
    return G.nodes[node]["people"] if options["node_weight"] else 1


def counted(G, node, distance, options):
    return mass(G, node, options) * math.exp(-(options["decay"] or 0) * distance)


@pytest.mark.per_cpu
@given(cases(), st.booleans())
def test_betweenness_is_its_definition(case, angular):
    G, radii, options = case
    by_node = nx.local_betweenness_centrality(G, radii, weight="weight", angular=angular, **options)
    by_edge = nx.local_edge_betweenness_centrality(
        G, radii, weight="weight", angular=angular, **options
    )
    pair = tuple if G.is_directed() else frozenset
    assert list(by_node) == list(by_edge) == radii
    for radius in radii:
        nodes, steps = dict.fromkeys(G, 0), Counter()
        for s, t, distance, _, paths in best_routes(G, radius, angular):
            flow = mass(G, s, options) * counted(G, t, distance, options) / len(paths)
            flow /= 1 if G.is_directed() else 2
            for path in paths:
                nodes.update({v: nodes[v] + flow for v in path[1:-1]})
                steps.update({pair(ends): flow for ends in pairwise(path)})
        shortest = [e for e in G.edges if G.edges[e]["weight"] == step(G, *e[:2])]
        sharing = Counter(pair(e[:2]) for e in shortest)
        edges = dict.fromkeys(G.edges, 0)
        edges.update({e: steps[pair(e[:2])] / sharing[pair(e[:2])] for e in shortest})
        assert by_node[radius] == close(nodes)
        assert by_edge[radius] == close(edges)
        assert (list(by_node[radius]), list(by_edge[radius])) == (list(G), list(G.edges))


@pytest.mark.per_cpu
@given(cases(), st.booleans())
def test_closeness_harmonic_and_reach_are_their_definitions(case, angular):
    G, radii, options = case
    radius, common = radii[0], {"weight": "weight", **options}
    reach, count, total, harmonic = (dict.fromkeys(G, 0) for _ in range(4))
    for s, t, distance, _, _ in best_routes(G, radius, False):
        reach[s] += counted(G, t, distance, options)
    towards = G.reverse() if G.is_directed() else G
    for v, u, distance, cost, _ in best_routes(towards, radius, angular):
        count[v] += counted(G, u, distance, options)
        total[v] += counted(G, u, distance, options) * cost
        harmonic[v] += cost and counted(G, u, distance, options) / cost
    closeness = {v: total[v] and count[v] / total[v] for v in G}
    others = {v: sum(mass(G, u, options) for u in G if u != v) for v in G}
    assert nx.reach_centrality(G, radius, **common) == close(reach)
    common["angular"] = angular
    assert nx.local_harmonic_centrality(G, radius, **common) == close(harmonic)
    assert nx.local_closeness_centrality(G, radius, wf_improved=False, **common) == close(closeness)
    assert nx.local_closeness_centrality(G, radius, **common) == close(
        {v: closeness[v] and closeness[v] * count[v] / others[v] for v in G}
    )


@pytest.mark.per_cpu
@given(cases(), st.sampled_from([None, math.dist]))
def test_straightness_and_efficiency_are_their_definitions(case, metric):
    G, radii, _ = case

    def ratios(radius):
        found = {v: [] for v in G}
        for s, t, d, _, _ in best_routes(G, radius, False):
            found[s].append(math.dist(G.nodes[s]["pos"], G.nodes[t]["pos"]) / d if d else 1)
        return found

    options = {"weight": "weight", "length_unit": 1, "metric": metric}  # The lengths are random.
    ours = nx.straightness_centrality(G, radii[0], **options)
    assert ours == close({v: sum(r) / max(len(r), 1) for v, r in ratios(radii[0]).items()})
    pairs = max(len(G) * (len(G) - 1), 1)
    assert nx.spatial_efficiency(G, **options) == close(
        sum(map(sum, ratios(math.inf).values())) / pairs
    )
    assert nx.spatial_efficiency(G, weight="weight", normalized=False) == close(
        sum(d and 1 / d for _, _, d, _, _ in best_routes(G, math.inf, False)) / pairs
    )


def lengths(*edges):
    G = nx.Graph()
    G.add_weighted_edges_from(edges, "length")
    return G


@pytest.mark.parametrize("radius", [0.3, 10])
def test_lengths_equal_but_for_rounding_tie(radius):
    G = lengths(("a", "b", 0.1), ("b", "c", 0.2), ("a", "c", 0.3))
    assert nx.local_betweenness_centrality(G, radius, weight="length")["b"] == 0.5


@pytest.mark.parametrize("nothing", [0, 1e-13])
def test_an_edge_of_no_length_is_a_step(nothing):
    G = lengths(("a", "b", nothing), ("b", "c", 1))
    assert nx.local_betweenness_centrality(G, 5, weight="length") == {"a": 0, "b": 1, "c": 0}


@pytest.mark.parametrize("name", ["streets:500", "directed:300 integer", "lattice:400 integer"])
def test_without_a_limit_they_are_the_measures_of_networkx(name):
    G, weight = load(name), "length" if "streets" in name else "weight"
    on = {"backend": "spatial"}
    for normalized in (True, False):
        options = {"weight": weight, "normalized": normalized}
        assert nx.local_betweenness_centrality(G, math.inf, **options) == close(
            nx.betweenness_centrality(G, **options, **on)
        )
        assert nx.local_edge_betweenness_centrality(G, math.inf, **options) == close(
            nx.edge_betweenness_centrality(G, **options, **on)
        )
    assert nx.local_closeness_centrality(G, math.inf, weight=weight) == close(
        nx.closeness_centrality(G, distance=weight, **on)
    )


@pytest.mark.parametrize("name", ["streets:400", "scale-free:300 uniform"])
@pytest.mark.per_cpu
def test_many_batches_equal_single_searches(name):
    G = load(name)
    weight, radius = ("length", 450) if "streets" in name else ("weight", 9)
    expected, reach = dict.fromkeys(G, 0), {}
    for s in G:
        paths = nx.single_source_dijkstra_path(G, s, radius, weight)
        reach[s] = len(paths) - 1
        for path in paths.values():
            expected.update({v: expected[v] + 0.5 for v in path[1:-1]})
    radii = [radius, 1.5 * radius]
    assert nx.local_betweenness_centrality(G, radii, weight=weight)[radius] == close(expected)
    assert nx.reach_centrality(G, radius, weight=weight) == reach


@pytest.mark.parametrize("angular", [False, True])
def test_threads_do_not_change_a_bit(config, angular):
    G, results = load("streets:1500"), []
    for config.threads in (1, 2, 8):
        results.append(nx.local_betweenness_centrality(G, 500, weight="length", angular=angular))
    assert results[0] == results[1] == results[2]


def placed_grid(side, place, periodic=False, **attributes):
    G = nx.grid_2d_graph(side, side, periodic)
    G.graph.update(attributes)
    nx.set_node_attributes(G, {node: place(*node) for node in G}, "pos")
    return G


def test_least_turning_on_a_grid_takes_the_two_routes_with_one_turn():
    G = placed_grid(3, lambda x, y: (x, y))
    corners = {(0, 0): 1, (2, 2): 1}
    traffic = nx.local_betweenness_centrality(G, 4, node_weight=corners, angular=True)
    assert traffic == close({node: 0 if node in (*corners, (1, 1)) else 0.5 for node in G})


def test_turns_are_measured_on_the_sphere_and_the_torus():
    def harmonic(G, radius):
        return nx.local_harmonic_centrality(G, radius, angular=True)

    flat = placed_grid(5, lambda x, y: (x, y))
    north = placed_grid(5, lambda x, y: (2e-4 * x - 170, 60 + 1e-4 * y), crs="epsg:4326")
    torus = placed_grid(5, lambda x, y: (x, y), periodic=True, period=5)
    assert harmonic(north, 4) == pytest.approx(harmonic(flat, 4), rel=1e-4)
    assert harmonic(torus, 2) == close(dict.fromkeys(torus, harmonic(flat, 2)[2, 2]))


@pytest.mark.parametrize(("side", "expected"), [(7, (4 + 4) / 2), (5, (8 * 1.5 + 4 * 2.5) / 2)])
def test_going_straight_round_a_small_torus_turns_no_more(side, expected):
    G = placed_grid(side, lambda x, y: (x, y), periodic=True, period=side)
    assert nx.local_betweenness_centrality(G, 2, angular=True) == close(dict.fromkeys(G, expected))


@pytest.mark.parametrize("cls", [nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("crs", [None, "epsg:4326"])
def test_bends_in_a_geometry_count_as_they_would_at_nodes(cls, crs):
    rng, streets = random.Random(1), load("streets:40")
    at = {v: (d["x"] / 1e4, d["y"] / 1e4 + 50) for v, d in streets.nodes(data=True)}
    simplified, full = cls(crs=crs), cls(crs=crs)
    for u, v in [*streets.edges, *((v, u) for u, v in streets.edges if rng.random() < 0.7)]:
        if simplified.has_edge(u, v):
            continue
        bends = [(u, v, i) for i in range(rng.randint(0, 3))]
        at.update({bend: (at[u][0] + rng.random() / 200, at[v][1]) for bend in bends[::2]})
        at.update({bend: (at[v][0], at[u][1] + rng.random() / 200) for bend in bends[1::2]})
        line = [at[node] for node in (u, *bends, v)]
        repeated = rng.randrange(len(line))
        line.insert(repeated, line[repeated])
        text = ", ".join(f"{x} {y}" for x, y in line[:: rng.choice([1, -1])])
        simplified.add_edge(u, v, length=2)  # A longer parallel edge, which no route takes.
        simplified.add_edge(u, v, length=1, geometry=f"LINESTRING ({text})")
        nx.add_path(full, (u, *bends, v), length=1)
    options = {"weight": "length", "angular": True, "pos": at}
    for measure in (nx.local_betweenness_centrality, nx.local_harmonic_centrality):
        expected = measure(full, math.inf, node_weight=dict.fromkeys(streets, 1), **options)
        assert measure(simplified, math.inf, **options) == close({v: expected[v] for v in streets})


def test_a_file_of_text_gives_the_same_result(tmp_path):
    G = nx.MultiDiGraph(nx.relabel_nodes(load("streets:60"), str))
    text = G.copy()
    for data in [*text.nodes.values(), *text.edges.values()]:
        data.update({key: repr(value) for key, value in data.items()})
    nx.write_graphml(text, tmp_path / "text.graphml")
    text = nx.read_graphml(tmp_path / "text.graphml", force_multigraph=True)
    for measure in (nx.local_edge_betweenness_centrality, nx.straightness_centrality):
        assert measure(text, 300, weight="length") == close(measure(G, 300, weight="length"))


def test_they_agree_with_momepy():
    momepy = pytest.importorskip("momepy")
    G = nx.relabel_nodes(load("streets:80"), lambda v: tuple(load("streets:80").nodes[v].values()))
    options = {"weight": "length", "radius": 300, "distance": "length", "verbose": False}
    theirs = momepy.straightness_centrality(momepy.closeness_centrality(G, **options), **options)
    for name, measure in (
        ("closeness", nx.local_closeness_centrality),
        ("straightness", nx.straightness_centrality),
    ):
        assert measure(G, 300, weight="length") == close(dict(theirs.nodes(data=name)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"radius": -1}, "radius must be"),
        ({"radius": math.nan}, "radius must be"),
        ({"radius": []}, "radius must be"),
        ({"radius": "800"}, "radius must be"),
        ({"decay": -0.1}, "decay must be"),
        ({"weight": "lenght"}, r"'lenght' of edge \('a', 'b'\)"),
        ({"weight": "negative"}, r"'negative' of edge \('a', 'b'\)"),
        ({"node_weight": "shops"}, "no node of the graph has 'shops'"),
        ({"node_weight": {"b": "many"}}, "node 'b' has the weight 'many'"),
        ({"node_weight": [1, 2]}, "node_weight must be"),
        ({"weight": max}, "weight must be the name"),
        ({"angular": True}, "node 'a' has no position"),
    ],
)
def test_bad_input_is_named(options, message):
    G = nx.Graph([("a", "b", {"negative": -1})])
    with pytest.raises((TypeError, ValueError, nx.NetworkXError), match=message):
        nx.local_betweenness_centrality(G, **{"radius": 1, **options})


def test_a_knot_of_edges_without_length_is_refused(monkeypatch):
    monkeypatch.setattr(routes, "MOST_EXTRA_STATES", 1000)
    G = lengths(*((u, v, 0) for u, v in nx.complete_graph(12).edges))
    with pytest.raises(nx.NetworkXError, match="too many routes of no length"):
        nx.local_betweenness_centrality(G, 1, weight="length")
    assert nx.reach_centrality(G, 0, weight="length") == dict.fromkeys(G, 11)
