"""What the classic random graphs share: empty and complete graphs, and trials of all pairs."""

from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.generators.pair_trials import Trials
from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.graph.drafting import blank_graph
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Indices, Node

NO_EDGES: tuple[Indices, Indices] = (np.empty(0, np.int32), np.empty(0, np.int32))


def counted_nodes(n: Any) -> range:
    """The nodes 0 to n - 1."""
    nodes = range(n)
    if n < 0:
        raise nx.NetworkXError(f"Negative number of nodes not valid: {n}")
    return nodes


def named_nodes(n: Any) -> Sequence[Node]:
    """The distinct nodes that `n` stands for: a count, or the nodes themselves."""
    try:
        return counted_nodes(n)
    except TypeError:
        nodes = dict.fromkeys(n)
    if None in nodes:
        raise ValueError("None cannot be a node")
    return list(nodes)


def complete(n: Any, create_using: Any) -> nx.Graph:
    """The complete graph. A node that `n` names twice is its own neighbor."""
    named = list(n) if np.iterable(n) else counted_nodes(n)
    nodes = named if isinstance(named, range) else named_nodes(named)
    G, count = blank_graph(create_using), len(named)
    require_graph_memory(G, count, pair_count(count, G.is_directed()))
    indices = np.arange(count)
    compare = np.not_equal if G.is_directed() else np.less
    tails, heads = compare(indices[:, None], indices).nonzero()
    if len(nodes) < count:
        index_of = {node: index for index, node in enumerate(nodes)}
        indices = np.array([index_of[node] for node in named])
        tails, heads = indices[tails], indices[heads]
    return build_graph(G, nodes, tails, heads)


def pair_count(n: int, directed: bool) -> int:
    """The number of pairs of distinct nodes."""
    return n * (n - 1) // (1 if directed else 2)


def try_every_pair(trials: Trials, seed: Any, n: int, directed: bool) -> tuple[Indices, Indices]:
    """The pairs that pass their trial."""
    with Progress("pairs of nodes", pair_count(n, directed)) as progress:
        return trials.edges(stream_of(seed), n, directed, progress.advance)
