"""Isomorphism, graph hashes and planarity."""

import operator
import random
from functools import partial

import networkx as nx

from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job
from tests.benchmarks.peers import CONVERTERS, installed


def with_twin(family, n):
    """A graph that carries a shuffled copy of itself, in each peer's form too."""
    G = nx.random_regular_graph(3, n, seed=1) if family == "cubic" else load(f"{family}:{n}").copy()
    twin = nx.empty_graph(random.Random(1).sample(list(G), len(G)))
    twin.add_edges_from(G.edges)
    peers = installed()
    TWINS.update(
        {name: CONVERTERS[name](peers[name], twin, None) for name in PEERS if name in peers}
    )
    G.graph["twin"] = twin
    return G


#: The copy of the latest graph that was made, for each peer.
TWINS = {}
PEERS = {
    "igraph": lambda _, g: g.isomorphic_bliss(TWINS["igraph"]),
    "rustworkx": lambda rx, g: rx.is_isomorphic(g, TWINS["rustworkx"], id_order=False),
}

for family, n in ("scale-free", 10), ("scale-free", 300), ("lattice", 100), ("cubic", 100):
    Job(
        f"isomorphism, {family}:{n}",
        partial(with_twin, family, n),
        lambda G: nx.is_isomorphic(G, G.graph["twin"]),
        PEERS,
        target=1,
        agree=operator.eq,
        extra=True,
    )
for graph in "lattice:10", "lattice:10000", "tree:10000":
    Job(
        f"planarity, {graph}",
        graph,
        nx.is_planar,
        {"rustworkx": lambda rx, g: rx.is_planar(g)},
        target=1,
        agree=operator.eq,
        extra=True,
    )
    Job(f"planar embedding, {graph}", graph, nx.check_planarity, target=4, extra=True)
for graph in "scale-free:10 integer", "scale-free:10000 integer", "lattice:10000 integer":
    hashed = partial(nx.weisfeiler_lehman_graph_hash, edge_attr="weight")
    Job(f"Weisfeiler-Lehman hash, {graph}", graph, hashed, target=4, extra=True)
