"""Refuses a request that cannot fit, in memory or in the indices, before any of it is allocated."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_ALWAYS_FITS = 64 * 2**20
_MOST = 2**30 - 1  # One less than the kernels' MAX_INDEX.
_ROOT = Path("/")


def require_indices(count: float, what: str) -> None:
    """Raise OverflowError if there are too many nodes, edges or arcs to be numbered."""
    if count > _MOST:
        raise OverflowError(f"a graph can have at most {_MOST:,} {what}")


def require_memory(size: float, what: str) -> None:
    """Raise MemoryError unless `size` bytes are available. `what` names the thing to be made."""
    if size > _ALWAYS_FITS and size > (available := _available()):
        raise MemoryError(
            f"{what} would need about {size / 2**30:,.1f} GiB of memory, "
            f"and {available / 2**30:,.1f} GiB are available"
        )


def _available() -> int:
    """The bytes that the process could still get, swap included: networkx would use that too."""
    import psutil

    free = psutil.virtual_memory().available
    for limit in _group_limits():
        free = min(free, max(limit - psutil.Process().memory_info().rss, 0))
    with warnings.catch_warnings(action="ignore"):  # About paging statistics, in some containers.
        return free + psutil.swap_memory().free


def _group_limits() -> Iterator[int]:
    """The caps of a Linux container or batch job. Beyond one, the process is killed unwarned."""
    try:
        memberships = (_ROOT / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for membership in memberships:
        _, controller, path = membership.split(":", 2)
        if name := {"": "memory.max", "memory": "memory.limit_in_bytes"}.get(controller):
            group = PurePosixPath(path.lstrip("/"))
            for folder in (group, *group.parents):
                with suppress(OSError, ValueError):  # No such group, or "max".
                    yield int((_ROOT / "sys/fs/cgroup" / controller / folder / name).read_text())
