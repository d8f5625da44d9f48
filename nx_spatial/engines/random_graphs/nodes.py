"""The nodes that a generator's argument stands for. Nothing here imports NumPy."""

from collections.abc import Hashable, Sequence
from typing import Any

import networkx as nx


def counted_nodes(n: Any) -> range:
    """The nodes 0 to n - 1."""
    nodes = range(n)
    if n < 0:
        raise nx.NetworkXError(f"Negative number of nodes not valid: {n}")
    return nodes


def listed_nodes(n: Any) -> Sequence[Any]:
    """What `n` stands for: a count, or the nodes themselves, which may repeat."""
    try:
        return counted_nodes(n)
    except TypeError:
        return tuple(n)


def named_nodes(n: Any) -> Sequence[Hashable]:
    """The distinct ones among the `listed_nodes`."""
    if isinstance(listed := listed_nodes(n), range):
        return listed
    nodes = dict.fromkeys(listed)
    if None in nodes:
        raise ValueError("None cannot be a node")
    return list(nodes)


def are_distinct(nodes: Sequence[Any]) -> bool:
    """Whether the `listed_nodes` can be hashed, and none repeats."""
    try:
        return type(nodes) is range or len(set(nodes)) == len(nodes)
    except TypeError:
        return False
