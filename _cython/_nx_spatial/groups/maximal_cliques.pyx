"""Maximal cliques by the Bron-Kerbosch search, with the pivot of Tomita and others (2006).

The time is O(3 ** (n / 3)) at worst. A level of the search has *members*, the nodes adjacent to
the whole clique so far, and among them the *candidates*, which no earlier branch has covered. The
pivot is the member adjacent to most candidates, and the other candidates are the branches.

networkx breaks ties between pivots, and takes the branches, in the order of Python's sets. So the
search itself runs on arrays, and the real sets are made only when an order is needed. A *wide*
level marks its nodes in arrays over the whole graph. Once the members are few, they get a bit
matrix, and the *narrow* levels from there on are bit sets.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.bits cimport count_bits, lowest_bit
from _nx_spatial.base.cpython_layouts cimport next_item
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport MAX_INDEX, arc_t, node_t
from _nx_spatial.bridge.dict_items cimport are_alike, item_of
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.graph.csr cimport Csr, CsrView
from _nx_spatial.groups.bit_matrix cimport clear_bit, fill_matrix, set_bit, words_for

UNSTABLE = "the hash or the equality of a node has changed"


def labels_are_nodes(list rows not None, Csr csr not None, list nodes not None):
    """Whether each row names its neighbors by objects for which the nodes themselves can stand."""
    cdef Py_ssize_t position, v, a
    cdef PyObject *label
    cdef PyObject *edge
    cdef Py_hash_t hashed
    for v in range(csr.n):
        position = 0
        for a in range(csr.rows.start[v], csr.rows.start[v + 1]):
            if not next_item(item_of(<PyObject*>rows, v), &position, &label, &edge, &hashed):
                return False
            if not are_alike(label, item_of(<PyObject*>nodes, csr.rows.target[a]), NULL, NULL):
                return False
    return True


@cython.final
cdef class MaximalCliques:
    """Iterates over the maximal cliques, after `start`.

    `upward` is as for `fill_matrix`. `labels` are by arc, or None if `labels_are_nodes`. A level
    is narrow from `width` members down.
    """

    cdef Arena arena
    cdef NodeIndex node_index
    cdef Csr graph, upward
    cdef list labels, neighbor_sets, clique
    cdef list member_sets, candidate_sets, branch_sets  # by level; None where not made
    cdef object sizes
    cdef node_t* size_found  # for each node, its largest clique so far; NULL unless wanted
    cdef node_t* chosen  # by level, the branch that is being searched
    cdef node_t sole  # the only branch of the level just begun, if it has no set of branches
    cdef node_t* member_levels  # how many wide levels have the node as a member
    cdef node_t* candidate_levels  # and as a candidate
    cdef node_t* member  # the members of the newest wide level, or of the first narrow one
    cdef node_t* local
    cdef node_t* score
    cdef uint64_t* matrix
    cdef uint64_t* bits  # for each narrow level, its members and then its candidates
    cdef Py_ssize_t width, words, levels, depth, first_narrow, given, least
    cdef node_t pivot, best, ties
    cdef int64_t steps

    def __init__(
        self, NodeIndex node_index not None, Csr graph not None, Csr upward not None, list labels,
        Py_ssize_t width,
    ):
        cdef Py_ssize_t n = graph.n, v
        self.node_index, self.graph, self.upward, self.labels = node_index, graph, upward, labels
        self.width, self.depth, self.first_narrow, self.levels = min(width, n), -1, MAX_INDEX, 2
        for v in range(n):
            self.levels = max(self.levels, upward.rows.start[v + 1] - upward.rows.start[v] + 2)
        self.neighbor_sets = [None] * n
        self.member_sets = [None] * self.levels
        self.candidate_sets, self.branch_sets = self.member_sets[:], self.member_sets[:]
        self.arena = Arena()
        self.member = <node_t*>self.arena.zeros(5 * n + self.levels, sizeof(node_t))
        self.local, self.score = self.member + n, self.member + 2 * n
        self.member_levels, self.candidate_levels = self.member + 3 * n, self.member + 4 * n
        self.chosen = self.member + 5 * n
        self.bits = <uint64_t*>self.arena.empty(
            (2 * self.levels + self.width) * words_for(self.width), sizeof(uint64_t)
        )
        self.matrix = self.bits + 2 * self.levels * words_for(self.width)

    def neighbors(self, node):
        """The set of a node's neighbors other than itself, filled in the order of its row."""
        return self._neighbors(self._number(node))

    def start(self, list clique not None, set candidates not None, Py_ssize_t least, sizes):
        """Extend `clique` by its common neighbors, the `candidates`, of which there must be some.

        Branches that cannot give a clique of `least` nodes are skipped. With `sizes`, an array of
        zeros, so are those that cannot give a node its first clique, and each node's entry rises
        to the size of the cliques in which it is found.
        """
        cdef node_t count = 0
        self.given, self.least, self.sizes = len(clique), least, sizes
        self.size_found = NULL if sizes is None else <node_t*>data_of(sizes)
        self.clique = clique + [None] * self.levels
        self.member_sets[0], self.candidate_sets[0] = candidates.copy(), candidates
        if len(candidates) > self.graph.n:
            raise RuntimeError(UNSTABLE)
        for node in candidates:
            self.member[count] = self._number(node)
            count += 1
        self._begin_level(0, count, count)

    def __iter__(self):
        return self

    def __next__(self):
        cdef Py_ssize_t level, i
        cdef node_t v
        while self.depth >= 0:
            poll_interrupt(&self.steps, 32)
            level = self.depth
            v = self._take_branch(level)
            if v < 0:
                self._end_level(level)
            elif self._step(level, v) if level < self.first_narrow else self._bit_step(level, v):
                for i in range(level + 1 if self.size_found else 0):
                    v = self.chosen[i]
                    self.size_found[v] = max(self.size_found[v], level + 1)
                return self.clique[:self.given + level + 1]
        raise StopIteration

    cdef node_t _number(self, node) except -1:
        cdef node_t v = number_of(self.node_index, <PyObject*>node)
        if v < 0:
            raise RuntimeError(UNSTABLE)
        return v

    cdef set _neighbors(self, node_t v):
        cdef const CsrView* g = &self.graph.rows
        cdef set found = <set>self.neighbor_sets[v]
        cdef arc_t a
        if found is None:
            found = set()
            for a in range(g.start[v], g.start[v + 1]):
                if g.target[a] != v:
                    found.add(
                        self.node_index.nodes[g.target[a]] if self.labels is None
                        else self.labels[a]
                    )
            self.neighbor_sets[v] = found
        return found

    cdef set _real_set(self, list sets, Py_ssize_t level):
        """The members or candidates of a level that has just begun, and of those above it."""
        cdef Py_ssize_t i = level
        while sets[i] is None:
            i -= 1
        while i < level:
            poll_interrupt(&self.steps, len(<set>sets[i]) if i else 1)
            sets[i + 1] = sets[i] & self._neighbors(self.chosen[i])
            i += 1
            if i < level and sets is self.candidate_sets:
                (<set>sets[i]).discard(self.clique[self.given + i])
        return <set>sets[level]

    cdef node_t _take_branch(self, Py_ssize_t level) except -2:
        """Move the level's next branch from its candidates to the clique; -1 if none is left."""
        cdef node_t v = self.sole
        cdef set branches = <set>self.branch_sets[level]
        if v >= 0:
            node, self.sole = self.node_index.nodes[v], -1
        elif branches:
            node = branches.pop()
            v = self._number(node)
        else:
            return -1
        if self.candidate_sets[level] is not None:
            (<set>self.candidate_sets[level]).discard(node)
        if level + 1 >= self.levels:
            raise RuntimeError(UNSTABLE)
        self.clique[self.given + level], self.chosen[level] = node, v
        return v

    cdef bint _may_skip(self, Py_ssize_t level, node_t candidates, bint any_new) noexcept:
        """Whether the branch just taken, with so many candidates, can give nothing that is wanted.

        `any_new` says whether one of these is in no clique yet.
        """
        cdef Py_ssize_t i
        if candidates == 0 or self.given + level + 1 + candidates < self.least:
            return True
        if self.size_found == NULL or any_new:
            return False
        for i in range(level + 1):
            if self.size_found[self.chosen[i]] == 0:
                return False
        return True

    cdef bint _step(self, Py_ssize_t level, node_t v) except -1:
        """Go down from a wide level to the neighbors of v. True if that completes a clique."""
        cdef const CsrView* g = &self.graph.rows
        cdef node_t count = 0, candidates = 0, u
        cdef bint any_new = False
        cdef arc_t a
        self.candidate_levels[v] = level
        poll_interrupt(&self.steps, g.start[v + 1] - g.start[v])
        for a in range(g.start[v], g.start[v + 1]):
            u = g.target[a]
            if self.member_levels[u] > level and u != v:
                self.member[count] = u
                count += 1
                if self.candidate_levels[u] > level:
                    candidates += 1
                    any_new |= self.size_found != NULL and self.size_found[u] == 0
        if not self._may_skip(level, candidates, any_new):
            self._begin_level(level + 1, count, candidates)
        return count == 0

    cdef bint _bit_step(self, Py_ssize_t level, node_t v) except -1:
        """As `_step`, from a narrow level."""
        cdef Py_ssize_t words = self.words, k
        cdef uint64_t* above = self._bits_of(level)
        cdef uint64_t* below = above + 2 * words
        cdef const uint64_t* row = self.matrix + self.local[v] * words
        cdef uint64_t any_member = 0, word
        cdef node_t candidates = 0
        cdef bint any_new = False
        clear_bit(above + words, self.local[v])
        for k in range(words):
            below[k] = above[k] & row[k]
            word = below[words + k] = above[words + k] & row[k]
            any_member |= below[k]
            candidates += count_bits(word)
            while word and self.size_found != NULL and not any_new:
                any_new = self.size_found[self.member[64 * k + lowest_bit(word)]] == 0
                word &= word - 1
        if not self._may_skip(level, candidates, any_new):
            self._score_narrow(level + 1)
            self._choose_branches(level + 1, candidates)
        return any_member == 0

    cdef inline uint64_t* _bits_of(self, Py_ssize_t level) noexcept:
        return self.bits + 2 * (level - self.first_narrow) * self.words

    cdef int _begin_level(self, Py_ssize_t level, node_t count, node_t candidates) except -1:
        """Begin the top level, or one below a wide level, with the first `count` of `member`."""
        cdef node_t i
        # A matrix of the whole graph would have long rows, and serve the entire search.
        if count > (self.width if level else min(self.width, 64)):
            self._score_wide(level, count)
            return self._choose_branches(level, candidates)
        self.first_narrow, self.words = level, words_for(count)
        self.steps += fill_matrix(self.matrix, &self.upward.rows, self.member, count, self.local)
        memset(self.bits, 0, 2 * self.words * sizeof(uint64_t))
        for i in range(count):
            set_bit(self.bits, i)
            if self.candidate_levels[self.member[i]] >= level:
                set_bit(self.bits + self.words, i)
        self._score_narrow(level)
        return self._choose_branches(level, candidates)

    cdef int _end_level(self, Py_ssize_t level) except -1:
        cdef const CsrView* g = &self.graph.rows
        cdef node_t u
        cdef arc_t a
        self.depth = level - 1
        if level == self.first_narrow:
            self.first_narrow = MAX_INDEX
        elif 0 < level < self.first_narrow:
            for a in range(g.start[self.chosen[level - 1]], g.start[self.chosen[level - 1] + 1]):
                u = g.target[a]
                self.member_levels[u] = min(self.member_levels[u], level)
                self.candidate_levels[u] = min(self.candidate_levels[u], level)
        self.member_sets[level] = self.candidate_sets[level] = self.branch_sets[level] = None
        return 0

    cdef inline void _offer_pivot(self, node_t v) noexcept:
        if self.score[v] > self.best:
            self.pivot, self.best, self.ties = v, self.score[v], 0
        elif self.score[v] == self.best:
            self.ties += 1

    cdef int _score_wide(self, Py_ssize_t level, node_t count) except -1:
        """Mark the nodes of a wide level, and count the candidates adjacent to each."""
        cdef const CsrView* g = &self.upward.rows
        cdef node_t i, u, v
        cdef arc_t a
        for i in range(count):
            v = self.member[i]
            self.score[v], self.member_levels[v] = 0, level + 1
            self.candidate_levels[v] += self.candidate_levels[v] == level
        for i in range(count):
            v = self.member[i]
            poll_interrupt(&self.steps, g.start[v + 1] - g.start[v])
            for a in range(g.start[v], g.start[v + 1]):
                u = g.target[a]
                if self.member_levels[u] > level:
                    self.score[v] += self.candidate_levels[u] > level
                    self.score[u] += self.candidate_levels[v] > level
        self.best = -1
        for i in range(count):
            self._offer_pivot(self.member[i])
        return 0

    cdef void _score_narrow(self, Py_ssize_t level) noexcept:
        cdef Py_ssize_t words = self.words, i, j, k
        cdef const uint64_t* members = self._bits_of(level)
        cdef const uint64_t* candidates = members + words
        cdef uint64_t word
        cdef node_t score
        self.best = -1
        for k in range(words):
            word = members[k]
            while word:
                i, score = 64 * k + lowest_bit(word), 0
                word &= word - 1
                for j in range(words):
                    if candidates[j]:
                        score += count_bits(candidates[j] & self.matrix[i * words + j])
                self.score[self.member[i]] = score
                self._offer_pivot(self.member[i])
                self.steps += words

    cdef int _choose_branches(self, Py_ssize_t level, node_t candidates) except -1:
        """Enter a level whose scores are known. It is empty if the pivot covers every candidate."""
        cdef Py_ssize_t k
        cdef uint64_t word
        cdef bint by_bits = self.labels is None and level >= self.first_narrow
        self.depth, self.sole = level, -1
        if self.best == candidates or self.given + level + 1 + self.best < self.least:
            return 0
        if self.ties and candidates > 1:
            for node in self._real_set(self.member_sets, level):
                self.pivot = self._number(node)
                if self.score[self.pivot] == self.best:
                    break
        if by_bits and candidates - self.best == 1:
            for k in range(self.words):
                word = self._bits_of(level)[self.words + k]
                word &= ~self.matrix[self.local[self.pivot] * self.words + k]
                if word:
                    self.sole = self.member[64 * k + lowest_bit(word)]
        else:
            self.branch_sets[level] = (
                self._real_set(self.candidate_sets, level) - self._neighbors(self.pivot)
            )
        return 0
