"""Copies a graph or an induced subgraph from dicts to dicts, in time linear in its nodes' rows.

networkx reads a subgraph through three layers of filters and adds each edge by a method call, twice
in an undirected graph. Here each row is read once, and one lookup both tests a neighbor and finds
its new row. The rows that come next are prefetched. A deep copy of attributes is a shallow one in
which the mutable values are replaced.
"""

from cpython.dict cimport PyDict_Next, PyDict_Update
from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from _nx_spatial.base.collector cimport pause_collector, resume_collector
from _nx_spatial.base.cpython_layouts cimport presized_dict
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.bridge.convert cimport as_dict
from _nx_spatial.bridge.fetching cimport fetch_ahead

import sys
from copy import deepcopy


cdef set numpy_scalars = set()  # It is filled once the program has imported NumPy.


cdef inline bint _is_atom(value) noexcept:
    return (
        type(value) is str or type(value) is float or type(value) is int or type(value) is bool
        or value is None
    )


cdef bint _is_immutable(value) except -1:
    """Whether a value is known to be as good as its deep copy."""
    if _is_atom(value):
        return True
    if type(value) is tuple:
        for part in <tuple>value:
            if not (_is_atom(part) or _is_numpy_number(part)):
                return False
        return True
    return _is_numpy_number(value)


cdef bint _is_numpy_number(value) except -1:
    """NaN does not count: containers compare equal if they share one, but not after a copy."""
    if not numpy_scalars and hasattr(sys.modules.get("numpy"), "float64"):
        np = sys.modules["numpy"]
        numpy_scalars.update((np.float64, np.float32, np.int64, np.int32, np.bool_))
    return type(type(value)) is type and type(value) in numpy_scalars and value == value


cdef bint _is_flat_list(value) except -1:
    if type(value) is not list:
        return False
    for item in <list>value:
        if not _is_immutable(item):
            return False
    return True


cdef dict _deep_copied(dict data):
    """``dict(deepcopy(data))``. Values that share an object share its copy."""
    cdef Py_ssize_t position = 0
    cdef PyObject* name
    cdef PyObject* held
    cdef bint flat = True
    while PyDict_Next(data, &position, &name, &held):
        if not _is_atom(<object>name):
            return dict(deepcopy(data))
        flat = flat and _is_atom(<object>held)
    cdef dict copy = data.copy()
    if flat:
        return copy

    cdef dict memo = None
    for key, value in copy.items():
        if _is_immutable(value):
            continue
        if memo is None:
            memo = {id(data): copy}
        if _is_flat_list(value):
            copy[key] = memo.setdefault(id(value), (<list>value)[:])
        else:
            copy[key] = deepcopy(value, memo)
    # A value may refer to `copy`, which in networkx is not the dict that the graph gets.
    return copy if memo is None else copy.copy()


cdef inline dict _copied(data, bint deep):
    if type(data) is not dict:
        return dict(deepcopy(data) if deep else data)
    if not <dict>data:
        return {}
    return _deep_copied(<dict>data) if deep else (<dict>data).copy()


cdef int _merge_bundle(dict new_bundle, dict bundle, allowed, bint deep) except -1:
    """Add parallel edges, or update those whose keys are there. `allowed` has keys, or is None."""
    for key, data in bundle.items():
        if allowed is None or key in allowed:
            new_data = _copied(data, deep)
            known = new_bundle.setdefault(key, new_data)
            if known is not new_data:
                PyDict_Update(known, new_data)
    return 0


cdef list _values_at(mapping, list keys):
    """``[mapping[key] for key in keys]``, without lookups while a dict has them in that order."""
    cdef list values = []
    cdef Py_ssize_t position = 0
    cdef int64_t steps = 0
    cdef PyObject* held
    cdef PyObject* value
    cdef bint in_order = type(mapping) is dict
    for key in keys:
        in_order = in_order and PyDict_Next(mapping, &position, &held, &value)
        in_order = in_order and held == <PyObject*>key
        values.append(<object>value if in_order else mapping[key])
        poll_interrupt(&steps, 10)
    return values


def copy_induced(
    list nodes, node_data, dict adj, bint multigraph, dict new_data, dict forward, dict backward,
    list tails=None, set shown=None, bint deep=False, dict reciprocal=None,
):
    """Fill the three empty dicts of a new graph with `nodes`, in that order, and their edges.

    `backward` is `forward` in an undirected graph, where opposite arcs merge and the later one's
    attributes win. Rows are read in the order of `tails`, by default `nodes`. `shown` is the set of
    a subgraph view, if it may hold more than `nodes`. With `reciprocal`, the predecessors, an arc
    is copied only if it has an opposite.
    """
    cdef bint directed = backward is not forward, whole = len(nodes) == len(adj)
    cdef Py_ssize_t size, listed = len(nodes) if shown is None else len(shown)
    cdef int64_t steps = 0
    cdef Py_ssize_t i
    cdef dict row, new_row, new_edge
    allowed = None
    cdef bint collecting = pause_collector()
    try:
        records, rows = _values_at(node_data, nodes), _values_at(adj, nodes)
        for i, u in enumerate(nodes):
            fetch_ahead(records, i, 2)
            fetch_ahead(rows, i, 0)
            new_data[u] = _copied(records[i], deep)
            size = len(rows[i]) if whole and reciprocal is None else 0
            forward[u] = presized_dict(size) if size > 10 else {}
            if directed:
                backward[u] = {}
            poll_interrupt(&steps, 20)
        tails = nodes if tails is None else tails
        rows, new_rows = _values_at(adj, tails), _values_at(forward, tails)
        for i, u in enumerate(tails):
            fetch_ahead(rows, i, (5 if multigraph else 3) if whole else 2)
            fetch_ahead(new_rows, i, 1)
            row, new_row = as_dict(rows[i]), new_rows[i]
            if multigraph and 2 * listed < len(row):  # A view lists such a row in node order.
                row = {v: row[v] for v in nodes if v in row}
            for v, edge in row.items():
                if reciprocal is not None:
                    allowed = reciprocal[u].get(v)
                    if allowed is None:
                        continue
                known = None if directed else new_row.get(v)
                if known is not None:
                    if not multigraph and type(edge) is dict and not (deep and <dict>edge):
                        PyDict_Update(known, edge)
                    elif adj[v].get(u) is edge:  # It was copied from its other end.
                        pass
                    elif multigraph:
                        _merge_bundle(known, as_dict(edge), allowed, deep)
                    else:
                        PyDict_Update(known, _copied(edge, deep))
                    continue
                opposite = backward.get(v)
                if opposite is None:
                    continue
                if multigraph:
                    new_edge = {}
                    _merge_bundle(new_edge, as_dict(edge), allowed, deep)
                    if not new_edge:
                        continue
                else:
                    new_edge = _copied(edge, deep)
                new_row[v] = new_edge
                (<dict>opposite)[u] = new_edge
            poll_interrupt(&steps, 20 * len(row))
    finally:
        resume_collector(collecting)


def convert_rows(
    list tails, adj, set shown, bint parallel, dict forward, dict backward, bint keyed
):
    """Add the arcs of `adj` to a graph that has their ends but no edges, as its constructor does.

    `parallel` says whether `adj` is a multigraph's, and `keyed` whether the new graph is one.
    `shown` is None, or the nodes of a subgraph of `adj`. If there are parallel edges on either
    side, an undirected pair takes those that it meets first; otherwise opposite arcs merge.
    """
    cdef bint undirected = backward is forward
    cdef Py_ssize_t i
    cdef int64_t steps = 0
    cdef dict row, new_row, new_edge
    cdef list rows = _values_at(adj, tails), new_rows = _values_at(forward, tails)
    cdef bint collecting = pause_collector()
    try:
        for i, u in enumerate(tails):
            fetch_ahead(rows, i, 5 if parallel else 3)
            fetch_ahead(new_rows, i, 1)
            row, new_row = as_dict(rows[i]), new_rows[i]
            if parallel and shown is not None and 2 * len(shown) < len(row):
                row = {v: row[v] for v in shown if v in row}  # So the view lists such a row.
            for v, edge in row.items():
                if shown is not None and v not in shown:
                    continue
                known = new_row.get(v) if undirected else None
                if known is not None:
                    if not (parallel or keyed):
                        PyDict_Update(known, edge)
                    continue
                if not parallel:
                    new_edge = {0: _copied(edge, False)} if keyed else _copied(edge, False)
                elif keyed:
                    new_edge = {}
                    _merge_bundle(new_edge, as_dict(edge), None, False)
                else:
                    new_edge = {}
                    for data in as_dict(edge).values():
                        PyDict_Update(new_edge, data)
                new_row[v] = new_edge
                (<dict?>backward[v])[u] = new_edge
            poll_interrupt(&steps, 20 + 20 * len(row))
    finally:
        resume_collector(collecting)
