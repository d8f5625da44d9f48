"""Every way in which the tested versions of networkx differ.

Imported inside ``import networkx``, when little more than its version is defined. So each
difference is settled on first use. On an untested networkx it follows the tested version that has
the same code for the function concerned, whatever the version's number.
"""

from typing import Any

import networkx as nx

TESTED = ("3.6.1", "3.7")
IS_TESTED = nx.__version__ in TESTED

#: The names under which the dispatcher knows functions, where they are not ours.
DISPATCH_NAMES: dict[str, str]

NULL_GRAPH_HAS_NO_ECCENTRICITY: bool
#: Whether the last strong component is yielded as soon as it is known, and so in another order.
STRONG_SEARCH_STOPS_EARLY: bool
PEARSON_OF_TOO_FEW_PAIRS_IS_NAN: bool
FAST_CHECK_COMPARES_DEGREES_FIRST: bool
#: Whether the graphs of VF2++ are therefore named FG and SG.
VF2PP_FINDS_SUBGRAPHS: bool
HITS_HAS_POWER_ITERATION: bool
#: Whether the connected orders of a coloring search a view of each component.
COLORING_TRAVERSES_SUBGRAPHS: bool
#: Before 3.7 a maximal independent set is a list.
INDEPENDENT_SET_IS_A_SET: bool
LONE_NODE_HAS_FLOW_CLOSENESS: bool
#: Whether a minimum cut is found by taking the full arcs out of the residual network for a while.
CUT_REMOVES_FULL_ARCS: bool
#: Before 3.7 it starts from the least degree, and tries only some of a digraph's pairs.
NODE_CONNECTIVITY_COUNTS_NEIGHBORS: bool
#: Before 3.7 an arc in either direction leaves two nodes without a cut, and fewer pairs are tried.
NODE_CUT_HEEDS_DIRECTION: bool
#: With that came other scales, and another count of a digraph's paths that end in the group.
GROUP_BETWEENNESS_UPDATES_IN_PLACE: bool
WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO: bool
#: Whether Louvain divides its gains by the total weight, which it takes from its copy of the graph.
LOUVAIN_NORMALIZES_GAINS: bool
#: Before 3.7 Leiden is an interface for backends, defined as optimising modularity.
NETWORKX_RUNS_LEIDEN: bool
LEIDEN_METRIC: str
FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES: bool
#: Whether Floyd's tables start from the rows, as other searches do, rather than from ``G.edges``.
FLOYD_WARSHALL_STARTS_FROM_ROWS: bool
#: Whether a shortest path comes again for every predecessor that zero weights give its source.
ZERO_CYCLES_ALWAYS_REPEAT_PATHS: bool
FORCEATLAS2_COPIES_EACH_POSITION: bool
RICH_CLUB_AVERAGES_SAMPLES: bool
BLOCK_MODEL_TRIES_EVERY_INNER_PAIR: bool

#: For each flag: the function whose code decides it, then its value in each of `TESTED`. Every
#: function that heeds the flag must reach that code, so that the guard vouches for both at once.
FLAGS: dict[str, tuple[Any, ...]] = {
    "NULL_GRAPH_HAS_NO_ECCENTRICITY": ("eccentricity", False, True),
    "STRONG_SEARCH_STOPS_EARLY": ("strongly_connected_components", False, True),
    "PEARSON_OF_TOO_FEW_PAIRS_IS_NAN": ("degree_pearson_correlation_coefficient", False, True),
    "NODE_CONNECTIVITY_COUNTS_NEIGHBORS": ("node_connectivity", False, True),
    "NODE_CUT_HEEDS_DIRECTION": ("minimum_st_node_cut", False, True),
    "GROUP_BETWEENNESS_UPDATES_IN_PLACE": ("group_betweenness_centrality", False, True),
    "FAST_CHECK_COMPARES_DEGREES_FIRST": ("fast_could_be_isomorphic", False, True),
    "VF2PP_FINDS_SUBGRAPHS": ("vf2pp_is_isomorphic", False, True),
    "HITS_HAS_POWER_ITERATION": ("hits", False, True),
    "COLORING_TRAVERSES_SUBGRAPHS": ("greedy_color", True, False),
    "INDEPENDENT_SET_IS_A_SET": ("maximal_independent_set", False, True),
    "LONE_NODE_HAS_FLOW_CLOSENESS": ("current_flow_closeness_centrality", False, True),
    "CUT_REMOVES_FULL_ARCS": ("minimum_cut", True, False),
    "WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO": ("modularity", False, True),
    "LOUVAIN_NORMALIZES_GAINS": ("louvain_partitions", True, False),
    "NETWORKX_RUNS_LEIDEN": ("leiden_partitions", False, True),
    "LEIDEN_METRIC": ("leiden_partitions", "modularity", "cpm"),
    "FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES": ("floyd_warshall_numpy", False, True),
    "FLOYD_WARSHALL_STARTS_FROM_ROWS": ("floyd_warshall_predecessor_and_distance", False, True),
    "ZERO_CYCLES_ALWAYS_REPEAT_PATHS": ("single_source_all_shortest_paths", True, False),
    "RICH_CLUB_AVERAGES_SAMPLES": ("rich_club_coefficient", False, True),
    "BLOCK_MODEL_TRIES_EVERY_INNER_PAIR": ("stochastic_block_model", True, False),
    "FORCEATLAS2_COPIES_EACH_POSITION": ("forceatlas2_layout", True, False),
}

#: A function's dispatch name in each of `TESTED`, where it is not always ours.
_RENAMED = {
    "load_centrality": ("newman_betweenness_centrality", "newman_betweenness_centrality"),
    "barycenter": ("barycenter", "centroid"),
}


def possible_dispatch_names(name: str) -> tuple[str, ...]:
    """What the dispatcher may call a function of ours, as far as is known before it has any."""
    if name not in _RENAMED:
        return (name,)
    return (_RENAMED[name][TESTED.index(nx.__version__)],) if IS_TESTED else _RENAMED[name]


def _dispatcher(name: str) -> Any:
    """None, too, if the dispatcher has changed so much that the backend runs nothing."""
    from nx_spatial.core.graph.internals import dispatcher_of

    try:
        return dispatcher_of(name)
    except AttributeError:
        return None


def _version_followed(function: str) -> str:
    """The newest tested version with the same code. If none has it, networkx runs the function."""
    if IS_TESTED:
        return nx.__version__
    from nx_spatial.compat.guard import matching_versions, qualified_name

    dispatcher = _dispatcher(function)
    return ((dispatcher and matching_versions(qualified_name(dispatcher))) or TESTED)[-1]


def __getattr__(name: str) -> Any:
    if name == "DISPATCH_NAMES":
        value = {
            ours: next(filter(_dispatcher, possible_dispatch_names(ours)), ours)
            for ours in _RENAMED
        }
    elif name in FLAGS:
        function, *values = FLAGS[name]
        value = values[TESTED.index(_version_followed(function))]
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value
    return value
