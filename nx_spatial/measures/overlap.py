"""The strength of ties, read from structure."""

import networkx as nx
import numpy as np

from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Node
from nx_spatial.engines.spatial_edges import by_edge, read_graph, underlying
from nx_spatial.engines.triangles.whole import Undirected


@publishes
def neighborhood_overlap(G: nx.Graph) -> dict[tuple[Node, Node], float]:
    r"""For each edge, the share of its ends' other neighbors that they have in common.

    .. math::

        O_{uv} = \frac{|N(u) \cap N(v)|}{|N(u) \cup N(v) \setminus \{u, v\}|}

    Weak ties have little overlap, and the edges with none are the local bridges. Directions are
    merged, parallel edges count once, and loops are ignored. It is as fast as `triangles`.

    Parameters
    ----------
    G : graph

    Returns
    -------
    dict
        One ``(u, v)`` for each pair of neighbors, in a direction that G has. An edge whose ends
        have no other neighbor has 0.

    See Also
    --------
    networkx.local_bridges

    Examples
    --------
    >>> nx.neighborhood_overlap(nx.Graph(["ab", "ac", "bc", "cd"]))
    {('a', 'b'): 1.0, ('a', 'c'): 0.5, ('b', 'c'): 0.5, ('c', 'd'): 0.0}
    """
    graph = read_graph(G)
    simple = underlying(graph)
    shared = Undirected(simple).triangles_by_arc()
    degrees = np.diff(simple.start)
    others = degrees.repeat(degrees) + degrees.take(simple.target) - 2 - shared
    return by_edge(graph, simple, shared / np.maximum(others, 1))
