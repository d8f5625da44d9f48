"""The adjacency matrix."""

from collections.abc import Collection, Hashable
from typing import Any

import networkx as nx
from numpy.typing import DTypeLike

from nx_spatial.algorithms.convert_matrix import to_scipy_sparse_array
from nx_spatial.core.graph.weights import BOOLEAN_WEIGHT
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node


@implements(declines=(BOOLEAN_WEIGHT,))
def adjacency_matrix(
    G: nx.Graph,
    nodelist: Collection[Node] | None = None,
    dtype: DTypeLike | None = None,
    weight: Hashable = "weight",
    *,
    format: str = "csr",
) -> Any:
    return to_scipy_sparse_array(G, nodelist, dtype, weight, format)
