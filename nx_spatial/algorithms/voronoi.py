"""Each node's nearest center."""

from collections.abc import Collection, Hashable
from typing import Any

import networkx as nx

from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.single_source import dijkstra


@implements(declines=PATH_LENGTH.declines())
def voronoi_cells(
    G: nx.Graph, center_nodes: Collection[Node], weight: Hashable = "weight"
) -> dict[Any, set[Node]]:
    search = dijkstra(G, center_nodes, weight)
    nearest = search.nearest_sources()
    if nearest is None:
        nearest = {node: path[0] for node, path in search.paths().items()}
    cells = nx.utils.groups(nearest)
    if len(nearest) < len(G):
        cells["unreachable"] = set(G) - set(nearest)
    return cells
