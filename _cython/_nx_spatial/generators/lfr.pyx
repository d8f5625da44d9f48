"""The three stages of an LFR benchmark: power-law sequences, communities, and edges.

The draws are networkx's. A try at a sequence takes expected time linear in its length, a move
between communities constant time, and the edges O(n + m) unless a community is nearly complete.

Lancichinetti, Fortunato and Radicchi, "Benchmark graphs for testing community detection
algorithms", 2008. The Zipf variates are by rejection: Devroye, "Non-Uniform Random Variate
Generation", 1986.
"""

from libc.math cimport floor, isinf, pow
from libc.stdint cimport int64_t, uint32_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.edge_buffer cimport EdgeBuffer, add_edge
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_below, draw_random, poll_interrupt_with_gil
)
from _nx_spatial.base.typedefs cimport node_t

cdef enum:
    DRAW_STEPS = 16  # the work of one draw, for `poll_interrupt`

cdef struct Zipf:
    double shape  # the exponent less one
    double peak  # 2 ** shape
    double low, high

cdef struct Member:
    node_t community, degree
    node_t outside  # how many of its neighbors are in other communities
    node_t linked_to  # the last node, plus one, whose turn found or made it a neighbor
    Py_ssize_t latest  # the last edge, plus one, that another node drew to it


cdef double draw_zipf(RandomStream stream, const Zipf* law, int64_t* steps) except -1:
    cdef double x, trial, ratio
    while True:
        poll_interrupt_with_gil(steps, 4 * DRAW_STEPS)
        x = floor(law.low * pow(1 - draw_random(stream), -(1 / law.shape)))
        trial = draw_random(stream)
        if isinf(x):
            raise OverflowError("the exponent of a power law is too close to 1")
        if x > law.high:
            continue
        ratio = pow(1 + 1 / x, law.shape)
        if trial * x * (ratio - 1) / (law.peak - 1) <= ratio / law.peak:
            return x


def power_law_sequence(
    RandomStream stream, values, double shape, double low, double high, int64_t tries, bint as_sum
):
    """Draw the n int32 `values` until their sum is even; or with `as_sum`, some that add up to n.

    They follow the exponent ``shape + 1``, from `low`, which is at least 1, to `high`. Returns how
    many there are, or -1 if no try succeeds.
    """
    cdef node_t* value = <node_t*>data_of(values)
    cdef Zipf law = Zipf(shape, pow(2, shape), low, high)
    cdef int64_t _, count, total, steps = 0, n = len(values)
    for _ in range(tries):
        count = total = 0
        while (total if as_sum else count) < n:
            value[count] = <node_t>min(draw_zipf(stream, &law, &steps), n + 1.0)
            total += value[count]
            count += 1
        if total == n if as_sum else total % 2 == 0:
            return count
    return -1


def assign_communities(RandomStream stream, inner_degrees, sizes, int64_t moves):
    """Sets of the given sizes, each larger than its members' inner degrees; or None.

    A node without a community tries a random one, and a full community evicts a member for it.
    They are real sets, whose order decides who that is.
    """
    cdef const node_t* inner = <node_t*>data_of(inner_degrees)
    cdef const node_t* size = <node_t*>data_of(sizes)
    cdef int64_t _, c, steps = 0, k = len(sizes)
    cdef list communities = []
    cdef set members
    for _ in range(k):
        communities.append(set())
    cdef node_t waiting = len(inner_degrees) - 1, node = waiting
    for _ in range(moves):
        poll_interrupt_with_gil(&steps, DRAW_STEPS)
        c = draw_below(stream, <uint32_t>k)
        if inner[node] >= size[c]:
            continue
        members = <set>communities[c]
        members.add(node)
        if len(members) > size[c]:
            node = members.pop()
        elif waiting == 0:
            return communities
        else:
            waiting -= 1
            node = waiting
    return None


def community_edges(RandomStream stream, list communities, degrees, inner_degrees):
    """Link each node at random, inside its community and then outside, until it has its degrees.

    Returns tails and heads, or None if too few nodes lie outside some node's community.
    """
    cdef const node_t* degree = <node_t*>data_of(degrees)
    cdef const node_t* inner = <node_t*>data_of(inner_degrees)
    cdef Py_ssize_t c, e, i, size, most = 0, n = len(degrees)
    cdef Arena arena = Arena()
    cdef Member* state = <Member*>arena.zeros(n, sizeof(Member))
    cdef node_t* members = <node_t*>arena.empty(n, sizeof(node_t))
    cdef node_t u, v
    cdef int64_t steps = 0
    cdef bint leaves
    i = 0
    for c in range(len(communities)):
        for u in communities[c]:
            members[i], state[u].community = u, <node_t>c
            most += degree[u]
            i += 1
    cdef Py_ssize_t* earlier = <Py_ssize_t*>arena.empty(most, sizeof(Py_ssize_t))
    cdef EdgeBuffer edges = EdgeBuffer()

    for c in range(len(communities)):
        size = len(communities[c])
        for i in range(size):
            u = members[i]
            e = state[u].latest
            while e:
                state[edges.tail[e - 1]].linked_to = u + 1
                e = earlier[e - 1]
            while state[u].degree < degree[u]:
                poll_interrupt_with_gil(&steps, DRAW_STEPS)
                leaves = state[u].degree >= inner[u]
                if not leaves:
                    v = members[draw_below(stream, <uint32_t>size)]
                elif state[u].outside == n - size:
                    return None
                else:
                    v = <node_t>draw_below(stream, <uint32_t>n)
                if state[v].linked_to == u + 1 or (leaves and state[v].community == c):
                    continue
                earlier[edges.size] = state[v].latest
                add_edge(edges, u, v)
                state[v].latest, state[v].linked_to = edges.size, u + 1
                state[u].degree += 1
                state[v].degree += 1
                state[u].outside += leaves
                state[v].outside += leaves
        members += size
    return edges.arrays()
