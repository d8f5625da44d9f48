"""Calls into code that does not cooperate with signal handlers, which run on the main thread."""

from collections.abc import Callable
from typing import TypeVar

from _nx_spatial.base.thread_pool import call_on_thread

T = TypeVar("T")


def wait_for(work: Callable[[], T]) -> T:
    """``work()``, on a thread of its own, which Ctrl-C leaves to finish.

    This is for long calls into SciPy, which never looks for Ctrl-C.
    """
    return call_on_thread(work, interruptible=True)


def shielded(work: Callable[[], T]) -> T:
    """``work()``, with signal handlers put off until it ends.

    This is for brief code that catches `OSError`, as imports and psutil do. It would also catch
    the `TimeoutError` of a handler.
    """
    return call_on_thread(work, interruptible=False)
