"""Parses edge lists and adjacency lists in one pass, in linear time.

A line is split where it lies in its block of text, so only its nodes and values become objects.
The dict literals that `write_edgelist` writes are read directly, and others by `literal_eval`.
"""

cimport cython
from cpython.unicode cimport PyUnicode_Find, PyUnicode_FindChar, PyUnicode_FromObject
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.parsers.graph_builder cimport GraphBuilder, NodeRows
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

from ast import literal_eval


cdef enum:
    LONGEST_NUMERAL = 7

cdef struct Field:
    Py_ssize_t start, end
    node_t number

cdef object NOT_SIMPLE = object()
cdef dict CONSTANTS = {"True": True, "False": False, "None": None}


class BadLine(Exception):
    """Its argument is a line that cannot be read, and its cause says why."""


cdef inline object node(found):
    return (<NodeRows>found).node if type(found) is NodeRows else found


cdef object simple_value(str text, Py_ssize_t* position):
    """Read a number, a constant or a string without escapes, and move on; or give NOT_SIMPLE."""
    cdef Characters characters = characters_of(text)
    cdef Py_ssize_t start = position[0], i = start + 1, digits, end
    cdef uint32_t first = at(characters, start), character
    if first == c"'":
        while (character := at(characters, i)) != c"'":
            if character < c' ' or character == c'\\' or 0xD800 <= character < 0xE000:
                return NOT_SIMPLE
            i += 1
        position[0] = i + 1
        return substring(text, start + 1, i)
    digits = start + (first == c'-')
    i = after_digits(characters, digits)
    if i == digits:
        position[0] = start + 4 + (first == c'F')
        return CONSTANTS.get(substring(text, start, position[0]), NOT_SIMPLE)
    end = after_digits(characters, i + 1) if at(characters, i) == c'.' else i
    end = position[0] = after_exponent(characters, end)
    if end > i:
        return float(substring(text, start, end))
    if at(characters, digits) == c'0' and i > digits + 1:
        return NOT_SIMPLE
    return integer(text, start, end)


cdef dict simple_dict(str text, dict names):
    """What `text` is the repr of, if that is a dict of simple values; else None."""
    cdef Characters characters = characters_of(text)
    cdef Py_ssize_t i = 1
    cdef dict data = {}
    if at(characters, 0) != c'{':
        return None
    while at(characters, i) != c'}':
        name = simple_value(text, &i)
        if type(name) is not str or at(characters, i) != c':':
            return None
        i += 1 + (at(characters, i + 1) == c' ')
        value = simple_value(text, &i)
        if value is NOT_SIMPLE:
            return None
        data[names.setdefault(name, name)] = value
        if at(characters, i) == c',':
            i += 1 + (at(characters, i + 1) == c' ')
        elif at(characters, i) != c'}':
            return None
    return data if i + 1 == characters.length else None


@cython.final
cdef class LineParser:
    """Reads lines into a graph.

    `data` is None for an adjacency list. For an edge list it is a bool, or a tuple with the name
    and the type of each column. If `is_exposed`, the graph may be edited between lines.
    """

    cdef GraphBuilder builder
    cdef str comments, delimiter, text
    cdef object nodetype, data
    cdef dict names  # one object for each attribute name
    # For each small numeral, its node's number in the builder, or -1; and those nodes' rows.
    cdef node_t* numbers
    cdef Py_ssize_t numerals, numeral_capacity
    cdef list numbered
    cdef Arena arena
    cdef Field* fields
    cdef Py_ssize_t count, capacity
    cdef int64_t steps
    cdef bint is_exposed

    def __init__(
        self, GraphBuilder builder not None, str comments, str delimiter, nodetype, data,
        bint is_exposed,
    ):
        self.is_exposed = is_exposed
        self.builder, self.comments, self.delimiter = builder, comments, delimiter
        self.nodetype, self.data = str if nodetype is None else nodetype, data
        self.names, self.numbered, self.arena = {}, [], Arena()

    def read_lines(self, lines):
        for line in lines:
            if not isinstance(line, str):
                raise BadLine(line) from TypeError(f"a line must be a str, not {line!r}")
            self.text = PyUnicode_FromObject(line)
            self.read_line(0, len(self.text))

    def read_block(self, str text not None):
        """Read whole lines, of which each but the last ends with a line feed."""
        cdef Py_ssize_t start = 0, end, length = len(text)
        self.text = text
        while start < length:
            end = PyUnicode_FindChar(text, c'\n', start, length, 1) + 1 or length
            self.read_line(start, end)
            start = end

    cdef int read_line(self, Py_ssize_t start, Py_ssize_t line_end) except -1:
        cdef Py_ssize_t end = -1
        poll_interrupt(&self.steps, 4 + line_end - start)
        if self.is_exposed:  # The nodes whose rows are known may have been removed.
            self.builder.rows.clear()
        if self.comments is not None:
            end = PyUnicode_Find(self.text, self.comments, start, line_end, 1)
        if end < 0:
            end = line_end
        if end == start:
            return 0
        self.split(start, end)
        if self.data is None:
            if not (self.count and self.defer_known(self.count)):
                self.add_row(start, line_end)
        elif self.count >= 2:
            if not ((self.count == 2 or self.data is False) and self.defer_known(2)):
                self.add_edge(start, line_end)
        return 0

    cdef inline int add_field(self, Py_ssize_t start, Py_ssize_t end) except -1:
        self.fields = <Field*>with_capacity(
            self.arena, self.fields, self.count, &self.capacity, self.count + 1, sizeof(Field)
        )
        self.fields[self.count] = Field(start, end, -1)
        self.count += 1
        return 0

    cdef int split(self, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef Characters characters = characters_of(self.text)
        cdef Py_ssize_t i
        self.count = 0
        if self.delimiter is not None:
            while end > start and at(characters, end - 1) == c'\n':
                end -= 1
            while (i := PyUnicode_Find(self.text, self.delimiter, start, end, 1)) >= 0:
                self.add_field(start, i)
                start = i + len(self.delimiter)
            return self.add_field(start, end)
        while start < end:
            i = start
            while i < end and not is_space(at(characters, i)):
                i += 1
            if i > start:
                self.add_field(start, i)
            start = i + 1
        return 0

    cdef object value(self, Py_ssize_t index, convert):
        cdef Field field = self.fields[index]
        if convert is int:
            return integer(self.text, field.start, field.end)
        text = substring(self.text, field.start, field.end)
        if convert is float:
            return float(text)
        return text if convert is str else convert(text)

    cdef inline Py_ssize_t numeral_in(self, Py_ssize_t index) noexcept:
        """The small number that stands for the node in a field, or -1."""
        cdef Characters characters = characters_of(self.text)
        cdef Field field = self.fields[index]
        cdef Py_ssize_t number = 0, i, length = field.end - field.start
        if not 0 < length <= LONGEST_NUMERAL:
            return -1
        if length > 1 and at(characters, field.start) == c'0':  # As a str, 01 is not 1.
            return -1
        for i in range(field.start, field.end):
            if not is_digit(at(characters, i)):
                return -1
            number = 10 * number + (at(characters, i) - c'0')
        return number

    cdef inline node_t number_in(self, Py_ssize_t index) noexcept:
        """The builder's number for the node in a field, if its numeral is known; or -1."""
        cdef Py_ssize_t numeral = self.numeral_in(index) if self.numerals else -1
        return self.numbers[numeral] if 0 <= numeral < self.numerals else -1

    cdef object node_in(self, Py_ssize_t index):
        """The node in a field; or its rows, where they are found without making an object."""
        cdef node_t number = self.number_in(index)
        return self.value(index, self.nodetype) if number < 0 else self.numbered[number]

    cdef NodeRows rows_of(self, Py_ssize_t index, found):
        """The rows of what `node_in` found. A new node is added."""
        if type(found) is NodeRows:
            return <NodeRows>found
        cdef NodeRows rows = self.builder.rows_of(found, None)
        cdef Py_ssize_t numeral = self.numeral_in(index)
        if not self.is_exposed and (self.nodetype is int or self.nodetype is str) and (
            0 <= numeral < 1024 + 32 * len(self.builder.rows)
        ):
            self.numbers = <node_t*>with_capacity(
                self.arena, self.numbers, self.numerals, &self.numeral_capacity, numeral + 1,
                sizeof(node_t),
            )
            while self.numerals <= numeral:
                self.numbers[self.numerals] = -1
                self.numerals += 1
            while len(self.numbered) <= rows.number:
                self.numbered.append(None)
            self.numbers[numeral], self.numbered[rows.number] = rows.number, rows
        return rows

    cdef int connect(self, NodeRows tail, u, Py_ssize_t index, v, dict data) except -1:
        return self.builder.connect(tail, self.rows_of(index, v), node(u), node(v), None, data)

    cdef list words_from(self, Py_ssize_t first):
        cdef list values = []
        cdef Py_ssize_t i
        for i in range(first, self.count):
            values.append(self.value(i, str))
        return values

    cdef dict attributes(self):
        cdef dict data = {}
        cdef Py_ssize_t i = 2
        if self.count == 2 or self.data is False:
            return data
        if self.data is True:
            text = ("," if self.delimiter == "," else " ").join(self.words_from(2)).strip()
            data = simple_dict(text, self.names)
            return dict(literal_eval(text)) if data is None else data
        if self.count - 2 != len(<tuple?>self.data):
            raise IndexError("the line has another number of columns than `data`")
        for name, convert in <tuple>self.data:
            data[name] = self.value(i, convert)
            i += 1
        return data

    cdef bint defer_known(self, Py_ssize_t count) except -1:
        """Defer an edge from the first field to each other of `count`, if all are known numerals.

        That touches no object, and so spares several misses of the cache for each edge.
        """
        cdef Py_ssize_t i
        if not self.builder.is_deferring():
            return False
        for i in range(count):
            self.fields[i].number = self.number_in(i)
            if self.fields[i].number < 0:
                return False
        for i in range(1, count):
            self.builder.backlog.append(self.fields[0].number, self.fields[i].number, None, None)
        return True

    cdef int add_edge(self, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef dict data
        try:
            u = self.node_in(0)
            v = self.node_in(1)
            data = self.attributes()
        except Exception as error:
            raise BadLine(substring(self.text, start, end)) from error
        if not data or self.builder.are_keywords(data):
            return self.connect(self.rows_of(0, u), u, 1, v, data)
        self.builder.graph.add_edge(node(u), node(v), **data)
        return 0

    cdef int add_row(self, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef list neighbors = []
        cdef Py_ssize_t i
        try:
            if self.count == 0:
                raise IndexError("the line names no node")
            u = self.node_in(0)
        except Exception as error:
            raise BadLine(substring(self.text, start, end)) from error
        cdef NodeRows tail = self.rows_of(0, u)
        try:
            for i in range(1, self.count):
                neighbors.append(self.node_in(i))
        except Exception as error:
            raise BadLine(substring(self.text, start, end)) from error
        for i in range(1, self.count):
            self.connect(tail, u, i, neighbors[i - 1], {})
        return 0
