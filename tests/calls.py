"""An everyday call of each networkx function that we run, for checks that cover them all."""

import inspect
import random
from collections.abc import Iterator
from itertools import islice

import networkx as nx

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import dispatcher_of
from tests.differential.compare import public_function
from tests.documents import reader_arguments
from tests.everyday import ARGUMENTS, ENDLESS, GRAPHS

# Which functions exist, and which networkx can run itself, depends on its version.
DISPATCHERS = {name: dispatcher_of(DISPATCH_NAMES.get(name, name)) for name in IMPLEMENTED}
PRESENT = [name for name, dispatcher in DISPATCHERS.items() if dispatcher is not None]
NAMES = [name for name in PRESENT if "networkx" in DISPATCHERS[name].backends]

_ACYCLIC = ("topological", "dag_", "acyclic", "has_cycle")
_DIRECTED = ("strongly", "weakly", "directed_edge_swap", "in_degree_", "out_degree_", *_ACYCLIC)


def graph_for(name, label=int, n=12):
    """A well connected, weighted graph of the kind that the function takes."""
    if name in GRAPHS:
        return nx.relabel_nodes(GRAPHS[name](n), label)
    G = nx.DiGraph() if any(word in name for word in _DIRECTED) else nx.Graph()
    rng = random.Random(1)
    for u in range(n):
        G.add_node(label(u), group=u % 3)
    for u in range(n):
        for v in ((u + 1) % n, (u + 2 + u % 3) % n):
            if name == "color" and (u + v) % 2 == 0:  # It needs a bipartite graph.
                continue
            if u < v or not any(word in name for word in _ACYCLIC):
                G.add_edge(label(u), label(v), weight=rng.uniform(1, 2))
    return G


def conversion_arguments(name, G):
    """The further input of a conversion or an operator, made only for those that need it."""
    if name == "from_pandas_edgelist":
        return {"df": nx.to_pandas_edgelist(G)}
    if name == "from_numpy_array":
        return {"A": nx.to_numpy_array(G)}
    if name == "from_scipy_sparse_array":
        return {"A": nx.to_scipy_sparse_array(G)}
    if name == "relabel_nodes":
        return {"mapping": {node: -i for i, node in enumerate(G)}}
    if name.endswith("_attributes"):
        return {"name": "weight" if "edge" in name else "group"} if name.startswith("get") else {}
    if "union" in name or "compose" in name:
        H = G.__class__([("one", "other")])
        return {"H": H, "graphs": [G, H]}
    return {}


def arguments_for(name, G, weight):
    """Everyday values for the function's required parameters, and the weight if it takes one."""
    nodes, n = list(G), len(G)
    halves = [set(nodes[: n // 2]), set(nodes[n // 2 :])]
    required = {
        "G": G,
        "flowG": G,
        "_s": nodes[0],
        "_t": nodes[-1],
        "source": nodes[0],
        "target": nodes[-1],
        "sources": nodes[:3],
        "targets": nodes[-3:],
        "center_nodes": set(nodes[:3]),
        "n": nodes[0] if DISPATCHERS[name].graphs else n,
        "attribute": "group",
        "communities": halves,
        "partition": halves,
        "distance": 2,
        "number_of_sets": 2,
        "k": 2 if name.startswith("k_") else 4,
        "m": 3 if "barabasi" in name else 2 * n,
        "p": min(0.5, 8 / n),
        "radius": (3 / n) ** 0.5,
        "theta": 0.5 if "thresholded" in name else n / 2,
        "deg_sequence": [4] * n,
        "d": G.adj,
        **reader_arguments(name, G),
        **conversion_arguments(name, G),
        "values": {key: {"mark": 1} for key in (G.edges if "edge" in name else nodes)},
    }
    optional = {"seed": 1, "niter": 1, "nrand": 1}
    if DISPATCHERS[name].graphs:
        optional |= {"weight": weight, "distance": weight, "capacity": weight or "weight"}
    special = ARGUMENTS[name](G) if name in ARGUMENTS else {}
    required, optional = required | special, optional | special
    return {
        parameter: required[parameter] if details.default is details.empty else optional[parameter]
        for parameter, details in inspect.signature(public_function(name)).parameters.items()
        if details.kind is not details.VAR_KEYWORD
        and (details.default is details.empty or optional.get(parameter) is not None)
    }


def call(function, kwargs):
    """The result, or as much of a lazy one as a user would take."""
    kwargs = dict(kwargs)
    result = function(kwargs.pop("G"), **kwargs) if "G" in kwargs else function(**kwargs)
    if isinstance(result, Iterator):
        return list(islice(result, 3 if function.__name__ in ENDLESS else None))
    return result
