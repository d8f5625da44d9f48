"""Sends each patched call to our function or to networkx's own code, and times it for a report.

It is compiled because it runs on every call, in constant time, and must cost less than the one
Python frame that networkx spends where no backend is installed. It does not import NumPy.
"""

cimport cython
from cpython.genobject cimport PyGen_CheckExact
from cpython.object cimport PyObject, PyObject_Call
from cpython.time cimport perf_counter

import logging

from _nx_spatial.base.errors import Declined

cdef extern from "Python.h":
    """
    #define set_call_slot(cls, call) (((PyTypeObject *)(cls))->tp_call = (ternaryfunc)(call))
    """
    void set_call_slot(object type, void *function)
    size_t PyThread_get_thread_ident()

COMPILED = "compiled"

#: Every `Tally`, by function and then by how it ran.
tallies = {}
#: The `Clock` of each thread that has made a timed call, by the thread's identifier.
clocks = {}
#: By the `id` of a generator's code: the tally of the latest call that returned one, and the code.
generators = {}

cdef object DEBUG = logging.DEBUG
#: Never written to.
cdef dict NO_KEYWORDS = {}
cdef bint timing = False
cdef Clock latest_clock = None


@cython.final
cdef class Tally:
    """The calls of one function that ran in one way, and their time without nested calls."""

    cdef readonly str function, how
    cdef readonly long long calls
    cdef readonly double seconds


@cython.final
cdef class Clock:
    """The timed call that a thread is in, if any, and how long it has spent in such calls."""

    cdef size_t thread
    cdef readonly Tally running
    cdef double finished, since

    def busy(self, double now):
        """The seconds that the thread has spent in timed calls, the running one included."""
        return self.finished + (0.0 if self.running is None else now - self.since)

    cdef void switch_to(self, Tally tally) noexcept:
        """Credit the running tally with its time so far, and run another, or none."""
        cdef double now = perf_counter()
        if self.running is not None:
            self.running.seconds += now - self.since
            self.finished += now - self.since
        self.running, self.since = tally, now


def set_timing(bint on):
    """Start or stop the counting and timing of calls."""
    global timing
    timing = on


cdef Clock own_clock():
    global latest_clock
    cdef size_t thread = PyThread_get_thread_ident()
    cdef Clock clock = latest_clock
    if clock is None or clock.thread != thread:
        clock = clocks.get(thread)
        if clock is None:
            clock = clocks[thread] = Clock()
            clock.thread = thread
        latest_clock = clock
    return clock


cdef Tally tally_of(str function, str how):
    cdef dict ways = (<dict>tallies).get(function)
    if ways is None:
        ways = tallies.setdefault(function, {})
    cdef Tally tally = ways.get(how)
    if tally is None:
        tally = Tally()
        tally.function, tally.how = function, how
        tally = ways.setdefault(how, tally)
    return tally


cpdef note(str how):
    """Record how the call in progress runs, once that is known."""
    cdef Clock clock
    cdef Tally tally
    if timing:
        clock = own_clock()
        if clock.running is not None:
            tally = tally_of(clock.running.function, how)
            clock.running.calls -= 1
            tally.calls += 1
            clock.running = tally


cdef inline object call(function, tuple args, dict kwargs):
    return PyObject_Call(function, args, kwargs)


cpdef timed(str name, str how, function, tuple args, dict kwargs):
    """Call `function`. While timing is on, the call counts for `name`, as having run `how`."""
    if not timing:
        return call(function, args, kwargs)
    return counted(tally_of(name, how), function, args, kwargs)


cdef object counted(Tally tally, function, tuple args, dict kwargs):
    """Count and time a call of `function`, which may be a `Route` that has chosen our code."""
    cdef Clock clock = own_clock()
    cdef Tally outer = clock.running
    tally.calls += 1
    clock.switch_to(tally)
    try:
        if type(function) is Route:
            result = (<Route>function).attempt(args, kwargs)
        else:
            result = call(function, args, kwargs)
        if PyGen_CheckExact(result):
            code = result.gi_code
            generators[<size_t><PyObject *>code] = clock.running, code
        return result
    finally:
        clock.switch_to(outer)


@cython.final
cdef class Conditions:
    """Tests of a call's arguments.

    Each is the argument's position and name, the classes that need no test, the test, and the
    reason to give if the test is true. Last comes None, or an attribute that a value must have to
    need the test.
    """

    cdef list tests

    def __init__(self, tests):
        self.tests = list(tests)

    cpdef str reason(self, tuple args, dict kwargs):
        """The reason of the first test that is true, or None."""
        cdef tuple test
        cdef Py_ssize_t position
        for test in self.tests:
            position = test[0]
            if position < len(args):
                value = args[position]
            elif test[1] in kwargs:
                value = kwargs[test[1]]
            else:
                continue
            if type(value) in <frozenset>test[2]:
                continue
            if (test[5] is None or getattr(value, test[5], None) is not None) and test[3](value):
                return test[4]
        return None


@cython.final
cdef class Route:
    """Calls our version of a function if it can and should run, and otherwise `original`.

    `load` takes the arguments of a call. It returns the function's `DispatchCheck`, or None to
    leave this call to networkx and be asked again.
    """

    cdef str name
    cdef object original, load, is_forced, ours, prefer_networkx
    cdef Tally compiled
    cdef Conditions limits, cautions
    cdef frozenset keywords
    cdef str left_out
    cdef bint loaded

    def __init__(self, str name, original, load, is_forced):
        self.name, self.original, self.load, self.is_forced = name, original, load, is_forced

    def __call__(self, *args, **kwargs):
        return self.run(args, kwargs)

    cdef object leave(self, str verdict, reason, tuple args, dict kwargs):
        if not timing:
            return call(self.original, args, kwargs)
        return timed(self.name, f"{verdict}: {reason}", self.original, args, kwargs)

    cdef object run(self, tuple args, dict kwargs):
        if not self.loaded:
            check = self.load(args, kwargs)
            if check is None:
                return self.leave(
                    "left to networkx", "too small to be worth loading our code", args, kwargs
                )
            self.ours, self.prefer_networkx = check.function, check.prefer_networkx
            self.limits, self.cautions = check.limits, check.cautions
            self.left_out, self.keywords = check.left_out, check.keywords
            self.loaded = True
        reason = self.left_out or self.limits.reason(args, kwargs)
        if reason is None and kwargs and self.keywords is not None:
            if not self.keywords.issuperset(kwargs):
                reason = "an unknown keyword"
        if reason is not None:
            return self.leave("declined", reason, args, kwargs)
        reason = self.cautions.reason(args, kwargs)
        if reason is None and self.prefer_networkx is not None:
            reason = call(self.prefer_networkx, args, kwargs)
            if not reason or self.is_forced():
                reason = None
        if reason is not None:
            return self.leave("left to networkx", reason, args, kwargs)
        if not timing:
            return self.attempt(args, kwargs)
        if self.compiled is None:
            self.compiled = tally_of(self.name, COMPILED)
        return counted(self.compiled, self, args, kwargs)

    cdef object attempt(self, tuple args, dict kwargs):
        try:
            return call(self.ours, args, kwargs)
        except Declined as reason:
            if timing:
                note(f"declined: {reason}")
        # Outside the handler, so that networkx's errors are not chained to ours.
        return call(self.original, args, kwargs)


@cython.final
cdef class Dispatched:
    """One function that networkx dispatches. Calling it stands for calling its dispatcher.

    `graphs` holds the position and name of each graph argument, and whether it is a list of
    graphs. `kind` names its list of priorities. `route` is None if we do not cover the function.
    """

    cdef Router router
    cdef object dispatcher
    cdef str name, public_name, kind
    cdef list graphs
    cdef Route route
    cdef Tally uncovered
    cdef bint needs_backend, makes_instance

    def __init__(self, router, dispatcher, kind, graphs, route):
        self.router, self.dispatcher = router, dispatcher
        self.name, self.public_name = dispatcher.name, dispatcher.__name__
        self.kind, self.graphs, self.route = kind, graphs, route
        self.needs_backend = "networkx" not in dispatcher.backends
        self.makes_instance = kind == "classes"

    cdef object run(self, tuple args, dict given):
        """`given` holds the keywords, `backend` among them. It is the caller's, so stays as is."""
        cdef Router router = self.router
        if (
            given.get("backend") is not None
            or not router.direct
            or self.needs_backend
            or self.dispatcher._is_testing
            or router.is_logging()
        ):
            return self.dispatch(args, given)

        cdef dict kwargs = given
        if "backend" in given:
            if len(given) == 1:
                kwargs = NO_KEYWORDS
            else:
                kwargs = given.copy()
                del kwargs["backend"]

        if self.route is None and len(router.installed) == 2:  # networkx and we are alone.
            return self.original(args, kwargs)

        cdef dict priorities = router.networkx["config"].backend_priority.__dict__
        priority = priorities.get(self.name)
        if priority is None:
            priority = priorities[self.kind]
        cdef bint on = len(priority) > 0
        if on and priority != router.ours_alone and priority != router.ours_first:
            return self.dispatch(args, kwargs)

        cdef tuple parameter
        cdef Py_ssize_t position
        cdef bint foreign = False
        for parameter in self.graphs:
            position = parameter[0]
            graph = args[position] if position < len(args) else kwargs.get(parameter[1])
            if parameter[2] is False:
                foreign |= is_foreign(graph)
            elif graph is not None:
                graph = list(graph)  # As the dispatcher does, since it may be an iterator.
                if position < len(args):
                    args = (*args[:position], graph, *args[position + 1:])
                else:
                    kwargs = kwargs | {parameter[1]: graph}
                for member in graph:
                    foreign |= is_foreign(member)
        if foreign:
            return self.dispatch(args, kwargs)

        if on and self.route is not None:
            return self.route.run(args, kwargs)
        return self.original(args, kwargs)

    cdef object original(self, tuple args, dict kwargs):
        """Run networkx's own code."""
        original = self.dispatcher.orig_func
        if not timing or self.makes_instance:
            return call(original, args, kwargs)
        if self.uncovered is None:
            how = "not covered" if self.route is None else "the backend is off"
            self.uncovered = tally_of(self.public_name, how)
        return counted(self.uncovered, original, args, kwargs)

    cdef object dispatch(self, tuple args, dict kwargs):
        """Leave the choice to networkx's dispatcher."""
        if not timing or self.makes_instance:
            return call(self.router.dispatch, (self.dispatcher, *args), kwargs)
        how = self.router.explain(self.dispatcher, args, kwargs)
        return timed(self.public_name, how, self.router.dispatch, (self.dispatcher, *args), kwargs)


cdef object call_dispatched(Dispatched function, tuple args, PyObject *kwargs):
    return function.run(args, NO_KEYWORDS if kwargs == NULL else <dict>kwargs)


# A ``__call__`` written in Cython would copy the keywords, which is a tenth of a tiny call.
set_call_slot(Dispatched, <void *>call_dispatched)


cdef inline bint is_foreign(graph) except -1:
    name = getattr(graph, "__networkx_backend__", None)
    return name is not None and name != "networkx"


@cython.final
cdef class Router:
    """A descriptor that stands in for the ``__call__`` of networkx's dispatcher, `dispatch`.

    While `direct` is false, it only times the calls. `describe` makes the `Dispatched` for a
    dispatcher, and `explain` says why networkx runs a call if the backend is never asked about it.
    `installed` is the dispatcher's dict of backends, networkx among them.
    """

    cdef public object dispatch
    cdef public bint direct
    cdef object logger, describe, explain
    cdef list ours_alone, ours_first
    cdef dict networkx, installed, known

    def __init__(self, networkx, backend, installed, logger, describe, explain):
        self.installed = installed
        self.networkx, self.logger = vars(networkx), logger
        self.describe, self.explain = describe, explain
        self.ours_alone, self.ours_first = [backend], [backend, "networkx"]
        self.known = {}

    def __get__(self, dispatcher, owner):
        if dispatcher is None:
            return self
        function = self.known.get(dispatcher)
        if function is None:
            function = self.known[dispatcher] = self.describe(self, dispatcher)
        return function

    def __call__(self, dispatcher, /, *args, **kwargs):
        return self.__get__(dispatcher, None)(*args, **kwargs)

    cdef int is_logging(self) except -1:
        # A logger keeps its answers in this dict until a level changes. Asking it costs a frame.
        answers = getattr(self.logger, "_cache", None)
        if type(answers) is dict and (<dict>answers).get(DEBUG) is False:
            return False
        return bool(self.logger.isEnabledFor(DEBUG))
