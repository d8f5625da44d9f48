"""Thread counts and Ctrl-C, for every function that is registered."""

import hashlib
import inspect
import io
import math
import pickle
import random
import re
from collections.abc import ValuesView
from functools import partial

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial._catalog import PUBLISHED
from nx_spatial.compat.versions import HITS_HAS_POWER_ITERATION
from tests.calls import NAMES, arguments_for, call, graph_for
from tests.differential.compare import parts, public_function
from tests.differential.forcing import fast_paths_forced
from tests.processes import assert_ctrl_c_stops

EVERY_FUNCTION = [*NAMES, *PUBLISHED, "spring_layout"]
#: More than one batch of the widest kernel, which has 512 sources.
SEVERAL_CHUNKS = 530
#: A quadratic method takes many seconds on so many nodes.
LARGE = 40_000
#: Parts of the names of functions that get a tenth of that, since they need quadratic memory.
DENSE = ("complement", "floyd_warshall", "numpy_array")
#: These list a path for every pair of nodes, which takes cubic time on our ring.
ALL_PATHS = re.compile(r"shortest_path|all_pairs_(dijkstra|\w+_path)")
#: What some functions need besides their required arguments.
FURTHER_ARGUMENTS = {
    "assign_flows": {"trips": {(s, t): 0.1 + s for s in range(30) for t in range(30)}},
    "circuity": {"length": "weight"},
    "eigenvector_centrality": {"max_iter": 10**6},
    "geographical_fitness_graph": {"mean_degree": 6},
    "hits": {"max_iter": 10**6, "tol": 1e-4},
    "quotient_graph": {"node_data": lambda block: {"size": len(block)}},
}


def with_positions(G):
    """The nodes lie near a circle, where each edge is shorter than its weight."""
    rng = random.Random(1)
    for node, attributes in G.nodes.items():
        angle, radius = math.tau * node / len(G), len(G) / 30 + rng.random() / 2
        attributes["pos"] = (radius * math.cos(angle), radius * math.sin(angle))
    return G


_GRAPHS = {}


def input_for(name, n):
    """Functions that take the same kind of graph share one, unless they change it."""
    if "swap" in name:
        return graph_for(name, n=n)
    kind = (n, repr(parts(graph_for(name))))
    if kind not in _GRAPHS:
        _GRAPHS[kind] = with_positions(graph_for(name, n=n))
    return _GRAPHS[kind]


@pytest.fixture(scope="module", autouse=True)
def free_the_graphs():
    yield
    _GRAPHS.clear()


def our_arguments(function, G, weight):
    """Everyday values for a measure or generator of our own."""
    n = len(G)
    required = {
        "G": G,
        "points": np.random.default_rng(1).random((n, 2)),
        "communities": [set(range(n // 2)), set(range(n // 2, n))],
        "degrees": [4] * n,
        "n": n,
        "m": 3,
        "beta": 3,
        "theta": 2 * math.log(n),
        "radius": n / 20 if "G" in inspect.signature(function).parameters else n**-0.5,
        "p": 0.5,
        "a1": 1,
        "a2": 1,
        "hubs": [(0, 0), (1, 0), (1, 1), (0, 1)],
        "spokes": n // 4,
        "spoke_length": 0.1,
        "branches": 2,
        "layers": n.bit_length() - 2,
        "columns": n // 10,
        "rows": 10,
        "long": 10,
        "weight": weight,
        "short": 1,
        "supply": dict.fromkeys(range(0, n, 2), 1.5),
        "order": range(0, n, 2),
        "facilities": range(0, n, 7),
        "sources": [0],
    }
    optional = {"seed": 1, "weight": weight}
    return {
        name: required[name] if parameter.default is parameter.empty else optional[name]
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind is not parameter.VAR_KEYWORD
        and (parameter.default is parameter.empty or optional.get(name) is not None)
    }


def function_named(name):
    return public_function(name) if name in NAMES else getattr(nx_spatial, name)


def everyday_call(name, n, weight):
    if name == "hits" and not HITS_HAS_POWER_ITERATION:
        pytest.skip("as in networkx 3.6, it is SciPy's SVD, which starts at random")
    function, G = function_named(name), input_for(name, n)
    if name in NAMES:
        kwargs = arguments_for(name, G, weight) | {"backend": "spatial"}
    else:
        kwargs = our_arguments(function, G, weight)
    return partial(call, function, kwargs | FURTHER_ARGUMENTS.get(name, {}))


def takes_weights(name):
    return {"weight", "distance"} & set(inspect.signature(function_named(name)).parameters)


every_call = pytest.mark.parametrize(
    ("name", "weight"),
    [
        (name, weight)
        for name in EVERY_FUNCTION
        for weight in ([None, "weight"] if takes_weights(name) else [None])
    ],
)


def bits_of(run):
    """The result as bytes, which hold its types, its order and every bit of its floats."""
    result = run()
    if type(result) is tuple:
        result = [parts(item) if isinstance(item, nx.Graph) else item for item in result]
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.fast = True  # No record of which equal objects are the same one.
    pickler.dump(parts(result) if isinstance(result, nx.Graph | ValuesView) else result)
    return hashlib.sha256(stream.getvalue()).hexdigest()


@every_call
def test_the_number_of_threads_changes_no_bit(config, name, weight):
    n = 70 if ALL_PATHS.fullmatch(name) else SEVERAL_CHUNKS

    def with_threads(count):
        config.threads = count
        return bits_of(everyday_call(name, n, weight))

    with fast_paths_forced():
        assert with_threads(3) == with_threads(1)


@every_call
def test_ctrl_c_stops_a_call_and_the_next_one_works(config, name, weight):
    config.threads = 2
    expected = bits_of(everyday_call(name, 31, weight))
    run = everyday_call(name, LARGE // 10 if any(part in name for part in DENSE) else LARGE, weight)
    assert_ctrl_c_stops(run)
    assert bits_of(everyday_call(name, 31, weight)) == expected
