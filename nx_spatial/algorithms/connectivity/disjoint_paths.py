"""The most paths between two nodes that share no edge, or no inner node (Menger, 1927).

They are the paths of a flow of unit capacities, which is found by the steps of `edmonds_karp`.
"""

from collections.abc import Iterator
from math import inf

import networkx as nx
import numpy as np
from networkx.algorithms.flow import edmonds_karp

from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency, decline_one_sided_filter
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.flow.connectivity import READY_NETWORKS
from nx_spatial.engines.flow.networks import FlowFunc, require_nodes
from nx_spatial.engines.flow.split_nodes import SplitFlow
from nx_spatial.engines.flow.unit_cuts import UnitCuts

_LIMITS = (
    Limit(
        "a `flow_func` other than `edmonds_karp`",
        "flow_func",
        lambda it: it is not None and it is not edmonds_karp,
    ),
    Limit(
        "a `cutoff` that is no number",
        "cutoff",
        lambda it: not isinstance(it, int | float | np.integer | None),
    ),
    *READY_NETWORKS,
    TWO_ORDERS,
)


def _paths(
    G: nx.Graph, s: Node, t: Node, cutoff: float | None, split: bool
) -> Iterator[list[Node]]:
    require_nodes(G, s, t)
    graph, most = adjacency(G), inf if cutoff is None else min(cutoff, len(G))
    source, sink = graph.numbers([s, t]).tolist()
    if not (graph.topology.rows[source] and sink in graph.csr.target):
        paths = []
    elif split:
        paths = SplitFlow(graph, source, sink, most).paths()
    elif source != sink:
        cuts = UnitCuts(graph)
        cuts.size(source, sink, most)
        paths = [[s, *inner, t if inner else last] for *inner, last in cuts.paths()]
    else:
        raise nx.NetworkXError("The source and the target must be different nodes.")
    if not paths:
        raise nx.NetworkXNoPath(f"No path leads from {s} to {t}.")
    yield from paths


@implements(declines=_LIMITS, trusts_symmetry=True)
def edge_disjoint_paths(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    cutoff: float | None = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
) -> Iterator[list[Node]]:
    decline_one_sided_filter(G)
    return _paths(G, s, t, cutoff, split=False)


@implements(declines=_LIMITS, trusts_symmetry=True)
def node_disjoint_paths(
    G: nx.Graph,
    s: Node,
    t: Node,
    flow_func: FlowFunc = None,
    cutoff: float | None = None,
    auxiliary: nx.DiGraph | None = None,
    residual: nx.DiGraph | None = None,
) -> Iterator[list[Node]]:
    decline_one_sided_filter(G)
    return _paths(G, s, t, cutoff, split=True)
