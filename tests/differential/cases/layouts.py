"""The one layout that networkx dispatches. The others are in tests/algorithms/test_layouts.py."""

import numpy as np
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs, weight_names


@case("forceatlas2_layout")
def forceatlas2(draw):
    G, dim = draw(graphs()), draw(st.sampled_from([2, 2, 3]))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    nodes = list(G)
    placed = draw(st.sampled_from([None, None, nodes, nodes[::-1], nodes[::2]]))
    by_node = st.sampled_from([None, {}, {node: rng.uniform(0.1, 3) for node in nodes[1:]}])
    options = {
        "max_iter": draw(st.sampled_from([8, 8, 1, 0])),
        "jitter_tolerance": draw(st.sampled_from([1.0, 0.2, 5])),
        "scaling_ratio": draw(st.sampled_from([2.0, 0.3, 7])),
        "gravity": draw(st.sampled_from([1.0, 0, 2.5])),
        "node_mass": draw(by_node),
        "node_size": draw(by_node),
        "weight": draw(weight_names),
        "seed": np.random.RandomState(1),
        "dim": dim,
    }
    for flag in ("distributed_action", "strong_gravity", "linlog"):
        options[flag] = draw(st.booleans())
    return (G, None if placed is None else {v: rng.normal(size=dim) for v in placed}), options
