"""Runs networkx's own tests against the backend: ``python -m tests.networkx_suite [--all]``.

They run twice. networkx's test mode sends every call to the backend, but asks no `should_run` and
checks no order; so they also run under priority, with `force`. By default only the test modules of
the functions that we implement are run. Other arguments go to pytest.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx as nx

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.core.internals import dispatcher_of
from nx_spatial.core.versions import DISPATCH_NAMES

WAYS = {
    "in networkx's test mode": {"NETWORKX_TEST_BACKEND": "spatial", "NETWORKX_FALLBACK_TO_NX": "1"},
    "under priority": {
        "NETWORKX_BACKEND_PRIORITY": "spatial",
        "NETWORKX_BACKEND_PRIORITY_GENERATORS": "spatial",
    },
}


def pytest_configure():
    nx.config.backends.spatial.force = True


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
    for way, variables in WAYS.items():
        print(f"networkx {nx.__version__}'s tests, {way}", flush=True)
        environment = os.environ | variables | {"PYTHONPATH": str(Path(__file__).parent.parent)}
        with tempfile.TemporaryDirectory() as folder:
            failed |= subprocess.run(command, env=environment, cwd=folder).returncode != 0
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
