"""Results that are found as they are asked for, when it is too late to decline the call."""

from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import dispatcher_of
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.core.registry import Declined
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import limit_of


def from_every_node(
    one_source: Callable[..., Any], G: nx.Graph, weight: Hashable, **options: Any
) -> Iterator[tuple[Node, Any]]:
    """Each node with its result of `one_source`. The caller may edit G between two of them.

    From the first search that meets an unusual weight, networkx runs the searches.
    """
    if limit_of(options.get("cutoff")) == inf:
        adjacency(G, weight, ARC_LENGTH)  # This declines unusual weights before the first result.

    def results() -> Iterator[tuple[Node, Any]]:
        sources = iter(G)
        for source in sources:
            try:
                result = one_source(G, source, weight=weight, **options)
            except Declined:
                break
            yield source, result
        else:
            return
        search = dispatcher_of(one_source.__name__).orig_func
        for remaining in chain([source], sources):
            yield remaining, search(G, remaining, weight=weight, **options)

    return results()
