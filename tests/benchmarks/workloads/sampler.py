"""Runs one program under a sampling timer, and pickles its outputs and where its time went.

This is a script, for it also runs where neither the plugin nor the tests can be imported:
``python sampler.py PROGRAM RECORD``. It needs ``setitimer``, which Windows lacks.
"""

import pickle
import runpy
import signal
import sys
import time
from collections import Counter
from importlib.util import find_spec

INTERVAL = 0.002
PLUGIN = ("nx_spatial", "_nx_spatial")
DRAWING = "networkx.drawing.nx_pylab"


def called_function(frame):
    """The outermost function of networkx or the plugin on this stack, or None.

    Drawing and imports are not time inside networkx. The exception is a module of the plugin that
    a call imports, since only the plugin pays for it.
    """
    stack = []
    while frame:
        stack.append(frame)
        frame = frame.f_back

    name, named, importing = None, False, False
    for frame in reversed(stack):
        module, code = frame.f_globals.get("__name__", ""), frame.f_code
        package = module.partition(".")[0]
        if code.co_name == "<module>" and module != "__main__":
            if name is None or package not in PLUGIN:
                return None
            importing = True
        elif not named and (package == "networkx" or package in PLUGIN) and module != DRAWING:
            # A decorator or the dispatcher names the sample only until a function is found below.
            named = not importing and not is_wrapper(module, code)
            name = code.co_qualname.partition(".<locals>")[0] if named else "(dispatch)"
    return "(importing the plugin)" if importing else name


def is_wrapper(module, code):
    wrappers = ("networkx.utils.backends", "networkx.utils.decorators", "nx_spatial.backend")
    return module.startswith(wrappers) or code.co_name.startswith("argmap_")


def main(program, record):
    inside = Counter()
    last = time.perf_counter()

    def sample(_, frame):
        # Compiled code delays a signal, so a sample stands for all the time since the last one.
        nonlocal last
        now = time.perf_counter()
        elapsed, last = now - last, now
        if name := called_function(frame):
            inside[name] += elapsed

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, INTERVAL, INTERVAL)
    try:
        names = runpy.run_path(program, run_name="__main__")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)

    installed = "spatial" in sys.modules["networkx"].utils.backends.backends
    with open(record, "wb") as file:
        found = installed or find_spec("nx_spatial") is not None
        pickle.dump((found, inside, names["results"], names["layouts"]), file)


if __name__ == "__main__":
    main(*sys.argv[1:])
