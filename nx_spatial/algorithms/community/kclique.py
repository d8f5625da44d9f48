"""Communities by clique percolation."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, repeat
from math import ceil
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.graph.csr import Csr
from _nx_spatial.groups.clique_percolation import percolate
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.memory import require_indices
from nx_spatial.core.types import Node
from nx_spatial.engines.cliques import maximal_cliques, require_undirected


@implements(trusts_symmetry=True)
def k_clique_communities(
    G: nx.Graph, k: int, cliques: Iterable[Iterable[Node]] | None = None
) -> Iterator[frozenset[Node]]:
    decline_one_sided_filter(G)
    return _communities(G, k, cliques)


def _communities(G: nx.Graph, k: int, cliques: Any) -> Iterator[frozenset[Node]]:
    if k < 2:
        raise nx.NetworkXError(f"A clique needs at least two nodes to percolate, but k is {k}.")
    if cliques is None:
        require_undirected(G)
        graph = adjacency(G)
        cliques = maximal_cliques(graph, least=int(min(len(graph.nodes) + 1, k)))
    large = list(dict.fromkeys([frozenset(clique) for clique in cliques if len(clique) >= k]))
    if not large:
        return
    members = list(chain.from_iterable(large))
    require_indices(len(members), "memberships of cliques")
    node_index = NodeIndex(list(dict.fromkeys(members)))
    padding = repeat(0, len(node_index.nodes) - len(large))
    start = np.fromiter(accumulate(chain([0], map(len, large), padding)), np.int32)
    yield from percolate(large, Csr(start, node_index.numbers(members)), ceil(k - 1))
