"""The type names that the stubs of the kernels share with nx_spatial."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Node: TypeAlias = Hashable
Row: TypeAlias = dict[Node, Any]
AdjacencyDict: TypeAlias = Mapping[Node, Mapping[Node, Any]]
Indices: TypeAlias = NDArray[np.int32]
Counts: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
