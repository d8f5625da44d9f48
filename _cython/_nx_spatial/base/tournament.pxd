# A tournament tree (Knuth, volume 3, section 5.4.1): a priority queue with O(log n) operations.
# It pops the least key, and of equal keys the oldest, as networkx's heaps do.
#
# Entries stay at the leaves of a tournament tree, and each inner node holds the winner below it.
# Replaying a leaf's matches takes a fixed number of steps at addresses known in advance, so unlike
# sifting a heap it has no branch to mispredict and no load that waits for a comparison.
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.typedefs cimport node_t


cdef extern from "base/tournament.h" nogil:
    ctypedef struct Player:
        uint64_t key  # the bits of a double, rearranged to sort as it does
        uint64_t tie  # age, then leaf
    void replay(Player* tree, size_t index, uint64_t key, uint64_t tie)

cdef struct Tournament:
    Player* tree  # The root is at 1 and leaf i at `leaves` + i. All bits are set in an empty one.
    node_t* nodes
    uint32_t* free  # the empty leaves, from `size` on
    Py_ssize_t size, leaves
    uint64_t age
    bint vacated  # The last winner is still in the tree, since a push would take its leaf.


cdef inline int _widen(Tournament* queue, Arena arena) except -1 nogil:
    """Make the tree the left half of one twice as wide."""
    cdef Py_ssize_t old = queue.leaves, leaves = max(2 * old, 16), width = 1, i
    cdef Player* tree = <Player*>arena.empty(2 * leaves, sizeof(Player))
    memset(tree, 0xFF, 2 * leaves * sizeof(Player))
    while width <= old:
        memcpy(tree + 2 * width, queue.tree + width, width * sizeof(Player))
        width *= 2
    tree[1] = tree[2]
    queue.nodes = <node_t*>arena.grown(queue.nodes, old, leaves, sizeof(node_t))
    queue.free = <uint32_t*>arena.empty(leaves, sizeof(uint32_t))
    for i in range(old, leaves):
        queue.free[i] = i
    queue.tree, queue.leaves = tree, leaves
    return 0


cdef inline int tournament_push(
    Tournament* queue, Arena arena, double key, node_t node
) except -1 nogil:
    """`key` is neither NaN nor minus zero."""
    cdef uint64_t bits, leaf
    if queue.size == queue.leaves:
        _widen(queue, arena)
    leaf = queue.free[queue.size]
    queue.nodes[leaf] = node
    queue.size += 1
    queue.vacated = False
    queue.age += 1ULL << 32
    memcpy(&bits, &key, sizeof(bits))
    bits ^= <uint64_t>(<int64_t>bits >> 63) | 1ULL << 63
    replay(queue.tree, queue.leaves + leaf, bits, queue.age | leaf)
    return 0


cdef inline node_t tournament_pop(Tournament* queue) noexcept nogil:
    if queue.vacated:
        replay(queue.tree, queue.leaves + queue.free[queue.size], ~0ULL, ~0ULL)
    cdef uint32_t leaf = <uint32_t>queue.tree[1].tie
    queue.size -= 1
    queue.free[queue.size], queue.vacated = leaf, True
    return queue.nodes[leaf]


cdef inline void tournament_clear(Tournament* queue) noexcept nogil:
    while queue.size:
        tournament_pop(queue)
    queue.age = 0
