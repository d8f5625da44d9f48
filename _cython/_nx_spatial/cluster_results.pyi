from collections.abc import Iterable
from typing import Any

from _nx_spatial.csr import Csr
from _nx_spatial.numbering import Numbering
from nx_spatial.core.types import Floats, Node

def shares(found: Floats, possible: Floats) -> list[float]: ...
def tallies(
    numbering: Numbering,
    csr: Csr,
    values: Floats,
    neighbor_sets: Iterable[set[Node]],
    tally_type: type[dict[int, int]],
) -> list[Any]: ...
