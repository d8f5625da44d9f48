"""A fork-join thread pool that is safe against exceptions from signal handlers.

A handler may raise between any two bytecodes of the main thread, even inside `threading`, where
the exception can be lost or leave a lock held. Compiled code is interrupted only where it calls
Python code or `check_interrupt`. Here no lock is held at those points, and the threads are joined
by code that has no such point. The GIL guards all shared state. Handing out a chunk takes time
linear in the number of threads.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.pythread cimport (
    NOWAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from cpython.ref cimport Py_DECREF, Py_INCREF

from _nx_spatial.base.interrupt cimport check_interrupt

import sys

from _nx_spatial.base.interrupt import this_thread

cdef object is_finalizing = sys.is_finalizing


cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock, long long microseconds, int interruptible)
    int PY_LOCK_ACQUIRED

cdef extern from "base/native_thread.h" nogil:
    ctypedef struct NativeThread:
        void (*run)(void*) noexcept nogil
        void* argument

    bint native_start(NativeThread*)
    void native_detach(NativeThread*)
    void native_join(NativeThread*)

cdef enum:
    # A signal does not end a wait on Windows, or if another thread receives it.
    LONGEST_WAIT_MICROSECONDS = 50_000
    # The bytes of address space that a thread needs: its stack, and plenty more.
    ADDRESS_SPACE_PER_THREAD = 1 << 25
    RESULTS_PER_THREAD = 4


@cython.final
cdef class Waiter:
    """A condition variable for one waiting thread, with the GIL as its mutex."""

    cdef PyThread_type_lock lock  # It is held, except between `notify` and the end of `wait`.
    cdef bint waiting

    def __cinit__(self):
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError
        PyThread_acquire_lock(self.lock, NOWAIT_LOCK)

    def __dealloc__(self):
        if self.lock != NULL:
            PyThread_release_lock(self.lock)
            PyThread_free_lock(self.lock)

    cdef void wait(self) noexcept:
        """Sleep until `notify`, a signal or the time limit. No signal handler runs."""
        cdef int status
        self.waiting = True
        with nogil:
            status = PyThread_acquire_lock_timed(self.lock, LONGEST_WAIT_MICROSECONDS, True)
        if status != PY_LOCK_ACQUIRED and not self.waiting:
            PyThread_acquire_lock(self.lock, NOWAIT_LOCK)
        self.waiting = False

    cdef void notify(self) noexcept:
        if self.waiting:
            self.waiting = False
            PyThread_release_lock(self.lock)


@cython.final
cdef class Flag:
    """The request to stop that `check_interrupt` looks for."""

    cdef bint value

    def is_set(self):
        return self.value


cdef class Thread:
    """A thread that calls `run`. If that fails, it keeps the error and sets `cancelled`."""

    cdef NativeThread native
    cdef Flag cancelled
    cdef Waiter owner
    cdef object error
    cdef bint joinable, begun, finished

    cdef int run(self) except -1:
        raise NotImplementedError

    cdef bint start(self, Flag cancelled, Waiter owner) noexcept:
        """Returns whether it could be started. It begins once the GIL is released."""
        if is_finalizing():  # From now on, no other thread is given the GIL.
            return False
        # Python aborts if a thread gets its stack, but then no memory for its state.
        cdef void* trial = PyMem_RawMalloc(ADDRESS_SPACE_PER_THREAD)
        if trial == NULL:
            return False
        PyMem_RawFree(trial)
        self.cancelled, self.owner = cancelled, owner
        self.native.run, self.native.argument = thread_main, <void*>self
        self.joinable = native_start(&self.native)
        if self.joinable:
            Py_INCREF(self)
        return self.joinable

    cdef void join(self) noexcept:
        if self.joinable:
            self.joinable = False
            with nogil:
                native_join(&self.native)


cdef void thread_main(void* argument) noexcept with gil:
    cdef Thread thread = <Thread>argument
    Py_DECREF(thread)  # The variable takes over the reference that `start` made.
    thread.begun = True
    try:
        this_thread.cancelled = thread.cancelled
        thread.run()
    except BaseException as error:
        if not thread.cancelled.value:
            thread.error, thread.cancelled.value = error, True
    thread.finished = True
    thread.owner.notify()


@cython.final
cdef class Call(Thread):
    cdef object function, result

    cdef int run(self) except -1:
        self.result = self.function()
        return 0


def call_on_thread(function, *, bint interruptible):
    """``function()`` on a thread of its own, or on this one if no other can be started.

    If `interruptible`, signal handlers run during the wait, and one that raises leaves the thread
    to finish alone. Otherwise they run after it.
    """
    cdef Call call = Call()
    call.function = function
    if not call.start(Flag(), Waiter()):
        return function()
    try:
        while interruptible and not call.finished:
            call.owner.wait()
            # A thread that had yet to begin could find that Python has exited.
            if call.begun and not call.finished:
                check_interrupt()
    except BaseException:
        if not call.finished:
            call.cancelled.value, call.joinable = True, False
            native_detach(&call.native)
        raise
    finally:
        call.join()
    if call.error is not None:
        raise call.error
    return call.result


@cython.final
cdef class Chunks:
    """The state that the threads of one pool share."""

    cdef object new_worker, merge
    cdef Py_ssize_t count, taken, merged, reported
    cdef Py_ssize_t lead  # This is the most by which `taken` may exceed `merged`.
    cdef dict results
    cdef list waiters
    cdef Flag cancelled

    cdef int work(self, Waiter waiter, advance) except -1:
        """Do chunks until none is left. The thread with `advance` stays until all are merged."""
        cdef Py_ssize_t chunk
        worker = self.new_worker()
        while not self.cancelled.value and self.merged < self.count:
            if self.taken < min(self.count, self.merged + self.lead):
                chunk = self.taken
                self.taken += 1
                self.deliver(chunk, worker(chunk))
            elif self.taken == self.count and advance is None:
                break
            else:
                waiter.wait()
            if advance is not None:
                self.report(advance)
        # The other threads may have merged the last chunks, or even all, since the last report.
        if advance is not None and self.reported < self.merged == self.count:
            self.report(advance)
        return 0

    cdef int report(self, advance) except -1:
        check_interrupt()
        cdef Py_ssize_t amount = self.merged - self.reported
        self.reported = self.merged
        advance(amount)
        return 0

    cdef int deliver(self, Py_ssize_t chunk, result) except -1:
        # While one thread merges, the next result in order is absent, so no other thread merges.
        self.results[chunk] = result
        while self.merged in self.results and not self.cancelled.value:
            result = self.results.pop(self.merged)
            if self.merge is not None:
                self.merge(result)
            self.merged += 1
        self.notify_all()
        return 0

    cdef void notify_all(self) noexcept:
        cdef Py_ssize_t i
        for i in range(len(self.waiters)):
            (<Waiter>self.waiters[i]).notify()


@cython.final
cdef class Worker(Thread):
    cdef Chunks chunks
    cdef Waiter waiter

    cdef int run(self) except -1:
        return self.chunks.work(self.waiter, None)


def run_pool(Py_ssize_t count, new_worker, merge, Py_ssize_t threads, advance):
    """`nx_spatial.core.runtime.threads.run_chunks` on this thread and up to ``threads - 1`` others.

    ``advance(amount)`` is called on this thread with the number of chunks newly merged.
    """
    cdef Chunks chunks = Chunks()
    cdef Waiter waiter = Waiter()
    cdef list workers = []
    cdef Worker worker
    chunks.count, chunks.new_worker, chunks.merge = count, new_worker, merge
    chunks.lead = count if merge is None else RESULTS_PER_THREAD * threads
    chunks.results, chunks.waiters, chunks.cancelled = {}, [waiter], Flag()
    for _ in range(threads - 1):
        worker = Worker()
        workers.append(worker)
        worker.chunks, worker.waiter = chunks, Waiter()
        chunks.waiters.append(worker.waiter)
    try:
        for worker in workers:  # The GIL is kept, so none takes memory until all have started.
            if not worker.start(chunks.cancelled, waiter):
                break
        chunks.work(waiter, advance)
    finally:
        chunks.cancelled.value = True
        chunks.notify_all()
        for worker in workers:
            worker.join()
    for worker in workers:
        if worker.error is not None:
            raise worker.error
