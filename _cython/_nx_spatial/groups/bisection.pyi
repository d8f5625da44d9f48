import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Flags
from _nx_spatial.graph.csr import Csr

def improve_bisection(graph: Csr, kinds: NDArray[np.uint8], sides: Flags, passes: int) -> None: ...
