"""The private names of networkx that the package relies on, all in one place."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import networkx as nx
from networkx.classes import coreviews, filters

if TYPE_CHECKING:  # It imports NumPy, which a call that we do not cover should not wait for.
    from nx_spatial.core.types import AdjacencyDict

#: ``{node: attributes}``, in node order.
node_dict: Callable[[nx.Graph], Any] = attrgetter("_node")
#: ``{node: {neighbor: edge}}``; successors, in a directed graph.
successor_dict: Callable[[nx.Graph], Any] = attrgetter("_adj")
#: The predecessors of a digraph, or of a PlanarEmbedding, which says that it is undirected.
incoming_dict: Callable[[nx.Graph], Any] = attrgetter("_pred")
#: The graph that a view shows.
graph_behind: Callable[[nx.Graph], nx.Graph] = attrgetter("_graph")
#: Only a view has this attribute. Compiled code looks for it before it asks more of a graph.
VIEW_ATTRIBUTE = "_graph"
#: What a view of edges reads: its adjacency, and a function that gives its nodes with their rows.
edge_view_sources: Callable[[Any], tuple[Any, Any]] = attrgetter("_adjdict", "_nodes_nbrs")
#: The ``nbunch``, ``data`` and ``default`` of a view such as ``G.edges(data=True)``.
edge_view_options: Callable[[Any], tuple[Any, Any, Any]] = attrgetter(
    "_nbunch", "_data", "_default"
)
#: The nodes, successors, predecessors and weight of a view of degrees.
degree_view_parts: Callable[[Any], tuple[Any, Any, Any, Any]] = attrgetter(
    "_nodes", "_succ", "_pred", "_weight"
)

_CLASSES = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)
_KIND = {"is_directed", "is_multigraph"}  # A PlanarEmbedding has a digraph's dicts, and denies it.
_READERS = frozenset(
    _KIND
    | {"__contains__", "__getitem__", "__iter__", "__len__", "nodes", "edges", "has_edge"}
    | {"adj", "succ", "pred", "adjacency", "neighbors", "successors", "predecessors", "degree"}
    | {"in_edges", "out_edges", "in_degree", "out_degree", "get_edge_data", "has_node"}
    | {"nbunch_iter", "number_of_nodes", "number_of_edges", "order", "size"}
)
_WRITERS = frozenset(
    _KIND
    | {"add_node", "add_nodes_from", "add_edge", "add_edges_from", "new_edge_key"}
    | {name for name in dir(nx.MultiDiGraph) if name.endswith("_dict_factory")}
)


def predecessor_dict(G: nx.Graph) -> Any:
    """``{node: {predecessor: edge}}``; neighbors, in an undirected graph."""
    return G._pred if G.is_directed() else G._adj


def is_view(G: nx.Graph) -> bool:
    """Whether G shows another graph, whose edits it is never told of."""
    return isinstance(getattr(G, "_graph", None), nx.Graph)


def _undirected_views(G: nx.Graph) -> Iterator[nx.Graph]:
    """The undirected ones among G and the views beneath it."""
    while is_view(G):
        if not G.is_directed():
            yield G
        G = G._graph


def merges_directions(G: nx.Graph) -> bool:
    """Whether G shows a directed graph as undirected, so that an edge's ends may see other data."""
    return is_view(G) and any(view._graph.is_directed() for view in _undirected_views(G))


def may_hide_one_end(G: nx.Graph) -> bool:
    """Whether G has an edge filter of the user's, which could show an edge from one end alone."""
    return is_view(G) and any(
        getattr(getattr(view, "_EDGE_OK", filters.no_filter), "__module__", "") != filters.__name__
        for view in _undirected_views(G)
    )


def shows_each_end_apart(G: nx.Graph) -> bool:
    """Whether G is an undirected view that works out an edge anew from each of its ends."""
    return not G.is_directed() and any(
        view._graph.is_directed()
        or getattr(view, "_EDGE_OK", filters.no_filter) is not filters.no_filter
        for view in _undirected_views(G)
    )


def is_filtered(G: nx.Graph) -> bool:
    """Whether G is a view with filters of its own, rather than a view of such a view."""
    return "_NODE_OK" in vars(G)


def adjacency_behind(adj: Any, multigraph: bool) -> "AdjacencyDict | None":
    """What ``G.adj`` wraps, if `adj` is that of such a graph; else None."""
    return (
        adj._atlas
        if type(adj) is (coreviews.MultiAdjacencyView if multigraph else coreviews.AdjacencyView)
        else None
    )


def induced_from(forward: Any, backward: Any) -> tuple[set[Any], tuple[Any, Any]] | None:
    """The nodes of a subgraph view and the adjacencies behind it; None for other adjacencies."""
    if (
        type(forward) in (coreviews.FilterAdjacency, coreviews.FilterMultiAdjacency)
        and type(forward.NODE_OK) is filters.show_nodes
        and (forward.EDGE_OK is filters.no_filter or backward.EDGE_OK is filters.no_filter)
    ):
        return forward.NODE_OK.nodes, (forward._atlas, backward._atlas)
    return None


def induced_over_dicts(forward: Any, backward: Any) -> tuple[set[Any], Any, Any] | None:
    """As `induced_from`, but flat, and None unless the adjacencies behind are plain dicts."""
    induced = induced_from(forward, backward)
    return (induced[0], *induced[1]) if induced and type(induced[1][0]) is dict else None


def shown_of(nodes: Any) -> tuple[set[Any], dict[Any, Any]] | None:
    """The nodes that a subgraph's `node_dict` shows, and the plain dict behind it; or None."""
    filtered = type(nodes) is coreviews.FilterAtlas and type(nodes._atlas) is dict
    if filtered and type(nodes.NODE_OK) is filters.show_nodes:
        return nodes.NODE_OK.nodes, nodes._atlas
    return None


def merged_from(adj: Any) -> tuple[Any, Any] | None:
    """The successors and predecessors that an undirected view of a digraph merges; or None."""
    merges = type(adj) in (coreviews.UnionAdjacency, coreviews.UnionMultiAdjacency)
    return (adj._succ, adj._pred) if merges else None


def filters_of(adj: Any, opposite: Any) -> tuple[tuple[Any, Any], Any, Any, Any] | None:
    """The parts of a filtered adjacency, or None. `opposite` is the view's other adjacency.

    They are the two adjacencies behind those, the node filter (perhaps a set), the edge filter and
    the set of nodes shown. Each of the last three is None if the view has none.
    """
    if type(adj) not in (coreviews.FilterAdjacency, coreviews.FilterMultiAdjacency):
        return None
    node_ok, listed = adj.NODE_OK, getattr(adj.NODE_OK, "nodes", None)
    if listed is not None and type(adj._atlas) is coreviews.FilterMultiAdjacency:
        return None  # The order of a row depends on a length that counts hidden neighbors.
    if type(node_ok) is filters.show_nodes:
        node_ok = listed
    edge_ok = None if filters.no_filter in (adj.EDGE_OK, opposite.EDGE_OK) else adj.EDGE_OK
    behind = adj._atlas, opposite._atlas
    return behind, None if node_ok is filters.no_filter else node_ok, edge_ok, listed


@lru_cache(maxsize=256)
def has_standard_readers(cls: type) -> bool:
    """Whether instances are graphs whose methods show just what their dicts hold."""
    return issubclass(cls, nx.Graph) and all(
        base in _CLASSES or _READERS.isdisjoint(vars(base)) for base in cls.__mro__
    )


def can_be_filled(G: nx.Graph) -> bool:
    """Whether G is empty, and would store nodes and edges just as networkx's own classes do."""
    return (
        type(G._adj) is dict
        and not G._adj
        and _WRITERS.isdisjoint(vars(G))
        and _inherits_its_writers(G.__class__)
    )


@lru_cache(maxsize=256)
def _standard_writers(cls: type) -> tuple[Callable[[type], Any], Any]:
    """What reads a class's writers, and what it gives if they are networkx's own, or else None."""
    base = next((base for base in cls.__mro__ if base in _CLASSES), None)
    if base is None:
        return type, None
    read = attrgetter(*(name for name in _WRITERS if hasattr(base, name)))
    writers = read(base)
    are_own = all(
        writer is dict
        or getattr(writer, "__globals__", {}).get("__name__", "").startswith("networkx.classes.")
        for writer in writers
    )
    return read, writers if are_own else None


def _inherits_its_writers(cls: type) -> bool:
    """It looks anew each time, since a program may assign to a class, or to networkx's."""
    read, writers = _standard_writers(cls)
    return bool(read(cls) == writers)


def edits_its_dicts(cls: type) -> bool:
    """Whether instances are added to, removed from and copied as networkx's own graphs are."""
    return _inherits_its_writers(cls) and all(
        base in _CLASSES or {"remove_edge", "copy"}.isdisjoint(vars(base)) for base in cls.__mro__
    )


def can_be_edited(G: nx.Graph) -> bool:
    """Whether writing edges to G's dicts does just what its methods would. Not if it is frozen."""
    return edits_its_dicts(G.__class__) and _WRITERS.isdisjoint(vars(G))


def writable_dicts(G: nx.Graph) -> tuple[Any, Any, Any] | None:
    """G's nodes, successors and predecessors, if adding to them does what its methods would."""
    own = vars(G)
    read, writers = _standard_writers(G.__class__)  # `_inherits_its_writers`, without its frame
    if not _WRITERS.isdisjoint(own) or read(G.__class__) != writers:
        return None
    nodes, forward = own.get("_node"), own.get("_adj")
    backward = own.get("_pred", forward)
    return (
        (nodes, forward, backward)
        if type(nodes) is type(forward) is type(backward) is dict
        else None
    )


@lru_cache(maxsize=256)
def is_plainly_made(cls: type) -> bool:
    """Whether calling it gives an empty graph that can be filled, and does nothing else."""
    return (
        type(cls) is type
        and issubclass(cls, nx.Graph)
        and has_standard_readers(cls)
        and _inherits_its_writers(cls)
        and all(
            base in _CLASSES or {"__new__", "__init__"}.isdisjoint(vars(base))
            for base in cls.__mro__[:-1]
        )
    )


def own_cache(G: nx.Graph) -> dict[str, Any] | None:
    """The dict that networkx, and `clear_cache`, empty when G is edited."""
    return getattr(G, "__networkx_cache__", None)


def clear_cache(G: nx.Graph) -> None:
    """Tell every backend that G was edited."""
    nx._clear_cache(G)


def dispatcher_of(name: str) -> Any:
    """The dispatcher of a networkx function, or None. Its ``orig_func`` is networkx's own code."""
    function = nx.utils.backends._registered_algorithms.get(name)
    return function and function.__wrapped__


def spur_search(weighted: bool) -> Callable[..., tuple[Any, list[Any]]]:
    """The search that networkx's `shortest_simple_paths` runs for each candidate."""
    module = nx.algorithms.simple_paths
    return module._bidirectional_dijkstra if weighted else module._bidirectional_shortest_path


def bit_generator_of(seed: Any) -> Any:
    """The NumPy bit generator whose bits networkx feeds to Python's algorithms, or None."""
    if type(seed) is not nx.utils.PythonRandomViaNumpyBits:
        return None
    import numpy as np

    plain = type(seed._rng) in (np.random.Generator, np.random.RandomState)
    return seed._rng._bit_generator if plain else None


def dispatcher_class() -> Any:
    """The class whose ``__call__`` every dispatched call goes through."""
    return nx.utils.backends._dispatchable


def installed_backends() -> dict[str, Any]:
    """The description of each backend that the dispatcher knows, networkx among them."""
    return nx.utils.backends.backend_info


def loaded_backends() -> dict[str, Any]:
    """Where the dispatcher looks for a backend before it loads one."""
    return nx.utils.backends._loaded_backends


def priority_kind(dispatcher: Any) -> str:
    """Which list of priorities holds for a function that has none of its own."""
    if dispatcher.name.endswith("__new__"):
        return "classes"
    return "generators" if dispatcher._returns_graph else "algos"


def nodes_behind(value: Any) -> dict[Any, Any] | None:
    """A plain dict with a key for each node behind a graph, or a view of its edges or degrees."""
    if type(value).__module__ == nx.reportviews.__name__:
        value = getattr(getattr(value, "_viewer", value), "_graph", None)
    if not isinstance(value, nx.Graph):
        return None
    while is_view(value):
        value = value._graph
    nodes = getattr(value, "_node", None)
    return nodes if type(nodes) is dict else None


def changes_its_input(dispatcher: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether networkx keeps this call from all backends but one that the caller names."""
    return dispatcher._will_call_mutate_input(args, kwargs)


def check_assumptions() -> None:
    """Raise AttributeError, KeyError or TypeError if networkx is not as this module expects."""
    G, cache = nx.DiGraph(), {"entry": None}
    G.__networkx_cache__ = cache
    G.add_edge(0, 1, weight=2)
    view, dispatcher = G.subgraph([0]), dispatcher_of("barycenter") or dispatcher_of("centroid")
    sides = successor_dict(G), predecessor_dict(G)
    holds = {
        "nodes": node_dict(G) == {0: {}, 1: {}},
        "successors": successor_dict(G) == {0: {1: {"weight": 2}}, 1: {}},
        "predecessors": predecessor_dict(G) == {0: {}, 1: {0: {"weight": 2}}},
        "cache": not cache and callable(nx._clear_cache),
        "views": is_view(view) and is_filtered(view) and not is_view(G),
        "filters": filters_of(successor_dict(view), predecessor_dict(view))
        == (sides, {0}, None, {0})
        and shown_of(node_dict(view)) == ({0}, node_dict(G))
        and merged_from(coreviews.UnionAdjacency(*sides)) == sides
        and induced_from(successor_dict(view), predecessor_dict(view)) is not None
        and adjacency_behind(G.adj, False) is successor_dict(G),
        "dispatcher": dispatcher.graphs == {"G": 0} and callable(dispatcher.orig_func),
        "searches": callable(spur_search(True)) and callable(spur_search(False)),
        "settings": "threads" in nx.config.backends.spatial,
    }
    if changed := [name for name, fact in holds.items() if not fact]:
        raise TypeError(f"it has changed its {' and '.join(changed)}")
