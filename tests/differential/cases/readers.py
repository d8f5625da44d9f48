"""The readers, on what the writers make. tests/algorithms/test_readers.py has other input."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.documents import reader_arguments

CLASSES = st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])


def add_case(name, **options):
    @case(name, may_call=("empty_graph",))
    def written_graph(draw):
        G, node = draw(CLASSES)(), st.integers(0, 9)
        G.add_nodes_from(draw(st.lists(node, min_size=1)), color="red & <blue>")
        G.add_weighted_edges_from(draw(st.lists(st.tuples(node, node, st.floats(-9, 9)))))
        return (), reader_arguments(name, G) | draw(st.fixed_dictionaries({}, optional=options))


for form in ("edgelist", "adjlist", "weighted_edgelist"):
    for verb in ("read",) if "weighted" in form else ("read", "parse"):
        add_case(f"{verb}_{form}", create_using=CLASSES, nodetype=st.sampled_from([int, float]))
for verb in ("read", "parse"):
    add_case(f"{verb}_gml", label=st.sampled_from(["id", None]), destringizer=st.just(int))
    add_case(
        f"{verb}_graphml",
        node_type=st.just(int),
        edge_key_type=st.just(str),
        force_multigraph=st.booleans(),
    )
add_case("node_link_graph", key=st.just("weight"))
