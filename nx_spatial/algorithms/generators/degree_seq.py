"""Random graphs with given degrees."""

from operator import index
from typing import Any

import networkx as nx
import numpy as np

from nx_spatial.core.graph.building import build_graph, require_graph_memory
from nx_spatial.core.registry import implements
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.engines.random_graphs.classic import blank_graph


@implements()
def configuration_model(deg_sequence: Any, create_using: Any = None, seed: Any = None) -> nx.Graph:
    """As in networkx, a negative degree counts as none."""
    if sum(deg_sequence) % 2 != 0:
        raise nx.NetworkXError("Invalid degree sequence: sum of degrees must be even, not odd")
    G = blank_graph(create_using, nx.MultiGraph)
    if G.is_directed():
        raise nx.NetworkXNotImplemented("not implemented for directed graphs")
    n = len(deg_sequence)
    degrees = [degree if degree > 0 else 0 for degree in map(index, deg_sequence)]
    m = sum(degrees) // 2
    require_graph_memory(G, n, m)
    stubs = np.arange(n, dtype=np.int32).repeat(degrees)
    stream_of(seed).shuffle(stubs)
    return build_graph(G, n, stubs[:m], stubs[m : 2 * m])
