from typing import Any, final

from numpy.typing import NDArray

from _nx_spatial.base.types import Floats, Indices

TILE_NODES: int

@final
class TiledArcs:
    @property
    def order(self) -> NDArray[Any]: ...
    @property
    def tails(self) -> Indices: ...
    @property
    def heads(self) -> Indices: ...
    def __init__(self, n: int, tails: NDArray[Any], heads: NDArray[Any]) -> None: ...
    def fruchterman_reingold(
        self,
        values: Floats,
        k: float,
        k_squared: float,
        floor: float,
        energy: bool,
        single_push: bool,
        single_sum: bool,
        axes: NDArray[Any],
        force: Floats,
        first: int,
        last: int,
    ) -> None: ...
    def attract(
        self, values: Floats, axes: NDArray[Any], force: Floats, first: int, last: int
    ) -> None: ...

def fill_distances(axes: NDArray[Any], floor: float, out: NDArray[Any], first: int) -> None: ...
def repel_masses(
    mass: Floats,
    size: Floats | None,
    scaling: float,
    apart: bool,
    axes: NDArray[Any],
    force: Floats,
    first: int,
    last: int,
) -> None: ...
def stress_gradient(
    inverse: Floats, stress: Floats | None, axes: NDArray[Any], force: Floats, first: int, last: int
) -> None: ...
