"""Minimum-cost flows: a ring with chords, where one node supplies what another demands."""

import random

import networkx as nx

from tests.everyday import arguments_of, graph_of

MIN_COST = "network_simplex", "min_cost_flow", "min_cost_flow_cost", "max_flow_min_cost"


@graph_of(*MIN_COST)
def supplied_ring(n):
    G, rng = nx.empty_graph(n, nx.DiGraph), random.Random(1)
    for u in G:
        for v in (u + 1) % n, rng.randrange(n):
            G.add_edge(u, v, cost=rng.randint(1, 9), capacity=rng.randint(4, 9))
    G.nodes[1]["demand"], G.nodes[2]["demand"] = -2, 2
    return G


@arguments_of(*MIN_COST)
def whole_costs(G):
    """networkx need not return with float or NaN costs, so ``weight`` is at most a capacity."""
    nodes, capacity = list(G), "capacity" if nx.get_edge_attributes(G, "capacity") else "weight"
    return {"s": nodes[0], "t": nodes[-1], "weight": "cost", "capacity": capacity}
