"""Planarity, with an embedding or a Kuratowski subgraph as its proof."""

from bisect import bisect_left

import networkx as nx
import numpy as np

from _nx_spatial.isomorphism.left_right import LeftRight
from nx_spatial.core.graph.adjacency import TWO_ORDERS, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import incoming_dict, node_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Row


def _tested(G: nx.Graph) -> tuple[EdgeTable, LeftRight]:
    edges = EdgeTable(adjacency(G), parallel=False, loops=False)
    return edges, LeftRight(len(edges.nodes), edges.tails, edges.heads)


@implements()
def is_planar(G: nx.Graph) -> bool:
    return _tested(G)[1].planar


def _embedding(edges: EdgeTable, test: LeftRight) -> nx.PlanarEmbedding:
    embedding, nodes = nx.PlanarEmbedding(), edges.nodes
    with collector_paused():
        rows: list[list[Row]] = [[{} for _ in nodes] for _ in range(3)]
        attributes, successors, predecessors = rows
        test.fill_embedding(nodes, successors, predecessors)
        node_dict(embedding).update(zip(nodes, attributes, strict=True))
        successor_dict(embedding).update(zip(nodes, successors, strict=True))
        incoming_dict(embedding).update(zip(nodes, predecessors, strict=True))
    return embedding


def _kuratowski_subgraph(edges: EdgeTable) -> nx.Graph:
    """What remains if each edge in turn is dropped, unless that makes the graph planar.

    The next edge that stays is found by doubling and bisection, in O(log m) tests.
    """
    n = len(edges.nodes)
    tails, heads = np.minimum(edges.tails, edges.heads), np.maximum(edges.tails, edges.heads)
    firsts = np.sort(np.unique(tails.astype(np.int64) * n + heads, return_index=True)[1])
    order = firsts[tails[firsts].argsort(kind="stable")]
    tails, heads = tails[order], heads[order]
    kept = 0  # The edges before this index stay.

    def is_planar_without(count: int) -> bool:
        rest = (np.concatenate([end[:kept], end[kept + count :]]) for end in (tails, heads))
        return LeftRight(n, *rest).planar

    while is_planar_without(len(tails) - kept):
        most = 1
        while not is_planar_without(most):
            most *= 2
        dropped = bisect_left(range(most), True, most // 2 + 1, key=is_planar_without) - 1
        tails, heads = (np.delete(end, slice(kept, kept + dropped)) for end in (tails, heads))
        kept += 1
    subgraph, node_at = nx.Graph(), edges.nodes.__getitem__
    ends = (map(node_at, end[:kept].tolist()) for end in (tails, heads))
    subgraph.add_edges_from(zip(*ends, strict=True))
    return subgraph


@implements(declines=(TWO_ORDERS,))
def check_planarity(G: nx.Graph, counterexample: bool = False) -> tuple[bool, nx.Graph | None]:
    edges, test = _tested(G)
    if test.planar:
        return True, _embedding(edges, test)
    return False, _kuratowski_subgraph(edges) if counterexample else None
