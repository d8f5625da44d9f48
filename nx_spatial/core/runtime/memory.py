"""Refuses a request that cannot fit, in memory or in the indices, before any of it is allocated."""

import warnings

from nx_spatial.core.runtime.cgroups import free_memory
from nx_spatial.core.runtime.unstoppable import shielded

_ALWAYS_FITS = 64 * 2**20
_MOST = 2**30 - 1  # One less than the kernels' MAX_INDEX.


def require_indices(count: float, what: str) -> None:
    """Raise OverflowError if there are too many nodes, edges or arcs to be numbered."""
    if count > _MOST:
        raise OverflowError(f"a graph can have at most {_MOST:,} {what}")


def require_memory(size: float, what: str) -> None:
    """Raise MemoryError unless `size` bytes are available. `what` names the thing to be made."""
    if size > _ALWAYS_FITS and size > (available := shielded(_available)):
        raise MemoryError(
            f"{what} would need about {size / 2**30:,.1f} GiB of memory, "
            f"and {available / 2**30:,.1f} GiB are available"
        )


def _available() -> int:
    """The bytes that the process could still get, swap included: networkx would use that too."""
    import psutil

    with warnings.catch_warnings(action="ignore"):  # About paging statistics, in some containers.
        return free_memory(psutil.virtual_memory().available, psutil.swap_memory().free)
