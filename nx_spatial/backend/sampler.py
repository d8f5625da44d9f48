"""Finds the time in networkx that no clock sees, by sampling the stack of each thread.

Routed calls are timed exactly. That leaves unpatched methods and functions, lazy results as they
are consumed, and the code of networkx that runs inside a compiled call.
"""

import _thread
import sys
from collections import defaultdict
from collections.abc import Iterator
from time import perf_counter
from types import FrameType

from _nx_spatial.bridge.routing import COMPILED, clocks, generators
from nx_spatial.backend.patches import TRAMPOLINES
from nx_spatial.core.graph.internals import dispatcher_class

ON_OUR_BEHALF = "networkx's code, called by ours"
NOT_COVERED = "not covered"
OVERHEAD = ("(dispatch)", "choosing who runs a call, and importing our code")

_PERIOD = 0.005
#: A thread that waits for the GIL gets it early wherever the program lets go of it. Unless the wait
#: is short, nearly every sample lands on such a place, however little time is spent there. Several
#: threads would then spend their time switching, so among them the wait is longer.
_WAIT_ALONE, _WAIT_AMONG_THREADS = 1e-6, 5e-4

_THEIRS, _OURS, _PLUMBING = "theirs", "ours", "plumbing"
_PLUMBING_MODULES = (
    dispatcher_class().__module__,
    "networkx.utils.decorators",
    "nx_spatial.backend.",
)

#: A function's name, and how it ran.
Key = tuple[str, str]


class Sampler:
    """Samples from `start` until `stop`, on a thread that `threading` does not list."""

    def __init__(self) -> None:
        #: The estimated time outside timed calls.
        self.seconds = defaultdict[Key, float](float)
        #: For each function, the estimated time of networkx's code inside its compiled calls.
        self.borrowed = defaultdict[str, float](float)
        self._latest = perf_counter()
        #: For each thread, how much time outside timed calls has been shared out, from any origin.
        self._shared = {thread: self._untimed(thread, self._latest) for thread in list(clocks)}
        self._stopping, self._running = _thread.allocate_lock(), _thread.allocate_lock()
        self._switch_interval = sys.getswitchinterval()

    def start(self) -> None:
        """Start the thread."""
        self._stopping.acquire()
        sys.setswitchinterval(min(_WAIT_AMONG_THREADS, self._switch_interval))
        _thread.start_new_thread(self._run, ())

    def stop(self, wait: bool = True) -> None:
        """End the thread. A forked child, which lacks it, must not `wait`."""
        self._stopping.release()
        if wait:
            with self._running:
                pass
        # Python rounds the interval down to a microsecond, so half of one keeps it as it was.
        sys.setswitchinterval(self._switch_interval + 5e-7)

    def _run(self) -> None:
        while not self._stopping.acquire(timeout=_PERIOD):
            with self._running:
                if not self._stopping.locked():
                    return
                frames = sys._current_frames()
                del frames[_thread.get_ident()]
                wait = _WAIT_ALONE if len(frames) == 1 else _WAIT_AMONG_THREADS
                sys.setswitchinterval(min(wait, self._switch_interval))
                self._sample(frames, perf_counter())
                del frames  # They would keep the program's variables alive.

    @staticmethod
    def _untimed(thread: int, now: float) -> float:
        return now - (clocks[thread].busy(now) if thread in clocks else 0.0)

    def _sample(self, frames: dict[int, FrameType], now: float) -> None:
        """Give each thread's untimed seconds since its last sample to where it is now."""
        shared, self._shared = self._shared, {}
        for thread, frame in frames.items():
            untimed = self._untimed(thread, now)
            # A new thread may have the identifier, and so the clock, of one that has ended.
            before = shared.get(thread, untimed - (now - self._latest))
            tally = clocks[thread].running if thread in clocks else None
            if tally is not None:
                self._shared[thread] = shared.get(thread, untimed)
                if tally.how == COMPILED and _is_in_networkx(frame):
                    # A sample waits for a kernel that holds the GIL, and may land on the first
                    # function to start after it.
                    just_called = frame.f_lineno == frame.f_code.co_firstlineno
                    self.borrowed[tally.function] += _PERIOD if just_called else now - self._latest
                continue
            self._shared[thread] = untimed
            if key := _row_of(frame):
                self.seconds[key] += untimed - before
        self._latest = now


def _layers(frame: FrameType | None) -> Iterator[tuple[str, FrameType]]:
    """The frames of networkx and of ours, innermost first, each with whose it is."""
    while frame is not None:
        module = frame.f_globals.get("__name__")
        if type(module) is str and module.startswith(("networkx.", "nx_spatial.")):
            if module.startswith(_PLUMBING_MODULES) or id(frame.f_code) in TRAMPOLINES:
                yield _PLUMBING, frame
            elif ".tests." not in module and frame.f_code.co_name != "<module>":
                yield (_THEIRS if module.startswith("networkx.") else _OURS), frame
        frame = frame.f_back


def _is_in_networkx(frame: FrameType) -> bool:
    return next(_layers(frame), (None,))[0] == _THEIRS


def _row_of(frame: FrameType) -> Key | None:
    """The row for a stack outside any timed call: that of its outermost function, if any."""
    layers = list(_layers(frame))
    if not layers:
        return None
    owner, outermost = layers[-1]
    if id(outermost.f_code) in generators:
        tally, _ = generators[id(outermost.f_code)]
        name, how = tally.function, tally.how
    else:
        while owner == _PLUMBING:
            if outermost.f_globals["__name__"].startswith("nx_spatial.") or len(layers) == 1:
                return OVERHEAD
            layers.pop()
            owner, outermost = layers[-1]
        name = outermost.f_code.co_qualname.partition(".<locals>")[0]
        how = COMPILED if owner == _OURS else NOT_COVERED
    return name, ON_OUR_BEHALF if how == COMPILED and layers[0][0] == _THEIRS else how
