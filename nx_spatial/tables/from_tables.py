"""A graph from a table of nodes and a table of edges."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain, count
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Counts, Indices, Node
from nx_spatial.tables.common import RECORD, RECORD_VERSION, crs_text, library

_ENDS = (("u", "v"), ("source", "target"), ("node_start", "node_end"), ("from", "to"))
_IDS = ("node", "osmid", "nodeid", "node_id", "id")


def _names(table: Any) -> list[Hashable]:
    return [name for name in table.index.names if name is not None] + list(table.columns)


def _labels(table: Any, name: Hashable, what: str) -> list[Any]:
    """The values in a level of the index, or else in a column, none of which may be missing."""
    if name not in _names(table):
        raise ValueError(f"the {what} have no column {name!r}, only {_names(table)}")
    values = table.index.get_level_values(name) if name in table.index.names else table[name]
    if (missing := np.asarray(values.isna())).any():
        raise nx.NetworkXError(f"row {missing.argmax()} of the {what} has no {name!r}")
    return list(values.tolist())


def _end_names(edges: Any) -> tuple[Hashable, Hashable]:
    for names in (edges.index.names, edges.columns):
        spelled = {str(name).lower(): name for name in names}
        found = [(spelled[a], spelled[b]) for a, b in _ENDS if a in spelled and b in spelled]
        if ("u", "v") in found and "osmid" in spelled:  # OSMnx may add ``from`` and ``to``.
            return "u", "v"
        if len(found) == 1:
            return found[0]
    raise ValueError(
        f"cannot tell which of the columns {_names(edges)} are the ends of the edges; name them "
        "with source= and target=, or make a graph of bare lines with momepy.gdf_to_nx"
    )


def _node_column(nodes: Any, ends: set[Node]) -> Hashable:
    """The column that names the nodes, or None for the index."""
    named = [name for name in nodes.columns if str(name).lower() in _IDS]
    if not named or any(name is not None for name in nodes.index.names):
        return None
    options = {name: nodes[name].tolist() for name in named} | {None: nodes.index.tolist()}
    fitting = [name for name, labels in options.items() if ends.issubset(labels)] or named[:1]
    if ends and any(options[name] != options[fitting[0]] for name in fitting):
        raise ValueError(
            f"the edges may name nodes by any of {[name or 'the index' for name in fitting]}; pass "
            "node= a column's name, or give the index a name with nodes.rename_axis('node')"
        )
    return fitting[0]


def _columns(table: Any, used: list[Hashable]) -> dict[Any, list[Any]]:
    """The columns that are not `used` as labels, with None in the empty cells."""
    columns = {}
    for name, column in table.items():
        if name not in used or name in table.index.names:
            # The arrays of geometries and of strings are slow to give their items one by one.
            values = np.where(column.notna(), column.to_numpy(object), np.array(None)).tolist()
            if any(issubclass(kind, np.generic) for kind in set(map(type, values))):
                values = [x.item() if isinstance(x, np.generic) else x for x in values]
            columns[name] = values
    return columns


def _records(table: Any, used: list[Hashable]) -> list[dict[Any, Any]]:
    """Each row's attributes. An empty cell is none."""
    records: list[dict[Any, Any]] = [{} for _ in range(len(table))]
    for name, values in _columns(table, used).items():
        for record, value in zip(records, values, strict=True):
            if value is not None:
                record[name] = value
    return records


def _numbered(labels: list[Any]) -> tuple[list[Any], Indices]:
    """The distinct labels, in the order in which they come, and each label's index among them."""
    number: dict[Any, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(number.__getitem__, labels), np.int32, len(labels))
    return list(number), indices


def _geometry(table: Any) -> Any:
    """A GeoDataFrame's active geometry, or None."""
    return getattr(table, "geometry", None) if hasattr(type(table), "crs") else None


def _place_nodes(shapes: Any, records: list[dict[Any, Any]]) -> None:
    """Turn points into coordinates, which replace any that a change of crs has left behind."""
    shapely, array = library("shapely"), shapes.to_numpy()
    rows = np.flatnonzero((shapely.get_type_id(array) == 0) & ~shapely.is_empty(array))
    points = shapely.get_coordinates(array[rows], include_z=shapely.has_z(array[rows]).all())
    for row, point in zip(rows.tolist(), points.tolist(), strict=True):
        record = records[row]
        del record[shapes.name]
        record.update({"pos": tuple(point)} if "pos" in record else zip("xyz", point, strict=False))


def _name_lines(shapes: Any, columns: dict[Any, list[Any]], keep_straight: bool) -> None:
    """Store the lines as ``geometry``, whatever their column is called."""
    sizes = library("shapely").get_num_coordinates(shapes.to_numpy())
    kept = (sizes > (0 if keep_straight else 2)).tolist()
    empty = [None] * len(kept)
    lines = columns.pop(shapes.name, empty)
    cells = zip(kept, lines, columns.get("geometry", empty), strict=True)
    columns["geometry"] = [line if keep else other for keep, line, other in cells]


def _codes(pairs: Indices) -> Counts:
    """One integer for each pair of indices."""
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def _first_repeated(pairs: Indices, keys: list[Any] | None) -> int | None:
    """The first row whose pair and key come again, if there is one."""
    columns: list[Counts | Indices] = [] if keys is None else [_numbered(keys)[1]]
    columns.append(_codes(pairs))
    order = np.lexsort(columns)
    again = np.all([np.diff(column[order]) == 0 for column in columns], axis=0)
    return int(order[:-1][again].min()) if again.any() else None


def _is_directed(edges: Any, source: Hashable, pairs: Indices, keyed: bool) -> bool:
    """The direction of a table that does not record it."""
    if source == "u" and keyed and "osmid" in edges.columns:
        return not {"from", "to"} <= set(edges.columns)  # OSMnx's to_undirected adds these.
    forward, backward = _codes(pairs[pairs[:, 0] != pairs[:, 1]]), _codes(pairs[:, ::-1])
    if source != "node_start" and (keyed or np.isin(forward, backward).any()):
        raise ValueError(
            "the edges have keys, or join some nodes both ways, so they may have directions; "
            "pass directed=True or directed=False"
        )
    return False


def _read_nodes(
    nodes: Any, node: Hashable, ends: list[Node]
) -> tuple[list[Node], list[dict[Any, Any]]]:
    """The nodes and their attributes. They must differ, and include the ends of every edge."""
    node = _node_column(nodes, set(ends)) if node is None else node
    labels = nodes.index.tolist() if node is None else _labels(nodes, node, "nodes")
    if (missing := library("pandas").isna(np.fromiter(labels, object, len(labels)))).any():
        raise nx.NetworkXError(f"row {missing.argmax()} of the nodes names no node")
    if len(known := set(labels)) < len(labels):
        label = labels[(_numbered(labels)[1] != np.arange(len(labels))).argmax()]
        raise nx.NetworkXError(f"the node {label!r} has more than one row")
    if unknown := [end for end in ends if end not in known]:
        raise nx.NetworkXError(
            f"the edges name {len(unknown):,} nodes that have no row, such as {unknown[0]!r}; "
            f"{node or 'the index'} gave nodes such as {labels[:3]}, and node= picks another column"
        )
    records = _records(nodes, [node])
    if (shapes := _geometry(nodes)) is not None:
        _place_nodes(shapes, records)
    return labels, records


def _crs(*tables: Any) -> Any:
    systems = [s.crs for s in map(_geometry, tables) if s is not None and s.crs is not None]
    if len(systems) == 2 and not systems[0].equals(systems[1], ignore_axis_order=True):
        raise ValueError(
            f"the nodes are in {systems[0].name} and the edges in {systems[1].name}; "
            "pass edges.to_crs(nodes.crs)"
        )
    return crs_text(systems[0]) if systems else None


def _as_text(value: Any) -> Any:
    """The text of a value that GraphML cannot hold. That of a shapely object is its WKT."""
    return value if isinstance(value, str | int | float) else str(value)


@exports
@collector_paused()
def graph_from_tables(
    nodes: Any,
    edges: Any,
    *,
    directed: bool | None = None,
    node: Hashable = None,
    source: Hashable = None,
    target: Hashable = None,
    key: Hashable = None,
    as_text: bool = False,
) -> nx.Graph:
    """A graph from a table of nodes and a table of edges, with their columns as attributes.

    The tables of `graph_to_tables`, OSMnx and momepy need no other argument. Every row of `edges`
    becomes an edge, so the result is a multigraph if there are keys or a pair is repeated. An empty
    cell gives no attribute. Points become ``x``, ``y`` and any ``z``, or ``pos`` if there is such a
    column, in place of what those columns held. The ``crs`` becomes text in ``G.graph``.

    Parameters
    ----------
    nodes : DataFrame, GeoDataFrame or None
        With None, the nodes are the ends of the edges. Otherwise an end without a row is an error.
    edges : DataFrame or GeoDataFrame
    directed : bool, optional
        By default as `graph_to_tables` recorded in ``edges.attrs``, or as OSMnx's columns show.
        Other tables are undirected, but unless they are momepy's, they need this argument if they
        have keys or list a pair both ways.
    node : str, optional
        The column that names the nodes. By default the index, or, if that has no name, a column
        ``node``, ``osmid``, ``nodeID``, ``node_id`` or ``id`` that holds the edges' ends.
    source, target : str, optional
        The columns, or levels of the index, with the ends. By default ``u`` and ``v``, ``source``
        and ``target``, ``node_start`` and ``node_end``, or ``from`` and ``to``.
    key : str, optional
        The column or level that tells parallel edges apart. By default any ``key`` beside the ends.
    as_text : bool
        Store lines, lists and other objects as text, so that ``nx.write_graphml`` takes the graph.

    See Also
    --------
    graph_to_tables

    Examples
    --------
    >>> import pandas as pd
    >>> stops = pd.DataFrame({"id": ["a", "b"], "x": [0, 3], "y": [0, 4]})
    >>> links = pd.DataFrame({"from": ["a"], "to": ["b"], "minutes": [2]})
    >>> list(nx_spatial.graph_from_tables(stops, links).edges(data=True))
    [('a', 'b', {'minutes': 2})]
    """
    for table in [edges] if nodes is None else [nodes, edges]:
        if not isinstance(table, library("pandas").DataFrame):
            raise TypeError(f"nodes and edges must be DataFrames, not {type(table).__name__}")
        if (repeated := table.columns[table.columns.duplicated()]).size:
            raise ValueError(f"a table has more than one column {repeated[0]!r}")
    if (source is None) != (target is None):
        raise ValueError("pass both source= and target=, or neither")
    record = edges.attrs.get(RECORD, {})
    if record.get("version", RECORD_VERSION) != RECORD_VERSION:
        raise ValueError(f"edges.attrs[{RECORD!r}] is from a newer nx_spatial; upgrade to read it")
    if source is None:
        source, target = _end_names(edges)
    if key is None and "key" in (edges.index.names if source in edges.index.names else edges):
        key = "key"
    used = [source, target] if key is None else [source, target, key]
    labels = [_labels(edges, name, "edges") for name in used]
    keys = None if key is None else labels[2]
    ends, pairs = _numbered(list(chain.from_iterable(zip(*labels[:2], strict=True))))
    pairs = pairs.reshape(-1, 2)
    if directed is None:
        directed = record.get("directed")
    if directed is None:
        directed = _is_directed(edges, source, pairs, key is not None)

    row = _first_repeated(pairs if directed else np.sort(pairs), keys)
    if row is not None and key is not None:
        edge = tuple(column[row] for column in labels)
        raise nx.NetworkXError(
            f"the edge {edge!r} has more than one row; give each its own {key!r}"
            + ("" if directed else ", or pass directed=True")
        )
    classes = (nx.DiGraph, nx.MultiDiGraph) if directed else (nx.Graph, nx.MultiGraph)
    G: nx.Graph = classes[row is not None or key is not None]()
    G.graph.update(record.get("graph", {}))
    if (crs := _crs(nodes, edges)) is not None:
        G.graph["crs"] = crs
    names, node_data = ends, None
    if nodes is not None:
        names, node_data = _read_nodes(nodes, node, ends)
        pairs = _numbered(names + ends)[1][len(names) :][pairs]
    columns = _columns(edges, used)
    if (shapes := _geometry(edges)) is not None:
        _name_lines(shapes, columns, record.get("has_lines", True))
    if as_text:
        for data in (G.graph, *(node_data or ())):
            data.update({name: _as_text(value) for name, value in data.items()})
        for values in columns.values():
            values[:] = [None if value is None else _as_text(value) for value in values]
    return build_graph(G, names, *pairs.T, node_data=node_data, keys=keys, updates=columns)
