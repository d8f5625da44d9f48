"""Current-flow closeness, also known as information centrality."""

from collections.abc import Hashable

import networkx as nx
import numpy as np
from numpy.typing import DTypeLike

from nx_spatial.compat.versions import LONE_NODE_HAS_FLOW_CLOSENESS
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.linear.laplacian import LIMITS, NOTE, Laplacian, require_connected


@implements(declines=LIMITS, note=NOTE)
def current_flow_closeness_centrality(
    G: nx.Graph, weight: Hashable = None, dtype: DTypeLike = float, solver: str = "lu"
) -> dict[Node, float]:
    """The resistances to all other nodes add up from the inverse's diagonal and one solve."""
    n = len(G)
    if n <= 1 and LONE_NODE_HAS_FLOW_CLOSENESS:
        return dict.fromkeys(G, 1.0)
    require_connected(G)
    laplacian = Laplacian(G, weight, solver)
    grounded = laplacian.resistances()
    totals = n * grounded + grounded.sum() - 2 * laplacian.potentials(np.ones(n))
    return laplacian.graph.by_node([1 / total for total in totals.tolist()])
