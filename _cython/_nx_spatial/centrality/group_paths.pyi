import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices
from _nx_spatial.graph.csr import Csr

def fill_paths_to(
    csr: Csr, members: Indices, table: Floats, reach: NDArray[np.int64], sources: range
) -> None: ...
