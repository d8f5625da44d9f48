"""Two networkx graphs as `Labeled` ones. networkx's categorical callbacks become labels."""

from collections.abc import Hashable, Iterator
from itertools import chain, islice
from operator import add
from types import CodeType, FunctionType, NoneType
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.base.types import Counts
from _nx_spatial.bridge.convert import rows_of
from _nx_spatial.bridge.edges import column, count_parallel, packed
from nx_spatial.compat.versions import IS_TESTED
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.graph.edge_table import EdgeTable
from nx_spatial.core.graph.internals import node_dict, predecessor_dict, successor_dict
from nx_spatial.engines.isomorphism.labeled import Labeled, Match, Rules, numbered

#: Types whose values, NaN aside, are equal just where a dict finds them so.
_PLAIN = frozenset({NoneType, bool, int, float, str, np.bool_, np.int64, np.float64, np.str_})

_Fields = list[tuple[Hashable, Any]]


def _sorted_rows(columns: list[list[int]]) -> Any:
    if len(columns) == 1:
        return np.sort(packed(columns[0]))
    table = np.array(list(map(packed, columns)))
    return table[:, np.lexsort(table)]


def have_the_same_rows(first: list[list[int]], second: list[list[int]]) -> bool:
    """Whether two tables, given as columns, differ only in the order of their rows."""
    if len(first[0]) >= 200:  # Below that, NumPy's calls cost more than its sort saves.
        return np.array_equal(_sorted_rows(first), _sorted_rows(second))
    if len(first) == 1:
        return sorted(first[0]) == sorted(second[0])
    return sorted(zip(*first, strict=True)) == sorted(zip(*second, strict=True))


def _row_lengths(G: nx.Graph) -> list[int]:
    forward = successor_dict(G)
    lengths = map(len, forward.values())
    if G.is_directed():
        return list(map(add, lengths, map(len, rows_of(list(forward), predecessor_dict(G)))))
    return list(lengths)


def differ_at_a_glance(G1: nx.Graph, G2: nx.Graph) -> bool:
    """Whether the numbers of nodes or of neighbors rule out an isomorphism. It reads no edge."""
    if len(G1) != len(G2):
        return True
    are_stored = type(successor_dict(G1)) is type(successor_dict(G2)) is dict
    return are_stored and not have_the_same_rows([_row_lengths(G1)], [_row_lengths(G2)])


def arc_data(graph: Adjacency) -> list[Any]:
    """Each arc's attributes, or in a multigraph its bundle."""
    return EdgeTable(graph, parallel=False, both_ways=True).data


def node_data(G: nx.Graph, nodes: list[Any]) -> list[Any]:
    """The attributes of some nodes."""
    return list(map(node_dict(G).__getitem__, nodes))


def _fields(match: Match | None, factory: Any) -> _Fields:
    """The attributes that `match` compares, with their defaults, if that factory made it."""
    if not (IS_TESTED and type(match) is FunctionType):
        return []
    if not any(match.__code__ is c for c in factory.__code__.co_consts if type(c) is CodeType):
        return []
    values = (cell.cell_contents for cell in match.__closure__ or ())
    free = dict(zip(match.__code__.co_freevars, values, strict=True))
    return list(free["attrs"]) if "attrs" in free else [(free["attr"], free["default"])]


def _compare_as_keys(values: list[Any]) -> bool:
    """Whether ``==`` surely treats some values as a dict treats its keys."""
    types = set(map(type, values))
    if tuple not in types:
        return types <= _PLAIN and all(x == x for x in set(values))
    # A tuple compares its items as a dict does, even NaN. A NumPy scalar takes it for an array.
    items = chain.from_iterable(x for x in values if type(x) is tuple)
    return types <= {tuple, NoneType, int, str} and _PLAIN.issuperset(map(type, items))


def _categories(records: list[Any], fields: _Fields) -> Iterator[Hashable] | None:
    """Each record's values, if they can serve as keys."""
    columns = [column(records, name, default) for name, default in fields]
    if not all(map(_compare_as_keys, columns)):
        return None
    return iter(columns[0]) if len(columns) == 1 else zip(*columns, strict=True)


def _classes(records: list[list[Any]], match: Match | None) -> list[Counts] | None:
    """For each graph's records, numbers that are equal where a categorical `match` holds."""
    if not (fields := _fields(match, nx.isomorphism.categorical_node_match)):  # That of edges too.
        return None
    if (values := _categories(records[0] + records[1], fields)) is None:
        return None
    return numbered([islice(values, len(some)) for some in records])


def _bundle_classes(bundles: list[list[Any]], match: Match | None) -> list[Counts] | None:
    """As `_classes`, for the callback that compares the sets of values of parallel edges."""
    if not (fields := _fields(match, nx.isomorphism.categorical_multiedge_match)):
        return None
    records = [data for bundle in chain(*bundles) for data in bundle.values()]
    if (values := _categories(records, fields)) is None:
        return None
    return numbered([[frozenset(islice(values, len(b))) for b in some] for some in bundles])


def labeled_pair(
    G1: nx.Graph, G2: nx.Graph, node_match: Match | None = None, edge_match: Match | None = None
) -> tuple[Labeled, Labeled, Rules]:
    """The graphs, with the number of parallel edges in each arc's label."""
    graphs = adjacency(G1), adjacency(G2)
    multi = G1.is_multigraph(), G2.is_multigraph()
    nodes: list[list[Any]] = [[], []]
    arcs: list[list[Any]] = [[], []]
    colors: list[Counts] | None = None
    labels: list[Counts] | None = None
    if node_match is not None:
        nodes = [node_data(G1, graphs[0].nodes), node_data(G2, graphs[1].nodes)]
        if colors := _classes(nodes, node_match):
            node_match = None
    if edge_match is not None or any(multi):
        arcs = [arc_data(graph) for graph in graphs]
    classes = _bundle_classes if multi[0] else _classes
    if multi[0] == multi[1] and (labels := classes(arcs, edge_match)):
        edge_match = None
    if any(multi):
        sizes = [
            count_parallel(some) if bundled else np.ones(len(some), np.int64)
            for some, bundled in zip(arcs, multi, strict=True)
        ]
        if labels:
            sizes = numbered([(a << 32 | b).tolist() for a, b in zip(sizes, labels, strict=True)])
        labels = sizes
    pair = []
    for i, graph in enumerate(graphs):
        if multi[i] and edge_match is not None:
            arcs[i] = list(map(nx.coreviews.AtlasView, arcs[i]))
        pair.append(
            Labeled(
                graph.csr.with_weight(labels[i].astype(float)) if labels else graph.csr,
                colors[i] if colors else None,
                [] if node_match is None else nodes[i],
                [] if edge_match is None else arcs[i],
            )
        )
    return pair[0], pair[1], Rules(graphs[0].directed, node_match, edge_match)
