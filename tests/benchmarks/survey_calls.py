"""The calls that the survey times: each function's everyday call, and one for each option."""

import inspect
import math
import random
from itertools import permutations

import networkx as nx

import nx_spatial
from nx_spatial._catalog import PUBLISHED
from tests.calls import NAMES, arguments_for
from tests.differential.compare import public_function

OWN_NAMES = sorted({*PUBLISHED, "characteristics", "fit_power_law", "spring_layout"})


def _options(name, G):
    """Values for optional parameters. Most make the call a local one, where we gain least."""
    nodes = list(G)
    first, few, half = nodes[0], nodes[:3], nodes[: len(G) // 2]
    near = next(iter(G[first]), first)
    if "G" not in arguments_for(name, G, None):
        return {"directed": {"directed": True}, "3 dimensions": {"dim": 3}}
    options = {
        "cutoff": {"cutoff": 2},
        "near target": {"target": near},
        "source": {"source": first},
        "target": {"target": nodes[-1]},
        "pair": {"source": first, "target": near},
        "root": {"root": first},
        "endpoints": {"endpoints": True},
        "bounds": {"usebounds": True},
        "undirected": {"undirected": True, "radius": 2},
        "wide": {"radius": 8},
        "personalized": {"personalization": {first: 1}},
        "Prim": {"algorithm": "prim"},
        "no span": {"with_span": False},
        "half as list": {"nodelist": half},
        "one level": {"max_level": 1},
    }
    if "degree" in name:
        options = {}
    if "betweenness" in name:
        options["sampled"] = {"k": 2}
    if name.endswith(("path", "path_length")):
        options["Bellman-Ford"] = {"method": "bellman-ford"}
    for parameter in ("u", "v"):
        options[f"one {parameter}"] = {parameter: first}
    if "assortativity" not in name and "pearson" not in name and name != "average_clustering":
        bare = name in ("triangles", "clustering", "square_clustering")
        options["one node"] = {"nodes": first if bare else [first]}
    for parameter in ("nodes", "nbunch", "sources"):
        options[f"3 {parameter}"] = {parameter: few}
        options[f"half {parameter}"] = {parameter: half}
    return options


def networkx_calls(G, weight, with_options, names=NAMES):
    """(name, description, arguments) for each networkx function that we run."""
    for name in names:
        everyday = arguments_for(name, G, weight)
        yield name, name, everyday
        if with_options:
            parameters = inspect.signature(public_function(name)).parameters
            for label, option in _options(name, G).items():
                if option.keys() <= parameters.keys():
                    yield name, f"{name}, {label}", everyday | option


def _is_required(parameter):
    return parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD


def own_calls(G, weight):
    """(name, function, arguments) for our own functions. Gives G positions, if it has none."""
    n, nodes, rng = len(G), list(G), random.Random(1)
    side = max(2, int(n**0.5))
    points = {node: (rng.random(), rng.random()) for node in nodes}
    if not {"x", "pos"} & G.nodes[nodes[0]].keys():
        nx.set_node_attributes(G, points, "pos")
    trips = dict.fromkeys(permutations(rng.sample(nodes, min(n, 20)), 2), 1.5)
    required = {
        "G": G,
        "n": n,
        "points": points,
        "degrees": [4] * n,
        "data": [int(rng.paretovariate(1.5)) for _ in range(max(n, 100))],
        "communities": [set(nodes[: n // 2]), set(nodes[n // 2 :])],
        "m": 3,
        "beta": 2,
        "theta": 12,
        "p": 0.5,
        "a1": 1,
        "a2": 1,
        "hubs": list(points.values())[:side],
        "spokes": side,
        "spoke_length": 0.1,
        "branches": 3,
        "layers": round(math.log(n, 3)),
        "columns": side,
        "rows": side,
        "long": 10,
        "short": 1,
        "weight": weight,
        "supply": dict.fromkeys(nodes[::100], 1.5),
        "facilities": nodes[::100],
        "sources": nodes[:1],
        "order": rng.sample(nodes, n),
    }
    for name in OWN_NAMES:
        function = getattr(nx if name in PUBLISHED else nx_spatial, name)
        parameters = inspect.signature(function).parameters
        required["radius"] = (3 / n) ** 0.5 if "G" not in parameters else 4
        arguments = {p: required[p] for p, it in parameters.items() if _is_required(it)}
        optional = {"seed": 1, "mean_degree": 4, "trips": trips}
        if "radius" in parameters:
            optional["weight"] = weight
        yield name, function, arguments | {p: v for p, v in optional.items() if p in parameters}
