"""Cliques, trusses, layers, colorings and bisection."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.cases.communities import partition_of, seeds, sound_graphs
from tests.differential.graphs import ABSENT, bunches_of, graphs, nodes_of, weight_names

MOSTLY_UNDIRECTED = (nx.Graph, nx.Graph, nx.Graph, nx.MultiGraph, nx.MultiGraph, nx.DiGraph)


@case("find_cliques", "find_cliques_recursive", "enumerate_all_cliques", "node_clique_number")
def mostly_undirected(draw):
    return (draw(graphs(classes=MOSTLY_UNDIRECTED, weights=("int",), max_nodes=16)),), {}


@case("find_cliques", "find_cliques_recursive")
def from_some_nodes(draw):
    (G,), _ = mostly_undirected(draw)
    return (G, draw(st.lists(nodes_of(G), max_size=2))), {}


@case("node_clique_number")
def of_some_nodes(draw):
    (G,), _ = mostly_undirected(draw)
    return (G, draw(bunches_of(G))), {}


@case("max_weight_clique")
def with_node_weights(draw):
    (G,), _ = mostly_undirected(draw)
    rng = draw(st.randoms(use_true_random=True))
    values = rng.choice([[1, 2], range(-2, 20), [True, 3], [2**55, 2**55 + 1], [*range(30), 1.0]])
    for node in G:
        G.nodes[node]["weight"] = rng.choice(values)
    return (G, draw(weight_names)), {}


@case("k_clique_communities")
def percolation(draw):
    (G,), _ = mostly_undirected(draw)
    rng, cliques = draw(st.randoms(use_true_random=True)), None
    if rng.random() < 0.3:
        cliques = [rng.choices([*G, ABSENT], k=rng.randint(1, 6)) for _ in range(20)]
    return (G, rng.choice([2, 3, 3, 3, 4, 5, 2.5, 1]), cliques), {}


def _without_loops(G):
    if nx.is_frozen(G):
        return nx.restricted_view(G, [], list(nx.selfloop_edges(G, keys=True)))
    G.remove_edges_from(list(nx.selfloop_edges(G)))
    return G


@case("onion_layers")
def mostly_loopless(draw):
    G = draw(graphs(classes=(nx.Graph,), weights=("int",)))
    return (_without_loops(G) if draw(st.integers(0, 9)) < 9 else G,), {}


@case("k_truss")
def with_order(draw):
    return (*mostly_loopless(draw)[0], draw(st.sampled_from([3, 4, 5, 2, 0, 6, 3.5]))), {}


@case("kernighan_lin_bisection")
def bisection(draw):
    G, partition = draw(sound_graphs(classes=MOSTLY_UNDIRECTED)), None
    if draw(st.booleans()):
        first, *others = partition_of(draw, G)
        partition = first, [node for group in others for node in group]
    passes = draw(st.sampled_from([10, 10, 1, 0]))
    return (G, partition, passes, draw(weight_names)), {"seed": seeds(draw)}


@case("maximal_independent_set")
def from_a_random_node_or_given_ones(draw):
    G = draw(graphs(classes=MOSTLY_UNDIRECTED, weights=("int",)))
    nodes = draw(st.none() | st.lists(nodes_of(G), max_size=2))
    return (G, nodes), {"seed": seeds(draw)}


_ON_ANY_GRAPH = ["largest_first", "connected_sequential", "connected_sequential_dfs"]


@case("greedy_color")
def any_graph(draw):
    others = ["DSATUR", "independent_set", nx.coloring.strategy_connected_sequential_bfs, "none"]
    G = draw(sound_graphs(weights=("int",)))
    return (G, draw(st.sampled_from(_ON_ANY_GRAPH + others))), {}


@case("greedy_color")
def with_interchange(draw):
    G = _without_loops(draw(sound_graphs(weights=("int",))))
    return (G, draw(st.sampled_from([*_ON_ANY_GRAPH, "DSATUR"])), True), {}


@case("greedy_color")
def smallest_last(draw):
    G = _without_loops(draw(graphs(classes=(nx.Graph,), weights=("int",))))
    return (G, "smallest_last", draw(st.booleans())), {}
