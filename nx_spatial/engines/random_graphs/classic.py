"""What the classic random graphs share: checks of their numbers, and trials of all pairs."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from _nx_spatial.generators.pair_trials import Trials
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.randomness import stream_of
from nx_spatial.core.types import Indices

ODD_NUMBERS = Limit("numbers other than ints and doubles")
NO_EDGES: tuple[Indices, Indices] = (np.empty(0, np.int32), np.empty(0, np.int32))


def require_doubles(values: Iterable[Any]) -> None:
    """Decline numbers whose arithmetic doubles do not repeat, such as fractions and float32."""
    for kind in set(map(type, values)):
        if not issubclass(kind, (float, int, np.integer)):
            raise Declined(ODD_NUMBERS.reason)


def pair_count(n: int, directed: bool) -> int:
    """The number of pairs of distinct nodes."""
    return n * (n - 1) // (1 if directed else 2)


def try_every_pair(trials: Trials, seed: Any, n: int, directed: bool) -> tuple[Indices, Indices]:
    """The pairs that pass their trial."""
    with Progress("pairs of nodes", pair_count(n, directed)) as progress:
        return trials.edges(stream_of(seed), n, directed, progress.advance)
