"""Spreads the chunks of a long job over the processes of ``nx.config.backends.spatial.executor``.

The chunks are those that threads would do, and their results are merged here in the same order, so
the result has the same bits. The job's arrays are pickled once. A Dask cluster keeps them on each
worker, and the workers of a process pool each read them once from a temporary file.
"""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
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
        with (
            Progress(label, len(chunks)) as progress,
            closing(_results(executor, new_worker, chunks)) as results,
        ):
            for result in results:
                merge(result)
                progress.advance()
                done += size
    run_in_chunks(items[done:], size, new_worker, merge, steps=steps, label=label)


def _results(executor: Any, new_worker: NewWorker[T], chunks: list[Any]) -> Any:
    """Yield the chunks' results in order, up to the first that the executor cannot deliver."""
    connect = _on_dask if hasattr(executor, "scatter") else _on_process_pool
    pending: deque[Any] = deque()
    with ExitStack() as stack:
        connection = stack.enter_context(connect(executor, new_worker))
        if isinstance(connection, BaseException):
            _warn_of(connection)
            return
        submit, processes = connection
        length = 1 + min(len(chunks) // (_TASKS_PER_PROCESS * processes), _MOST_CHUNKS_IN_A_TASK)
        tasks = deque(chunks[start : start + length] for start in range(0, len(chunks), length))

        def next_results() -> list[T]:
            while tasks and len(pending) < 2 * processes:
                pending.append(submit(tasks.popleft()))
            return pending[0].result()

        try:
            while tasks or pending:
                results = _outcome(next_results)
                if isinstance(results, BaseException):
                    _warn_of(results)
                    return
                pending.popleft()
                yield from results
        finally:
            tasks.clear()
            for future in list(pending):
                future.cancel()


def _outcome(call: Callable[[], T]) -> T | BaseException:
    """What a call to the executor returns, or else its error. That of a signal handler is raised.

    The call runs on another thread, so that signal handlers never meet the executor's locks.
    """
    from concurrent.futures import CancelledError

    def attempt() -> T | BaseException:
        try:
            return call()
        except (Exception, CancelledError) as error:
            return error

    return wait_for(attempt)


def _warn_of(error: BaseException) -> None:
    warn(f"the executor failed ({error!r}), so this process does the rest")


@contextmanager
def _on_dask(client: Any, new_worker: NewWorker[T]) -> Iterator[Connection | BaseException]:
    """Dask runs a task again if its worker dies, and copies the arrays to a worker that joins."""
    shared: list[Any] = []

    def connect() -> Connection:
        shared.extend(client.scatter([new_worker], broadcast=True, hash=False))
        threads = max(1, sum(client.nthreads().values()))
        return partial(client.submit, _work, shared[0], pure=False), threads

    try:
        yield _outcome(connect)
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
