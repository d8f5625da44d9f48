"""Flows."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, nodes_of

OF_ONE_TYPE = ("int", "float", "tenths", "zeros", "float zeros", "numpy", "numpy int")


@case("maximum_flow_value")
def source_and_sink(draw):
    classes = (*[nx.DiGraph, nx.Graph] * 5, nx.MultiGraph)
    G = draw(graphs(classes=classes, weights=OF_ONE_TYPE))
    if not nx.is_frozen(G) and (step := draw(st.sampled_from([0, 2, 5]))):
        for *_, data in list(G.edges(data=True))[::step]:
            del data["weight"]
    ends = draw(st.permutations(list(G)))[:2]
    if len(ends) < 2 or draw(st.integers(0, 9)) == 9:
        ends = draw(nodes_of(G)), draw(nodes_of(G))
    flow_func = draw(st.sampled_from([None, nx.flow.preflow_push]))
    return (G, *ends), {"capacity": "weight", "flow_func": flow_func}
