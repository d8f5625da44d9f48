"""A graph, and results by node and by edge, as two tables."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np
from networkx.classes.reportviews import DiDegreeView, NodeDataView

from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.engines.spatial_edges import SpatialEdges
from nx_spatial.geometry import PosArgument, locate
from nx_spatial.geometry.crs import is_unset, read_crs
from nx_spatial.geometry.names import kinds_of
from nx_spatial.tables.common import RECORD, RECORD_VERSION, crs_text, library

Columns = dict[Hashable, list[Any]]


def _columns(records: list[Any]) -> Columns:
    names = dict.fromkeys(chain.from_iterable(records))
    return {name: [record.get(name) for record in records] for name in names}


def _flattened(name: str, result: Any) -> Iterator[tuple[str, dict[Any, Any]]]:
    """The columns that a result makes. One by radius or by measure makes several."""
    if isinstance(result, DiDegreeView | NodeDataView):
        result = dict(result)
    if not hasattr(result, "items"):
        raise TypeError(
            f"the result {name!r} must be a mapping or a Series by node or by edge, "
            f"not a {type(result).__name__}"
        )
    values = dict(result.items())
    if len(values) < len(result.keys()):
        raise ValueError(f"the result {name!r} names a node, an edge or a column twice")
    if values and all(hasattr(value, "items") for value in values.values()):
        for key, part in values.items():
            yield from _flattened(f"{name}_{key}", part)
    else:
        yield name, values


def _is_edge(G: nx.Graph, key: Any) -> bool:
    sizes = (2, 3) if G.is_multigraph() else (2,)
    return isinstance(key, tuple) and len(key) in sizes and G.has_edge(*key)


def _is_by_node(G: nx.Graph, name: str, values: dict[Any, Any]) -> bool:
    """Whether the keys are nodes and not edges. It is an error if they could be either."""
    if not values:
        return bool(G.number_of_edges())  # Without edges, it is every result by edge that is empty.
    by_node = all(key in G for key in values)
    if by_node and all(_is_edge(G, key) for key in values):
        raise ValueError(
            f"the keys of {name!r} are both nodes and edges; pass it as by_node={{{name!r}: ...}} "
            f"or by_edge={{{name!r}: ...}}"
        )
    return by_node or not _is_edge(G, next(iter(values)))


def _node_column(G: nx.Graph, name: str, values: dict[Any, Any]) -> list[Any]:
    for key in values:
        if key not in G:
            raise nx.NetworkXError(f"the result {name!r} has the key {key!r}, which is no node")
    return list(map(values.get, G))


def _edge_column(G: nx.Graph, edges: list[Any], name: str, values: dict[Any, Any]) -> list[Any]:
    if list(values) == edges:
        return list(values.values())
    known = dict(values)
    for key, value in values.items():
        if not _is_edge(G, key):
            raise nx.NetworkXError(f"the result {name!r} has the key {key!r}, which is no edge")
        if not G.is_directed():
            other = known.setdefault((key[1], key[0], *key[2:]), value)
            if other is not value and other != value:
                raise ValueError(f"the result {name!r} has two values for the edge {key!r}")
    return [known[edge] if edge in known else known.get(edge[:2]) for edge in edges]


def _frame(columns: Columns, index: Any) -> Any:
    """A DataFrame in which gaps do not turn integers into floats, which would round large ids."""
    pd = library("pandas")

    def typed(values: list[Any]) -> Any:
        kind = pd.api.types.infer_dtype(values, skipna=True)
        has_gaps = kind in ("integer", "boolean") and any(value is None for value in values)
        return pd.Series(pd.array(values) if has_gaps else values).array

    return pd.DataFrame({name: typed(values) for name, values in columns.items()}, index=index)


def _index(labels: list[Any], name: str) -> Any:
    """An index of one level, in which tuples stay whole and integers stay integers."""
    mixed = len(set(map(type, labels))) > 1
    return library("pandas").Index(
        labels, dtype=object if mixed else None, name=name, tupleize_cols=False
    )


def _shapes(values: list[Any]) -> Any:
    """An array of shapely objects from such objects or their text, with None for the others."""
    shapely = library("shapely")
    given = np.fromiter(values, object, len(values))
    text = np.array([isinstance(value, str) and bool(value) for value in values], bool)
    given[text] = shapely.from_wkt(given[text])
    given[~shapely.is_geometry(given)] = None
    return given


def _add_geometry(
    G: nx.Graph, pos: PosArgument, table: SpatialEdges, nodes: Columns, edges: Columns
) -> Any:
    """Give both tables the column ``geometry``, and return their crs."""
    shapely = library("shapely")
    own = _shapes(nodes.get("geometry", [None] * len(G)))
    if pos is None and not shapely.is_missing(own).any():
        crs, points = G.graph.get("crs"), shapely.get_coordinates(shapely.centroid(own))
    else:
        positions = locate(G, pos)
        crs, points = positions.crs, positions.coordinates
        if points.shape[1] not in (2, 3):
            raise ValueError(
                f"geometry needs 2 or 3 dimensions, not {points.shape[1]}; pass geometry=False"
            )
        own = shapely.points(points)
        if pos is None and nodes.keys().isdisjoint("xyz"):
            nodes.pop("pos", None)  # The geometry says the same, and files hold no tuples.
    lines = _shapes(edges.get("geometry", [None] * len(table)))
    straight = shapely.is_missing(lines)
    ends = np.column_stack([table.tails, table.heads])[straight]
    lines[straight] = shapely.linestrings(points[ends])
    nodes["geometry"], edges["geometry"] = list(own), list(lines)
    if (system := read_crs(crs)) is None and not is_unset(crs):
        raise ValueError(f"pyproj does not know the crs {crs!r}; mend it, or pass geometry=False")
    return system


def _is_on_a_map(G: nx.Graph, nodes: Columns, edges: Columns) -> bool:
    return (
        not is_unset(G.graph.get("crs"))
        or "geometry" in nodes
        or "geometry" in edges
        or {"lon", "lat"} <= set(kinds_of(nodes))
    )


def _record(G: nx.Graph, has_lines: bool) -> dict[str, Any]:
    """What `graph_from_tables` cannot see in the columns, in types that Parquet can keep."""
    attributes = {}
    for name, value in G.graph.items():
        plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else crs_text(value)
        parts = plain if isinstance(plain, tuple | list) else [plain]
        if isinstance(name, str) and all(isinstance(part, str | int | float) for part in parts):
            attributes[name] = plain
    return {
        "version": RECORD_VERSION,
        "directed": G.is_directed(),
        "has_lines": has_lines,
        "graph": attributes,
    }


@exports
@collector_paused()
def graph_to_tables(
    G: nx.Graph,
    /,
    *,
    geometry: bool | None = None,
    pos: PosArgument = None,
    by_node: Mapping[str, Any] | None = None,
    by_edge: Mapping[str, Any] | None = None,
    **results: Any,
) -> tuple[Any, Any]:
    """A table of the nodes and one of the edges, with results joined as columns.

    Parameters
    ----------
    geometry : bool, optional
        Whether to make GeoDataFrames. By default they are made if the graph has a ``crs``, a
        ``geometry`` attribute, or longitudes and latitudes. An edge without a ``geometry`` gets a
        straight line, and the nodes' geometry takes the place of their ``pos``.
    pos : mapping, str or tuple of str, optional
        Where the nodes are, for the geometry.
    by_node, by_edge : dict, optional
        Results by name, for keys that could be nodes as well as edges.
    **results : mapping or Series
        Values by node or by edge; the keys show which. Each becomes a column, in place of any
        attribute of its name, and is empty where it has no key. A result by radius or by measure
        gives a column for each, such as ``reach_400``. An undirected edge may be named from either
        end, and ``(u, v)`` names all the parallel edges of a multigraph.

    Returns
    -------
    nodes, edges : DataFrame or GeoDataFrame
        In the graph's order, with a column for each attribute. The first is indexed by node, and
        the second by ``u``, ``v`` and, for a multigraph, ``key``, as OSMnx's are.

    See Also
    --------
    graph_from_tables

    Examples
    --------
    >>> G = nx.path_graph(3)
    >>> nodes, edges = nx_spatial.graph_to_tables(G, degree=G.degree, load={(1, 0): 5, (1, 2): 7})
    >>> nodes["degree"].tolist(), edges["load"].to_dict()
    ([1, 2, 1], {(0, 1): 5, (1, 2): 7})
    """
    table = SpatialEdges(G, loops=True)
    labels = list(table.labels())
    nodes, edges = _columns([G.nodes[node] for node in G]), _columns(table.data)
    record = _record(G, "geometry" in edges)
    if geometry is None:
        geometry = pos is not None or _is_on_a_map(G, nodes, edges)
    crs = _add_geometry(G, pos, table, nodes, edges) if geometry else None

    for given, of_nodes in ((results, None), (by_node or {}, True), (by_edge or {}, False)):
        for prefix, result in given.items():
            for name, values in _flattened(prefix, result):
                if _is_by_node(G, name, values) if of_nodes is None else of_nodes:
                    nodes[name] = _node_column(G, name, values)
                else:
                    edges[name] = _edge_column(G, labels, name, values)

    names = ("u", "v", "key")[: 2 + G.is_multigraph()]
    levels = [_index([edge[i] for edge in labels], name) for i, name in enumerate(names)]
    frames = [
        _frame(nodes, _index(list(G), "node")),
        _frame(edges, library("pandas").MultiIndex.from_arrays(levels)),
    ]
    if geometry:
        geopandas = library("geopandas")
        frames = [geopandas.GeoDataFrame(frame, geometry="geometry", crs=crs) for frame in frames]
    frames[1].attrs[RECORD] = record
    return frames[0], frames[1]
