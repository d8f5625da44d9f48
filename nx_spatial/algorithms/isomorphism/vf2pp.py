"""The test of isomorphism for graphs with labeled nodes."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from _nx_spatial.bridge.edges import column
from nx_spatial.compat import versions
from nx_spatial.core.graph.views import nodes_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.isomorphism.labeled import numbered
from nx_spatial.engines.isomorphism.reading import differ_at_a_glance, labeled_pair, node_data
from nx_spatial.engines.isomorphism.solver import are_isomorphic

_MIXED = Limit("a directed and an undirected graph")
_UNHASHABLE = Limit("labels that cannot be hashed")
_LIMITS = (
    Limit("`True` or `False` as `node_label`", "node_label", lambda name: type(name) is bool),
    _MIXED,
    _UNHASHABLE,
)
_NOTE = "It is right on the digraphs with loops where networkx misses an isomorphism."


def _test(G1: nx.Graph, G2: nx.Graph, name: Hashable, default: Any) -> bool:
    if not (G1 and G2):
        return False
    if G1.is_directed() != G2.is_directed():
        raise Declined(_MIXED.reason)
    try:
        colors = numbered([column(node_data(G, nodes_of(G)), name, default) for G in (G1, G2)])
    except TypeError as error:
        raise Declined(_UNHASHABLE.reason) from error
    if differ_at_a_glance(G1, G2):
        return False
    first, second, rules = labeled_pair(G1, G2)
    return are_isomorphic(
        first._replace(colors=colors[0]), second._replace(colors=colors[1]), rules
    )


if versions.VF2PP_FINDS_SUBGRAPHS:

    @implements(declines=_LIMITS, note=_NOTE)
    def vf2pp_is_isomorphic(
        FG: nx.Graph, SG: nx.Graph, node_label: Hashable = None, default_label: Any = None
    ) -> bool:
        return _test(FG, SG, node_label, default_label)

else:

    @implements(declines=_LIMITS, note=_NOTE)
    def vf2pp_is_isomorphic(  # type: ignore[misc]
        G1: nx.Graph, G2: nx.Graph, node_label: Hashable = None, default_label: Any = None
    ) -> bool:
        return _test(G1, G2, node_label, default_label)
