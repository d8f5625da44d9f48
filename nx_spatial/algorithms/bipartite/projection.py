"""Projections of a bipartite graph onto some of its nodes."""

from collections.abc import Collection, Iterable
from functools import cache

import networkx as nx

from _nx_spatial.neighborhoods.projection import Projection
from nx_spatial.core.graph.adjacency import decline_one_sided_filter
from nx_spatial.core.graph.building import require_graph_memory
from nx_spatial.core.graph.drafting import CUSTOM_STORAGE, draft_of, fillable_graph
from nx_spatial.core.graph.internals import node_dict
from nx_spatial.core.graph.views import sides_of
from nx_spatial.core.registry import Limit, implements
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.setup import arcs_of

_WEIGHT_FUNCTION = Limit("a weight function", "weight_function", lambda given: given is not None)
_CLASSES = (nx.Graph, nx.DiGraph), (nx.MultiGraph, nx.MultiDiGraph)


def _keyed_by_middles(B: nx.Graph, edges: Projection, G: nx.Graph) -> list[list[Node]]:
    """The tails, heads and keys of one parallel edge for each node that links a pair."""
    forward, backward = sides_of(B, with_edges=False)
    # A set made straight from a dict is sized in advance, and has another order than networkx's.
    after = cache(lambda node: set(iter(forward[node])))
    before = cache(lambda node: set(iter(backward[node]))) if B.is_directed() else after
    tails: list[Node] = []
    heads: list[Node] = []
    keys: list[Node] = []
    checked = 100_000
    for u, v in zip(edges.tails, edges.heads, strict=True):
        middles = after(u) & before(v)
        keys += middles
        tails += [u] * len(middles)
        heads += [v] * len(middles)
        if len(keys) > checked:
            require_graph_memory(G, 0, checked := len(keys) * 5 // 4)
    return [tails, heads, keys]


def _projected(
    B: nx.Graph,
    nodes: Iterable[Node],
    weighting: str | None,
    *,
    multigraph: bool = False,
    divisor: int | None = None,
) -> nx.Graph:
    """As in networkx, `nodes` are read twice, so an iterator gives a graph without edges."""
    decline_one_sided_filter(B)
    G = fillable_graph(_CLASSES[multigraph][B.is_directed()])
    G.graph.update(B.graph)
    attributes = node_dict(B)
    described = {node: attributes[node] for node in nodes}

    def require(count: int) -> None:
        require_graph_memory(G, len(described), count, edge_data=weighting is not None)

    with draft_of(G) as draft:
        draft.add_described_nodes(described)
        edges = Projection(arcs_of(B), list(nodes), weighting, require)
        if multigraph:
            tails, heads, keys = _keyed_by_middles(B, edges, G)
            draft.add_edges(tails, heads, keys)
        elif weighting is None:
            draft.add_edges(edges.tails, edges.heads)
        else:
            weights = [count / divisor for count in edges.weights] if divisor else edges.weights
            draft.add_edges(edges.tails, edges.heads, None, {"weight": weights})
    return G


@implements(declines=(CUSTOM_STORAGE,), trusts_symmetry=True)
def projected_graph(B: nx.Graph, nodes: Iterable[Node], multigraph: bool = False) -> nx.Graph:
    if B.is_multigraph():
        raise nx.NetworkXError("A projection is not defined for multigraphs.")
    return _projected(B, nodes, None, multigraph=bool(multigraph))


@implements(declines=(CUSTOM_STORAGE,), trusts_symmetry=True)
def weighted_projected_graph(B: nx.Graph, nodes: Collection[Node], ratio: bool = False) -> nx.Graph:
    others = len(B) - len(nodes)
    if others < 1 and all(node in B for node in nodes):  # A missing node is reported first.
        raise nx.NetworkXAlgorithmError(
            f"There are {len(nodes)} nodes to project onto, and the graph has only {len(B)}. "
            "They must be one side of it, without repeats."
        )
    return _projected(B, nodes, "shared", divisor=others if ratio else None)


@implements(declines=(CUSTOM_STORAGE,), trusts_symmetry=True)
def collaboration_weighted_projected_graph(B: nx.Graph, nodes: Iterable[Node]) -> nx.Graph:
    return _projected(B, nodes, "collaboration")


@implements(declines=(CUSTOM_STORAGE,), trusts_symmetry=True)
def overlap_weighted_projected_graph(
    B: nx.Graph, nodes: Iterable[Node], jaccard: bool = True
) -> nx.Graph:
    return _projected(B, nodes, "jaccard" if jaccard else "overlap")


@implements(declines=(_WEIGHT_FUNCTION, CUSTOM_STORAGE), trusts_symmetry=True)
def generic_weighted_projected_graph(
    B: nx.Graph, nodes: Iterable[Node], weight_function: None = None
) -> nx.Graph:
    return _projected(B, nodes, "shared")
