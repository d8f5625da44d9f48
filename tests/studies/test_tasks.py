"""Whose an exception is: the task's, or that of the caller's signal handler."""

import signal
from contextlib import contextmanager
from functools import partial

import networkx as nx
import pytest

import nx_spatial
from nx_spatial.studies.tasks import outcomes


def expire(*_, error=TimeoutError):
    raise error


class Deadline:
    def __call__(self, *_):
        raise TimeoutError

    def expire(self, *_):
        raise TimeoutError


@contextmanager
def handling(handler):
    before = signal.signal(signal.SIGTERM, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@pytest.mark.parametrize(
    ("handler", "error"),
    [
        (expire, TimeoutError),
        (partial(expire, error=RuntimeError), RuntimeError),
        (Deadline(), TimeoutError),
        (Deadline().expire, TimeoutError),
    ],
)
def test_the_exception_of_a_handler_ends_a_sweep(handler, error):
    measured = []

    def signalled(G):
        measured.append(len(G))
        signal.raise_signal(signal.SIGTERM)

    with handling(handler), pytest.raises(error):
        nx_spatial.sweep(nx.path_graph, {"n": [2, 3, 4]}, statistics=[signalled])
    assert measured == [2]


def test_a_tasks_own_timeout_fails_only_that_task():
    def task(how):
        if how == "raised":
            raise TimeoutError
        if how == "signalled":
            with handling(expire):
                signal.raise_signal(signal.SIGTERM)
        return how

    with handling(Deadline()):
        found = outcomes(task, [("raised",), ("signalled",), ("done",)], None)
        assert [type(outcome) for _, outcome in found] == [TimeoutError, TimeoutError, str]
