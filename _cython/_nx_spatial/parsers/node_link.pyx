"""Builds a graph from the records of node-link data, and makes such records, in linear time."""

from libc.stdint cimport int64_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.bridge.degrees cimport value_in
from _nx_spatial.bridge.fetching cimport fetch_ahead
from _nx_spatial.parsers.graph_builder cimport GraphBuilder


cdef enum:
    LARGEST_SMALL_DICT = 5


cdef inline bint differ(a, b) except -1:
    if type(a) is str and type(b) is str:
        return a is not b and (len(<str>a) != len(<str>b) or <str>a != <str>b)
    return a != b


cdef dict attributes_of(record, tuple left_out):
    """The other items of a record, with their names as strings."""
    cdef dict data
    if type(record) is dict and len(<dict>record) > LARGEST_SMALL_DICT:
        data = (<dict>record).copy()  # It takes the table whole, where a new dict would grow.
        for name in left_out:
            data.pop(name, None)
        for name in data:
            if type(name) is not str:
                break
        else:
            return data
    data = {}
    for name, value in record.items():
        for other in left_out:
            if not differ(name, other):
                break
        else:
            data[name if type(name) is str else str(name)] = value
    return data


cdef inline object end_of(record, name):
    node = record[name]
    return tuple(node) if isinstance(node, list) else node


def add_node_records(GraphBuilder builder not None, records, name, as_tuple):
    """A node without a `name` is its position. `as_tuple` converts one that is a sequence."""
    cdef tuple left_out = (name,)
    cdef dict data
    for position, record in enumerate(records):
        node = value_in(record, name, position)
        if isinstance(node, (list, tuple)):
            node = as_tuple(node)
        data = attributes_of(record, left_out)
        if builder.are_keywords(data):
            builder.add_node(node, data)
        else:
            builder.graph.add_node(node, **data)


def add_edge_records(GraphBuilder builder not None, records, source, target, key_name):
    cdef tuple left_out = (source, target, key_name) if builder.multigraph else (source, target)
    cdef dict data
    for record in records:
        u, v = end_of(record, source), end_of(record, target)
        key = value_in(record, key_name, None) if builder.multigraph else None
        data = attributes_of(record, left_out)
        if builder.are_keywords(data):
            builder.add_edge(u, v, key, data)
        elif builder.multigraph:
            builder.graph.add_edge(u, v, key, **data)
        else:
            builder.graph.add_edge(u, v, **data)


def make_records(list attributes not None, list names not None, list columns not None):
    """A copy of each mapping of `attributes`, with an item from each column under its name."""
    cdef list records = []
    cdef dict record
    cdef Py_ssize_t i, j
    cdef int64_t steps = 0
    for j in range(len(names)):
        if j >= len(columns) or len(<list?>columns[j]) < len(attributes):
            raise RuntimeError("the graph changed while it was being read")
    for i in range(len(attributes)):
        fetch_ahead(attributes, i, 2)
        data = attributes[i]
        record = (<dict>data).copy() if type(data) is dict else {**data}
        for j in range(len(names)):
            record[names[j]] = (<list>columns[j])[i]
        records.append(record)
        poll_interrupt(&steps, 32)
    return records
