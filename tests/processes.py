"""Runs Python in a fresh process, and watches the threads of this one."""

import os
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager

import psutil


def python(*arguments, check=True, cwd=None, stdin="", **environment):
    """The finished process, with warnings as errors and no backend settings inherited."""
    # Without cached bytecode, each process would spend most of its time compiling networkx.
    settings = ("NETWORKX_", "NX_SPATIAL_ENABLE", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(settings)}
    done = subprocess.run(
        [sys.executable, "-W", "error", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        cwd=cwd,
        env=inherited | environment,
        timeout=300,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def printed_by(code, **options):
    return python("-c", textwrap.dedent(code), **options).stdout.strip()


@contextmanager
def no_thread_left():
    def threads():
        return {thread.id for thread in psutil.Process().threads()}

    before = threads()
    yield
    deadline = time.monotonic() + 2  # The system lists a joined thread for a moment longer.
    while threads() - before:
        assert time.monotonic() < deadline
