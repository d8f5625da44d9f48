"""Complete graphs, grids, block models, and graphs with given degrees."""

import networkx as nx

from tests.benchmarks.job import Job

BLOCKS = [[0.002 if i == j else 0.0001 for j in range(10)] for i in range(10)]
WEIGHTS = [500 / (1 + i) ** 0.4 for i in range(50_000)]
LFR = {"average_degree": 10, "max_degree": 50, "min_community": 20, "max_community": 100}

Job("complete_graph, 1,000 nodes", None, lambda _: nx.complete_graph(1000), target=4)
Job("grid_2d_graph, 90,000 nodes", None, lambda _: nx.grid_2d_graph(300, 300), target=4)


def seeded(name, nodes, target, *args, **kwargs):
    def call(_):
        return getattr(nx, name)(*args, **kwargs, seed=1)

    Job(f"{name}, {nodes:,} nodes", None, call, target=target)


seeded("powerlaw_cluster_graph", 30_000, 15, 30_000, 5, 0.5)
seeded("random_regular_graph", 50_000, 4, 6, 50_000)
seeded("stochastic_block_model", 10_000, 15, [1000] * 10, BLOCKS)
seeded("planted_partition_graph", 10_000, 15, 100, 100, 0.1, 0.0002)
seeded("LFR_benchmark_graph", 10_000, 15, 10_000, 2.5, 1.5, 0.2, **LFR)
seeded("expected_degree_graph", 50_000, 4, WEIGHTS)
seeded("directed_configuration_model", 50_000, 4, [2, 8] * 25_000, [5] * 50_000)
seeded("navigable_small_world_graph", 900, 15, 30)
