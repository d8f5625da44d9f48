"""Runs chunks of compiled work on a pool of threads.

The chunks are fixed by the caller and merged in order, so results do not depend on the number of
threads. The pool lives for one call, which makes it safe to fork between calls and to call from
several threads at once. An exception on any thread, or from a signal handler, stops all the threads
and reaches the caller.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from _nx_spatial.base.thread_pool import run_pool
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.settings import thread_count
from nx_spatial.core.runtime.tuning import tuning

T = TypeVar("T")


def run_chunks(
    count: int,
    new_worker: Callable[[], Callable[[int], T]],
    merge: Callable[[T], object] | None = None,
    *,
    steps: float,
    label: str,
) -> None:
    """Do chunks 0 to ``count - 1``.

    Parameters
    ----------
    new_worker
        Called once on each thread, to set up its working memory. Returns the function that does
        one chunk, given its number, with the GIL released.
    merge
        Receives each chunk's result, one at a time and in order. Only a few results for each
        thread wait their turn.
    steps
        A rough measure of all the work, in nanoseconds.
    label
        What the progress bar says.
    """
    if steps >= tuning.threads_from_steps and count > 1:
        with Progress(label, count) as progress:
            run_pool(count, new_worker, merge, min(thread_count(), count), progress.advance)
    elif count:
        worker = new_worker()
        for chunk in range(count):
            result = worker(chunk)
            if merge is not None:
                merge(result)


def run_in_chunks(
    items: Any,
    size: int,
    new_worker: Callable[[], Callable[[Any], T]],
    merge: Callable[[T], object] | None = None,
    *,
    steps: float,
    label: str,
) -> None:
    """As `run_chunks`, where a worker receives a slice of at most `size` consecutive `items`.

    `items` is an array, a list or a range.
    """

    def new_slice_worker() -> Callable[[int], T]:
        work = new_worker()
        return lambda chunk: work(items[chunk * size : (chunk + 1) * size])

    run_chunks(-(-len(items) // size), new_slice_worker, merge, steps=steps, label=label)
