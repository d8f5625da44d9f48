# What an arc of a hierarchy stands for. A shortcut goes down one arc to its middle node, and up
# another. For an arc of the graph itself, `down` is ~(its lower node) and `up` is its upper node.
from libc.stdint cimport int32_t


cdef struct Halves:
    int32_t down
    int32_t up
