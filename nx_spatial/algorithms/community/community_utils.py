"""Whether some groups of nodes are a partition."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import networkx as nx

from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.registry import implements


@implements()
def is_partition(G: nx.Graph, communities: Iterable[Any]) -> bool:
    groups = list(communities)
    listed = list(chain.from_iterable(groups))
    try:
        present = set(filter(node_dict(G).__contains__, listed))
    except TypeError:  # What cannot be hashed is no node.
        present = set(filter(G.__contains__, listed))
    return len(G) == len(present) == sum(map(len, groups))
