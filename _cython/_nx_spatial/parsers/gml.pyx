"""Parses GML (Himsolt, 1997) in networkx's dialect, by recursive descent, in linear time.

It raises `Unusual` for any error in the file, for a string that runs over several lines, and for
very deep nesting.
"""

cimport cython
from cpython.unicode cimport PyUnicode_FindChar
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.parsers.graph_builder cimport GraphBuilder
from _nx_spatial.parsers.text cimport (
    Characters,
    after_digits,
    after_exponent,
    at,
    characters_of,
    integer,
    is_digit,
    is_space,
    substring,
)

from _nx_spatial.parsers.graph_builder import Unusual


cdef enum:
    DEEPEST = 40
    WORD_SLOTS = 256


cdef inline bint is_letter(uint32_t character) noexcept:
    return c'a' <= (character | 32) <= c'z'


@cython.final
cdef class _Parser:
    cdef str text
    cdef Characters characters
    cdef Py_ssize_t position
    cdef object unescape, destringizer
    cdef list words  # recent words, by a hash, so that the same key is the same object
    cdef int64_t steps

    def __init__(self, str text not None, unescape, destringizer):
        self.text, self.characters = text, characters_of(text)
        self.unescape, self.destringizer = unescape, destringizer
        self.words = [""] * WORD_SLOTS

    cdef int64_t peek(self) except -2:
        """Skip spaces and comments. Gives the next character, or -1 at the end."""
        cdef Py_ssize_t i = self.position, quotes
        cdef uint32_t character
        while True:
            while is_space(character := at(self.characters, i)):
                i += 1
            if character != c'#':
                self.position = i
                return <int64_t>character if i < self.characters.length else -1
            quotes = 0
            while i < self.characters.length and (character := at(self.characters, i)) != c'\n':
                quotes += character == c'"'
                i += 1
            if quotes == 1:  # networkx takes it for the start of a string of several lines.
                raise Unusual

    cdef str word(self):
        cdef Py_ssize_t start = self.position, end = start, i
        cdef uint32_t character, slot = 0
        while is_letter(character := at(self.characters, end)) or (
            is_digit(character) or character == c'_'
        ):
            slot = (31 * slot + character) % WORD_SLOTS
            end += 1
        self.position = end
        cdef str word = self.words[slot]
        cdef Characters known = characters_of(word)
        if known.length == end - start:
            for i in range(known.length):
                if at(known, i) != at(self.characters, start + i):
                    break
            else:
                return word
        word = self.words[slot] = substring(self.text, start, end)
        return word

    cdef object number(self):
        cdef Characters text = self.characters
        cdef Py_ssize_t start = self.position, digits = start + (at(text, start) in (c'+', c'-'))
        cdef Py_ssize_t end = after_digits(text, digits)
        if at(text, end) == c'.':
            end = after_digits(text, end + 1)
            if end == digits + 1:
                raise Unusual
        elif end > digits:  # An exponent needs a point before it.
            if end - digits > 600:  # Python may refuse to convert it.
                raise Unusual
            self.position = end
            return integer(self.text, start, end)
        else:
            end = digits + 3
            if substring(self.text, digits, end) != "INF" or after_exponent(text, end) > end:
                raise Unusual
        self.position = after_exponent(text, end)
        return float(substring(self.text, start, self.position))

    cdef object converted(self, value):
        if self.destringizer is None:
            return value
        try:
            return self.destringizer(value)
        except ValueError:
            return value

    cdef object string(self):
        cdef Py_ssize_t start = self.position + 1
        cdef Py_ssize_t end = PyUnicode_FindChar(self.text, c'"', start, self.characters.length, 1)
        if end < 0 or PyUnicode_FindChar(self.text, c'\n', start, end, 1) >= 0:
            raise Unusual
        self.position = end + 1
        value = substring(self.text, start, end)
        if PyUnicode_FindChar(self.text, c'&', start, end, 1) >= 0:
            value = self.unescape(value)
        result = self.converted(value)
        if result == "()":
            return ()
        return [] if result == "[]" else result

    cdef object value(self, str key, int depth):
        cdef int64_t first = self.peek()
        if first == c'"':
            return self.string()
        if first == c'[' and depth < DEEPEST:
            self.position += 1
            return self.record(depth + 1)
        if first < 0 or not is_letter(first):
            return self.number()
        word = self.word()
        if key in ("id", "label", "source", "target"):
            try:
                return self.converted(word)
            except Exception as error:
                raise Unusual from error
        if word not in ("NAN", "INF"):
            raise Unusual
        return float(word)

    cdef dict record(self, int depth):
        """The keys up to the closing bracket. One that is repeated gets a list of its values."""
        cdef dict record = {}, lists = None
        cdef Py_ssize_t size
        cdef int64_t first
        while (first := self.peek()) >= 0 and is_letter(first):
            poll_interrupt(&self.steps, 16)
            key = self.word()
            value = self.value(key, depth)
            size = len(record)
            earlier = record.setdefault(key, value)
            if len(record) > size:
                continue
            if lists is None:
                lists = {}
            if key not in lists:
                lists[key] = [] if earlier == "_networkx_list_start" else [earlier]
            (<list>lists[key]).append(value)
        if first != (c']' if depth else -1):
            raise Unusual
        self.position += 1
        if lists is not None:
            record.update(lists)
        return record


cdef list records_in(dict graph, str key):
    found = graph.pop(key, [])
    records = found if type(found) is list else [found]
    for record in records:
        if type(record) is not dict:
            raise Unusual
    return records


cdef object assemble(dict graph, label, new_builder):
    cdef bint directed = graph.pop("directed", False), multigraph = graph.pop("multigraph", False)
    cdef GraphBuilder builder = new_builder(directed, multigraph), renamed
    cdef dict names = None if label is None or label == "id" else {}, record
    for record in records_in(graph, "node"):
        node = record.pop("id")
        if node in builder.rows:
            raise Unusual
        if names is not None:
            names[node] = record.pop(label)
        if "self" in record or "node_for_adding" in record:
            raise Unusual
        builder.add_node(node, record.copy())  # The copy has no room for the popped keys.
    for record in records_in(graph, "edge"):
        u, v = record.pop("source"), record.pop("target")
        key = record.pop("key", None) if multigraph else None
        if u not in builder.rows or v not in builder.rows or not builder.are_keywords(record):
            raise Unusual
        if builder.add_edge(u, v, key, record.copy()) == 2:
            raise Unusual
    builder.graph.graph.update(graph)
    if names is None:
        return builder.graph
    if len(set(names.values())) < len(names):
        raise Unusual
    renamed = new_builder(directed, multigraph)
    renamed.take_from(builder, names)
    return renamed.graph


def parse_gml_text(str text not None, label, destringizer, unescape, new_builder):
    """The graph in `text`, whose lines end with line feeds.

    ``new_builder(directed, multigraph)`` gives the builder of an empty graph.
    """
    document = _Parser(text, unescape, None).record(0)
    if destringizer:  # It is not called until the syntax is known to be usual.
        document = _Parser(text, unescape, destringizer).record(0)
    graph = document.get("graph")
    if type(graph) is not dict:
        raise Unusual
    try:
        return assemble(graph, label, new_builder)
    except (KeyError, TypeError, ValueError) as error:
        raise Unusual from error
