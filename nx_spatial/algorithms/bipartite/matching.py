"""Maximum matchings and minimum vertex covers of bipartite graphs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, filterfalse

import networkx as nx

from _nx_spatial.bridge.convert import rows_of, to_csr
from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.matching.hopcroft_karp import maximum_matching
from nx_spatial.algorithms.bipartite.basic import color
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.components import is_connected

_NOT_A_SIDE = Limit("`top_nodes` that are not one side of the graph")
_ITERATOR = Limit("an iterator as `top_nodes`", "top_nodes", lambda it: isinstance(it, Iterator))


def _top_and_bottom(G: nx.Graph, top_nodes: Iterable[Node] | None) -> tuple[set[Node], set[Node]]:
    """The two sides, as sets that list their nodes in the order of networkx's."""
    decline_one_sided_filter(G)
    if top_nodes is not None:
        top = set(top_nodes)
        return top, set(G) - top
    if not is_connected(G, both_ways=G.is_directed()):
        raise nx.AmbiguousSolution("Disconnected graph: give top_nodes to settle its two sides.")
    colors = color(G)
    top = set(compress(colors, colors.values()))
    return top, set(filterfalse(top.__contains__, colors))


@implements(trusts_symmetry=True)
def hopcroft_karp_matching(
    G: nx.Graph, top_nodes: Iterable[Node] | None = None
) -> dict[Node, Node]:
    top, bottom = _top_and_bottom(G, top_nodes)
    if len(top) + len(bottom) > len(G):
        raise KeyError(next(filterfalse(G.__contains__, top)))
    nodes = [*top, *bottom]
    rows = rows_of(nodes[: len(top)], sides_of(G, with_edges=False)[0])
    mates = maximum_matching(to_csr(NodeIndex(nodes), rows), nodes)
    if mates is None:
        raise KeyError("An edge joins two of top_nodes, so they are not one side of the graph.")
    return mates


@implements(declines=(_NOT_A_SIDE, _ITERATOR), trusts_symmetry=True)
def to_vertex_cover(
    G: nx.Graph, matching: Mapping[Node, Node], top_nodes: Iterable[Node] | None = None
) -> set[Node]:
    top, bottom = _top_and_bottom(G, top_nodes)
    forward, backward = sides_of(G, with_edges=False)
    nodes, mate_of = list(G), dict(matching.items()).get
    if top_nodes is not None and not all(
        (top if node in top else bottom).isdisjoint(forward[node]) for node in nodes
    ):
        raise Declined(_NOT_A_SIDE.reason)

    # König's construction, in one search back from the exposed top nodes. A path may also end with
    # a matched edge, since a node counts as exposed unless it is a key of the matching.
    exposed = [node for node in nodes if node in top and node not in matching]
    reached: set[Node] = set()
    for matched_at_top in False, True:
        seen, pending = set(exposed), exposed.copy()
        for node in pending:
            wanted, mate = (node in top) == matched_at_top, mate_of(node)
            for other in backward[node]:
                if other not in seen and (other == mate or mate_of(other) == node) == wanted:
                    seen.add(other)
                    pending.append(other)
        reached |= seen
    reached = set(filter(reached.__contains__, nodes))  # The order of the result depends on this.
    return (top - reached) | (bottom & reached)
