"""Lowest common ancestors."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import chain, combinations_with_replacement
from typing import Any

import networkx as nx

from _nx_spatial.dag.common_ancestors import Descent, lowest_in_tree
from nx_spatial.algorithms.dag import ancestors, has_cycle
from nx_spatial.algorithms.traversal.depth_first_search import dfs_postorder_nodes
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Node
from nx_spatial.engines.searches.stepwise import missing_node_error

Answers = Iterator[tuple[tuple[Node, Node], Node]]


def _require_some_node(G: nx.DiGraph) -> None:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("LCA meaningless on null graphs: add a node first.")


def _require_nodes(G: nx.DiGraph, pairs: Iterable[Any]) -> None:
    present = node_dict(G)
    for node in chain.from_iterable(pairs):
        if node not in present:
            raise nx.NodeNotFound(f"The node {node} is not in the digraph.")


@implements()
def all_pairs_lowest_common_ancestor(G: nx.DiGraph, pairs: Iterable[Any] | None = None) -> Answers:
    if has_cycle(G):
        raise nx.NetworkXError("LCA only defined on directed acyclic graphs: G has a cycle.")
    _require_some_node(G)
    if pairs is None:
        pairs = combinations_with_replacement(G, 2)
    else:
        _require_nodes(G, pairs := dict.fromkeys(pairs))
    descent = Descent(successor_dict(G), partial(ancestors, G), missing_node_error(G))
    return (answer for answer in descent.answers(pairs, tuning.ancestor_arrays_after))


@implements()
def lowest_common_ancestor(G: nx.DiGraph, node1: Node, node2: Node, default: Any = None) -> Any:
    return next(all_pairs_lowest_common_ancestor(G, [(node1, node2)]), (None, default))[1]


def _root_of(G: nx.DiGraph) -> Node:
    roots = []
    for node, parents in predecessor_dict(G).items():
        count = len(parents) if type(parents) is dict else len(list(parents))
        if count > 1:
            raise nx.NetworkXError(f"The graph is not a tree: {node} has {count} parents.")
        if count == 0:
            roots.append(node)
    if not roots:
        raise nx.NetworkXError("The graph is not a tree: it has a cycle.")
    if len(roots) > 1:
        raise nx.NetworkXError(f"{len(roots)} nodes have no parent. Name one of them as `root`.")
    return roots[0]


@implements()
def tree_all_pairs_lowest_common_ancestor(
    G: nx.DiGraph, root: Node = None, pairs: Any = None
) -> Answers:
    _require_some_node(G)
    partners: dict[Node, set[Node]] | None = None
    if pairs is not None:
        pairs, partners = pairs if isinstance(pairs, Mapping | Set) else set(pairs), {}
        for u, v in pairs:
            partners.setdefault(u, set()).add(v)
            partners.setdefault(v, set()).add(u)
        _require_nodes(G, [partners])
    root = _root_of(G) if root is None else root
    postorder = dfs_postorder_nodes(G, root)
    yield from lowest_in_tree(G, predecessor_dict(G), root, postorder, pairs, partners)
