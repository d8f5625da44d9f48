"""Eulerian trails by Hierholzer's algorithm (1873), and Euler's test of the degrees: O(n + m)."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t


# One way along an edge. `arc` is twice the edge's index, plus one if it leads to the edge's tail.
cdef struct Step:
    arc_t arc
    node_t head


cdef Py_ssize_t _edge_count(row, bint multigraph) except -1:
    cdef Py_ssize_t count = 0
    if not multigraph:
        return len(row)
    for bundle in row.values():
        count += len(bundle)
    return count


def unbalanced_nodes(nodes, forward, backward, bint multigraph, Py_ssize_t most):
    """``{node: out-degree minus in-degree}`` for the first `most` nodes where that is not 0.

    `backward` is None for an undirected graph. Each node of odd degree then has the value 1.
    """
    cdef dict found = {}
    cdef Py_ssize_t surplus
    cdef int64_t steps = 0
    for node in nodes:
        poll_interrupt(&steps, 16)
        row = forward[node]
        surplus = _edge_count(row, multigraph)
        if backward is not None:
            surplus -= _edge_count(backward[node], multigraph)
        elif node in row:
            surplus = (surplus + (len(row[node]) if multigraph else 1)) % 2
        else:
            surplus %= 2
        if surplus:
            found[node] = surplus
            if len(found) == most:
                break
    return found


def trail(table, bint directed, source, node_t origin, list keys):
    """The nodes of a trail along all edges of an `EdgeTable`, and the `keys` of its edges, if any.

    The trail ends at `source`, whose index is `origin`. It is found backward from there, always by
    the first unused edge in the table.
    """
    cdef list nodes = table.nodes, labels = table.head_labels, visited = [], taken = []
    tail_array, head_array = table.tails, table.heads
    cdef const node_t* tails = <node_t*>data_of(tail_array)
    cdef const node_t* heads = <node_t*>data_of(head_array)
    cdef node_t n = len(nodes), v
    cdef arc_t m = len(tail_array), height = 1, e
    cdef int64_t steps = 0
    cdef Arena arena = Arena()

    cdef arc_t* start = <arc_t*>arena.zeros(n + 2, sizeof(arc_t))
    for e in range(m):
        count_key(start, heads[e])
        if not directed:
            count_key(start, tails[e])
    cdef Step* rows = <Step*>arena.empty(sum_counts(start, n), sizeof(Step))
    for e in range(m):
        if not directed:
            rows[next_index(start, tails[e])] = Step(2 * e, heads[e])
        rows[next_index(start, heads[e])] = Step(2 * e + 1, tails[e])

    cdef arc_t* cursor = <arc_t*>arena.empty(n, sizeof(arc_t))
    cdef uint8_t* used = <uint8_t*>arena.zeros(m, 1)
    cdef Step* stack = <Step*>arena.empty(m + 1, sizeof(Step))
    cdef Step step
    memcpy(cursor, start, n * sizeof(arc_t))
    stack[0] = Step(-1, origin)
    while height:
        poll_interrupt(&steps, 4)
        step = stack[height - 1]
        v = step.head
        while cursor[v] < start[v + 1] and used[rows[cursor[v]].arc >> 1]:
            cursor[v] += 1
        if cursor[v] < start[v + 1]:
            stack[height] = rows[cursor[v]]
            used[stack[height].arc >> 1] = True
            height += 1
            continue
        height -= 1
        if height:
            visited.append(nodes[v] if step.arc & 1 else labels[step.arc >> 1])
            if keys is not None:
                taken.append(keys[step.arc >> 1])
    visited.append(source)
    return visited, taken
