"""The empty and complete graphs that random ones start from or end as."""

from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.types import Indices, Node

NO_EDGES: tuple[Indices, Indices] = (np.empty(0, np.int32), np.empty(0, np.int32))


def blank_graph(create_using: Any, default: type[nx.Graph] = nx.Graph) -> nx.Graph:
    """A new graph of the class `create_using`; or that graph itself, cleared."""
    if create_using is None:
        return default()
    if isinstance(create_using, type):
        return create_using()
    if not hasattr(create_using, "adj"):
        raise TypeError(f"create_using must be a graph or a graph class, not {create_using!r}")
    create_using.clear()
    return create_using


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
    """The complete graph. A node that `n` names twice is its own neighbour."""
    named = list(n) if np.iterable(n) else counted_nodes(n)
    nodes = named if isinstance(named, range) else named_nodes(named)
    G, count = blank_graph(create_using), len(named)
    require_graph_memory(G, count, count * (count - 1) / (1 if G.is_directed() else 2))
    places = np.arange(count)
    compare = np.not_equal if G.is_directed() else np.less
    tails, heads = compare(places[:, None], places).nonzero()
    if len(nodes) < count:
        place_of = {node: place for place, node in enumerate(nodes)}
        places = np.array([place_of[node] for node in named])
        tails, heads = places[tails], places[heads]
    return build_graph(G, nodes, tails, heads)
