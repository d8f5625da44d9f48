import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import ABSENT, CLASSES, graphs, weight_names


def two_sided(draw, classes=CLASSES):
    """A graph that is mostly bipartite, and some nodes, mostly one of its sides."""
    G, rng = draw(graphs(classes=classes)), draw(st.randoms(use_true_random=True))
    side = [node for node in G if rng.random() < 0.5]
    if rng.random() < 0.85:
        edges = G.edges(keys=True) if G.is_multigraph() else G.edges
        inner = [edge for edge in edges if (edge[0] in side) == (edge[1] in side)]
        if nx.is_frozen(G):
            G = nx.restricted_view(G, [], inner)
        else:
            G.remove_edges_from(inner)
    for number, node in enumerate(side):
        G.nodes[node]["number"] = number
    G.graph["name"] = "two sides"
    rng.shuffle(side)
    return G, rng.choice([side] * 6 + [set(side), side[:2], side + side[:1], [*side, ABSENT]])


@case("collaboration_weighted_projected_graph", "generic_weighted_projected_graph")
def one_side(draw):
    return two_sided(draw, (nx.Graph, nx.DiGraph)), {}


@case("projected_graph", "weighted_projected_graph", "overlap_weighted_projected_graph")
def one_side_and_a_switch(draw):
    return (*two_sided(draw, (nx.Graph, nx.DiGraph) * 5 + CLASSES), draw(st.booleans())), {}


@case("latapy_clustering", "bipartite_average_clustering")
def overlap_mode(draw):
    G, side = two_sided(draw)
    mode = draw(st.sampled_from(["dot", "min", "max"] * 3 + ["mean"]))
    return (G, draw(st.sampled_from([None, side])), mode), {}


@case("robins_alexander_clustering")
def undirected_without_loops(draw):
    G = draw(graphs(classes=(nx.Graph, nx.MultiGraph), weights=("int",)))
    assume(not G.is_directed())
    return (nx.restricted_view(G, [], list(nx.selfloop_edges(G, keys=G.is_multigraph()))),), {}


@case("biadjacency_matrix")
def rows_and_columns(draw):
    G, side = two_sided(draw)
    others = [node for node in G if node not in side]
    return (G, side, draw(st.sampled_from([None, None, others, others[1:], list(G)]))), {
        "weight": draw(weight_names),
        "dtype": draw(st.sampled_from([None, None, float, "int8", bool])),
        "format": draw(st.sampled_from(["csr", "csr", "coo", "csc", "dense", "other"])),
    }
