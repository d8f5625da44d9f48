"""Runs independent tasks here or on an executor, each with a seed of its own."""

import inspect
import signal
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, as_completed
from functools import partial
from traceback import walk_tb
from types import CodeType
from typing import Any

import numpy as np

from nx_spatial.core.runtime.executor import is_dask_client


def task_seeds(count: int, rng: np.random.Generator) -> list[int]:
    """Distinct seeds of 32 bits, which every networkx function takes.

    A larger count gives the same ones first.
    """
    start, step = rng.integers(2**32, size=2).tolist()
    return [(start + i * (step | 1)) % 2**32 for i in range(count)]


def outcomes(
    function: Callable[..., Any], tasks: Sequence[tuple[Any, ...]], executor: Any
) -> Generator[tuple[int, Any], None, None]:
    """Each task's number, with ``function(*task)`` or the exception that it raised, as they end.

    Closing the iterator cancels the tasks that have not started. An exception from one of the
    caller's signal handlers is no task's outcome, and is raised. A handler that a task installs, to
    limit its own time, fails only that task.
    """
    if executor is None:
        handlers = _handler_codes()
        for number, task in enumerate(tasks):
            try:
                outcome = function(*task)
            except Exception as error:
                if any(frame.f_code in handlers for frame, _ in walk_tb(error.__traceback__)):
                    raise
                outcome = error
            yield number, outcome
        return

    if is_dask_client(executor):
        executor = executor.get_executor()
    if not hasattr(executor, "submit"):
        raise TypeError(
            "executor must be a Dask client or a concurrent.futures executor, such as "
            f"ProcessPoolExecutor(4), not {executor!r}"
        )
    pending: dict[Future[Any], int] = {}
    try:
        for number, task in enumerate(tasks):
            try:
                pending[executor.submit(function, *task)] = number
            except BrokenExecutor as error:
                yield number, error
        for future in as_completed(pending):
            failure = CancelledError() if future.cancelled() else future.exception()
            yield pending.pop(future), future.result() if failure is None else failure
    finally:
        for future in pending:
            future.cancel()


def _handler_codes() -> set[CodeType]:
    """The code of the signal handlers now installed, by which a traceback shows that one raised."""
    codes = set()
    for handler in filter(callable, map(signal.getsignal, signal.valid_signals())):
        while isinstance(handler, partial):
            handler = handler.func
        function = handler if inspect.isroutine(handler) else type(handler).__call__
        if code := getattr(function, "__code__", None):
            codes.add(code)
    return codes
