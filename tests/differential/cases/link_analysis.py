"""Power iterations and the matrices behind them."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from nx_spatial.compat.versions import HITS_HAS_POWER_ITERATION
from tests.differential.cases import case
from tests.differential.graphs import ABSENT, POSITIVE, graphs, weight_names

simple_graphs = graphs(classes=(nx.Graph, nx.DiGraph))
step_limits = st.sampled_from([100, 100, 100, 300, 3, 0])


def _vector(draw, G):
    """None, or positive values for all or most nodes, in another order."""
    form = draw(st.sampled_from([None, None, None, "all", "all", "numpy", "most", "stranger"]))
    if form is None:
        return None
    rng = draw(st.randoms(use_true_random=True))
    nodes = rng.sample(list(G), len(G))
    nodes = {"most": nodes[1:], "stranger": [*nodes, ABSENT]}.get(form, nodes)
    types = [float, np.float64] if form == "numpy" else [float, round]
    return {node: rng.choice(types)(rng.uniform(0.6, 3)) for node in nodes}


@case("pagerank")
def ranks(draw):
    G = draw(graphs())
    options = {name: _vector(draw, G) for name in ("personalization", "nstart", "dangling")}
    alpha = draw(st.sampled_from([0.85, 0.5, 0]))
    return (G, alpha), {"weight": draw(weight_names), "max_iter": draw(step_limits), **options}


@case("eigenvector_centrality")
def eigenvector(draw):
    G = draw(simple_graphs)
    tol = draw(st.sampled_from([1e-6, 1e-3]))
    return (G, draw(step_limits), tol, _vector(draw, G), draw(weight_names)), {}


@case("katz_centrality")
def katz(draw):
    G = draw(simple_graphs)
    alpha = draw(st.sampled_from([0.1, 0.02, 0.005, np.float64(0.01)]))
    beta, nstart = _vector(draw, G) or 2, _vector(draw, G)
    arguments = alpha, beta, draw(step_limits), 1e-6, nstart, draw(st.booleans())
    return (G, *arguments, draw(weight_names)), {}


if HITS_HAS_POWER_ITERATION:

    @case("hits")
    def hubs_by_iteration(draw):
        G = draw(graphs(weights=(*POSITIVE, "zeros")))
        return (G, draw(step_limits), 1e-5, _vector(draw, G), draw(st.booleans())), {}


@case("hits", tolerance=1e-6)
def hubs_by_svd(draw):
    # With weights that never repeat, the leading singular vector is unique.
    G = draw(graphs(classes=(nx.DiGraph, nx.MultiDiGraph), weights=("float",)))
    return (G,), {"method": "svd"} if HITS_HAS_POWER_ITERATION else {}


@case("to_scipy_sparse_array", "adjacency_matrix")
def matrix(draw):
    G = draw(graphs())
    nodes = draw(st.permutations(list(G)))
    lists = [None, None, nodes, nodes[2:], nodes[:3], [*nodes, ABSENT], nodes + nodes[:1]]
    dtype = draw(st.sampled_from([None, None, float, int, np.float32, bool, np.uint8]))
    return (G, draw(st.sampled_from(lists)), dtype, draw(weight_names)), {}


@case("to_scipy_sparse_array")
def matrix_format(draw):
    formats = ["csc", "coo", "lil", "dok", "bsr", "dense", "other"]
    return (draw(graphs()),), {"format": draw(st.sampled_from(formats))}
