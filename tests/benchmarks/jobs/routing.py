"""Routes and distance matrices. The RoutingKit peers take whole lengths, in millimetres."""

import random
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import dijkstra

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job

ROUTES, PAIRS, SIDE = 2_000, 100_000, 1_000


class Trips:
    """A graph, random trips in it, and each library's index, which is made when first used."""

    def __init__(self, description):
        self.G, rng = load(description), random.Random(1)
        self.nodes = list(self.G)
        self.starts, self.ends = (rng.choices(range(len(self.G)), k=PAIRS) for _ in range(2))
        self.origins = [self.nodes[i] for i in self.starts]
        self.destinations = [self.nodes[i] for i in self.ends]
        self.matrix = nx.to_scipy_sparse_array(self.G, weight="length")
        arcs = self.matrix.tocoo()
        self.tails, self.heads = arcs.row.astype(np.uint32), arcs.col.astype(np.uint32)
        self.lengths = np.rint(1000 * arcs.data).astype(np.uint32)
        self.x, self.y = (
            np.array([data[axis] / 1e5 for data in self.G.nodes.values()], np.float32)
            for axis in "xy"
        )

    @cached_property
    def router(self):
        return nx_spatial.Router(self.G, weight="length")

    @cached_property
    def pyroutingkit(self):
        return build_pyroutingkit(self)

    @cached_property
    def routingkit_cch(self):
        return build_routingkit_cch(self)

    @cached_property
    def ch_router(self):
        return build_ch_router(self)


def build_pyroutingkit(trips):
    index = import_module("pyroutingkit").CCH()
    index.build_topology(trips.tails, trips.heads, trips.y, trips.x, node_count=len(trips.G))
    index.customize_weights(trips.lengths)
    return index


def build_routingkit_cch(trips):
    kit, arcs = import_module("routingkit_cch"), (trips.tails.tolist(), trips.heads.tolist())
    order = kit.compute_order_inertial(len(trips.G), *arcs, trips.y.tolist(), trips.x.tolist())
    return kit.CCHMetric(kit.CCH(order, *arcs, False), trips.lengths.tolist())


def build_ch_router(trips):
    build = import_module("ch_router").ContractionHierarchy.build
    return build(len(trips.G), trips.tails, trips.heads, trips.lengths)


def ch_router_answers(trips, count, read):
    query = import_module("ch_router").CHQuery(trips.ch_router)
    pairs = zip(trips.starts[:count], trips.ends, strict=False)
    return [read(query.reset().add_source(u).add_target(v).run()) for u, v in pairs]


def routingkit_cch_paths(trips):
    query = import_module("routingkit_cch").CCHQuery(trips.routingkit_cch)
    pairs = zip(trips.starts[:ROUTES], trips.ends, strict=False)
    return [query.run(u, v).node_path for u, v in pairs]


def routingkit_cch_matrix(trips):
    search = import_module("routingkit_cch").CCHOneToMany(trips.routingkit_cch, trips.ends[:SIDE])
    return [search.distances_from(u) for u in trips.starts[:SIDE]]


def pyroutingkit_matrix(trips):
    sides = (np.array(side[:SIDE], np.uint32) for side in (trips.starts, trips.ends))
    return trips.pyroutingkit.distances_many_to_many(*sides)


def same_to_a_decimetre(ours, millimetres):
    return np.allclose(np.ravel(ours), np.ravel(millimetres) / 1000, rtol=0, atol=0.1)


def mostly_as_many_nodes(ours, theirs):
    """Rounding the lengths changes a few routes."""
    return np.mean([len(a) == len(b) for a, b in zip(ours, theirs, strict=True)]) > 0.99


trips_in = cache(Trips)


def add(name, n, call, peers, *, indexed=True, **options):
    """A job beside those of its peers that are installed, with their indexes made beforehand."""
    peers = {peer: run for peer, run in peers.items() if find_spec(peer)}

    def prepare():
        trips = trips_in(f"streets:{n}")
        for index in ["router", *peers] if indexed else []:
            getattr(trips, index)
        return trips

    rivals = {peer: partial(lambda run, _, trips: run(trips), run) for peer, run in peers.items()}
    name = f"routing: {name}, {n:,} street corners"
    Job(name, prepare, call, rivals, in_networkx=False, extra=n > 30_000, **options)


for n in (30_000, 250_000):
    add(
        "building a Router",
        n,
        lambda t: nx_spatial.Router(t.G, weight="length"),
        {
            "pyroutingkit": build_pyroutingkit,
            "routingkit_cch": build_routingkit_cch,
            "ch_router": build_ch_router,
        },
        indexed=False,
        agree=None,
        target=3,
    )
    add(
        f"{ROUTES:,} paths, one by one",
        n,
        lambda t: list(map(t.router.path, t.origins[:ROUTES], t.destinations)),
        {
            "pyroutingkit": lambda t: [
                path for _, path in map(t.pyroutingkit.query, t.starts[:ROUTES], t.ends)
            ],
            "routingkit_cch": routingkit_cch_paths,
            "ch_router": lambda t: ch_router_answers(t, ROUTES, lambda q: q.get_node_path()),
        },
        agree=mostly_as_many_nodes,
        target=1,
    )
    add(
        f"{PAIRS:,} distances between pairs",
        n,
        lambda t: t.router.distances(t.origins, t.destinations),
        {"ch_router": lambda t: ch_router_answers(t, PAIRS, lambda q: q.get_distance())},
        agree=same_to_a_decimetre,
        target=3,
    )
    add(
        f"a {SIDE:,} x {SIDE:,} matrix, index ready",
        n,
        lambda t: t.router.matrix(t.origins[:SIDE], t.destinations[:SIDE]),
        {"pyroutingkit": pyroutingkit_matrix, "routingkit_cch": routingkit_cch_matrix},
        agree=same_to_a_decimetre,
        target=10,
    )
    add(
        f"a 200 x {SIDE:,} matrix, from the graph",
        n,
        lambda t: nx_spatial.distance_matrix(
            t.G, t.origins[:200], t.destinations[:SIDE], weight="length"
        ),
        {"scipy": lambda t: dijkstra(t.matrix, indices=t.starts[:200])[:, t.ends[:SIDE]]},
        indexed=False,
    )
    add(
        f"all within 2 km of {SIDE:,} sources, from the graph",
        n,
        lambda t: nx_spatial.distance_matrix(t.G, t.origins[:SIDE], weight="length", cutoff=2000),
        {"scipy": lambda t: dijkstra(t.matrix, indices=t.starts[:SIDE], limit=2000)},
        indexed=False,
        agree=lambda ours, theirs: np.allclose(ours.data, theirs[theirs < np.inf]),
    )
