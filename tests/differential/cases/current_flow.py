"""The current-flow measures."""

import networkx as nx
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import POSITIVE, graphs, weight_names

# Over twelve orders of magnitude, networkx's own answers have few correct digits.
WELL_CONDITIONED = tuple(kind for kind in POSITIVE if kind != "wide")


@case("current_flow_closeness_centrality", tolerance=1e-10)
def circuit(draw):
    G = draw(graphs(classes=(nx.Graph, nx.MultiGraph), weights=WELL_CONDITIONED, max_nodes=45))
    solver = draw(st.sampled_from(["full", "lu"]))
    return (G,), {"weight": draw(weight_names), "solver": solver}


@case(
    "current_flow_betweenness_centrality",
    "edge_current_flow_betweenness_centrality",
    tolerance=1e-10,
)
def circuit_and_scale(draw):
    args, options = circuit(draw)
    return args, {"normalized": draw(st.booleans()), **options}


# networkx's solver, with the order and the matrix that it is given, settles ties.
SOLVER = (
    *("edge_current_flow_betweenness_centrality", "flow_matrix_row", "laplacian_matrix"),
    *("InverseLaplacian", "FullInverseLaplacian", "to_scipy_sparse_array", "empty_graph"),
    *("is_connected", "connected_components", "_plain_bfs", "shortest_path_length"),
    *("single_source_shortest_path_length", "_single_shortest_path_length"),
)


@case("edge_current_flow_betweenness_partition", may_call=SOLVER)
def splits(draw):
    G = draw(graphs(weights=WELL_CONDITIONED, max_nodes=14))
    return (G, draw(st.sampled_from([2, 3, 4, 2, 1, 0]))), {"weight": draw(weight_names)}
