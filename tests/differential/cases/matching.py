"""Matchings, tours and Steiner trees."""

from itertools import combinations, pairwise

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, graphs, nodes_of, weight_names

MOSTLY_SIMPLE = (*[nx.Graph] * 10, nx.DiGraph, nx.MultiGraph)
UNDIRECTED = (nx.Graph, nx.Graph, nx.MultiGraph)
NOT_NEGATIVE = tuple(kind for kind in WEIGHTS if kind != "negative")


@case("maximal_matching")
def any_graph(draw):
    return (draw(graphs(classes=MOSTLY_SIMPLE)),), {}


@case("min_weight_matching")
def weighted(draw):
    return (draw(graphs(classes=MOSTLY_SIMPLE)),), {"weight": draw(weight_names)}


@case("max_weight_matching")
def with_cardinality(draw):
    args, kwargs = weighted(draw)
    return (*args, draw(st.booleans())), kwargs


def bipartite(draw):
    """A graph and its top nodes, or None if they are to be found."""
    G = draw(graphs(weights=("int",)))
    top = [node for node in G if draw(st.booleans())] if draw(st.booleans()) else None
    side = {}
    for root in G:
        if root not in side:
            hops = nx.single_source_shortest_path_length(nx.Graph(G), root)
            side |= {
                node: count % 2 if top is None else node in top for node, count in hops.items()
            }
    edges = G.edges(keys=True) if G.is_multigraph() else G.edges
    within = [edge for edge in edges if side[edge[0]] == side[edge[1]]]
    if nx.is_frozen(G):
        return nx.restricted_view(G, [], within), top
    G.remove_edges_from(within)
    return G, top


@case("hopcroft_karp_matching")
def two_sides(draw):
    G, top = bipartite(draw)
    if top is not None and draw(st.integers(0, 9)) == 9:
        top.append(draw(nodes_of(G)))
    return (G, top), {}


@case("to_vertex_cover")
def with_a_matching(draw):
    G, top = bipartite(draw)
    pairs = sorted(nx.maximal_matching(nx.Graph(G)), key=repr)[draw(st.integers(0, 1)) :]
    return (G, dict(pairs + [(v, u) for u, v in pairs if draw(st.integers(0, 9))]), top), {}


def with_edges(draw, G, pairs, weights):
    """G with those of the pairs that it lacks, unless it is a view."""
    rng, weight = draw(st.randoms(use_true_random=True)), WEIGHTS[draw(st.sampled_from(weights))]
    for u, v in [] if nx.is_frozen(G) else rng.sample(pairs, len(pairs)):
        for edge in (u, v), (v, u):
            if not G.has_edge(*edge):
                G.add_edge(*edge, **({} if (value := weight(rng)) is None else {"weight": value}))
    return G


def complete(draw, classes):
    G = draw(graphs(classes=classes, max_nodes=16, views=False))
    if draw(st.integers(0, 9)) < 9:
        with_edges(draw, G, list(combinations(G, 2)), tuple(WEIGHTS))
    return G.subgraph(list(G)[1:]) if draw(st.integers(0, 4)) == 4 else G


def connected(draw, classes):
    G = draw(graphs(classes=classes, weights=NOT_NEGATIVE))
    roots = [next(node for node in G if node in part) for part in components_of(G)]
    return with_edges(draw, G, list(pairwise(roots)), NOT_NEGATIVE)


def components_of(G):
    return (nx.strongly_connected_components if G.is_directed() else nx.connected_components)(G)


@case("christofides")
def complete_with_a_tree(draw):
    G = complete(draw, (nx.Graph,))
    tree = nx.maximum_spanning_tree(G) if draw(st.integers(0, 3)) == 3 else None
    return (G, draw(weight_names), tree), {}


@case("greedy_tsp")
def complete_with_a_source(draw):
    G = complete(draw, (nx.Graph, nx.DiGraph))
    return (G, draw(weight_names), draw(st.none() | nodes_of(G))), {}


def in_order(G, weight, step=1):
    """A user's own method, whose tour depends on all that it is shown."""
    tour = sorted(G, key=lambda node: [edge[weight] for edge in G[node].values()])[::step]
    return [*tour, tour[0]]


@case("traveling_salesman_problem")
def stops(draw):
    G = connected(draw, (*UNDIRECTED, nx.DiGraph, nx.MultiDiGraph))
    methods = [{"method": nx.approximation.greedy_tsp}, {"method": in_order, "step": -1}]
    if not G.is_directed():
        methods += [{}, {}, {"method": nx.approximation.christofides}]
    nodes = draw(st.none() | st.lists(nodes_of(G), max_size=8))
    weight = draw(st.sampled_from(["weight", "weight", "unset"]))
    options = draw(st.sampled_from(methods))
    return (G, weight, nodes, "step" in options or draw(st.booleans())), options


@case("steiner_tree")
def terminals(draw):
    G = connected(draw, UNDIRECTED)
    nodes = draw(st.lists(nodes_of(G), min_size=draw(st.sampled_from([3, 5, 2, 0])), max_size=8))
    method = draw(st.sampled_from([*[None, "kou"] * 5, "mehlhorn", "other"]))
    return (G, draw(st.sampled_from([list, set]))(nodes), draw(weight_names), method), {}


@case("eulerize")
def to_walk(draw):
    return (connected(draw, UNDIRECTED),), {}
