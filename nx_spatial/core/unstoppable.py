"""Lets Ctrl-C through during a call into SciPy, which never looks for it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def wait_for(work: Callable[[], T]) -> T:
    """``work()``, on a thread of its own, which Ctrl-C leaves to finish."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    # Not an executor's thread, for which Python would wait before it exits.
    thread = Thread(target=run, name="nx_spatial", daemon=True)
    thread.start()
    while not result.done():
        wait([result], 0.1)  # Windows does not deliver Ctrl-C during a wait.
    thread.join()  # A thread that lingered would make a later fork unsafe.
    return result.result()
