"""Flows and cuts."""

import random
from functools import partial
from math import cos, sin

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


def with_demands(G):
    """A twentieth of the nodes supply as many others."""
    for i, node in enumerate(random.Random(1).sample(list(G), 2 * (len(G) // 20 + 1))):
        G.nodes[node]["demand"] = 3 if i % 2 else -3
    return G


def deliveries(n):
    G = streets(n)[0].to_directed()
    for *_, data in G.edges(data=True):
        data["weight"] = 200 - data["capacity"]
    return with_demands(G)


def segmentation(n):
    """A square image of n pixels, each of which is joined to the source or the sink."""
    G, rng = nx.grid_2d_graph(int(n**0.5), int(n**0.5)), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 30) for edge in G.edges}, "capacity")
    for x, y in list(G):
        shade = int(rng.gauss(15 * sin(x / 9) * cos(y / 13), 25))
        G.add_edge("s" if shade > 0 else "t", (x, y), capacity=abs(shade))
    return G


def between_hubs(n):
    """A scale-free graph, two of whose hubs are the source and the sink."""
    G, rng = nx.barabasi_albert_graph(n, 3, seed=1), random.Random(1)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 100) for edge in G.edges}, "capacity")
    return nx.relabel_nodes(G, {4: "s", 5: "t"})


def matching(n):
    """A random bipartite graph between a source and a sink, with unit capacities."""
    G, rng, half = nx.DiGraph(), random.Random(1), n // 2
    for u in range(half):
        G.add_edges_from([("s", u), (half + u, "t")], capacity=1)
        G.add_edges_from([(u, rng.randrange(half, n)) for _ in range(3)], capacity=1)
    return G


def scale_free_deliveries(n):
    G, rng = between_hubs(n).to_directed(), random.Random(2)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 100) for edge in G.edges}, "weight")
    return with_demands(G)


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

for name, make in [
    ("streets", west_to_east),
    ("segmentation", segmentation),
    ("scale-free", between_hubs),
    ("matching", matching),
]:
    Job(
        f"maximum flow value, {name}, 40000 nodes",
        partial(make, 40_000),
        between_ends(nx.maximum_flow_value),
        {"maxflow": lambda _, g: g.maxflow()},
        weight="capacity",
        target=1,
        peer_uses_up_graph=True,
        extra=True,
    )

for n in 10_000, 100_000:
    graph = partial(segmentation, n)
    call = between_ends(nx.minimum_cut)
    Job(f"minimum cut of an image, {n} nodes", graph, call, in_networkx=n <= 10_000, extra=True)

for name, make in ("streets", deliveries), ("scale-free", scale_free_deliveries):
    for n in 1_500, 15_000:
        Job(
            f"cost of the cheapest flow, {name}, {n} nodes",
            partial(make, n),
            nx.min_cost_flow_cost,
            {"pylmcf": lambda _, g: g.solve() or g.total_cost()},
            weight="weight",
            target=1,
            peer_uses_up_graph=True,
            extra=True,
        )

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
