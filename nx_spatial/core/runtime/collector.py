"""Pauses Python's garbage collector while a graph is built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """The collector would walk a growing graph again and again, and find nothing to free."""
    # If it is off, another thread may be about to end its pause, and nobody would end ours.
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
