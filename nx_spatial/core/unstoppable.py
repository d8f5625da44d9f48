"""Lets Ctrl-C through during a call into SciPy, which never looks for it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from nx_spatial.core.threads import start_thread

T = TypeVar("T")


def wait_for(work: Callable[[], T]) -> T:
    """``work()``, on a thread of its own, which Ctrl-C leaves to finish."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    if (thread := start_thread(run)) is None:
        return work()
    while thread.is_alive():  # A thread that lingered would make a later fork unsafe.
        thread.join(0.1)  # Windows does not deliver Ctrl-C during a wait.
    if not result.done():
        raise MemoryError("a thread ran out of memory")
    return result.result()
