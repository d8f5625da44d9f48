"""Flows and cuts."""

import random
from functools import partial

import networkx as nx

from tests.benchmarks.inputs import load, street_like
from tests.benchmarks.job import Job


def streets(n):
    """Streets with a whole `capacity`, and their nodes from west to east."""
    G = street_like(n)
    nx.set_edge_attributes(G, {(u, v): int(d) for u, v, d in G.edges(data="length")}, "capacity")
    return G, sorted(G, key=G.nodes(data="x").__getitem__)


def west_to_east(n):
    """Streets whose western tenth is joined to a source, and whose eastern tenth to a sink."""
    G, nodes = streets(n)
    k = len(G) // 10 + 1
    ends = [("s", u) for u in nodes[:k]] + [(u, "t") for u in nodes[-k:]]
    G.add_edges_from(ends, capacity=10**6, length=1e6)
    return G


def deliveries(n):
    """Two-way streets, where a twentieth of the nodes supply as many others."""
    G = streets(n)[0].to_directed()
    for *_, data in G.edges(data=True):
        data["weight"] = 200 - data["capacity"]
    for i, node in enumerate(random.Random(1).sample(list(G), 2 * (n // 20 + 1))):
        G.nodes[node]["demand"] = 3 if i % 2 else -3
    return G


def between_ends(function, **options):
    return lambda G: function(G, "s", "t", **options)


def terminals(g):
    """In `west_to_east` the source and the sink are the last two nodes."""
    return g.vcount() - 2, g.vcount() - 1


for n in 10, 10_000:
    graph, large = partial(west_to_east, n), n > 10
    for name, attribute in ("whole", "capacity"), ("float", "length"):
        Job(
            f"maximum flow value, {name} capacities, {n} nodes",
            graph,
            between_ends(nx.maximum_flow_value, capacity=attribute),
            {"igraph": lambda _, g: g.maxflow_value(*terminals(g), "weight")} if large else {},
            weight=attribute,
            target=1,
            extra=True,
        )
    # Both of these follow the order of networkx's sets.
    for name, function in ("minimum cut", nx.minimum_cut), ("maximum flow", nx.maximum_flow):
        Job(f"{name}, {n} nodes", graph, between_ends(function), target=3, extra=True)

for n in 10, 2_000:
    graph, target = partial(deliveries, n), 15 if n > 10 else 1
    Job(f"network simplex, {n} nodes", graph, nx.network_simplex, target=target, extra=True)

for n in 10, 1_000:
    Job(
        f"cheapest maximum flow, {n} nodes",
        partial(west_to_east, n),
        lambda G: nx.max_flow_min_cost(G, "s", "t", weight="capacity"),
        target=15 if n > 10 else 1,
        extra=True,
    )

for family in "streets:10", "streets:300", "scale-free:300":
    graph, large = partial(load, f"{family} integer"), family != "streets:10"
    Job(
        f"Stoer-Wagner, {family}",
        graph,
        lambda G: nx.stoer_wagner(G)[0],
        {"igraph": lambda _, g: g.mincut_value(capacity="weight")} if large else {},
        weight="weight",
        target=1,
        extra=True,
    )
    Job(
        f"Gomory-Hu tree, {family}",
        graph,
        lambda G: nx.gomory_hu_tree(G, "weight"),
        {"igraph": lambda _, g: g.gomory_hu_tree("weight")} if large else {},
        weight="weight",
        target=1,
        agree=lambda ours, theirs: ours.size("weight") == sum(theirs.es["flow"]),
        extra=True,
    )
