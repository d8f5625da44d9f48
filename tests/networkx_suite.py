"""Runs networkx's own tests against the backend: ``python -m tests.networkx_suite [--all]``.

They run twice. networkx's test mode sends every call to the backend, but asks no `should_run` and
checks no order; so they also run under priority, with `force`. By default only the test modules of
the functions that we implement are run. Other arguments go to pytest; ``--declined`` ends with a
count of the calls that were left to networkx, by reason.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import nx_spatial
from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import dispatcher_of

MODES = {
    "in networkx's test mode": {"NETWORKX_TEST_BACKEND": "spatial", "NETWORKX_FALLBACK_TO_NX": "1"},
    "under priority": {
        "NETWORKX_BACKEND_PRIORITY": "spatial",
        "NETWORKX_BACKEND_PRIORITY_GENERATORS": "spatial",
    },
}


_watching = ExitStack()


def pytest_addoption(parser):
    parser.addoption("--declined", action="store_true", help="count the calls that we decline")


def pytest_configure(config):
    nx.config.backends.spatial.force = True
    config.seen = config.option.declined and _watching.enter_context(nx_spatial.report())


def pytest_runtest_setup(item):
    """Some of the tests draw from the global generators; fixed seeds make a run repeatable."""
    random.seed(1)
    np.random.seed(1)
    if item.name == "test_degree_seq_c4" and "NETWORKX_TEST_BACKEND" in os.environ:
        reason = "test mode compares with swaps on a copy, whose neighbors are in another order"
        item.add_marker(pytest.mark.xfail(reason=reason, raises=AssertionError))


def pytest_terminal_summary(terminalreporter, config):
    if config.seen:
        _watching.close()
        ours = [row for row in config.seen.rows if row.how.startswith(("compiled", "declined"))]
        for row in sorted(ours, key=lambda row: -row.calls):
            if row.how != "compiled":
                terminalreporter.line(f"{row.calls:8,} {row.function}, {row.how}")
        terminalreporter.line(f"of {sum(row.calls for row in ours):,} calls to the backend")


def modules_of_our_functions():
    """The test files that lie beside an implemented function's module, and call it."""
    found = set()
    for name in IMPLEMENTED:
        if dispatcher := dispatcher_of(DISPATCH_NAMES.get(name, name)):
            folder = Path(sys.modules[dispatcher.__module__].__file__).parent / "tests"
            called = re.compile(rf"\b({name}|{dispatcher.__name__})\b")
            found |= {p for p in folder.glob("test_*.py") if called.search(p.read_text("utf-8"))}
    return sorted(map(str, found))


def main(arguments):
    package = Path(nx.__file__).parent
    targets = [str(package)] if "--all" in arguments else modules_of_our_functions()
    command = [sys.executable, "-m", "pytest", "-q", "-c", os.devnull, f"--rootdir={package}"]
    command += [f"--confcutdir={package}", "-p", "no:cacheprovider", "-p", __spec__.name, *targets]
    command += [argument for argument in arguments if argument != "--all"]
    failed = False
    for mode, variables in MODES.items():
        print(f"networkx {nx.__version__}'s tests, {mode}", flush=True)
        environment = os.environ | variables | {"PYTHONPATH": str(Path(__file__).parent.parent)}
        with tempfile.TemporaryDirectory() as folder:
            failed |= subprocess.run(command, env=environment, cwd=folder).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
