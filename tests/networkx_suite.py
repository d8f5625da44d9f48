"""Runs networkx's own tests against the backend: ``python -m tests.networkx_suite [--all]``.

They run in three modes. networkx's test mode sends every call to the backend, but asks no
`should_run` and checks no order; so they also run under priority, with `force`. By default those
two run only the test modules of the functions that we implement. Under ``enable()`` the patches
reach every call and the graph classes, so the whole suite runs.

``--mode NAME`` picks modes, and ``--part FOLDER`` parts of networkx, such as ``classes``. Other
arguments go to pytest; ``--declined`` ends with a count of the calls that were left to networkx.
"""

import argparse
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
from nx_spatial.environment import ENABLE

MODES = {
    "test": {"NETWORKX_TEST_BACKEND": "spatial", "NETWORKX_FALLBACK_TO_NX": "1"},
    "priority": {
        "NETWORKX_BACKEND_PRIORITY": "spatial",
        "NETWORKX_BACKEND_PRIORITY_GENERATORS": "spatial",
    },
    "enable": {ENABLE: "1"},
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
        ours = [
            row
            for row in config.seen.rows
            if row.calls and row.how.startswith(("compiled", "declined"))
        ]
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
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--all", action="store_true", help="the whole suite, in every mode")
    parser.add_argument("--mode", action="append", choices=MODES)
    parser.add_argument("--part", action="append", default=[])
    options, for_pytest = parser.parse_known_args(arguments)
    package = Path(nx.__file__).parent
    start = [sys.executable, "-m", "pytest", "-q", "-c", os.devnull, f"--rootdir={package}"]
    start += [f"--confcutdir={package}", "-p", "no:cacheprovider", "-p", __spec__.name]
    failed = False
    for mode in options.mode or MODES:
        print(f"networkx {nx.__version__}'s tests, in the mode {mode!r}", flush=True)
        whole = options.all or mode == "enable"
        parts = [str(package / part) for part in options.part]
        command = [*start, *(parts or ([str(package)] if whole else modules_of_our_functions()))]
        command += for_pytest
        root = str(Path(__file__).parent.parent)
        path = os.pathsep.join(filter(None, [root, os.environ.get("PYTHONPATH")]))
        environment = os.environ | {ENABLE: "0"} | MODES[mode] | {"PYTHONPATH": path}
        with tempfile.TemporaryDirectory() as folder:
            failed |= subprocess.run(command, env=environment, cwd=folder).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
