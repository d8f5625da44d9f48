"""Keeps this backend out of the cache that networkx holds for a graph.

networkx stores each converted graph in ``G.__networkx_cache__`` and warns when it reuses one. Every
call of ours reads the graph anew, so our entry there is a dict that stays empty.
"""

from typing import Any

import networkx as nx

from nx_spatial.core.internals import graph_cache
from nx_spatial.core.settings import BACKEND


class EmptyCacheEntry(dict[Any, Any]):
    """A dict that ignores what is stored in it, and is copied and pickled as a plain one."""

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __reduce_ex__(self, protocol: Any) -> tuple[type, tuple[()]]:
        return dict, ()


_ENTRY = EmptyCacheEntry()


def prevent_caching(G: nx.Graph) -> None:
    """Make networkx forget that G was handed to this backend."""
    if (cache := graph_cache(G)) is not None:
        cache.setdefault("backends", {})[BACKEND] = _ENTRY
