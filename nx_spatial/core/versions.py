"""Every way in which the supported versions of networkx differ.

Imported inside ``import networkx``, when little more than its version is defined.
"""

import re

import networkx as nx

_FROM_3_7 = tuple(map(int, re.findall(r"\d+", nx.__version__)[:2])) >= (3, 7)

#: The names under which the dispatcher knows functions, where they are not ours.
DISPATCH_NAMES = {"load_centrality": "newman_betweenness_centrality"}
if _FROM_3_7:
    DISPATCH_NAMES["barycenter"] = "centroid"

NULL_GRAPH_HAS_NO_ECCENTRICITY = _FROM_3_7

#: Whether the last strong component is yielded as soon as it is known, and so in another order.
STRONG_SEARCH_STOPS_EARLY = _FROM_3_7
PEARSON_OF_TOO_FEW_PAIRS_IS_NAN = _FROM_3_7
HITS_HAS_POWER_ITERATION = _FROM_3_7
LONE_NODE_HAS_FLOW_CLOSENESS = _FROM_3_7

WEIGHTLESS_GRAPH_HAS_MODULARITY_ZERO = _FROM_3_7
#: Whether Louvain divides its gains by the total weight, which it takes from its copy of the graph.
LOUVAIN_NORMALIZES_GAINS = not _FROM_3_7
#: Before 3.7 Leiden is an interface for backends, defined as optimising modularity.
NETWORKX_RUNS_LEIDEN = _FROM_3_7
LEIDEN_METRIC = "cpm" if _FROM_3_7 else "modularity"
FLOYD_WARSHALL_REFUSES_NEGATIVE_CYCLES = _FROM_3_7
