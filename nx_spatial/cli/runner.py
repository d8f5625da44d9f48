"""The script runner: sets `ENABLE`, and hands the command line to a fresh interpreter.

Arguments, tracebacks, exit codes and imported modules are therefore those of ``python`` itself.
"""

import os
import sys
import time
from typing import NoReturn

from nx_spatial.environment import ANY_PROCESS, ENABLE, REPORT_START, REPORTING_PROCESS

_USAGE = """\
usage: python -m nx_spatial [--report] (script | -m module | -c code | -) [arguments ...]
       python -m nx_spatial --info"""

_HELP = f"""{_USAGE}

Run a Python program with its networkx calls on the spatial backend.
Whatever follows these options means what it means to python.

  --report    end with a table of where the time went, on stderr
  --info      describe the installation and exit
  -h, --help  show this message and exit"""

_OPTIONS = ("--report", "--info", "--help", "-h")


def main() -> None:
    """Run the command line."""
    arguments, options = sys.argv[1:], set()
    while arguments and arguments[0] in _OPTIONS:
        options.add(arguments.pop(0))
    if options & {"--help", "-h"}:
        print(_HELP)
    elif "--info" in options:
        from nx_spatial.cli.installation import describe

        print(describe())
    elif not arguments:
        print(f"{_USAGE}\nerror: name a script to run, or give --info", file=sys.stderr)
        sys.exit(2)
    else:
        os.environ[ENABLE] = "1"
        _become([sys.executable, *_interpreter_options(), *arguments], "--report" in options)


def _interpreter_options() -> list[str]:
    """What stood between ``python`` and ``-m nx_spatial``, such as ``-u`` or ``-X dev``."""
    words = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    if words[-1:] == ["nx_spatial"]:
        words[-2:] = ["".join(words[-2:])]
    if not (words and words[-1].endswith("mnx_spatial")):
        return []  # Another program has called us, with arguments of its own making.
    joined = words.pop().removesuffix("mnx_spatial")  # As in ``-um nx_spatial``.
    return words if joined == "-" else [*words, joined]


def _become(command: list[str], report: bool) -> NoReturn:
    """Replace this process by `command`. Windows cannot, so there it waits for a child."""
    if report:
        os.environ[REPORTING_PROCESS] = ANY_PROCESS if os.name == "nt" else str(os.getpid())
        os.environ[REPORT_START] = repr(time.time())
    if os.name != "nt":
        os.execv(command[0], command)

    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # The console sends Ctrl-C to the child too.
    sys.exit(subprocess.call(command))
