"""Unions of two graphs."""

from collections.abc import Iterable
from typing import Any

import networkx as nx

from nx_spatial.algorithms.operators.all import compose_all, disjoint_union_all, union_all
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE
from nx_spatial.core.registry import implements


@implements(declines=(CUSTOM_STORAGE,))
def compose(G: nx.Graph, H: nx.Graph) -> nx.Graph:
    return compose_all([G, H])


@implements(declines=(CUSTOM_STORAGE,))
def union(G: nx.Graph, H: nx.Graph, rename: Iterable[Any] = ()) -> nx.Graph:
    return union_all([G, H], rename)


@implements(declines=(CUSTOM_STORAGE,))
def disjoint_union(G: nx.Graph, H: nx.Graph) -> nx.Graph:
    return disjoint_union_all([G, H])
