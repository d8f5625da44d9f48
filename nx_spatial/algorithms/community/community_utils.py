"""Whether some groups of nodes are a partition."""

from collections.abc import Iterable
from typing import Any

import networkx as nx

from nx_spatial.core.registry import implements
from nx_spatial.engines.communities.partitions import holds_each_node_once


@implements()
def is_partition(G: nx.Graph, communities: Iterable[Any]) -> bool:
    return holds_each_node_once(G, list(communities))
