"""Assortativity and the degrees of neighbors."""

import warnings
from contextlib import suppress

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import bunches_of, graphs, weight_names


def _sides(draw, G, names, kinds):
    if not G.is_directed() and draw(st.integers(0, 9)):
        return {}
    return {name: draw(st.sampled_from([*kinds, *kinds, *kinds, "up"])) for name in names}


def _some_or_all(draw, G):
    return draw(bunches_of(G)) if draw(st.booleans()) else None


@case("degree_assortativity_coefficient")
def degrees_at_ends(draw):
    G = draw(graphs())
    sides = _sides(draw, G, "xy", ["in", "out"])
    return (G,), {"weight": draw(weight_names), "nodes": _some_or_all(draw, G), **sides}


@case("degree_pearson_correlation_coefficient")
def degrees_that_vary(draw):
    args, options = degrees_at_ends(draw)
    # Of constant degrees SciPy warns, on either side.
    with warnings.catch_warnings(record=True, action="always") as caught, suppress(Exception):
        nx.degree_pearson_correlation_coefficient(*args, **options, backend="networkx")
    assume(not caught)
    return args, options


@case("attribute_assortativity_coefficient", "numeric_assortativity_coefficient")
def attributes_at_ends(draw):
    G = draw(graphs(weights=("int",)))
    values = draw(
        st.sampled_from([[0, 1], [1, 2.5, 7, 40, -3], [3], [1, 2, None], ["a", "b", "c"]])
    )
    rng = draw(st.randoms(use_true_random=True))
    for _, data in G.nodes(data=True):
        if (value := rng.choice(values)) is not None:
            data["kind"] = value
    return (G, "kind", _some_or_all(draw, G)), {}


@case("average_neighbor_degree", "average_degree_connectivity")
def degrees_of_neighbors(draw):
    G = draw(graphs())
    sides = _sides(draw, G, ["source", "target"], ["in", "out", "in+out"])
    return (G,), {"weight": draw(weight_names), "nodes": _some_or_all(draw, G), **sides}
