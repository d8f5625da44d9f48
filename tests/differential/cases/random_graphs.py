"""networkx's random generators."""

import math
import random
from fractions import Fraction

import networkx as nx
import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import CLASSES, LABELS, SUBCLASSES, graphs
from tests.seeds import seeds


class Tagged(nx.Graph):
    """A class that must be built through its own methods."""

    edge_attr_dict_factory = staticmethod(lambda: {"tag": 1})


def mostly(usual, unusual):
    return st.integers(0, 7).flatmap(lambda k: st.sampled_from(unusual) if k == 7 else usual)


sizes = mostly(st.integers(0, 30), [-1, 6.0, np.int64(9), True, "abca", [3, (1, 2), "x"]])
chances = mostly(
    st.sampled_from([0.3, 0.05, 0.9, 0, 1]),
    [-1, 1.5, math.nan, 1e-20, np.float32(0.3), Fraction(1, 3), np.float64(0.5), None],
)


def containers(draw, directed=False):
    fitting = nx.DiGraph if directed else nx.Graph
    unusual = [*CLASSES, Tagged, "not a graph"]
    return draw(mostly(st.sampled_from([None, None, fitting, SUBCLASSES[fitting]]), unusual))


def common(draw, directed=False):
    return {"seed": draw(seeds), "create_using": containers(draw, directed)}


@case("gnp_random_graph", "fast_gnp_random_graph")
def by_chance(draw):
    directed = draw(st.booleans())
    return (draw(sizes), draw(chances)), {"directed": directed, **common(draw, directed)}


@case("gnm_random_graph")
def by_count(draw):
    directed, m = draw(st.booleans()), draw(mostly(st.integers(0, 90), [-1, 2.5, math.inf]))
    return (draw(sizes), m), {"directed": directed, **common(draw, directed)}


@case("watts_strogatz_graph", "newman_watts_strogatz_graph")
def ring(draw):
    k = draw(mostly(st.integers(0, 9), [-3, 2.0, np.int64(4)]))
    return (draw(st.integers(3, 11) | sizes), k, draw(chances)), common(draw)


@case("connected_watts_strogatz_graph")
def connected_ring(draw):
    args, kwargs = ring(draw)
    return (*args, draw(st.sampled_from([100, 2, 1, 0]))), kwargs


@case("barabasi_albert_graph")
def attachment(draw):
    n = draw(mostly(st.integers(2, 80), [0, 12.5, np.int64(9)]))
    return (n, draw(mostly(st.integers(1, 7), [0, 2.0, np.int64(2)]))), common(draw)


@case("barabasi_albert_graph")
def attachment_to_a_graph(draw):
    start, m = draw(graphs(max_nodes=10)), draw(st.integers(1, 4))
    assume(not 0 < sum(degree > 0 for _, degree in start.degree) < m)  # networkx never returns.
    if draw(st.integers(0, 9)) == 9:
        start = Tagged(start)
    return (draw(st.integers(5, 40)), m), {"initial_graph": start, **common(draw)}


@case("configuration_model")
def degrees(draw):
    sequence = draw(st.lists(st.integers(-1, 6), max_size=20))
    sequence += [1] * (sum(sequence) % 2) * draw(mostly(st.just(1), [0]))
    form = draw(mostly(st.sampled_from([list, tuple, np.array]), [np.float64, dict.fromkeys]))
    return (form(sequence),), common(draw)


COORDINATES = (
    lambda rng, dim: [rng.random() for _ in range(dim)],
    lambda rng, dim: np.array([rng.random() for _ in range(dim)]),
    lambda rng, dim: tuple(rng.randrange(12) / 10 for _ in range(dim)),
    lambda rng, dim: tuple(rng.randrange(30) for _ in range(dim)),
)


def _by_node(draw, nodes, value):
    """None, or a value for each node: usually in a dict, and usually with none missing."""
    if draw(st.booleans()):
        return None
    values = {node: value() for node in nodes}
    return draw(mostly(st.just(values), [dict(list(values.items())[1:]), list(values.values())]))


def placed(draw, weighted=False):
    count, dim = draw(st.integers(0, 12) | st.integers(41, 60)), draw(st.sampled_from([2, 1, 3, 5]))
    n = draw(mostly(st.just(count), [[label(i) for i in range(count)] for label in LABELS]))
    nodes = range(n) if isinstance(n, int) else n
    rng, point = random.Random(draw(st.integers(0, 999))), draw(st.sampled_from(COORDINATES))
    kwargs = {"dim": dim, "seed": draw(seeds), "pos_name": draw(mostly(st.just("pos"), ["at"]))}
    kwargs["pos"] = _by_node(draw, nodes, lambda: point(rng, dim))
    if weighted:
        weight = draw(st.sampled_from([rng.random, lambda: rng.randint(-1, 3)]))
        kwargs["weight"] = _by_node(draw, nodes, weight)
        kwargs["weight_name"] = draw(mostly(st.just("weight"), ["mass", "pos"]))
    return n, kwargs


radii = mostly(st.sampled_from([0.2, 0.5, 5]), [0, -1, math.inf])
norms = st.sampled_from([2, 2, 1, 3.5, math.inf])


def taxicab(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


@case("random_geometric_graph")
def within_radius(draw):
    n, kwargs = placed(draw)
    return (n, draw(radii)), {"p": draw(norms), **kwargs}


@case("soft_random_geometric_graph")
def softly_within_radius(draw):
    args, kwargs = within_radius(draw)
    return args, {"p_dist": draw(st.sampled_from([None, lambda d: d <= 0.3, math.cos])), **kwargs}


@case("thresholded_random_geometric_graph")
def heavy_within_radius(draw):
    n, kwargs = placed(draw, weighted=True)
    return (n, draw(radii), draw(st.sampled_from([1, 2.5, 0]))), {"p": draw(norms), **kwargs}


@case("geographical_threshold_graph")
def attracted(draw):
    n, kwargs = placed(draw, weighted=True)
    kwargs["metric"] = draw(mostly(st.none(), [taxicab]))
    kwargs["p_dist"] = draw(mostly(st.none(), [lambda d: math.exp(-d)]))
    return (n, draw(mostly(st.sampled_from([100, 10, 0.04, 1]), [0, -1, math.nan]))), kwargs


@case("waxman_graph")
def waxman(draw):
    return (draw(st.integers(41, 60) | sizes),), {
        "beta": draw(mostly(st.sampled_from([0.4, 1, 0.05]), [0, -1, 7, np.float32(0.5)])),
        "alpha": draw(mostly(st.sampled_from([0.1, 2, 0.02]), [0, -1.0, math.inf])),
        "L": draw(mostly(st.sampled_from([None, None, 1, 0.3]), [0, -2])),
        "domain": draw(mostly(st.just((0, 0, 1, 1)), [(5, 2, -3, 9), (0, 0, 1, 0), (1, 1, 1, 1)])),
        "metric": draw(mostly(st.none(), [taxicab])),
        "seed": draw(seeds),
    }
