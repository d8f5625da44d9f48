"""Copies made by filling dicts."""

from hypothesis import given

from nx_spatial.core.graph.copying import graph_copy
from tests.core.test_views import in_order
from tests.differential.graphs import graphs


@given(graphs())
def test_a_copy_is_the_one_that_the_graph_makes_of_itself(G):
    ours, theirs = graph_copy(G), G.copy()
    assert type(ours) is type(theirs)
    for part in ("graph", "nodes", "adj", "pred" if G.is_directed() else "adj"):
        assert in_order(getattr(ours, part)) == in_order(getattr(theirs, part))

    before = in_order(G.adj), in_order(G.nodes)
    for *_, data in [*ours.edges(data=True), *ours.nodes(data=True)]:
        data["changed"] = True
    assert (in_order(G.adj), in_order(G.nodes)) == before
