"""Routes, single searches and ego graphs; and whole OSMnx and momepy analyses."""

from functools import cache, partial
from importlib.util import find_spec
from itertools import islice

import networkx as nx

from tests import networks
from tests.benchmarks.inputs import FAMILIES, load
from tests.benchmarks.job import Job
from tests.integration import workflows
from tests.networks import Unavailable


def with_places(description):
    """Streets that know a node near each end of the city, and one in town."""
    G = load(description)
    by_latitude = sorted(G, key=G.nodes(data="y").__getitem__)
    G.graph.update(south=by_latitude[50], north=by_latitude[-50], center=by_latitude[len(G) // 3])
    return G


def from_south(function, G):
    return function(G, G.graph["south"], weight="length")


def across(function, G):
    return function(G, G.graph["south"], G.graph["north"], weight="length")


def past_a_closure(G):
    view = nx.restricted_view(G, [G.graph["center"]], [])
    return nx.shortest_path(view, G.graph["south"], G.graph["north"])


ON_STREETS = {
    "distances from one node": (partial(from_south, nx.single_source_dijkstra_path_length), 10),
    "paths from one node": (partial(from_south, nx.single_source_dijkstra), 4),
    "cross-city route": (partial(across, nx.shortest_path), 10),
    "800 m ego graph": (lambda G: nx.ego_graph(G, G.graph["center"], 800, distance="length"), 3),
}
for network, description in ("streets", "streets_undirected"), ("directed streets", "streets"):
    streets = partial(with_places, description)
    for name, (call, target) in ON_STREETS.items():
        Job(f"{name}, {network}", streets, call, target=target)
    Job(f"A* route, {network}", streets, partial(across, nx.astar_path), extra=True)
    Job(
        f"Bellman-Ford route, {network}", streets, partial(across, nx.bellman_ford_path), extra=True
    )
    Job(f"fewest edges past a closure, {network}", streets, past_a_closure, target=1, extra=True)

Job("distance matrix, 1,000 nodes", "dense:1000 uniform", nx.floyd_warshall_numpy, extra=True)


@cache
def million():
    return nx.circulant_graph(250_000, [1, 2, 3, 4])


def edits_and_queries(G):
    for node in range(1000, 1200):
        G.add_edge(node, node + 1, weight=2)
        nx.shortest_path(G, node, node + 1, weight="weight")


# Calls this short are mostly dispatch, so they have no target.
for name, call in {
    "has_path between neighbors": lambda G: nx.has_path(G, 5000, 5001),
    "route between neighbors": lambda G: nx.shortest_path(G, 5000, 5001, weight="weight"),
    "ego graph of one step": lambda G: nx.ego_graph(G, 5000),
    "200 edits and routes": edits_and_queries,
}.items():
    Job(f"{name}, a million edges", million, call, extra=True)

for family in FAMILIES:
    for size in 10, 1000 if family == "dense" else 20_000:
        for name, call in {
            "hops": lambda G: nx.single_source_shortest_path_length(G, "node 0"),
            "dijkstra": lambda G: nx.single_source_dijkstra_path_length(G, "node 0"),
            "has_path": lambda G: nx.has_path(G, "node 0", "node 1"),
            "all pairs": lambda G: list(islice(nx.all_pairs_shortest_path_length(G), 10)),
        }.items():
            graph = f"{family}:{size} uniform strings"
            Job(f"family {name}, {family}:{size}", graph, call, extra=True)


@cache
def city():
    if not (find_spec("osmnx") and find_spec("momepy")):
        raise Unavailable("OSMnx and momepy are not installed")
    return workflows.real_streets(networks)


@cache
def district():
    """A part of the city, since networkx needs minutes for momepy's measures on all of it."""
    G = city()
    southern = sorted(G, key=G.nodes(data="y").__getitem__)[:500]
    return workflows.primal_graph(G.subgraph(southern).copy())


# With the backend off, `nx_spatial.report` finds under half of their time in networkx's functions.
# The rest goes to the library's own Python loops and copies of the graph.
NOT_IN_NETWORKX = {"truncation", "clustering", "subgraph"}
for library, graph, analyses in (
    ("OSMnx", city, workflows.WITH_OSMNX),
    ("momepy", district, workflows.WITH_MOMEPY),
):
    for name, call in analyses.items():
        target = 1 if name in NOT_IN_NETWORKX else 5
        Job(f"{library} {name}", graph, call, target=target, extra=True)
