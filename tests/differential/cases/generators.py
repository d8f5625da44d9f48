"""Complete graphs, grids, block models, and graphs with given degrees."""

import math

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.cases.random_graphs import Tagged, chances, common, mostly, sizes
from tests.differential.graphs import CLASSES, LABELS, SUBCLASSES
from tests.seeds import seeds

FILLABLE = [None, *CLASSES, *SUBCLASSES.values()]
probabilities = mostly(
    st.sampled_from([0.3, 0.05, 0.9, 0, 1]), [-1, 1.5, math.nan, 1e-20, np.float64(0.5), np.int8(1)]
)


def labelled(draw, count):
    label = draw(st.sampled_from(list(LABELS)))
    return [label(i) for i in range(count)]


@case("complete_graph")
def complete(draw):
    n = draw(st.integers(0, 40) | sizes | st.just(labelled(draw, 6)))
    n = draw(mostly(st.just(n), [[1, None], [1, 1.0, 2], [("a", {"size": 1})], [[1], 2]]))
    return (n, draw(mostly(st.sampled_from(FILLABLE), [Tagged, "not a graph"]))), {}


@case("grid_2d_graph")
def grid(draw):
    axes = mostly(st.integers(0, 6), [-1, 2.0, "abc", [None, 2.5, (1,), 7], range(9, 1, -2)])
    periodic = st.booleans() | st.tuples(st.booleans(), st.integers(0, 1))
    return (draw(axes), draw(axes)), {
        "periodic": draw(mostly(periodic, [None, 1, [True], np.array([True, False])])),
        "create_using": draw(mostly(st.sampled_from(FILLABLE), ["not a graph"])),
    }


@case("powerlaw_cluster_graph")
def triads(draw):
    n = draw(mostly(st.integers(7, 60), [0, 3, 12.5, np.int64(9)]))
    m = draw(mostly(st.integers(1, 7), [0, 2.0, np.int64(2), True]))
    using = draw(mostly(st.sampled_from([None, nx.Graph, SUBCLASSES[nx.Graph]]), CLASSES))
    return (n, m, draw(chances)), {"seed": draw(seeds), "create_using": using}


@case("random_regular_graph")
def regular(draw):
    d = draw(mostly(st.integers(0, 8), [-2, 2.0, np.int64(4)]))
    n = draw(mostly(st.integers(2, 12).map(lambda half: 2 * half), [0, 7, 9, 8.0, np.int64(10)]))
    return (d, n), common(draw)


def block_sizes(draw):
    form = draw(st.sampled_from([list, tuple, lambda sizes: np.array(sizes, int)]))
    return form(draw(st.lists(st.integers(0, 9), max_size=4)))


@case("stochastic_block_model")
def blocks(draw):
    counts, directed = block_sizes(draw), draw(st.booleans())
    k = len(counts) + draw(mostly(st.just(0), [0, 1]))
    entries = draw(mostly(st.just(st.sampled_from([0.3, 0.05, 0.9, 0, 1])), [probabilities]))
    p = [[draw(entries) for _ in range(k)] for _ in range(k)]
    if not directed and draw(mostly(st.just(True), [False])):
        p = [[p[min(i, j)][max(i, j)] for j in range(k)] for i in range(k)]
    nodes = labelled(draw, sum(counts))
    odd = [nodes[1:], [*nodes[1:], None], nodes[:1] * len(nodes)]
    return (counts, draw(st.sampled_from([list, np.array]))(p)), {
        "nodelist": draw(mostly(st.sampled_from([None, nodes]), odd)),
        "seed": draw(seeds),
        "directed": directed,
        "selfloops": draw(st.booleans()),
        "sparse": draw(st.booleans()),
    }


def planted(draw):
    chances = {"p_in": draw(probabilities), "p_out": draw(probabilities)}
    return {**chances, "seed": draw(seeds), "directed": draw(st.booleans())}


@case("random_partition_graph")
def partition(draw):
    return (block_sizes(draw),), planted(draw)


@case("planted_partition_graph")
def equal_blocks(draw):
    counts = mostly(st.integers(0, 6), [-1, 2.0, np.int64(3)])
    return (draw(counts), draw(counts)), planted(draw)


@case("gaussian_random_partition_graph")
def gaussian_blocks(draw):
    n = draw(mostly(st.integers(5, 40), [0, 20.0, np.int64(9)]))
    shape = draw(mostly(st.sampled_from([1, 2.5, 10]), [0]))
    return (n, draw(st.sampled_from([4, 1, 7.5, 0])), shape), planted(draw)


@case("LFR_benchmark_graph")
def lfr(draw):
    """There are enough nodes outside each community, or networkx would never return."""
    exponents = mostly(st.sampled_from([2, 3, 1.5, 2.7]), [1, 1.001, np.float64(2.5)])
    mu = draw(mostly(st.sampled_from([0.1, 0.5, 0, 1]), [-1, np.float64(0.3)]))
    least = [{"min_degree": 2}, {"min_degree": 3.5}, {"average_degree": 3}, {"average_degree": 4.5}]
    return (draw(st.integers(30, 60)), draw(exponents), draw(exponents), mu), {
        **draw(mostly(st.sampled_from(least), [{}, {"min_degree": 0}, {"average_degree": 99}])),
        "max_degree": draw(mostly(st.integers(6, 12), [0, 99])),
        "min_community": draw(st.sampled_from([None, 5, 6])),
        "max_community": 18,
        "max_iters": draw(mostly(st.just(40), [0, 2])),
        "seed": draw(seeds),
    }


@case("directed_configuration_model")
def in_and_out_degrees(draw):
    outward = draw(st.lists(st.integers(-1, 5), max_size=15))
    inward = [0] * draw(st.integers(0, 3)) + draw(st.permutations(outward))
    if draw(st.booleans()):
        inward = [sum(inward[:5]), *inward[5:]]
    inward += draw(mostly(st.just([]), [[1]]))
    form = draw(mostly(st.sampled_from([list, tuple, np.array]), [np.float64]))
    using = draw(mostly(st.sampled_from(FILLABLE), [Tagged, "not a graph"]))
    return (form(inward), form(outward), using, draw(seeds)), {}


@case("expected_degree_graph")
def expected_degrees(draw):
    weights = draw(st.sampled_from([st.integers(0, 12), st.floats(0, 30), st.integers(-3, 9)]))
    form = draw(st.sampled_from([list, tuple, np.array]))
    return (form(draw(st.lists(weights, max_size=24))), draw(seeds), draw(st.booleans())), {}


@case("navigable_small_world_graph")
def navigable(draw):
    dim = draw(mostly(st.integers(1, 3), [0, -1]))
    return (draw(mostly(st.integers(1, {1: 20, 2: 5}.get(dim, 3)), [0, -1, 2.0])),), {
        "p": draw(mostly(st.integers(1, 3), [0, 1.5, math.inf, math.nan])),
        "q": draw(mostly(st.integers(0, 4), [-1, 1.0, 30])),
        "r": draw(mostly(st.sampled_from([2, 0, 1, 2.5]), [-1, 60, math.inf, np.int64(2)])),
        "dim": dim,
        "seed": draw(seeds),
    }
