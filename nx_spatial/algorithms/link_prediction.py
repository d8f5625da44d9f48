"""Scores of how likely two nodes are to be linked."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, compress, repeat
from math import inf
from typing import Any, TypeAlias

import networkx as nx

from _nx_spatial.neighborhoods.intersections import LinkScores, common_neighbors, first_stranger
from nx_spatial.core.graph.adjacency import adjacency, decline_one_sided_filter
from nx_spatial.core.graph.internals import node_dict, successor_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import search_on, search_on_arrays

Pairs: TypeAlias = Iterable[Any] | None
Scores: TypeAlias = Iterator[tuple[Node, Node, Any]]


def _unlinked_pairs(G: nx.Graph, adj: Any) -> Iterator[Iterable[tuple[Node, Node]]]:
    """The pairs of ``nx.non_edges``, by their first node. Its order is that of real sets."""
    later = set(G)
    while later:
        node = later.pop()
        yield zip(repeat(node), later.difference(set(adj[node])))


def _require_nodes(G: nx.Graph, ebunch: Iterable[Any]) -> None:
    """As in networkx, this uses up an iterator."""
    if pair := first_stranger(ebunch, node_dict(G)):
        raise nx.NodeNotFound(f"Node {pair[1] if pair[0] in G else pair[0]} not in G.")


def _pairs(G: nx.Graph, adj: Any, ebunch: Pairs) -> Iterator[Any]:
    if ebunch is None:
        return chain.from_iterable(_unlinked_pairs(G, adj))
    _require_nodes(G, ebunch)
    return iter(ebunch)


def _scores(G: nx.Graph, ebunch: Pairs, score: str) -> Scores:
    adj = sides_of(G, with_edges=False)[0]
    pairs = ebunch if type(ebunch) is list else _pairs(G, adj, ebunch)
    scores = LinkScores(adj, successor_dict(G), pairs, score, tuning.watched_arrays_after)
    if type(pairs) is list and not scores.finds_all_nodes():
        _require_nodes(G, pairs)
    return scores


def _while_nodes_last(scores: Scores) -> Scores:
    try:
        yield from scores
    except KeyError as error:
        raise nx.NetworkXError(f"The node {error} has been removed from the graph.") from None


@implements()
def jaccard_coefficient(G: nx.Graph, ebunch: Pairs = None) -> Scores:
    return (scored for scored in _scores(G, ebunch, "jaccard"))


@implements()
def adamic_adar_index(G: nx.Graph, ebunch: Pairs = None) -> Scores:
    return _while_nodes_last(_scores(G, ebunch, "adamic_adar"))


@implements()
def resource_allocation_index(G: nx.Graph, ebunch: Pairs = None) -> Scores:
    return _while_nodes_last(_scores(G, ebunch, "resource_allocation"))


@implements()
def preferential_attachment(G: nx.Graph, ebunch: Pairs = None) -> Scores:
    return _while_nodes_last(_scores(G, ebunch, "attachment"))


def _hops_of_pairs(G: nx.Graph, pairs: Iterable[Any]) -> dict[Node, dict[Node, float]]:
    """``{u: {v: hops}}`` for the pairs alone."""
    hops: dict[Node, dict[Node, float]] = defaultdict(dict)
    for u, v in pairs:
        hops[u][v] = inf
    search = search_on(G)
    for u, targets in hops.items():
        if len(targets) > tuning.link_pair_searches:
            reached = search.run((u,)).lengths()
            targets.update({v: reached[v] for v in targets if v in reached})
            continue
        for v in targets:
            if v != u and (route := search.route(u, v)):
                targets[v] = len(route[1]) - 1
    return hops


def _hops_from(G: nx.Graph, ebunch: Pairs) -> Callable[[Node], dict[Node, Any]]:
    """What gives a node's distances in G as it is now: networkx's are blind to later edits."""
    if ebunch is not None:
        return _hops_of_pairs(G, ebunch).__getitem__
    search = search_on_arrays(adjacency(G))
    return lambda source: search.run((source,)).lengths()


@implements(trusts_symmetry=True)
def common_neighbor_centrality(G: nx.Graph, ebunch: Pairs = None, alpha: Any = 0.8) -> Scores:
    decline_one_sided_filter(G)
    counts = _while_nodes_last(_scores(G, ebunch, "common"))
    hops_from = None if alpha == 1 else _hops_from(G, ebunch)

    def scores() -> Scores:
        present = node_dict(G)
        source: Node = None
        hops: dict[Node, Any] = {}
        for u, v, shared in counts:
            if u == v:
                raise nx.NetworkXAlgorithmError("Self loops are not supported by this score.")
            if hops_from is None:
                yield u, v, shared
                continue
            if u is not source:
                source, hops = u, hops_from(u)
            if v not in hops and ebunch is not None:  # The caller has added a pair meanwhile.
                hops[v] = _hops_of_pairs(G, [(u, v)])[u][v]
            yield u, v, alpha * shared + (1 - alpha) * len(present) / hops.get(v, inf)

    return scores()


def _by_community(
    G: nx.Graph,
    ebunch: Pairs,
    name: Hashable,
    score: Callable[[list[Node], list[Any]], Any],
    counts_apart: bool = False,
) -> Scores:
    """Scores that use communities (Soundarajan and Hopcroft, 2012).

    For two nodes of one community, `score` gets their common neighbors, and whether each is in it
    too. Other pairs score 0, or with `counts_apart` their number of common neighbors.
    """
    adj, shown = sides_of(G, with_edges=False)[0], successor_dict(G)
    pairs = _pairs(G, adj, ebunch)
    attributes = node_dict(G)

    def community_of(node: Node) -> Any:
        data = attributes[node]
        try:
            return data[name]
        except KeyError:
            message = f"No community information: the node {node} has no attribute {name!r}."
            raise nx.NetworkXAlgorithmError(message) from None

    def scores() -> Scores:
        for u, v in pairs:
            if (ours := community_of(u)) == community_of(v):
                shared = common_neighbors(adj, shown, u, v)
                yield u, v, score(shared, [community_of(node) == ours for node in shared])
            else:
                yield u, v, len(common_neighbors(adj, shown, u, v)) if counts_apart else 0

    return scores()


@implements()
def cn_soundarajan_hopcroft(
    G: nx.Graph, ebunch: Pairs = None, community: Hashable = "community"
) -> Scores:
    return _by_community(
        G,
        ebunch,
        community,
        lambda shared, inside: len(shared) + sum(inside),
        counts_apart=True,
    )


@implements()
def ra_index_soundarajan_hopcroft(
    G: nx.Graph, ebunch: Pairs = None, community: Hashable = "community"
) -> Scores:
    adj = sides_of(G, with_edges=False)[0]

    def resources(shared: list[Node], inside: list[Any]) -> float:
        return sum([1 / (len(row := adj[w]) + (w in row)) for w in compress(shared, inside)])

    return _by_community(G, ebunch, community, resources)


@implements()
def within_inter_cluster(
    G: nx.Graph, ebunch: Pairs = None, delta: Any = 0.001, community: Hashable = "community"
) -> Scores:
    if delta <= 0:
        raise nx.NetworkXAlgorithmError("Delta must be greater than zero.")

    def ratio(shared: list[Node], inside: list[Any]) -> Any:
        within = sum(map(bool, inside))
        return within / (len(shared) - within + delta)

    return _by_community(G, ebunch, community, ratio)
