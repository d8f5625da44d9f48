"""A round of Weisfeiler-Lehman relabeling (Shervashidze et al., 2011), in O(n + m log n) time.

A node's text is its label followed by those of its neighbors, sorted. Equal texts are hashed once.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView


cdef struct Text:
    const char* chars
    Py_ssize_t size


cdef struct Buffer:
    char* chars
    Py_ssize_t size
    Py_ssize_t capacity


cdef int compare(const void* first, const void* second) noexcept nogil:
    cdef const Text* a = <const Text*>first
    cdef const Text* b = <const Text*>second
    if a.chars == b.chars and a.size == b.size:
        return 0
    if a.size and b.size and a.chars[0] != b.chars[0]:
        return a.chars[0] - b.chars[0]
    cdef int order = memcmp(a.chars, b.chars, min(<size_t>a.size, <size_t>b.size))
    return order if order else (a.size > b.size) - (a.size < b.size)


cdef void sort_texts(Text* texts, arc_t count) noexcept:
    cdef Text text
    cdef arc_t i, j
    if count > 16:
        qsort(texts, count, sizeof(Text), compare)
        return
    for i in range(1, count):
        text, j = texts[i], i
        while j and compare(&texts[j - 1], &text) > 0:
            texts[j] = texts[j - 1]
            j -= 1
        texts[j] = text


cdef Text* texts_of(list strings, Py_ssize_t count, Arena arena) except NULL:
    if len(strings) != count:
        raise RuntimeError("the graph changed while it was being read")
    cdef Text* texts = <Text*>arena.empty(count, sizeof(Text))
    cdef Py_ssize_t i
    for i in range(count):
        texts[i].chars = PyUnicode_AsUTF8AndSize(strings[i], &texts[i].size)
    return texts


cdef inline int append(Buffer* buffer, Text text, Arena arena) except -1:
    buffer.chars = <char*>with_capacity(
        arena, buffer.chars, buffer.size, &buffer.capacity, buffer.size + text.size, 1
    )
    memcpy(buffer.chars + buffer.size, text.chars, text.size)
    buffer.size += text.size
    return 0


def relabeled(list labels, list sides, blank):
    """The next label of each node: the hexadecimal digest of its text, from a copy of `blank`.

    There are up to two sides, each a CSR of neighbors with what precedes their labels: one string
    for all arcs, or a list of one for each. All strings are ASCII.
    """
    cdef Arena arena = Arena()
    cdef node_t v, n = len(labels)
    cdef Text* label = texts_of(labels, n, arena)
    cdef CsrView[2] rows
    cdef (Text*)[2] prefix
    cdef bint[2] by_arc
    cdef Csr csr
    cdef int s, side_count = len(sides)
    for s in range(side_count):
        csr, prefixes = sides[s]
        if csr.n != n:
            raise RuntimeError("the graph changed while it was being read")
        rows[s], by_arc[s] = csr.rows, type(prefixes) is list
        if by_arc[s]:
            prefix[s] = texts_of(prefixes, csr.arcs, arena)
        else:
            prefix[s] = texts_of([prefixes], 1, arena)
    cdef Text* parts = <Text*>arena.empty(n, sizeof(Text))
    cdef Buffer text = Buffer(NULL, 0, 0), joined = Buffer(NULL, 0, 0)
    cdef arc_t first, degree, i
    cdef int64_t steps = 0
    cdef dict digests = {}
    cdef list result = []
    new_hash = blank.copy
    for v in range(n):
        text.size = 0
        append(&text, label[v], arena)
        for s in range(side_count):
            first, degree = rows[s].start[v], rows[s].start[v + 1] - rows[s].start[v]
            for i in range(degree):
                parts[i] = label[rows[s].target[first + i]]
            if by_arc[s]:
                joined.size = 0
                for i in range(degree):
                    append(&joined, prefix[s][first + i], arena)
                    append(&joined, parts[i], arena)
                    parts[i].size += prefix[s][first + i].size
                for i in range(degree):  # The buffer may have moved as it grew.
                    parts[i].chars = parts[i - 1].chars + parts[i - 1].size if i else joined.chars
            sort_texts(parts, degree)
            for i in range(degree):
                if not by_arc[s] and prefix[s].size:
                    append(&text, prefix[s][0], arena)
                append(&text, parts[i], arena)
        poll_interrupt(&steps, 50 + text.size)
        key = PyBytes_FromStringAndSize(text.chars, text.size)
        digest = digests.get(key)
        if digest is None:
            state = new_hash()
            state.update(key)
            digests[key] = digest = state.hexdigest()
        result.append(digest)
    return result
