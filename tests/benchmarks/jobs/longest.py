"""The calls of our own on which users wait longest. They have no peer."""

from functools import partial

import networkx as nx

import nx_spatial
from tests.benchmarks.inputs import load
from tests.benchmarks.job import Job
from tests.benchmarks.jobs.trips import ZONES, TripTable

SMALL, LARGE = 30_000, 250_000


def add(name, n, call, prepare=load):
    graph = partial(prepare, f"streets:{n}")
    Job(f"longest: {name}, {n:,} street corners", graph, call, in_networkx=False, extra=True)


for model in ("spatial", "configuration", "shuffle"):
    add(
        f"19 {model} null graphs",
        SMALL,
        partial(
            nx_spatial.compare_to_null,
            statistic=nx.average_clustering,
            model=model,
            samples=19,
            seed=1,
        ),
    )
add("a random reference, beta fitted", SMALL, partial(nx_spatial.spatial_random_reference, seed=1))
add("efficiency", SMALL, partial(nx_spatial.spatial_efficiency, weight="length"))
add("straightness", SMALL, partial(nx_spatial.straightness_centrality, weight="length"))
add(
    f"criticality for {ZONES} zones",
    SMALL,
    lambda table: nx_spatial.edge_criticality(table.G, trips=table.trips, weight="length"),
    TripTable,
)
add("the deterrence function", LARGE, nx_spatial.deterrence_function)
add("spatial communities", LARGE, partial(nx_spatial.spatial_communities, seed=1))
add(
    "a service area of 2 km around 1% of the nodes",
    LARGE,
    lambda G: nx_spatial.service_area(G, list(G)[::100], 2_000, weight="length"),
)
add(
    "a graph from tables",
    LARGE,
    lambda tables: nx_spatial.graph_from_tables(*tables, directed=False),
    lambda description: nx_spatial.graph_to_tables(load(description)),
)
