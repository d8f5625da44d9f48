"""Dominators."""

import networkx as nx

from _nx_spatial.dag.dominators import DominatorTree
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of


def _tree(G: nx.DiGraph, start: Node) -> DominatorTree:
    if start not in G:
        raise nx.NetworkXError(f"The start, {start}, is not in G.")
    return DominatorTree(arcs_of(G), start)


@implements()
def immediate_dominators(G: nx.DiGraph, start: Node) -> dict[Node, Node]:
    return _tree(G, start).dominators()


@implements()
def dominance_frontiers(G: nx.DiGraph, start: Node) -> dict[Node, set[Node]]:
    with collector_paused():
        return _tree(G, start).frontiers()
