"""The quotient graph, from one pass over the edges where networkx tries every pair of nodes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import combinations, permutations
from typing import Any

import networkx as nx

from nx_spatial.algorithms.relabel import relabel_nodes
from nx_spatial.core.graph.drafting import (
    CUSTOM_STORAGE,
    REUSED_INPUT,
    TWO_SIDED_VIEW,
    decline_reused_input,
    edge_columns,
    fillable_graph,
)
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node

Block = frozenset[Node]


@implements(declines=(CUSTOM_STORAGE, REUSED_INPUT, TWO_SIDED_VIEW))
def quotient_graph(
    G: nx.Graph,
    partition: Any,
    edge_relation: Callable[[Block, Block], Any] | None = None,
    node_data: Callable[[Block], Any] | None = None,
    edge_data: Callable[[Block, Block], Any] | None = None,
    weight: Hashable = "weight",
    relabel: bool = False,
    create_using: Any = None,
) -> nx.Graph:
    decline_reused_input(G, create_using)
    # Decline before the partition is read. A graph of the user's is cleared only if that is valid.
    kind = create_using.__class__ if isinstance(create_using, nx.Graph) else create_using
    H = fillable_graph(kind, G.__class__)
    G, listed = _checked_partition(G, partition)
    if kind is not create_using:
        H = fillable_graph(create_using)

    blocks = list(dict.fromkeys(listed))  # Empty blocks are all one node.
    contraction = _Contraction(G, blocks)
    describe = node_data or contraction.summary
    H.add_nodes_from((block, describe(block)) for block in listed)

    pairs: Any
    if edge_relation is None:
        pairs = sorted(pair for pair in contraction.arcs if H.is_directed() or pair[0] < pair[1])
    else:
        candidates = (permutations if H.is_directed() else combinations)(range(len(blocks)), 2)
        pairs = ((i, j) for i, j in candidates if edge_relation(blocks[i], blocks[j]))

    if H.is_multigraph():
        H.add_edges_from(
            (blocks[i], blocks[j], G.get_edge_data(u, v))
            for i, j in pairs
            for u, v in contraction.ordered_arcs(i, j)
        )
    elif edge_data is None:
        H.add_edges_from(
            (blocks[i], blocks[j], {"weight": contraction.weight(i, j, weight)}) for i, j in pairs
        )
    else:
        H.add_edges_from((blocks[i], blocks[j], edge_data(blocks[i], blocks[j])) for i, j in pairs)
    return relabel_nodes(H, {block: i for i, block in enumerate(listed)}) if relabel else H


def _checked_partition(G: nx.Graph, partition: Any) -> tuple[nx.Graph, list[Block]]:
    """The part of G that the partition covers, and its blocks."""
    if callable(partition):
        problem = "Input `partition` is not an equivalence relation for nodes of G"
        partition = nx.equivalence_classes(G, partition)
    else:
        problem = "each node must be in exactly one part of `partition`"
        if isinstance(partition, dict):
            partition = list(partition.values())
        if len(covered := set().union(*partition)) != len(G):
            G = G.subgraph(covered)
    parts = list(partition)
    found = {node for part in parts for node in part if node in G}
    if not len(G) == len(found) == sum(map(len, parts)):
        raise nx.NetworkXException(problem)
    return G, list(map(frozenset, parts))


class _Contraction:
    """The edges of a graph, grouped by the indices of the blocks at their ends."""

    def __init__(self, G: nx.Graph, blocks: list[Block]) -> None:
        self.G = G
        self.index = {block: i for i, block in enumerate(blocks)}
        self.position = {node: k for block in blocks for k, node in enumerate(block)}
        self.inner_edges = [0] * len(blocks)
        #: The ends and attributes of the edges that lead from one block to another.
        self.arcs: dict[tuple[int, int], list[tuple[Node, Node, Any]]] = defaultdict(list)
        block_of = {node: i for i, block in enumerate(blocks) for node in block}
        edges, undirected = edge_columns(G), not G.is_directed()
        for u, v, data in zip(edges.tails, edges.heads, edges.data, strict=True):
            i, j = block_of[u], block_of[v]
            if i == j:
                self.inner_edges[i] += 1
                continue
            self.arcs[i, j].append((u, v, data))
            if undirected:
                self.arcs[j, i].append((v, u, data))

    def summary(self, block: Block) -> dict[str, Any]:
        """The default attributes of a block."""
        n, m = len(block), self.inner_edges[self.index[block]]
        density = m / (n * (n - 1)) * (1 if self.G.is_directed() else 2) if m and n > 1 else 0
        return {"graph": self.G.subgraph(block), "nnodes": n, "nedges": m, "density": density}

    def weight(self, i: int, j: int, name: Hashable) -> Any:
        """The total weight between two blocks, in both directions."""
        arcs = self.arcs.get((i, j), [])
        if self.G.is_directed():
            arcs = arcs + self.arcs.get((j, i), [])
        return sum([data.get(name, 1) for _, _, data in arcs])

    def ordered_arcs(self, i: int, j: int) -> list[tuple[Node, Node]]:
        """The adjacent pairs of nodes from one block to another, in the order of the blocks."""
        ends = {(u, v) for u, v, _ in self.arcs.get((i, j), ())}
        return sorted(ends, key=lambda pair: (self.position[pair[0]], self.position[pair[1]]))
