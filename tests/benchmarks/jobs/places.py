"""Snapping, access and service areas. Only pandana has an index that is made beforehand."""

import random
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.util import find_spec

import networkx as nx
import numpy as np

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job

RADIUS, FACILITIES, NEAREST, POINTS = 2_000, 300, 5, 10_000


class Town:
    """A graph with shops on 1% of its nodes, and homes near random nodes."""

    def __init__(self, description):
        self.G, rng = load(description), random.Random(1)
        self.nodes = list(self.G)
        self.shop_rows = rng.sample(range(len(self.G)), len(self.G) // 100)
        self.shops = [self.nodes[i] for i in self.shop_rows]
        self.xy = np.array([(data["x"], data["y"]) for data in self.G.nodes.values()])
        draws = np.random.default_rng(1)
        self.homes = draws.choice(self.xy, POINTS) + draws.normal(0, 30, (POINTS, 2))

    def nearest(self):
        return nx_spatial.nearest_facilities(
            self.G, self.shops[:FACILITIES], NEAREST, weight="length"
        )

    @cached_property
    def farthest(self):
        """pandana needs a limit, and is fastest with the least that cuts nothing off."""
        distance = self.nearest().distance
        return float(distance[distance < np.inf].max()) + 1

    @cached_property
    def pandana(self):
        series = import_module("pandas").Series
        arcs = nx.to_scipy_sparse_array(self.G, weight="length").tocoo()
        x, y = map(series, self.xy.T)
        ends = series(arcs.row), series(arcs.col)
        lengths = series(arcs.data).to_frame("length")
        network = import_module("pandana").Network(x, y, *ends, lengths, twoway=False)
        network.set(series(self.shop_rows))
        network.precompute(RADIUS)
        rows = self.shop_rows[:FACILITIES]
        network.set_pois("shops", self.farthest, NEAREST, x[rows], y[rows])
        return network


town_of = cache(Town)


def add(name, n, call, pandana=None, **options):
    peers = {"pandana": pandana} if pandana and find_spec("pandana") else {}

    def prepare():
        town = town_of(f"streets:{n}")
        for index in peers:
            getattr(town, index)
        return town

    rivals = {peer: partial(lambda run, _, t: run(t), run) for peer, run in peers.items()}
    name = f"places: {name}, {n:,} street corners"
    Job(name, prepare, call, rivals, in_networkx=False, extra=n > 30_000, **options)


def same_distances(ours, theirs):
    found = ours.distance < np.inf
    return np.allclose(ours.distance[found], theirs.to_numpy()[found], rtol=0, atol=0.2)


def mostly_equal(ours, theirs):
    """pandana's rounding moves a few shops across the radius."""
    return np.mean(np.array(list(ours.values())) == theirs.to_numpy()) > 0.999


for n in (30_000, 250_000):
    add(
        f"the {NEAREST} nearest of {FACILITIES} facilities",
        n,
        Town.nearest,
        lambda t: t.pandana.nearest_pois(t.farthest, "shops", NEAREST),
        agree=same_distances,
        target=4,
    )
    add(
        "accessibility within 2 km",
        n,
        lambda t: nx_spatial.accessibility(t.G, dict.fromkeys(t.shops, 1), RADIUS, weight="length"),
        lambda t: t.pandana.aggregate(RADIUS, type="sum", decay="flat"),
        agree=mostly_equal,
        target=2,
    )
    add(
        "a service area of 2 km",
        n,
        lambda t: nx_spatial.service_area(t.G, t.shops[:1], RADIUS, weight="length"),
    )
    if find_spec("shapely"):
        add(
            f"snapping {POINTS:,} points to edges",
            n,
            lambda t: nx_spatial.snap_points(t.G, t.homes),
        )
