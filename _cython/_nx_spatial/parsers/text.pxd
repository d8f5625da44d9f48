# Reads the characters of a str in place.
from libc.stdint cimport int64_t, uint32_t


cdef extern from "Python.h":
    int PyUnicode_KIND(object text)
    void* PyUnicode_DATA(object text)
    uint32_t PyUnicode_READ(int kind, const void* data, Py_ssize_t index)
    bint is_space "Py_UNICODE_ISSPACE"(uint32_t character)
    str substring "PyUnicode_Substring"(object text, Py_ssize_t start, Py_ssize_t end)


cdef struct Characters:
    const void* data
    int kind
    Py_ssize_t length


cdef inline Characters characters_of(str text):
    """They are valid for as long as the caller holds `text`."""
    return Characters(PyUnicode_DATA(text), PyUnicode_KIND(text), len(text))


cdef inline uint32_t at(Characters text, Py_ssize_t i) noexcept:
    """The character at `i`, or 0 past the end."""
    return PyUnicode_READ(text.kind, text.data, i) if i < text.length else 0


cdef inline bint is_digit(uint32_t character) noexcept:
    return c'0' <= character <= c'9'


cdef inline Py_ssize_t after_digits(Characters text, Py_ssize_t i) noexcept:
    while is_digit(at(text, i)):
        i += 1
    return i


cdef inline Py_ssize_t after_exponent(Characters text, Py_ssize_t i) noexcept:
    """The end of the exponent that starts at `i`, or `i` if none does."""
    cdef Py_ssize_t digits = i + 1 + (at(text, i + 1) in (c'+', c'-'))
    if at(text, i) in (c'e', c'E') and is_digit(at(text, digits)):
        return after_digits(text, digits)
    return i


cdef inline object integer(str text, Py_ssize_t start, Py_ssize_t end):
    """``int(text[start:end])``, without the slice where it has just a few digits."""
    cdef Characters characters = characters_of(text)
    cdef int64_t value = 0
    cdef Py_ssize_t i
    if 0 < end - start <= 18:
        for i in range(start, end):
            if not is_digit(at(characters, i)):
                break
            value = 10 * value + (at(characters, i) - c'0')
        else:
            return value
    return int(substring(text, start, end))
