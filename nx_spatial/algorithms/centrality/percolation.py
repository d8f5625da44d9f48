"""Percolation centrality: betweenness in which each source counts as much as its state."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.centrality.brandes import Rule
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.betweenness.dependencies import (
    Demand,
    total_dependencies,
    weighted_adjacency,
)
from nx_spatial.engines.betweenness.ties import contenders, dependencies_in_order

_UNUSUAL_STATES = Limit("states other than finite ints and floats")
_NUMBERS = frozenset({bool, int, float, np.bool_, np.int32, np.int64, np.float64})


@implements(declines=(*PATH_LENGTH.declines(), _UNUSUAL_STATES))
def percolation_centrality(
    G: nx.Graph,
    attribute: Hashable = "percolation",
    states: Mapping[Node, Any] | None = None,
    weight: Hashable = None,
) -> dict[Node, float]:
    graph = weighted_adjacency(G, weight)
    if states is None:
        states = {node: data.get(attribute, 1) for node, data in G.nodes(data=True)}
    whole = 0.0
    for state in states.values():  # Not sum(), which rounds differently.
        whole += state
    if not _NUMBERS.issuperset(map(type, states.values())) or not math.isfinite(whole):
        raise Declined(_UNUSUAL_STATES.reason)

    # Only the nodes at the ends of a path need a state, and only those reached are divided.
    n, tails, heads = graph.csr.n, graph.csr.sources(), graph.csr.target
    proper = tails != heads
    senders = np.bincount(tails[proper]).nonzero()[0].tolist()
    reached = np.bincount(heads[proper]).nonzero()[0].tolist()
    sent = np.zeros(n)
    sent[senders] = [states[graph.nodes[v]] for v in senders]
    others = [whole - states[graph.nodes[v]] for v in reached]
    if isinstance(whole, np.floating) and 0 in others:
        raise Declined("NumPy states are divided by zero")

    if 0 in others:
        raise ZeroDivisionError("the states of all nodes but one add up to zero")
    factor, divisors = 1 / (n - 2), np.ones(n)
    divisors[reached] = others
    demand = Demand(graph.csr, Rule.NODES, sent, np.ones(n))
    totals = total_dependencies(demand, graph.directed) / divisors
    if (tied := contenders(demand, totals, n)) is not None:
        totals[tied] = dependencies_in_order(demand, demand.sources(), tied, divisors)
    scores = (totals * factor).tolist()
    if isinstance(whole, np.floating):  # NumPy states give NumPy scores.
        for v in reached:
            scores[v] = np.float64(scores[v])
    return graph.by_node(scores)
