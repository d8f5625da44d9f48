import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import CLASSES, bunches_of, graphs, weight_names

# Most of these functions refuse multigraphs, so those are drawn less often.
MOSTLY_SIMPLE = (nx.Graph, nx.Graph, nx.DiGraph, *CLASSES)


@case("transitivity")
def whole_graph(draw):
    return (draw(graphs(classes=MOSTLY_SIMPLE)),), {}


@case("triangles", "square_clustering", "generalized_degree")
def some_nodes(draw):
    G = draw(graphs(classes=MOSTLY_SIMPLE))
    return (G, draw(bunches_of(G))), {}


@case("clustering")
def some_nodes_and_weights(draw):
    args, _ = some_nodes(draw)
    return args, {"weight": draw(weight_names)}


@case("average_clustering")
def with_or_without_zeros(draw):
    args, kwargs = some_nodes_and_weights(draw)
    return args, {**kwargs, "count_zeros": draw(st.booleans())}
