"""Sends each patched call to our function or to networkx's own code, and times it for a report.

It is compiled because it runs on every call, in constant time, and must cost less than the one
Python frame that networkx spends where no backend is installed. It does not import NumPy.
"""

cimport cython
from cpython.object cimport PyObject_Call
from cpython.pythread cimport PyThread_get_thread_ident

from logging import DEBUG
from time import perf_counter
from types import GeneratorType

from _nx_spatial.base.errors import Declined

COMPILED = "compiled"

#: Every `Tally`, by function and then by how it ran.
tallies = {}
#: The `Clock` of each thread that has made a timed call, by the thread's identifier.
clocks = {}
#: The tally of the latest call that returned a generator, by the generator's code.
generators = {}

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

    cdef long thread
    cdef readonly Tally running
    cdef double finished, since

    def busy(self, double now):
        """The seconds that the thread has spent in timed calls, the running one included."""
        return self.finished + (0.0 if self.running is None else now - self.since)

    cdef int switch_to(self, Tally tally) except -1:
        """Credit the running tally with its time so far, and run another, or none."""
        cdef double now = perf_counter()
        if self.running is not None:
            self.running.seconds += now - self.since
            self.finished += now - self.since
        self.running, self.since = tally, now
        return 0


def set_timing(bint on):
    """Start or stop the counting and timing of calls."""
    global timing
    timing = on


cdef Clock own_clock():
    global latest_clock
    cdef long thread = PyThread_get_thread_ident()
    cdef Clock clock = latest_clock
    if clock is None or clock.thread != thread:
        clock = clocks.get(<unsigned long>thread)
        if clock is None:
            clock = clocks[<unsigned long>thread] = Clock()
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
    cdef Clock clock = own_clock()
    cdef Tally outer = clock.running, tally = tally_of(name, how)
    tally.calls += 1
    clock.switch_to(tally)
    try:
        result = call(function, args, kwargs)
        if type(result) is GeneratorType:
            generators[result.gi_code] = clock.running
        return result
    finally:
        clock.switch_to(outer)


@cython.final
cdef class Conditions:
    """Tests of a call's arguments.

    Each is the argument's position and name, the classes that need no test, the test, and the
    reason to give if the test is true.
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
            if type(value) not in <frozenset>test[2] and test[3](value):
                return test[4]
        return None


@cython.final
cdef class Route:
    """Calls our version of a function if it can and should run, and otherwise `original`.

    `load` takes the arguments of a call. It returns the function's `DispatchCheck`, or None to
    leave this call to networkx and be asked again.
    """

    cdef str name
    cdef object original, load, is_forced, ours, prefer_networkx, attempt
    cdef Conditions limits, cautions
    cdef frozenset keywords
    cdef str left_out
    cdef bint loaded

    def __init__(self, str name, original, load, is_forced):
        self.name, self.original, self.load, self.is_forced = name, original, load, is_forced
        self.attempt = self._attempt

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
        if timing:
            return timed(self.name, COMPILED, self.attempt, (args, kwargs), {})
        return self._attempt(args, kwargs)

    cpdef _attempt(self, tuple args, dict kwargs):
        try:
            return call(self.ours, args, kwargs)
        except Declined as reason:
            if timing:
                note(f"declined: {reason}")
        # Outside the handler, so that networkx's errors are not chained to ours.
        return call(self.original, args, kwargs)


@cython.final
cdef class Dispatched:
    """What is known of one function that networkx dispatches.

    `graphs` holds the position and name of each graph argument, and whether it is a list of
    graphs. `kind` names its list of priorities. `route` is None if we do not cover the function.
    """

    cdef str name, public_name, kind
    cdef list graphs
    cdef Route route
    cdef bint needs_backend, makes_instance

    def __init__(self, name, public_name, kind, graphs, route, needs_backend):
        self.name, self.public_name, self.kind = name, public_name, kind
        self.graphs, self.route, self.needs_backend = graphs, route, needs_backend
        self.makes_instance = kind == "classes"


cdef inline bint is_foreign(graph) except -1:
    name = getattr(graph, "__networkx_backend__", None)
    return name is not None and name != "networkx"


@cython.final
cdef class Router:
    """Stands in for the ``__call__`` of networkx's dispatcher, which is `dispatch`.

    While `direct` is false, it only times the calls. `describe` makes the `Dispatched` for a
    dispatcher, and `explain` says why networkx runs a call if the backend is never asked about it.
    """

    cdef public object dispatch
    cdef public bint direct
    cdef object networkx, describe, explain, is_logging
    cdef list ours_alone, ours_first
    cdef dict known

    def __init__(self, networkx, backend, logger, describe, explain):
        self.networkx, self.describe, self.explain = networkx, describe, explain
        self.is_logging = logger.isEnabledFor
        self.ours_alone, self.ours_first = [backend], [backend, "networkx"]
        self.known = {}

    def as_method(self):
        """The function to put on the dispatcher's class."""

        def __call__(dispatcher, /, *args, backend=None, **kwargs):
            return self.run(dispatcher, backend, args, kwargs)

        return __call__

    cdef object run(self, dispatcher, backend, tuple args, dict kwargs):
        cdef Dispatched function = self.known.get(dispatcher)
        if function is None:
            function = self.known[dispatcher] = self.describe(dispatcher)
        if (
            backend is not None
            or not self.direct
            or function.needs_backend
            or dispatcher._is_testing
            or self.is_logging(DEBUG)
        ):
            return self.dispatched(function, dispatcher, backend, args, kwargs)

        cdef dict priorities = self.networkx.config.backend_priority.__dict__
        priority = priorities.get(function.name)
        if priority is None:
            priority = priorities[function.kind]
        cdef bint on = len(priority) > 0
        if on and priority != self.ours_alone and priority != self.ours_first:
            return self.dispatched(function, dispatcher, None, args, kwargs)

        cdef tuple parameter
        cdef Py_ssize_t position
        cdef bint foreign = False
        for parameter in function.graphs:
            position = parameter[0]
            graph = args[position] if position < len(args) else kwargs.get(parameter[1])
            if parameter[2] is False:
                foreign |= is_foreign(graph)
            elif graph is not None:
                graph = list(graph)  # As the dispatcher does, since it may be an iterator.
                if position < len(args):
                    args = (*args[:position], graph, *args[position + 1:])
                else:
                    kwargs[parameter[1]] = graph
                for member in graph:
                    foreign |= is_foreign(member)
        if foreign:
            return self.dispatched(function, dispatcher, None, args, kwargs)

        if on and function.route is not None:
            return function.route.run(args, kwargs)
        if not timing or function.makes_instance:
            return call(dispatcher.orig_func, args, kwargs)
        how = "not covered" if function.route is None else "the backend is off"
        return timed(function.public_name, how, dispatcher.orig_func, args, kwargs)

    cdef object dispatched(self, Dispatched function, dispatcher, backend, tuple args, dict kwargs):
        kwargs["backend"] = backend
        if not timing or function.makes_instance:
            return call(self.dispatch, (dispatcher, *args), kwargs)
        how = self.explain(dispatcher, args, kwargs)
        return timed(function.public_name, how, self.dispatch, (dispatcher, *args), kwargs)
