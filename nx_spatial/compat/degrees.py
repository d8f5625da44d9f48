"""The degrees of many nodes at once, equal to networkx's in value and type."""

from collections.abc import Hashable
from operator import add
from typing import Any

import networkx as nx

from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.bridge.degrees import row_degrees
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.types import Node, Row


def rows_on(side: str, G: nx.Graph, nodes: list[Node]) -> list[Row]:
    """The predecessors of some nodes if `side` is "in", and otherwise their successors."""
    return rows_of(nodes, sides_of(G)[side == "in"])


def degrees_on(side: str, G: nx.Graph, nodes: list[Node], weight: Hashable = None) -> list[Any]:
    """The "in", "out" or "in+out" degrees of some nodes. Undirected graphs have one kind."""
    directed = G.is_directed()
    if directed and side == "in+out":
        outward, inward = degrees_on("out", G, nodes, weight), degrees_on("in", G, nodes, weight)
        return list(map(add, outward, inward))
    rows = rows_on(side, G, nodes)
    return row_degrees(rows, weight, G.is_multigraph(), None if directed else nodes)


def check_sides(G: nx.Graph, source: str, target: str, default: str) -> None:
    """Raise unless these are kinds of degree that G has."""
    if not G.is_directed():
        if source != default or target != default:
            raise nx.NetworkXError("source and target apply only to directed graphs")
    elif source not in ("in", "out", "in+out") or target not in ("in", "out", "in+out"):
        raise nx.NetworkXError('source and target must each be "in", "out" or "in+out"')
