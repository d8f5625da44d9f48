"""Spreads the chunks of a long job over the processes of ``nx.config.backends.spatial.executor``.

The chunks are those that threads would do, and their results are merged here in the same order, so
the result has the same bits. The job's arrays are pickled once. A Dask cluster keeps them on each
worker, and the workers of a process pool each read them once from a temporary file.
"""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from nx_spatial.core.arguments import warn
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.settings import settings
from nx_spatial.core.runtime.threads import run_in_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.runtime.unstoppable import wait_for

T = TypeVar("T")
NewWorker = Callable[[], Callable[[Any], T]]
#: The function that submits some chunks as one task, and the number of tasks that run at once.
Connection = tuple[Callable[[list[Any]], Any], int]

_TASKS_PER_PROCESS = 16  # This many balance the load, and still pay for setting up a kernel.
_MOST_CHUNKS_IN_A_TASK = 8  # A chunk's result may be as large as the whole result.
_MOST_SENDINGS = 3  # Dask too gives up a task after a few deaths.


class _ExecutorError(Exception):
    """Carries an error of the executor, which is thus told from that of a signal handler."""


def is_dask_client(executor: Any) -> bool:
    """Whether it is a ``distributed.Client``, as opposed to a `concurrent.futures.Executor`."""
    return hasattr(executor, "get_executor")


def run_on_executor(
    items: Any,
    size: int,
    new_worker: NewWorker[T],
    merge: Callable[[T], object],
    *,
    steps: float,
    label: str,
) -> None:
    """`run_in_chunks`, on the user's executor if there is one and the job is long.

    `new_worker` must be picklable. If the executor fails, threads do the chunks that are left.
    """
    done = 0
    if steps >= tuning.executor_from_steps and (executor := settings().executor) is not None:
        chunks = [items[start : start + size] for start in range(0, len(items), size)]
        with Progress(label, len(chunks)) as progress:
            _merge_results(executor, new_worker, chunks, merge, progress)
        done = progress.done * size
    run_in_chunks(items[done:], size, new_worker, merge, steps=steps, label=label)


def _merge_results(
    executor: Any,
    new_worker: NewWorker[T],
    chunks: list[Any],
    merge: Callable[[T], object],
    progress: Progress,
) -> None:
    """Merge the chunks' results in order, up to the first that the executor cannot deliver.

    Dask's memory manager drops the copies of the arrays that no task is using. If the last copy is
    then lost with its worker, Dask cancels the tasks, and the arrays must be sent again.
    """
    from concurrent.futures import CancelledError

    on_dask = is_dask_client(executor)
    connect = _on_dask if on_dask else _on_process_pool
    for sending in range(1, _MOST_SENDINGS + 1):
        try:
            with (
                connect(executor, new_worker) as connection,
                closing(_in_order(connection, chunks[progress.done :])) as results,
            ):
                for result in results:
                    merge(result)
                    progress.advance()
            return
        except _ExecutorError as failure:
            arrays_lost = on_dask and isinstance(failure.__cause__, CancelledError)
            if not arrays_lost or sending == _MOST_SENDINGS:
                warn(f"the executor failed ({failure}), so this process does the rest")
                return


def _in_order(connection: Connection, chunks: list[Any]) -> Generator[Any, None, None]:
    submit, processes = connection
    length = 1 + min(len(chunks) // (_TASKS_PER_PROCESS * processes), _MOST_CHUNKS_IN_A_TASK)
    tasks = deque(chunks[start : start + length] for start in range(0, len(chunks), length))
    pending: deque[Any] = deque()

    def next_results() -> list[Any]:
        while tasks and len(pending) < 2 * processes:
            pending.append(submit(tasks.popleft()))
        return pending[0].result()

    try:
        while tasks or pending:
            results = _ask(next_results)
            pending.popleft()
            yield from results
    finally:
        tasks.clear()
        for future in list(pending):
            future.cancel()


def _ask(call: Callable[[], T]) -> T:
    """Call the executor on another thread, so that signal handlers never meet its locks."""

    def attempt() -> T:
        try:
            return call()
        except Exception as error:
            raise _ExecutorError(repr(error)) from error

    return wait_for(attempt)


@contextmanager
def _on_dask(client: Any, new_worker: NewWorker[T]) -> Iterator[Connection]:
    """Dask runs a task again if its worker dies, and copies the arrays to a worker that joins."""
    shared: list[Any] = []

    def connect() -> Connection:
        shared.extend(client.scatter([new_worker], broadcast=True, hash=False))
        threads = max(1, sum(client.nthreads().values()))
        return partial(client.submit, _work, shared[0], pure=False), threads

    try:
        yield _ask(connect)
    finally:
        for future in shared:
            future.release()


@contextmanager
def _on_process_pool(pool: Any, new_worker: NewWorker[T]) -> Iterator[Connection]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="nx_spatial-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "job.pickle")
        with path.open("wb") as file:
            pickle.dump(new_worker, file, pickle.HIGHEST_PROTOCOL)
        yield partial(pool.submit, _work_from_file, path), os.cpu_count() or 1


def _work(new_worker: NewWorker[T], chunks: list[Any]) -> list[T]:
    return list(map(new_worker(), chunks))


def _work_from_file(path: Path, chunks: list[Any]) -> list[Any]:
    return _work(_load(path), chunks)


@lru_cache(maxsize=1)
def _load(path: Path) -> NewWorker[Any]:
    return pickle.loads(path.read_bytes())
