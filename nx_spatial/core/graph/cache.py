"""Our entry in the cache that networkx holds for a graph.

networkx stores each converted graph in ``G.__networkx_cache__`` and warns when it reuses one. Our
entry stores none, so it never warns. networkx does not see every edit, so nothing here may be
trusted because it is still there.
"""

from typing import Any

import networkx as nx

from nx_spatial.core.graph.internals import own_cache
from nx_spatial.core.runtime.settings import BACKEND


class CacheEntry(dict[Any, Any]):
    """A dict that ignores what is stored in it, and is copied and pickled as an empty, plain one.

    `searches`, `fan` and `routes` belong to `engines.searches`, which checks them against the graph
    at each use.
    """

    searches: Any = None
    fan: Any = None
    routes: Any = None

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __reduce_ex__(self, protocol: Any) -> tuple[type, tuple[()]]:
        return dict, ()


def cache_entry(G: nx.Graph) -> CacheEntry | None:
    """G's entry, made if need be; None where the user has turned caching off."""
    if not nx.config.cache_converted_graphs or (cache := own_cache(G)) is None:
        return None
    backends = cache.setdefault("backends", {})
    entry = backends.get(BACKEND)
    if type(entry) is not CacheEntry:
        entry = backends[BACKEND] = CacheEntry()
    return entry
