"""Decides when a patched call is worth importing our code for, which means NumPy too.

That takes about a tenth of a second, in which networkx makes a thousand tiny calls. So networkx
gets the tiny calls until there have been that many, and from then on every call loads its module.
"""

import sys
from itertools import count
from typing import Any

import networkx as nx

from nx_spatial.core.graph.internals import nodes_behind
from nx_spatial.core.runtime.settings import settings

_TINY_NODES = 20
#: The most items of a collection, and the largest count, in a tiny call.
_TINY_ITEMS = 100
_TINY_SIDE = 10
_TINY_CALLS = 1000
_COLLECTIONS = (list, tuple, dict, set, frozenset, range)
#: Generators whose first argument lists the sizes of blocks.
_BLOCKS = {"random_partition_graph", "stochastic_block_model"}
#: Generators whose nodes are a product of two counts, which is large long before they are.
_PRODUCTS = {"grid_2d_graph", "navigable_small_world_graph", "planted_partition_graph"}

_tiny_calls = count(1)


def is_worth_loading(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether to import our version of a function for this call."""
    if "numpy" in sys.modules or settings().force or not args:
        return True
    if name in _PRODUCTS and any(type(side) is int and side > _TINY_SIDE for side in args[:2]):
        return True
    if name in _BLOCKS and type(args[0]) in _COLLECTIONS:
        args += tuple(args[0])
    if _is_tiny(args[0]) is None or False in map(_is_tiny, (*args, *kwargs.values())):
        return True
    return next(_tiny_calls) > _TINY_CALLS


def _is_long(value: Any) -> bool:
    if type(value) is range:
        return bool(value[_TINY_ITEMS:])
    return type(value) in _COLLECTIONS and len(value) > _TINY_ITEMS


def _is_tiny(value: Any) -> bool | None:
    """None for what has no size that is cheap to learn."""
    if type(value) is int:
        return value <= _TINY_ITEMS
    if type(value) in _COLLECTIONS:
        # A dict of a few keys may hold a whole graph, as node-link data does.
        if _is_long(value) or (type(value) is dict and any(map(_is_long, value.values()))):
            return False
        return all(_is_tiny(item) for item in value if isinstance(item, nx.Graph))
    nodes = nodes_behind(value)
    return None if nodes is None else len(nodes) <= _TINY_NODES
