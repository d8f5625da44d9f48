"""All distances, as a matrix or as tables of dicts."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import partial
from math import inf
from typing import Any

import networkx as nx
import numpy as np

from _nx_spatial.bridge.node_index import NodeIndex
from _nx_spatial.paths.floyd_tables import FloydTables
from _nx_spatial.paths.floyd_warshall import BLOCK, improve_rows, mirror_rows, prepare_pivots
from nx_spatial.compat.versions import (
    FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES,
    FLOYD_WARSHALL_STARTS_FROM_ROWS,
)
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.internals import successor_dict
from nx_spatial.core.graph.views import nodes_of
from nx_spatial.core.graph.weights import PATH_LENGTH
from nx_spatial.core.registry import Declined, implements
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.types import Floats, Node
from nx_spatial.engines.all_sources.matrix import searched_matrix
from nx_spatial.engines.all_sources.typed_totals import is_order_dependent

_ROWS = 64  # in a chunk of work
# What the two methods cost for one row, in nanoseconds.
_PER_SUM, _PER_NODE_SEARCHED, _PER_ARC_SEARCHED, _PER_ARC_IN_HOPS = 0.04, 8, 1, 0.02
_BYTES_PER_ENTRY = 30  # in a table of dicts, at the least

Table = dict[Node, dict[Node, Any]]
_UNREACHED = partial(float, inf)


@implements(declines=PATH_LENGTH.declines())
def floyd_warshall_numpy(
    G: nx.Graph, nodelist: Collection[Node] | None = None, weight: Hashable = "weight"
) -> Floats:
    """A large sparse graph without negative weights is searched from each node instead."""
    if nodelist is not None:
        if not len(nodelist) == len(G) == len(set(nodelist)):
            raise nx.NetworkXError("nodelist must contain every node in G with no repeats.")
        if unknown := set(nodelist).difference(G):
            raise nx.NetworkXError(f"Nodes {unknown} in nodelist is not in G")
    graph = adjacency(G, weight)
    n = graph.csr.n
    weights = graph.weights
    smallest, largest = (1, 1) if weights is None else (weights.smallest, weights.largest)
    if smallest == -np.inf:
        raise Declined("a weight is minus infinity")
    require_memory(8 * n * n, f"the matrix of distances between {n:,} nodes")

    csr = graph.csr if nodelist is None else graph.csr.renumbered(graph.numbers(nodelist))
    if largest == smallest == 1:
        csr = csr.with_weight(None)
    per_arc = _PER_ARC_IN_HOPS if csr.weight is None else _PER_ARC_SEARCHED
    search_cost = _PER_NODE_SEARCHED * n + per_arc * csr.arcs
    if search_cost < _PER_SUM * n * n and not is_order_dependent(graph):
        matrix = searched_matrix(csr, graph.directed)
        if csr.weight is not None and not graph.directed:
            _make_symmetric(matrix)
        return matrix

    matrix = np.full((n, n), np.inf)
    cells = csr.sources().astype(np.intp) * n + csr.target.astype(np.intp)
    matrix.put(cells, 1 if csr.weight is None else csr.weight)
    _refuse_negative_cycles(matrix, smallest)
    np.fill_diagonal(matrix, 0)
    _pass_all_blocks(matrix)
    _refuse_negative_cycles(matrix, smallest)
    return matrix


@implements(declines=PATH_LENGTH.declines())
def floyd_warshall(G: nx.Graph, weight: Hashable = "weight") -> Table:
    return _tables(G, weight, False)[1]


@implements(declines=PATH_LENGTH.declines())
def floyd_warshall_predecessor_and_distance(
    G: nx.Graph, weight: Hashable = "weight"
) -> tuple[Table, Table]:
    return _tables(G, weight, True)


def _tables(G: nx.Graph, weight: Hashable, with_predecessors: bool) -> tuple[Table, Table]:
    """The predecessors, which are complete only if they are asked for, and the distances."""
    nodes = nodes_of(G)
    n, entry = len(nodes), _BYTES_PER_ENTRY + 9
    require_memory(entry * n * n * (1 + with_predecessors), f"the distances between {n:,} nodes")
    start = _tables_of_rows if FLOYD_WARSHALL_STARTS_FROM_ROWS else _tables_of_edges
    predecessors, distances = start(G, weight)
    matrix = np.full((n, n), inf)
    tables = FloydTables(NodeIndex(nodes), distances, matrix, PATH_LENGTH.reader(weight, False))
    if n > BLOCK and tables.uniform and not with_predecessors and matrix.min() >= 0:
        _pass_all_blocks(matrix)
    elif not tables.run(
        predecessors if with_predecessors else None, FLOYD_WARSHALL_STARTS_FROM_ROWS
    ):
        raise nx.NetworkXUnbounded("Negative cycle detected.")
    tables.write()
    return predecessors, distances


def _tables_of_rows(G: nx.Graph, weight: Hashable) -> tuple[Table, Table]:
    """The tables of single arcs. An edge whose weight is None is hidden."""
    predecessors: Table = {}
    distances: Table = {}
    multigraph = G.is_multigraph()
    for node, row in successor_dict(G).items():
        lengths = distances[node] = defaultdict(_UNREACHED)
        for neighbor, edge in row.items():
            if multigraph:
                length = min([data.get(weight, 1) for data in edge.values()])
            else:
                length = edge.get(weight, 1)
            if length is not None:
                lengths[neighbor] = length
        if lengths:
            predecessors[node] = dict.fromkeys(lengths, node)
        if lengths[node] < 0:
            raise nx.NetworkXUnbounded("Negative cycle detected.")
        lengths[node] = 0
    return predecessors, distances


def _tables_of_edges(G: nx.Graph, weight: Hashable) -> tuple[Table, Table]:
    """The tables of single edges. A missing weight is a float, and a negative loop counts."""
    predecessors: Table = {}
    distances: Table = {node: defaultdict(_UNREACHED, {node: 0}) for node in G}
    directions = 1 if G.is_directed() else 2
    for u, v, data in G.edges(data=True):
        for tail, head in ((u, v), (v, u))[:directions]:
            distances[tail][head] = min(data.get(weight, 1.0), distances[tail][head])
            predecessors.setdefault(tail, {})[head] = tail
    return predecessors, distances


def _pass_all_blocks(matrix: Floats) -> None:
    with Progress("distances", -(-len(matrix) // BLOCK)) as progress:
        for first in range(0, len(matrix), BLOCK):
            _pass_block(matrix, first)
            progress.advance()


def _refuse_negative_cycles(matrix: Floats, smallest: float) -> None:
    if smallest < 0 and FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES and matrix.diagonal().min() < 0:
        raise nx.NetworkXUnbounded("Negative cycle detected.")


def _pass_block(matrix: Floats, first: int) -> None:
    pivots = matrix[first : first + BLOCK].copy()
    prepare_pivots(pivots, first)

    def improve(rows: Floats) -> None:
        improve_rows(rows, pivots, first)

    steps = _PER_SUM * matrix.size * len(pivots)
    run_in_chunks(matrix, _ROWS, lambda: improve, steps=steps, label="distances")


def _make_symmetric(matrix: Floats) -> None:
    """Searches from the two ends of a path round its length differently. Floyd's sums do not."""

    def mirror(rows: range) -> None:
        mirror_rows(matrix, rows.start, rows.stop)

    run_in_chunks(range(len(matrix)), _ROWS, lambda: mirror, steps=matrix.size, label="distances")
