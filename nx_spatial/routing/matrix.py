"""The matrix of network distances between two lists of nodes."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import Any

import networkx as nx

from nx_spatial.core.arguments import real_number
from nx_spatial.core.registry import publishes
from nx_spatial.core.types import Node
from nx_spatial.engines.routing.matrices import dense_matrix, sparse_matrix
from nx_spatial.engines.routing.network import read_network
from nx_spatial.engines.routing.places import Places, at_nodes


@publishes
def distance_matrix(
    G: nx.Graph,
    sources: Iterable[Node] | None = None,
    targets: Iterable[Node] | None = None,
    *,
    weight: Hashable,
    cutoff: float | None = None,
) -> Any:
    """The lengths of the shortest paths from each source to each target.

    It runs plain searches or builds a contraction hierarchy, whichever a few trial searches show to
    be faster. For several matrices of one graph, make a `Router` once.

    Parameters
    ----------
    sources, targets : nodes or snapped points, optional
        The rows and the columns, in order. By default they are all nodes, in the order of G.
    weight : str or None
        The edge attribute that holds lengths, as for `Router`. None counts edges.
    cutoff : float, optional
        Keep only the distances that are at most this, in a sparse array.

    Returns
    -------
    numpy.ndarray or scipy.sparse.csr_array
        A dense array has ``inf`` where there is no way. A sparse one stores an entry for each pair
        within the cutoff, those at distance 0 included; ``toarray`` would show the others as 0 too.

    Raises
    ------
    NodeNotFound
        If a source or target is not in G.
    ValueError
        If a length is missing, negative or NaN.
    MemoryError
        At once, if the matrix cannot fit. A sparse one is judged by a sample of its rows.

    Examples
    --------
    >>> G = nx.path_graph(4)
    >>> nx_spatial.distance_matrix(G, [0, 1], [1, 3], weight=None).tolist()
    [[1.0, 3.0], [0.0, 2.0]]
    >>> nx_spatial.distance_matrix(G, weight=None, cutoff=1).nnz
    10
    """
    if cutoff is not None and cutoff != inf:
        cutoff = real_number("cutoff", cutoff)
    places = Places(read_network(G, weight))
    rows = at_nodes(places.number("sources", sources))
    columns = at_nodes(places.number("targets", targets))
    network = places.cut()
    if cutoff is None:
        return dense_matrix(network, rows, columns, None, may_build=True)
    return sparse_matrix(network, rows, columns, cutoff)
