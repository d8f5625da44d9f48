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
