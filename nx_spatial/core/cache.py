"""Our place in a graph's cache.

networkx keeps a dict for each backend in ``G.__networkx_cache__``, stores converted graphs in it,
and warns when it reuses one. Ours is a `Slot`, which stores nothing that networkx puts there, so
it never warns; and which is copied and pickled as an empty dict, so it leaves no trace. The arrays
hang on the slot, and go with it when networkx empties the cache.
"""

from typing import Any

import networkx as nx

from nx_spatial.core.internals import edits_its_dicts, graph_cache
from nx_spatial.core.settings import BACKEND


class Slot(dict[Any, Any]):
    """Holds the topology of one graph, by successors and by predecessors."""

    forward: Any = None
    backward: Any = None

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __reduce_ex__(self, protocol: Any) -> tuple[type, tuple[()]]:
        return dict, ()


def slot_of(G: nx.Graph) -> Slot | None:
    """G's slot, made if need be; None where the user has turned caching off."""
    cache = graph_cache(G)
    if cache is None:
        return None
    backends = cache.setdefault("backends", {})
    slot = backends.get(BACKEND)
    # A class with its own ways to edit edges may never empty the cache, so it keeps nothing.
    if type(slot) is not Slot or not edits_its_dicts(G.__class__):
        slot = backends[BACKEND] = Slot()
    return slot
