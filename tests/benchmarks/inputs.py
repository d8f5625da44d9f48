"""The graphs that benchmarks run on: real networks, and seeded families of any size."""

import math
import random
from functools import lru_cache

import networkx as nx
import numpy as np

from tests import networks


def street_like(n):
    """A jittered grid with a fifth of its blocks missing, with `x`, `y` and `length`."""
    rng = random.Random(n)
    side = max(2, math.isqrt(n))
    grid = nx.grid_2d_graph(side, side)
    grid.remove_edges_from([edge for edge in grid.edges if rng.random() < 0.2])
    kept = max(nx.connected_components(grid), key=len)
    ids = {cell: 10**8 + 37 * i for i, cell in enumerate(rng.sample(sorted(kept), len(kept)))}
    at = {cell: [100 * (c + rng.uniform(-0.3, 0.3)) for c in cell] for cell in ids}
    G = nx.Graph()
    G.add_nodes_from((ids[cell], {"x": x, "y": y}) for cell, (x, y) in at.items())
    for u, v in grid.edges(ids):
        G.add_edge(ids[u], ids[v], length=math.dist(at[u], at[v]))
    return G


def strongly_connected(n):
    G = nx.gnm_random_graph(n, 4 * n, seed=1, directed=True)
    nx.add_cycle(G, range(n))
    return G


FAMILIES = {
    "streets": street_like,
    "path": nx.path_graph,
    "tree": lambda n: nx.random_labeled_tree(n, seed=1),
    "lattice": lambda n: nx.grid_2d_graph(math.isqrt(n), math.isqrt(n)),
    "geometric": lambda n: nx.random_geometric_graph(n, math.sqrt(4 / n), seed=1),
    "scale-free": lambda n: nx.barabasi_albert_graph(n, 3, seed=1),
    "dense": lambda n: nx.gnm_random_graph(n, n * min(n, 1000) // 5, seed=1),
    "directed": strongly_connected,
    "components": lambda n: nx.gnm_random_graph(n, n // 2, seed=1),
}
WEIGHTS = {
    "uniform": lambda rng: rng.uniform(1, 10),
    "integer": lambda rng: rng.randint(1, 3),
    "wide": lambda rng: 10 ** rng.uniform(-6, 6),
    "numpy": lambda rng: np.float64(rng.uniform(1, 10)),
    "mixed": lambda rng: rng.choice([1, 2, 2.5]),
}
LABELS = {
    "strings": lambda i: f"node {i}",
    "tuples": lambda i: divmod(i, 100),
    "points": lambda i: (i / 7, i % 100 / 3),
    "numpy-ints": np.int64,
    "huge-ints": lambda i: 10**20 + i,
    "frozensets": lambda i: frozenset((i, -1)),
}
FORMS = {
    "multi": lambda G: nx.MultiDiGraph(G) if G.is_directed() else nx.MultiGraph(G),
    "both-ways": lambda G: G.to_directed(),
    "subgraph": lambda G: G.subgraph(list(G)[:-1]),
    "filtered": lambda G: nx.subgraph_view(G, filter_edge=lambda *edge: True),
    "reversed": nx.reverse_view,
    "undirected-view": lambda G: G.to_undirected(as_view=True),
}


def _relabelled(G, label):
    nodes = random.Random(1).sample(list(G), len(G))
    number = {node: i for i, node in enumerate(nodes)}
    H = G.__class__(**G.graph)
    H.add_nodes_from((label(number[node]), G.nodes[node]) for node in nodes)
    H.add_edges_from((label(number[u]), label(number[v]), d) for u, v, d in G.edges(data=True))
    return H


@lru_cache(maxsize=4)
def load(description):
    """A graph from words, such as ``"facebook uniform"`` or ``"lattice:1000 integer strings"``.

    The first word is a real network, or a family and a size. Others, from `WEIGHTS`, `LABELS` and
    `FORMS`, set the attribute ``weight``, shuffle and rename the nodes, or change the class.
    """
    source, *changes = description.split()
    name, _, size = source.partition(":")
    G = FAMILIES[name](int(size)) if size else getattr(networks, name)()
    for change in changes:
        if change in LABELS:
            G = _relabelled(G, LABELS[change])
        elif change in FORMS:
            G = FORMS[change](G)
        else:
            rng = random.Random(1)
            for _, _, data in G.edges(data=True):
                data["weight"] = WEIGHTS[change](rng)
    return G
