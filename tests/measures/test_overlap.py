import networkx as nx
from hypothesis import given

from tests.differential.graphs import graphs
from tests.measures.graphs import by_pair, simple


@given(graphs())
def test_overlap_follows_its_definition(G):
    H = simple(G)
    expected = {}
    for u, v in H.edges:
        ours, theirs = set(H[u]) - {v}, set(H[v]) - {u}
        expected[u, v] = len(ours & theirs) / (len(ours | theirs) or 1)
    found = nx.neighborhood_overlap(G)
    assert by_pair(found) == by_pair(expected)
    assert all(G.has_edge(*edge) for edge in found)


def test_edges_come_in_order_and_those_without_overlap_are_the_local_bridges():
    G = nx.karate_club_graph()
    overlap = nx.neighborhood_overlap(G)
    assert list(overlap) == list(G.edges)
    bridges = list(nx.local_bridges(G, with_span=False))
    assert [edge for edge, value in overlap.items() if value == 0] == bridges
