"""Hypothesis strategies for graphs of every kind, and for the arguments that go with them."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

CLASSES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
SUBCLASSES = {cls: type(f"My{cls.__name__}", (cls,), {"__module__": __name__}) for cls in CLASSES}
globals().update({cls.__name__: cls for cls in SUBCLASSES.values()})  # So that they pickle.
ABSENT = "no such node"

# Each call makes a new object, as reading a file does, so equal nodes are not always identical.
LABELS = (
    lambda i: i,
    lambda i: (i * 7919) % 101 - 50,
    lambda i: 10**10 + 977 * i,
    lambda i: f"node {i}",
    lambda i: (i % 3, i // 3),
    lambda i: (i, str(i), (i, None), frozenset([i]), i + 0.5, 2**70 + i)[i % 6],
)

WEIGHTS = {
    "int": lambda rng: rng.randint(1, 4),
    "float": lambda rng: rng.uniform(0.1, 10),
    "tenths": lambda rng: rng.choice([0.1, 0.2, 0.3]),
    "zeros": lambda rng: rng.choice([0, 0, 1, 2]),
    "float zeros": lambda rng: rng.choice([0.0, 0.5, 0.1, 0.2]),
    "mixed": lambda rng: rng.choice([1, 2, 1.0, 2.0, 0.5]),
    "missing": lambda rng: rng.choice([None, 2, 0.5]),
    "numpy": lambda rng: np.float64(rng.choice([0.1, 0.2, 0.3, 1.5])),
    "numpy int": lambda rng: np.int64(rng.randint(1, 4)),
    "wide": lambda rng: 10 ** rng.uniform(-6, 6),
    "negative": lambda rng: rng.choice([-1, 1, 2, 3, 4, 5, 2.5]),
}
POSITIVE = tuple(kind for kind in WEIGHTS if kind not in ("zeros", "float zeros", "negative"))


def _edges(rng, n, shape):
    if n == 0:
        return []
    backbone = {
        "tree": [(rng.randrange(i), i) for i in range(1, n)],
        "path": [(i - 1, i) for i in range(1, n)],
        "cycle": [(i, (i + 1) % n) for i in range(n)],
        "lattice": [(i, j) for i in range(n) for j in (i + 1, i + 3) if j < n] + [(n - 1, 0)],
    }.get(shape, [])
    most = {"tree": 0, "path": 0, "lattice": 0, "dense": n * min(n, 8)}.get(shape, 3 * n // 2)
    edges = backbone + [(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randint(0, most))]
    rng.shuffle(edges)
    return edges


def _view(rng, G):
    kept = [node for node in G if rng.random() < 0.8]
    edges = list(G.edges(keys=True) if G.is_multigraph() else G.edges)
    views = [
        lambda: G.subgraph(kept),
        lambda: G.subgraph(kept[: len(kept) // 2]),
        lambda: nx.restricted_view(G, [], [edge for edge in edges if rng.random() < 0.2]),
        lambda: G.copy(as_view=True),
        lambda: nx.freeze(G),
    ]
    if G.is_directed():
        views.append(lambda: G.reverse(copy=False))
    return rng.choice(views)()


@st.composite
def graphs(draw, *, classes=CLASSES, weights=tuple(WEIGHTS), max_nodes=24, views=True):
    """Graphs of any class, label type and shape, with loops and the edge attribute ``weight``."""
    cls = draw(st.sampled_from(classes))
    label = draw(st.sampled_from(LABELS))
    weight = WEIGHTS[draw(st.sampled_from(weights))]
    shape = draw(st.sampled_from(["cycle", "cycle", "sparse", "dense", "tree", "path", "lattice"]))
    n = draw(st.integers(0, max_nodes))
    rng = draw(st.randoms(use_true_random=True))

    G = SUBCLASSES[cls]() if rng.random() < 0.1 else cls()
    order = list(range(n))
    if rng.random() < 0.5:
        rng.shuffle(order)
    G.add_nodes_from(map(label, order))
    for u, v in _edges(rng, n, shape):
        value = weight(rng)
        G.add_edge(label(u), label(v), **({} if value is None else {"weight": value}))
    return _view(rng, G) if views and rng.random() < 0.25 else G


def nodes_of(G):
    """A node of G or, now and then, one that it lacks."""
    return st.sampled_from([*G, *G, ABSENT])


def bunches_of(G):
    """What networkx takes as an ``nbunch``: None, a node, or a list with repeats and strangers."""
    return st.one_of(st.none(), nodes_of(G), st.lists(nodes_of(G), max_size=len(G) + 2))


weight_names = st.sampled_from(["weight", None, "weight", "unset"])
