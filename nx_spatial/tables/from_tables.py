"""A graph from a table of nodes and a table of edges."""

from collections.abc import Hashable
from itertools import compress
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.core.types import Node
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


def _records(table: Any, used: list[Hashable]) -> list[dict[Any, Any]]:
    """Each row's attributes. An empty cell is none, nor is a column that is `used` as a label."""
    records: list[dict[Any, Any]] = [{} for _ in range(len(table))]
    for name, column in table.items():
        if name not in used or name in table.index.names:
            # The arrays of geometries and of strings are slow to give their items one by one.
            values = column.to_numpy(object).tolist()
            if any(issubclass(kind, np.generic) for kind in set(map(type, values))):
                values = [x.item() if isinstance(x, np.generic) else x for x in values]
            for record, value in compress(zip(records, values, strict=True), column.notna()):
                record[name] = value
    return records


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


def _name_lines(shapes: Any, records: list[dict[Any, Any]], keep_straight: bool) -> None:
    """Store the lines as ``geometry``, whatever their column is called."""
    sizes = library("shapely").get_num_coordinates(shapes.to_numpy()).tolist()
    for record, size in zip(records, sizes, strict=True):
        line = record.pop(shapes.name, None)
        if size > 2 or (size and keep_straight):
            record["geometry"] = line


def _is_directed(edges: Any, source: Hashable, pairs: list[Any], keyed: bool) -> bool:
    """The direction of a table that does not record it."""
    if source == "u" and keyed and "osmid" in edges.columns:
        return not {"from", "to"} <= set(edges.columns)  # OSMnx's to_undirected adds these.
    known = set(pairs)
    if source != "node_start" and (keyed or any(u != v and (v, u) in known for u, v in pairs)):
        raise ValueError(
            "the edges have keys, or join some nodes both ways, so they may have directions; "
            "pass directed=True or directed=False"
        )
    return False


def _read_nodes(
    nodes: Any, node: Hashable, pairs: list[Any]
) -> tuple[list[Node], list[dict[Any, Any]]]:
    """The nodes and their attributes. They must differ, and include the ends of every edge."""
    ends = dict.fromkeys(end for pair in pairs for end in pair)
    node = _node_column(nodes, set(ends)) if node is None else node
    labels = nodes.index.tolist() if node is None else _labels(nodes, node, "nodes")
    known, is_missing = set(), library("pandas").isna
    for row, label in enumerate(labels):
        if is_missing(label) is True:
            raise nx.NetworkXError(f"row {row} of the nodes names no node")
        if label in known:
            raise nx.NetworkXError(f"the node {label!r} has more than one row")
        known.add(label)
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


def _write_as_text(record: dict[Any, Any]) -> None:
    for name, value in record.items():
        if not isinstance(value, str | int | float):
            record[name] = str(value)  # That of a shapely object is its WKT.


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
    labels = list(zip(*(_labels(edges, name, "edges") for name in used), strict=True))
    pairs = [edge[:2] for edge in labels]
    if directed is None:
        directed = record.get("directed")
    if directed is None:
        directed = _is_directed(edges, source, pairs, key is not None)

    identities = [(edge[:2] if directed else frozenset(edge[:2]), edge[2:]) for edge in labels]
    repeats = len(set(identities)) < len(labels)
    if repeats and key is not None:
        rows = {identity: row for row, identity in enumerate(identities)}
        row = next(row for row, identity in enumerate(identities) if rows[identity] != row)
        raise nx.NetworkXError(
            f"the edge {labels[row]!r} has more than one row; give each its own {key!r}"
            + ("" if directed else ", or pass directed=True")
        )
    classes = (nx.DiGraph, nx.MultiDiGraph) if directed else (nx.Graph, nx.MultiGraph)
    G: nx.Graph = classes[repeats or key is not None]()
    G.graph.update(record.get("graph", {}))
    if (crs := _crs(nodes, edges)) is not None:
        G.graph["crs"] = crs
    names, node_data = ([], []) if nodes is None else _read_nodes(nodes, node, pairs)
    edge_data = _records(edges, used)
    if (shapes := _geometry(edges)) is not None:
        _name_lines(shapes, edge_data, record.get("has_lines", True))
    if as_text:
        for data in (G.graph, *node_data, *edge_data):
            _write_as_text(data)
    number = {name: i for i, name in enumerate(names)}
    ends = [number.setdefault(end, len(number)) for pair in pairs for end in pair]
    keys = None if key is None else [edge[2] for edge in labels]
    return build_graph(
        G,
        number,
        ends[::2],
        ends[1::2],
        node_data=node_data or None,
        edge_data=edge_data,
        keys=keys,
    )
