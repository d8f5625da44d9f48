from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices

@final
class _Phases: ...

def lightest_cut(
    n: int, tails: Indices, heads: Indices, weights: Floats, kinds: NDArray[np.uint8], exact: bool
) -> tuple[Any, list[tuple[int, int]], int] | None: ...
