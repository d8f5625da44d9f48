"""The command line: runs a script with the backend on, or describes the installation."""

import argparse
import atexit
import os
import platform
import sys
from contextlib import ExitStack
from importlib.metadata import version

import networkx as nx

import _nx_spatial
from nx_spatial.backend.reporting import report
from nx_spatial.backend.script import load_module, load_path, run
from nx_spatial.backend.switch import enable
from nx_spatial.core.settings import BACKEND, thread_count


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m nx_spatial",
        usage="%(prog)s [--report] [-m] script [arguments ...] | --info",
        description="Run a Python script with its networkx calls on the spatial backend.",
        allow_abbrev=False,
    )
    parser.add_argument("--info", action="store_true", help="describe the installation and exit")
    parser.add_argument(
        "--report", action="store_true", help="end with a table of networkx calls, on stderr"
    )
    parser.add_argument("-m", action="store_true", dest="module", help="the script is a module")
    parser.add_argument("script", nargs=argparse.REMAINDER, help="the script and its arguments")
    return parser


def _info() -> str:
    def state(priorities: list[str], variable: str) -> str:
        return "on" if BACKEND in priorities else f"off (set {variable}={BACKEND})"

    priority = nx.config.backend_priority
    facts = {name: version(name) for name in ("nx-spatial", "networkx", "numpy", "scipy")} | {
        "Python": platform.python_version(),
        "CPU variant": f"{_nx_spatial.VARIANT} (this CPU runs {', '.join(_nx_spatial.VARIANTS)})",
        "threads": str(thread_count()),
        "backend": state(priority.algos, "NETWORKX_BACKEND_PRIORITY"),
        "backend, for functions that return graphs": state(
            priority.generators, "NETWORKX_BACKEND_PRIORITY_GENERATORS"
        ),
    }
    return "\n".join(f"{name}: {fact}" for name, fact in facts.items())


def _enable_here_and_in_workers() -> None:
    enable()
    priority = nx.config.backend_priority
    algos = "NETWORKX_BACKEND_PRIORITY_ALGOS"  # Where set, it overrides the plain variable.
    os.environ[algos if algos in os.environ else "NETWORKX_BACKEND_PRIORITY"] = ",".join(
        priority.algos
    )
    os.environ["NETWORKX_BACKEND_PRIORITY_GENERATORS"] = ",".join(priority.generators)


def _report_at_exit() -> None:
    """At exit, the table comes after any traceback, and after the script's own threads end."""
    watching = ExitStack()
    seen = watching.enter_context(report())
    atexit.register(lambda: print(seen, file=sys.stderr))
    atexit.register(watching.close)


def main() -> None:
    """Run the command line."""
    parser = _parser()
    options = parser.parse_args()
    if options.info:
        print(_info())
        return
    if not options.script:
        parser.error("name a script to run, or give --info")

    _enable_here_and_in_workers()
    if options.report:
        _report_at_exit()
    sys.argv = sys.argv[-len(options.script) :]
    try:
        program = (load_module if options.module else load_path)(options.script[0])
    except ImportError as error:
        parser.error(str(error))
    run(*program)
