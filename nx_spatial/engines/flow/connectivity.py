"""The checks and the choices of nodes that connectivity and minimum cuts share."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from _nx_spatial.connectivity.disjoint_paths import DisjointPaths
from _nx_spatial.graph.csr import Csr
from nx_spatial.core.graph.adjacency import Adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.registry import Limit
from nx_spatial.core.runtime.memory import require_indices
from nx_spatial.core.types import Indices, Node
from nx_spatial.engines.flow.networks import FLOW_FUNCS, require_nodes

OWN_METHOD = Limit(
    "a `flow_func` of your own", "flow_func", lambda it: it is not None and it not in FLOW_FUNCS
)
#: The caller could see the flow that is left in these.
READY_NETWORKS = tuple(
    Limit(f"a ready-made `{name}` network", name, lambda it: it is not None)
    for name in ("auxiliary", "residual")
)


def disjoint_paths(csr: Csr, split: bool) -> DisjointPaths:
    """A counter of the paths that share no arc or, if `split`, no inner node."""
    require_indices(csr.arcs + csr.n, "nodes and arcs together, for its connectivity")
    return DisjointPaths(csr, split)


def names_a_pair(G: nx.Graph, s: Node, t: Node) -> bool:
    """Whether the optional `s` and `t` are given. They must be nodes of G then."""
    if (s is None) != (t is None):
        raise nx.NetworkXError("The source and target must be specified together, or not at all.")
    if s is not None:
        require_nodes(G, s, t)
    return s is not None


def neighbor_counts(csr: Csr) -> NDArray[np.intp]:
    """The number of other nodes that each node has an arc to."""
    tails = csr.sources()
    return np.bincount(tails[tails != csr.target], minlength=csr.n)


def least_degree(graph: Adjacency) -> tuple[int, int]:
    """The first node of least ``G.degree``, and that degree."""
    edges, n = EdgeTable(graph), len(graph.nodes)
    degrees = np.bincount(edges.tails, minlength=n) + np.bincount(edges.heads, minlength=n)
    return int(degrees.argmin()), int(degrees.min())


def dominating_set(graph: Adjacency) -> Indices:
    """The dominating set of several nodes that networkx finds, or else no nodes.

    A cut of fewer edges than any node has neighbors parts every such set. But networkx looks for
    cuts up to the least degree, which loops and parallel edges raise, so there the set matters.
    """
    nodes, rows = graph.nodes, dict(zip(graph.nodes, graph.topology.rows, strict=True))
    chosen = [node for node, row in rows.items() if len(row) + (node not in row) < len(nodes)][:1]
    left = set(nodes) - set(rows[chosen[0]]) - set(chosen) if chosen else set()
    while left:
        chosen.append(left.pop())
        left.difference_update(rows[chosen[-1]])
    return graph.numbers(chosen)
