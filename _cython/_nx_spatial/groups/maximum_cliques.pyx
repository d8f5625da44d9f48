"""Largest and heaviest cliques, by branch and bound. The time is exponential at worst.

A clique has at most one node of each class of a coloring, which gives the bound. For sizes the
classes are formed on bit sets (San Segundo and others, 2011). For weights, a node's weight is
split among several classes (Tavares and others, 2015).
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.arena cimport Arena, with_capacity
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport lowest_bit
from _nx_spatial.base.galloping cimport gallop
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.groups.bit_matrix cimport clear_bit, fill_matrix, has_bit, set_bit, words_for


cdef struct Branch:
    node_t index  # in the matrix
    node_t level
    node_t bound  # on the size of the cliques that it leads to


@cython.final
cdef class _SizeSearch:
    """Finds the cliques that consist of a root and some of its upward neighbors, the members."""

    cdef Arena arena
    cdef node_t* size
    cdef const node_t* member
    cdef node_t* clique
    cdef uint64_t* matrix
    cdef uint64_t* candidates  # a bit set for each size of the clique so far
    cdef uint64_t* spare  # two bit sets
    cdef Branch* stack
    cdef Py_ssize_t words, top, capacity
    cdef int64_t steps

    cdef int raise_size(self, node_t v, node_t level) except -1 nogil:
        """Find v's largest clique among those that extend the first `level` nodes of `clique`."""
        cdef Py_ssize_t k, words = self.words
        cdef uint64_t* above
        cdef Branch branch
        self._push_branches(level, self.size[v])
        while self.top:
            self.top -= 1
            branch = self.stack[self.top]
            if branch.bound > self.size[v]:
                above = self.candidates + branch.level * words
                clear_bit(above, branch.index)
                for k in range(words):
                    above[words + k] = above[k] & self.matrix[branch.index * words + k]
                self.clique[branch.level] = self.member[branch.index]
                self._push_branches(branch.level + 1, self.size[v])
        return 0

    cdef int _push_branches(self, node_t level, node_t to_beat) except -1 nogil:
        """Color a level's candidates, and push those whose color is high enough."""
        cdef Py_ssize_t words = self.words, first = 0, j, k
        cdef uint64_t* uncolored = self.spare
        cdef uint64_t* free = self.spare + words
        cdef node_t bound = level, count = level, i
        memcpy(uncolored, self.candidates + level * words, words * sizeof(uint64_t))
        self.stack = <Branch*>with_capacity(
            self.arena, self.stack, self.top, &self.capacity, self.top + 64 * words, sizeof(Branch)
        )
        while first < words:
            if uncolored[first] == 0:
                first += 1
                continue
            bound += 1
            for k in range(first, words):
                free[k] = uncolored[k]
            for k in range(first, words):
                while free[k]:
                    i = <node_t>(64 * k + lowest_bit(free[k]))
                    free[k] &= free[k] - 1
                    clear_bit(uncolored, i)
                    for j in range(k, words):
                        free[j] &= ~self.matrix[i * words + j]
                    self.clique[count] = self.member[i]
                    count += 1
                    if bound > to_beat:
                        self.stack[self.top] = Branch(i, level, bound)
                        self.top += 1
        if bound == count:  # Each candidate has a color of its own, so they are a clique.
            for i in range(count):
                self.size[self.clique[i]] = max(self.size[self.clique[i]], count)
        return poll_interrupt(&self.steps, (count - level + 1) * words)


def raise_to_clique_numbers(Csr upward not None, sizes):
    """Raise each node's entry of `sizes`, which is at least 1, to the size of its largest clique.

    `upward` is as for `fill_matrix`. Each clique is then among the few upward neighbors of one of
    its nodes. The search is fastest if the nodes come by falling degree, and the rows are sorted.
    """
    cdef CsrView g = upward.rows
    cdef _SizeSearch search = _SizeSearch()
    cdef Arena arena = Arena()
    cdef node_t* size = <node_t*>data_of(sizes)
    cdef node_t* local = <node_t*>arena.zeros(g.n, sizeof(node_t))
    cdef node_t most = 0, count, least, root, i
    cdef Py_ssize_t words
    for root in range(g.n):
        most = max(most, g.start[root + 1] - g.start[root])
    search.arena, search.size, words = arena, size, words_for(most)
    search.clique = <node_t*>arena.empty(most + 1, sizeof(node_t))
    search.matrix = <uint64_t*>arena.empty(most * words, sizeof(uint64_t))
    search.candidates = <uint64_t*>arena.empty((most + 3) * words, sizeof(uint64_t))
    search.spare = <uint64_t*>arena.empty(2 * words, sizeof(uint64_t))
    with nogil:
        for root in range(g.n - 1, -1, -1):
            search.member, count = g.target + g.start[root], g.start[root + 1] - g.start[root]
            least = size[root]
            for i in range(count):
                least = min(least, size[search.member[i]])
            if least > count:
                continue
            search.steps += fill_matrix(search.matrix, &g, search.member, count, local)
            words = search.words = words_for(count)
            memset(search.candidates + words, 0, words * sizeof(uint64_t))
            for i in range(count):
                set_bit(search.candidates + words, i)
            search.clique[0] = root
            search.raise_size(root, 1)
            for i in range(count):
                if size[search.member[i]] < size[root]:  # No clique here is larger than the root's.
                    search.clique[1] = search.member[i]
                    memcpy(search.candidates + 2 * words, search.matrix + i * words, 8 * words)
                    search.raise_size(search.member[i], 2)


cdef enum:
    BOUNDED, BRANCH, SEARCHED

# A level's candidates lie on the stack from `start` to `end`. Branches are taken from the end.
cdef struct Level:
    Py_ssize_t start, next, end
    int64_t weight


@cython.final
cdef class _WeightSearch:
    cdef Arena arena
    cdef CsrView g
    cdef const int64_t* weight
    cdef int64_t* unsplit  # the part of a node's weight that no class has taken
    cdef arc_t* first_word  # each row is also held as the words of its bit set that are not zero
    cdef node_t* word_index
    cdef uint64_t* word
    cdef uint64_t* adjacent  # a bit set, of which a user first clears the bits that it will read
    cdef int64_t steps
    cdef node_t* pending  # the candidates with some weight unsplit
    cdef node_t* stack
    cdef char* state  # of each entry of the stack
    cdef Py_ssize_t capacity, state_capacity

    cdef int pack_rows(self) except -1 nogil:
        cdef CsrView g = self.g
        cdef arc_t count = 0, a
        cdef node_t v
        self.first_word = <arc_t*>self.arena.zeros(g.n + 1, sizeof(arc_t))
        self.word_index = <node_t*>self.arena.empty(g.start[g.n], sizeof(node_t))
        self.word = <uint64_t*>self.arena.zeros(g.start[g.n], sizeof(uint64_t))
        for v in range(g.n):
            for a in range(g.start[v], g.start[v + 1]):
                count += a == g.start[v] or g.target[a] >> 6 != g.target[a - 1] >> 6
                self.word_index[count - 1] = g.target[a] >> 6
                set_bit(self.word + count - 1, g.target[a] & 63)
            self.first_word[v + 1] = count
        return 0

    cdef inline void mark_neighbors(
        self, node_t v, const node_t* wanted, Py_ssize_t count
    ) noexcept nogil:
        """Mark at least those neighbors of v that are among some nodes, in ascending order."""
        cdef Py_ssize_t i, k = self.first_word[v], end = self.first_word[v + 1]
        if end - k <= 8 * count:
            self.steps += end - k
            for i in range(k, end):
                self.adjacent[self.word_index[i]] |= self.word[i]
            return
        self.steps += 8 * count
        for i in range(count):  # A hub's row is searched, and not read whole.
            k = gallop(self.word_index, k, end, wanted[i] >> 6)
            if k < end:
                self.adjacent[self.word_index[k]] |= self.word[k]

    cdef Py_ssize_t push_neighbors(self, const Level* level, node_t v) except -1 nogil:
        """Push the level's unsearched candidates that are adjacent to v, and return their end."""
        cdef Py_ssize_t degree = self.g.start[v + 1] - self.g.start[v]
        cdef Py_ssize_t i = level.start, top = level.end
        cdef arc_t a
        self.reserve(top, min(degree, top - i) + 1)
        poll_interrupt(&self.steps, 4 + 4 * degree)
        if top - i > 4 * degree:
            for a in range(self.g.start[v], self.g.start[v + 1]):
                i = gallop(self.stack, i, level.end, self.g.target[a])
                if i < level.end and self.stack[i] == self.g.target[a]:
                    self.stack[top] = self.stack[i]
                    top += self.state[i] != SEARCHED
            return top
        for i in range(level.start, level.end):
            self.adjacent[self.stack[i] >> 6] = 0
        self.mark_neighbors(v, self.stack + level.start, level.end - level.start)
        for i in range(level.start, level.end):
            self.stack[top] = self.stack[i]
            top += has_bit(self.adjacent, self.stack[i]) & (self.state[i] != SEARCHED)
        return top

    cdef int reserve(self, Py_ssize_t used, Py_ssize_t more) except -1 nogil:
        self.stack = <node_t*>with_capacity(
            self.arena, self.stack, used, &self.capacity, used + more, sizeof(node_t)
        )
        self.state = <char*>with_capacity(
            self.arena, self.state, used, &self.state_capacity, used + more, 1
        )
        return 0

    cdef int mark_branches(self, const Level* level, int64_t allowance) except -1 nogil:
        """Cover as much weight as `allowance` permits by classes. What is left over must branch."""
        cdef node_t* pending = self.pending
        cdef node_t count = <node_t>(level.end - level.start), kept, i, v
        cdef Py_ssize_t k
        cdef int64_t lightest
        for i in range(count):
            v = pending[i] = self.stack[level.start + i]
            self.unsplit[v] = self.weight[v]
        while count and allowance > 0:
            for i in range(count):
                self.adjacent[pending[i] >> 6] = 0
            lightest = INT64_MAX
            for i in range(count):
                v = pending[i]
                if not has_bit(self.adjacent, v):
                    lightest = min(lightest, self.unsplit[v])
                    self.mark_neighbors(v, pending + i + 1, count - i - 1)
            poll_interrupt(&self.steps, count)
            allowance -= lightest
            if allowance < 0:
                break
            kept = 0
            for i in range(count):
                v = pending[kept] = pending[i]
                self.unsplit[v] -= 0 if has_bit(self.adjacent, v) else lightest
                kept += self.unsplit[v] != 0
            count = kept
        for k in range(level.start, level.end):
            self.state[k] = BRANCH if self.unsplit[self.stack[k]] else BOUNDED
        return 0


def heaviest_clique(Csr graph not None, weights):
    """The nodes of the first heaviest clique that the search meets, in the order of their choice.

    `graph` has sorted rows and no loops. The weights are positive int64, and so is their sum.
    """
    cdef CsrView g = graph.rows
    cdef _WeightSearch search = _WeightSearch()
    cdef Arena arena = Arena()
    search.arena, search.g, search.weight = arena, g, <int64_t*>data_of(weights)
    search.unsplit = <int64_t*>arena.empty(g.n, sizeof(int64_t))
    search.adjacent = <uint64_t*>arena.zeros(words_for(g.n), sizeof(uint64_t))
    search.pending = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef Level* top = <Level*>arena.empty(g.n + 1, sizeof(Level))
    cdef node_t* best = <node_t*>arena.empty(g.n, sizeof(node_t))
    cdef Level* level = top
    cdef Py_ssize_t best_size = 0, end, i
    cdef int64_t best_weight = 0
    cdef node_t v
    with nogil:
        search.pack_rows()
        search.reserve(0, g.n)
        for v in range(g.n):
            search.stack[v] = v
        level[0] = Level(0, g.n, g.n, 0)
        search.mark_branches(level, 0)
        while level != top or level.next:
            if level.next == level.start:
                level -= 1
                continue
            level.next -= 1
            if search.state[level.next] != BRANCH:
                continue
            v, search.state[level.next] = search.stack[level.next], SEARCHED
            end = search.push_neighbors(level, v)
            level[1] = Level(level.end, end, end, level.weight + search.weight[v])
            level += 1
            if level.weight > best_weight:
                best_weight, best_size = level.weight, level - top
                for i in range(best_size):
                    best[i] = search.stack[top[i].next]
            search.mark_branches(level, best_weight - level.weight)
    return [best[i] for i in range(best_size)]
