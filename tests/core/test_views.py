"""Views are read past their filters, and must come out just as they show themselves."""

from collections.abc import Mapping

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from nx_spatial.core.graph.views import nodes_of, sides_of

NODES = [0, 1, 8, 9, 17, 33, 64, 65, "a", (1, 2)]  # Several collide in a small set.
SOME_NODES = st.lists(st.sampled_from(NODES))


def edges_of(G):
    return list(G.edges(keys=True) if G.is_multigraph() else G.edges)


@st.composite
def stacked_views(draw):
    G = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    G.add_nodes_from(draw(st.permutations(NODES)))
    ends = st.sampled_from(NODES)
    for i, (u, v, key) in enumerate(draw(st.lists(st.tuples(ends, ends, ends), max_size=60))):
        G.add_edge(u, v, *([key] if G.is_multigraph() else []), mark=i)
    for _ in range(draw(st.integers(1, 3))):
        nodes, edges = draw(SOME_NODES), edges_of(G)[:: draw(st.integers(1, 3))]
        views = [
            G.subgraph(nodes),
            nx.induced_subgraph(G, nodes),
            G.edge_subgraph(edges),
            nx.restricted_view(G, nodes[:2], edges[1::2]),
            nx.subgraph_view(G, filter_node=set(nodes).__contains__),
            G.to_undirected(as_view=True),
            G.reverse(copy=False) if G.is_directed() else G.to_directed(as_view=True),
        ]
        G = draw(st.sampled_from(views))
    return G


def in_order(value):
    return [(k, in_order(v)) for k, v in value.items()] if isinstance(value, Mapping) else value


@given(stacked_views(), st.booleans())
def test_rows_are_those_that_the_view_shows(G, listed):
    assert nodes_of(G) == list(G)
    shown = (G.succ, G.pred) if G.is_directed() else (G.adj, G.adj)
    how = {"shown": list(G) if listed else None}
    for theirs, ours, bare in zip(
        shown, sides_of(G, **how), sides_of(G, with_edges=False, **how), strict=True
    ):
        for node in G:
            assert in_order(ours[node]) == in_order(theirs[node])
            assert list(bare[node]) == list(theirs[node])
