"""Maximum flows."""

from functools import partial

import networkx as nx

from tests.benchmarks.inputs import street_like
from tests.benchmarks.job import Job


def west_to_east(n):
    """Streets whose western tenth is joined to a source, and whose eastern tenth to a sink."""
    G = street_like(n)
    nx.set_edge_attributes(G, {(u, v): int(d) for u, v, d in G.edges(data="length")}, "capacity")
    nodes, k = sorted(G, key=G.nodes(data="x").__getitem__), len(G) // 10 + 1
    G.add_edges_from([("s", u) for u in nodes[:k]] + [(u, "t") for u in nodes[-k:]])
    return G


for n in 10, 10_000:
    Job(
        f"maximum flow, {n} nodes",
        partial(west_to_east, n),
        lambda G: nx.maximum_flow_value(G, "s", "t"),
        target=1,
        extra=True,
    )
