"""Isomorphism, graph hashes and planarity."""

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st
from networkx.algorithms import isomorphism as iso

from nx_spatial.core.graph.internals import merges_directions
from tests.differential.cases import case
from tests.differential.graphs import graphs

CALLBACKS = ("categorical_node_match", "categorical_multiedge_match")


def marked(draw, **options):
    """A graph whose nodes and edges all have a small number as their ``mark``."""
    G = draw(graphs(weights=("int",), **options))
    rng, top = draw(st.randoms(use_true_random=True)), draw(st.integers(0, 2))
    for *_, data in [*G.nodes(data=True), *G.edges(data=True)]:
        data["mark"] = rng.randint(0, top)
    return G


def near_twins(draw, max_nodes=8):
    """A graph and a shuffled copy, which may have a small change. networkx takes factorial time."""
    G, rng = marked(draw, max_nodes=max_nodes), draw(st.randoms(use_true_random=True))
    H = nx.DiGraph() if G.is_directed() else nx.Graph()
    if G.is_multigraph():
        H = nx.MultiDiGraph(H) if G.is_directed() else nx.MultiGraph(H)
    name = dict(zip(rng.sample(list(G), len(G)), range(len(G)), strict=True))
    H.add_nodes_from((name[node], G.nodes[node]) for node in name)
    edges = [[name[u], name[v], data] for u, v, data in G.edges(data=True)]
    rng.shuffle(edges)
    change = draw(st.sampled_from(["none", "ends", "edge marks", "node marks", "edge"]))
    if len(edges) > 1 and change in ("ends", "edge marks"):
        i = 1 if change == "ends" else 2
        edges[0][i], edges[1][i] = edges[1][i], edges[0][i]
    elif len(H) > 1 and change == "node marks":
        H.nodes[0]["mark"], H.nodes[1]["mark"] = H.nodes[1]["mark"], H.nodes[0]["mark"]
    H.add_edges_from(edges[change == "edge" :])
    return (G, H) if rng.random() < 0.5 else (H, G)


def mark_of(data):
    """That of a node or edge, or the sum over parallel edges."""
    return data["mark"] if "mark" in data else sum(edge["mark"] for edge in data.values())


@case("is_isomorphic", may_call=CALLBACKS)
def with_callbacks(draw):
    G, H = near_twins(draw)
    relations = [
        None,
        lambda a, b: mark_of(a) == mark_of(b),
        lambda a, b: mark_of(a) <= mark_of(b),
        lambda a, b: mark_of(a) != mark_of(b),
    ]
    fields = draw(st.sampled_from([("mark", 0), (["mark", "other"], [0, None])]))
    of_edges = iso.categorical_multiedge_match if G.is_multigraph() else iso.categorical_edge_match
    return (G, H), {
        "node_match": draw(st.sampled_from([*relations, iso.categorical_node_match(*fields)])),
        "edge_match": draw(st.sampled_from([*relations, of_edges(*fields)]))
        if not (merges_directions(G) or merges_directions(H))
        else None,
    }


@case("is_isomorphic", "fast_could_be_isomorphic", "faster_could_be_isomorphic")
def two_graphs(draw):
    if draw(st.integers(0, 3)):
        return near_twins(draw), {}
    return (draw(graphs(max_nodes=3)), draw(graphs(max_nodes=3))), {}


@case("could_be_isomorphic")
def with_properties(draw):
    properties = draw(st.sampled_from(["dtc", "d", "td", "c", "t", "dc", "", "x"]))
    return near_twins(draw, max_nodes=16), {"properties": properties}


@case("vf2pp_is_isomorphic")
def with_labels(draw):
    graphs = near_twins(draw)
    # networkx's VF2++ misses some isomorphisms of digraphs with loops, so it is no oracle for them.
    assume(not any(G.is_directed() and nx.number_of_selfloops(G) for G in graphs))
    return graphs, {"node_label": draw(st.sampled_from([None, "mark", "other"]))}


def hashing(draw):
    G = marked(draw, classes=(nx.Graph, nx.DiGraph))
    names = st.sampled_from([None, None, None, "mark", "mark", "mark", "weight", ""])
    return (G,), {
        "edge_attr": draw(names),
        "node_attr": draw(names),
        "iterations": draw(st.sampled_from([3, 2, 1, 4, 0])),
        "digest_size": draw(st.sampled_from([16, 16, 1, 64, 65])),
    }


case("weisfeiler_lehman_graph_hash")(hashing)


@case("weisfeiler_lehman_subgraph_hashes")
def hashing_by_node(draw):
    args, kwargs = hashing(draw)
    return args, kwargs | {"include_initial_labels": draw(st.booleans())}


@case("is_planar")
def any_graph(draw):
    return (draw(graphs()),), {}


@case("check_planarity", may_call=("PlanarEmbedding",))
def with_proof(draw):
    return (draw(graphs(max_nodes=14)),), {"counterexample": draw(st.booleans())}
