import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from nx_spatial.compat.rounded_bounds import as_networkx_bounds
from nx_spatial.core.graph.adjacency import adjacency
from nx_spatial.core.graph.weights import ARC_LENGTH
from nx_spatial.engines.all_sources.typed_totals import has_int_distances
from nx_spatial.engines.searches.setup import search_on_arrays
from tests.differential.cases import case
from tests.differential.graphs import WEIGHTS, bunches_of, graphs, nodes_of, weight_names

NOT_NEGATIVE = tuple(kind for kind in WEIGHTS if kind != "negative")
EXTREMES = ("diameter", "radius", "periphery", "center")


@case("closeness_centrality")
def closeness(draw):
    G = draw(graphs())
    return (G, draw(st.none() | nodes_of(G)), draw(weight_names), draw(st.booleans())), {}


@case("harmonic_centrality")
def harmonic(draw):
    G = draw(graphs())
    return (G, draw(bunches_of(G)), draw(weight_names)), {"sources": draw(bunches_of(G))}


@case("harmonic_centrality")
def harmonic_of_all(draw):
    return (draw(graphs()),), {"distance": draw(weight_names)}


@case("average_shortest_path_length", "wiener_index", "eccentricity", "barycenter", *EXTREMES)
def weighted(draw):
    return (draw(graphs()),), {"weight": draw(weight_names)}


@case("average_shortest_path_length")
def by_method(draw):
    methods = ["unweighted", "dijkstra", "bellman-ford", "floyd-warshall", "floyd-warshall-numpy"]
    G = draw(graphs(weights=NOT_NEGATIVE, max_nodes=10))
    return (G, draw(weight_names), draw(st.sampled_from([*methods, "guess"]))), {}


@case("global_efficiency", "local_efficiency")
def plain(draw):
    return (draw(graphs(classes=(nx.Graph, nx.Graph, nx.MultiGraph, nx.DiGraph))),), {}


@case("eccentricity")
def some_nodes(draw):
    G = draw(graphs())
    return (G, draw(bunches_of(G))), {"weight": draw(weight_names)}


@case("eccentricity", "barycenter")
def known_distances(draw):
    G = draw(graphs(weights=NOT_NEGATIVE))
    return (G,), {"sp": dict(nx.shortest_path_length(G, weight=draw(weight_names)))}


@case(*EXTREMES)
def known_eccentricities(draw):
    G = draw(graphs())
    return (G, {node: draw(st.integers(0, 3)) for node in G}), {}


def with_bounds(measure):
    @case(measure)
    def bounds(draw):
        G, weight = draw(graphs(weights=NOT_NEGATIVE)), draw(weight_names)
        graph = adjacency(G, weight, ARC_LENGTH)
        exact = has_int_distances(graph) and graph.symmetric
        if G and not G.is_directed() and nx.is_connected(G) and not exact:
            bounded = as_networkx_bounds(G, graph, measure, search_on_arrays(graph).run)
            assume(bounded is not None)  # Otherwise networkx never returns.
        return (G,), {"usebounds": True, "weight": weight}


for _measure in EXTREMES:
    with_bounds(_measure)
