"""Runs chunks of compiled work on a pool of threads.

The chunks are fixed by the caller and merged in order, so results do not depend on the number of
threads. The pool lives for one call, which makes it safe to fork between calls and to call from
several threads at once.
"""

import mmap
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from _nx_spatial.interrupt import Cancelled, this_thread
from nx_spatial.core.progress import Progress
from nx_spatial.core.settings import thread_count

T = TypeVar("T")

#: Below this many steps, starting a thread costs more than it saves.
THREADED_STEPS = 300_000
_ROOM_FOR_A_THREAD = 2**25  # Bytes of address space: its stack, and plenty more.


def start_thread(work: Callable[[], object]) -> threading.Thread | None:
    """A running thread that Python will not wait for at exit; None if there is no room for one."""
    thread = threading.Thread(target=work, name="nx_spatial", daemon=True)
    try:
        # `start` waits for ever if the thread gets its stack, but then no memory to begin in.
        mmap.mmap(-1, _ROOM_FOR_A_THREAD).close()
        thread.start()
    except (OSError, RuntimeError):
        return None
    return thread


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
    if steps >= THREADED_STEPS and count > 1:
        with Progress(label, count) as progress:
            _Pool(count, new_worker, merge, min(thread_count(), count)).run(progress)
    elif count:
        worker = new_worker()
        for chunk in range(count):
            result = worker(chunk)
            if merge is not None:
                merge(result)


class _Pool(Generic[T]):
    def __init__(
        self,
        count: int,
        new_worker: Callable[[], Callable[[int], T]],
        merge: Callable[[T], object] | None,
        threads: int,
    ) -> None:
        self.count, self.new_worker, self.merge, self.threads = count, new_worker, merge, threads
        self.lead = count if merge is None else 4 * threads
        self.changed = threading.Condition()
        self.cancelled = threading.Event()
        self.taken = self.merged = 0
        self.waiting: dict[int, T] = {}
        self.error: BaseException | None = None

    def run(self, progress: Progress) -> None:
        """Work on the calling thread too, which also sees Ctrl-C and draws the bar."""
        helpers: list[threading.Thread] = []

        def report() -> None:
            progress.advance(self.merged - progress.done)

        def finished() -> bool:
            report()
            return self.merged == self.count

        try:
            with self.changed:
                while len(helpers) < self.threads - 1 and (helper := start_thread(self._help)):
                    helpers.append(helper)
            self._work(report)
            with self.changed:
                self._wait_until(finished)
        finally:
            self._cancel()
            for helper in helpers:
                helper.join()
        if self.error is not None:
            raise self.error

    def _help(self) -> None:
        try:
            with self.changed:  # No thread takes memory until all have started.
                this_thread.cancelled = self.cancelled
            self._work(lambda: None)
        except Cancelled:
            pass
        except BaseException as error:
            self.error = error
            self._cancel()

    def _cancel(self) -> None:
        self.cancelled.set()
        with self.changed:
            self.changed.notify_all()

    def _wait_until(self, ready: Callable[[], bool]) -> None:
        # Windows does not deliver Ctrl-C during a wait, hence the time limit.
        while not (ready() or self.cancelled.is_set()):
            self.changed.wait(0.1)

    def _work(self, after_chunk: Callable[[], None]) -> None:
        worker = self.new_worker()
        while True:
            with self.changed:
                if self.taken >= self.merged + self.lead:
                    self._wait_until(lambda: self.taken < self.merged + self.lead)
                if self.taken == self.count or self.cancelled.is_set():
                    return
                chunk = self.taken
                self.taken += 1
            result = worker(chunk)
            with self.changed:
                self.waiting[chunk] = result
                while self.merged in self.waiting:
                    result = self.waiting.pop(self.merged)
                    if self.merge is not None:
                        self.merge(result)
                    self.merged += 1
                self.changed.notify_all()
            after_chunk()
