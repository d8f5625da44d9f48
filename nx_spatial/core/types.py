"""Type names that the package shares."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias, TypeVar

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Graph = TypeVar("Graph", bound=nx.Graph)
Node: TypeAlias = Hashable
Row: TypeAlias = dict[Node, Any]
AdjacencyDict: TypeAlias = Mapping[Node, Mapping[Node, Any]]
Indices: TypeAlias = NDArray[np.int32]
Counts: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

#: The type of a number, in two bits: int, float, numpy.int64, numpy.float64. As in typedefs.pxd.
KIND_INT, KIND_FLOAT, KIND_NUMPY = 0, 1, 2
