"""The connected components of a list of edges, by breadth-first search in O(n + m) time.

A node's neighbors are read in the order of their edges. So each set is filled as it would be on a
graph that was built from the list, and that graph need not be built.
"""

from libc.stdint cimport int64_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t


def components_without(
    list nodes not None, tails, heads, list head_labels not None,
    list cut_tails not None, list cut_heads not None,
):
    """The set of nodes of each component that is left when some edges are cut.

    The cut edges come in the order of the list. `head_labels` names each head as its edge does.
    """
    cdef const node_t* tail = <node_t*>data_of(tails)
    cdef const node_t* head = <node_t*>data_of(heads)
    cdef node_t root, u, v, done = 0, count = 0, n = len(nodes)
    cdef arc_t a, e, cut = 0, m = len(tails)
    cdef Arena arena = Arena()
    cdef char* is_cut = <char*>arena.zeros(m, 1)
    cdef char* seen = <char*>arena.zeros(n, 1)
    cdef node_t* queue = <node_t*>arena.empty(n, sizeof(node_t))
    cdef arc_t* start = <arc_t*>arena.zeros(n + 2, sizeof(arc_t))
    cdef int64_t steps = 0
    for e in range(m):
        if cut < len(cut_tails) and <node_t>cut_tails[cut] == tail[e]:
            is_cut[e] = <node_t>cut_heads[cut] == head[e]
            cut += is_cut[e]
        if not is_cut[e]:
            count_key(start, tail[e])
            count_key(start, head[e])
    cdef arc_t* edge = <arc_t*>arena.empty(sum_counts(start, n), sizeof(arc_t))
    for e in range(m):
        if not is_cut[e]:
            edge[next_index(start, tail[e])] = e
            edge[next_index(start, head[e])] = e

    cdef list components = []
    cdef set members
    for root in range(n):
        if seen[root]:
            continue
        members = {nodes[root]}
        components.append(members)
        seen[root], queue[count] = True, root
        count += 1
        while done < count:
            v = queue[done]
            done += 1
            poll_interrupt(&steps, 32 + start[v + 1] - start[v])
            for a in range(start[v], start[v + 1]):
                e = edge[a]
                u = head[e] if tail[e] == v else tail[e]
                if not seen[u]:
                    members.add(head_labels[e] if tail[e] == v else nodes[u])
                    seen[u], queue[count] = True, u
                    count += 1
    return components
