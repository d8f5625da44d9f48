"""Results that are found as they are asked for, when it is too late to decline the call."""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.algorithms.shortest_paths.searching import limit_of
from nx_spatial.core.adjacency import adjacency
from nx_spatial.core.internals import dispatcher_of
from nx_spatial.core.registry import Declined
from nx_spatial.core.types import Node


def to_the_end(
    results: Iterator[Any], function: Callable[..., Any], *args: Any, **kwargs: Any
) -> Iterator[Any]:
    """The results. If they meet unusual weights, networkx gives the rest."""
    given = 0
    try:
        for result in results:
            yield result
            given += 1
        return
    except Declined:
        pass
    yield from islice(dispatcher_of(function.__name__).orig_func(*args, **kwargs), given, None)


def from_every_node(
    function: Callable[..., Any],
    one_source: Callable[..., Any],
    G: nx.Graph,
    weight: Hashable,
    **options: Any,
) -> Iterator[tuple[Node, Any]]:
    """The results of an all-pairs `function`. The caller may edit weights between two of them."""
    if limit_of(options.get("cutoff")) == inf:
        adjacency(G, weight, uneven=True)  # Declines unusual weights now, for less than a search.

    def results() -> Iterator[tuple[Node, Any]]:
        for source in G:
            yield source, one_source(G, source, weight=weight, **options)

    return to_the_end(results(), function, G, weight=weight, **options)
