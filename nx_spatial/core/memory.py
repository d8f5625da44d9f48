"""Refuses a request that cannot fit in memory before any of it is allocated."""

_ALWAYS_FITS = 64 * 2**20


def require_memory(size: float, what: str) -> None:
    """Raise MemoryError unless `size` bytes are available. `what` names the thing to be made."""
    if size <= _ALWAYS_FITS:
        return
    import psutil

    available = psutil.virtual_memory().available
    if size > available:
        raise MemoryError(
            f"{what} would need about {size / 2**30:,.1f} GiB of memory, "
            f"and {available / 2**30:,.1f} GiB are available"
        )
