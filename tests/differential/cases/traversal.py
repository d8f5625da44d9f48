"""Traversals, two-colorings and forests."""

from functools import partial

from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of

plain_graphs = graphs(weights=("int",))
options = st.fixed_dictionaries(
    {
        "depth_limit": st.sampled_from([None, None, None, 0, 1, 2, 2.5, -1]),
        "sort_neighbors": st.sampled_from([None, None, partial(sorted, key=repr)]),
    }
)


@case("bfs_edges", "bfs_tree")
def breadth_first(draw):
    G = draw(plain_graphs)
    return (G, draw(nodes_of(G)), draw(st.booleans())), draw(options)


@case(
    "dfs_preorder_nodes",
    "dfs_postorder_nodes",
    "dfs_tree",
    "dfs_predecessors",
    "dfs_successors",
)
def depth_first(draw):
    G = draw(plain_graphs)
    return (G, draw(st.none() | nodes_of(G))), draw(options)


@case("bfs_layers")
def layers(draw):
    G = draw(plain_graphs)
    return (G, draw(nodes_of(G) | st.lists(nodes_of(G), max_size=4))), {}


@case("bfs_successors")
def children(draw):
    G = draw(plain_graphs)
    return (G, draw(nodes_of(G))), draw(options)


@case("generic_bfs_edges")
def within_a_depth(draw):
    G = draw(plain_graphs)
    return (G, draw(nodes_of(G)), None, draw(options)["depth_limit"]), {}


@case("edge_bfs", "edge_dfs")
def every_edge(draw):
    G = draw(plain_graphs)
    source = draw(st.none() | nodes_of(G) | st.lists(nodes_of(G), max_size=4))
    return (G, source, draw(st.sampled_from([None, "ignore", "reverse", "original", "up"]))), {}


@case("descendants_at_distance")
def one_layer(draw):
    G = draw(plain_graphs)
    return (G, draw(nodes_of(G)), draw(st.sampled_from([1, 2, 0, 3, 2.0, -1]))), {}


@case("color", "is_bipartite", "is_forest")
def whole_graph(draw):
    return (draw(plain_graphs),), {}
