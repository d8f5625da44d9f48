"""Maximum-weight matching by Edmonds's blossom algorithm, in O(n^3) time and O(n + m) memory.

This is the primal-dual form of Galil (1986). A stage grows an alternating tree from every exposed
vertex, and changes the dual variables until an augmenting path is tight. Edges are scanned, ties
broken and duals rounded as in networkx, so of several best matchings it finds the same one.

A stage undoes only the labels that it set, so a short augmenting path costs little in a large
graph. If all weights are equal, a tree that found no path never will, and is not grown again. Every
edge is then tight, so the search leaves the slacks alone, whose arrays would crowd the cache.
"""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memmove

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport Csr, CsrView

cdef enum:
    UNLABELED = 0
    EVEN = 1  # Galil's S: at an even depth of an alternating tree
    ODD = 2  # Galil's T

cdef enum:
    NONE = -1
    UNLISTED = -2

# The arc of least slack that is known. Without one, `slack` is infinite, and stays so if updated.
cdef struct BestArc:
    double slack, twice_weight
    node_t tail, head
    arc_t arc

# The arc by which its tree reached a blossom, or NONE.
cdef struct Entry:
    arc_t arc
    node_t tail

# A vertex is a trivial blossom. The children of any other form a ring.
cdef struct Blossom:
    node_t parent, base, size
    node_t first  # the child that holds the base
    node_t next, previous  # the siblings
    arc_t link  # the arc to the next sibling
    arc_t listed  # the first of its best arcs to other even blossoms, one for each


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class _Matcher:
    cdef CsrView g
    cdef const arc_t* reverse
    cdef bint max_cardinality, uniform
    cdef double drift  # No dual has moved further than this.
    cdef int64_t steps

    # By blossom. Those below n are the vertices, whose duals are doubled to keep ints whole.
    cdef Blossom* blossoms
    cdef Entry* entry
    cdef BestArc* best
    cdef double* dual
    cdef uint8_t* label
    cdef uint8_t* on_path
    cdef arc_t* arc_to  # NONE, except while the lists of best arcs are merged

    # By vertex.
    cdef node_t* top  # the outermost blossom around it
    cdef arc_t* mate  # the matched arc out of it
    cdef node_t* next_root  # a list of the exposed vertices, which starts at index n

    # By arc.
    cdef int32_t* tight_in  # the last stage in which it was tight
    cdef arc_t* next_listed
    cdef int32_t stage

    cdef node_t* pending  # a stack of the even vertices that wait to be scanned
    cdef node_t* changed  # the vertices that this stage has changed, unless there are over n
    cdef node_t* live  # the nontrivial blossoms, oldest first, and then the unused indices
    cdef node_t* matched  # the vertices in the order in which they were first matched
    cdef node_t* leaves
    cdef node_t* work
    cdef Py_ssize_t pending_count, changed_count, live_count, matched_count
    cdef Py_ssize_t settled_count  # So many of `live` lie in trees that are not grown again.

    cdef int prepare(self, Arena arena) except -1 nogil:
        cdef node_t n = self.g.n, size = n + n // 2 + 1, v, b
        cdef arc_t a
        cdef double heaviest = 0, lightest = INFINITY
        self.blossoms = <Blossom*>arena.empty(size, sizeof(Blossom))
        self.entry = <Entry*>arena.empty(size, sizeof(Entry))
        self.best = <BestArc*>arena.zeros(size, sizeof(BestArc))
        self.dual = <double*>arena.empty(size, sizeof(double))
        self.label = <uint8_t*>arena.empty(size, 1)
        self.on_path = <uint8_t*>arena.zeros(size, 1)
        self.arc_to = <arc_t*>arena.empty(size, sizeof(arc_t))
        self.top = <node_t*>arena.empty(n, sizeof(node_t))
        self.mate = <arc_t*>arena.empty(n, sizeof(arc_t))
        self.next_root = <node_t*>arena.empty(n + 1, sizeof(node_t))
        self.tight_in = <int32_t*>arena.zeros(self.g.start[n], sizeof(int32_t))
        self.next_listed = <arc_t*>arena.empty(self.g.start[n], sizeof(arc_t))
        self.pending = <node_t*>arena.empty(n + 1, sizeof(node_t))
        self.changed = <node_t*>arena.empty(n, sizeof(node_t))
        self.live = <node_t*>arena.empty(size - n, sizeof(node_t))
        self.matched = <node_t*>arena.empty(n, sizeof(node_t))
        self.leaves = <node_t*>arena.empty(n, sizeof(node_t))
        self.work = <node_t*>arena.empty(size, sizeof(node_t))
        for v in range(n):
            for a in range(self.g.start[v], self.g.start[v + 1]):
                if self.g.target[a] != v:
                    heaviest = max(heaviest, self.g.weight[a])
                    lightest = min(lightest, self.g.weight[a])
        self.uniform = lightest >= heaviest
        for b in range(size):
            self.arc_to[b] = NONE
        for b in range(n, size):
            self.live[b - n] = b
        for v in range(n + 1):
            self.next_root[v] = v - 1
        for v in range(n):
            self.top[v] = self.blossoms[v].base = v
            self.mate[v] = self.blossoms[v].parent = NONE
            self.dual[v], self.blossoms[v].size = heaviest, 1
            self.reset(v)
        return 0

    cdef inline node_t tail(self, arc_t a) noexcept nogil:
        return self.g.target[self.reverse[a]]

    cdef inline node_t base(self, node_t b) noexcept nogil:
        return b if b < self.g.n else self.blossoms[b].base

    cdef inline double slack(self, arc_t a) noexcept nogil:
        return self.dual[self.tail(a)] + self.dual[self.g.target[a]] - 2 * self.g.weight[a]

    cdef inline void tighten(self, arc_t a) noexcept nogil:
        """Count the edge as tight for the rest of the stage, whatever rounding leaves of it."""
        self.tight_in[a] = self.tight_in[self.reverse[a]] = self.stage

    cdef inline void note_change(self, node_t b) noexcept nogil:
        if b < self.g.n and self.changed_count < self.g.n:
            self.changed[self.changed_count] = b
            self.changed_count += 1

    cdef inline void set_best(self, node_t b, node_t tail, arc_t a, double slack) noexcept nogil:
        cdef BestArc* best = &self.best[b]
        if best.arc == NONE:
            self.note_change(b)
        best.slack, best.twice_weight = slack, 2 * self.g.weight[a]
        best.tail, best.head, best.arc = tail, self.g.target[a], a

    cdef inline void clear_best(self, node_t b) noexcept nogil:
        cdef BestArc* best = &self.best[b]
        if not self.uniform:
            best.slack, best.twice_weight, best.arc = INFINITY, -INFINITY, NONE

    cdef inline void reset(self, node_t b) noexcept nogil:
        """Give it the state in which a stage starts."""
        self.label[b] = EVEN if self.mate[self.base(b)] == NONE else UNLABELED
        self.entry[b].arc = NONE
        if not self.uniform:
            self.blossoms[b].listed = UNLISTED
            self.clear_best(b)

    cdef inline void push(self, node_t v) noexcept nogil:
        self.pending[self.pending_count] = v
        self.pending_count += 1

    # Rings

    cdef inline void join(self, node_t b, node_t child, node_t sibling, arc_t a) noexcept nogil:
        self.blossoms[child].parent = b
        self.blossoms[child].next, self.blossoms[child].link = sibling, a
        self.blossoms[sibling].previous = child

    cdef inline arc_t step(self, node_t* child, bint forward) noexcept nogil:
        """Move on to a sibling, and return the arc that leads there."""
        cdef Blossom* here = &self.blossoms[child[0]]
        child[0] = here.next if forward else here.previous
        return here.link if forward else self.reverse[self.blossoms[here.previous].link]

    cdef bint is_even_forward(self, node_t b, node_t child) noexcept nogil:
        """Whether the way of even length from a child to the first one leads forward."""
        cdef bint odd = False
        while child != self.blossoms[b].first:
            child, odd = self.blossoms[child].previous, not odd
        return odd

    cdef node_t list_leaves(self, node_t b, node_t* leaves) noexcept nogil:
        """Write out the vertices of a blossom, last child first, and return their number."""
        cdef Blossom* blossoms = self.blossoms
        cdef node_t count = 0, at = b
        while True:
            while at >= self.g.n:
                at = blossoms[blossoms[at].first].previous
            leaves[count] = at
            count += 1
            while at != b and at == blossoms[blossoms[at].parent].first:
                at = blossoms[at].parent
            if at == b:
                self.steps += count
                return count
            at = blossoms[at].previous

    # Trees

    cdef inline void enter(self, node_t b, node_t tail, arc_t a, uint8_t label) noexcept nogil:
        self.label[b], self.entry[b].arc, self.entry[b].tail = label, a, tail
        self.note_change(b)

    cdef inline node_t attach(self, node_t tail, arc_t a, uint8_t label) noexcept nogil:
        """Hang the blossom at the head of an arc in the tree of its tail, and return it."""
        cdef node_t v = self.g.target[a], b = self.top[v]
        self.enter(v, tail, a, label)
        self.clear_best(v)
        if b != v:
            self.enter(b, tail, a, label)
            self.clear_best(b)
        return b

    cdef void grow(self, node_t tail, arc_t a) noexcept nogil:
        """Add an unlabeled blossom and its mate to a tree."""
        cdef node_t base = self.base(self.attach(tail, a, ODD))
        cdef node_t b = self.attach(base, self.mate[base], EVEN)
        self.pending_count += self.list_leaves(b, self.pending + self.pending_count)

    cdef inline node_t above(self, node_t b) noexcept nogil:
        """The parent of an outermost blossom in its tree."""
        return self.top[self.entry[b].tail]

    cdef node_t common_ancestor(self, node_t b, node_t other) noexcept nogil:
        """Where the paths from two even blossoms to their roots meet, or NONE."""
        cdef node_t count = 0, i
        while b != NONE and not self.on_path[b]:
            self.on_path[b], self.work[count] = True, b
            count += 1
            b = NONE if self.entry[b].arc == NONE else self.above(self.above(b))
            if other != NONE:
                b, other = other, b
        for i in range(count):
            self.on_path[self.work[i]] = False
        return b

    # Blossoms

    cdef void shrink(self, node_t ancestor, arc_t a) noexcept nogil:
        """Make a blossom of the odd cycle that the arc closes."""
        cdef node_t b = self.live[self.live_count], child = self.top[self.tail(a)], i
        cdef node_t largest = ancestor
        cdef Blossom* blossoms = self.blossoms
        self.live_count += 1
        self.join(b, child, self.top[self.g.target[a]], a)
        while child != ancestor:
            self.join(b, self.above(child), child, self.entry[child].arc)
            child = self.above(child)
        child = self.top[self.g.target[a]]
        while child != ancestor:
            self.join(b, child, self.above(child), self.reverse[self.entry[child].arc])
            child = self.above(child)
        blossoms[b].parent, blossoms[b].first = NONE, ancestor
        blossoms[b].base, self.dual[b] = blossoms[ancestor].base, 0
        self.entry[b], blossoms[b].size = self.entry[ancestor], 0
        while True:
            child = blossoms[child].previous
            blossoms[b].size += blossoms[child].size
            if blossoms[child].size > blossoms[largest].size:
                largest = child
            if self.label[child] == ODD:
                self.pending_count += self.list_leaves(child, self.pending + self.pending_count)
            if child == ancestor:
                break

        # Under the index of its largest child, most of its vertices have the right `top` already.
        child = blossoms[largest].next
        while child != largest:
            for i in range(self.list_leaves(child, self.leaves)):
                self.top[self.leaves[i]] = b if largest < self.g.n else largest
            child = blossoms[child].next
        if largest < self.g.n:
            self.top[largest] = b
        else:
            self.trade_indices(b, largest)
            b = largest
        self.label[b] = EVEN
        self.clear_best(b)
        if not self.uniform:
            self.merge_best_arcs(b)

    cdef void adopt_ring(self, node_t b) noexcept nogil:
        cdef node_t child = self.blossoms[b].first
        while self.blossoms[child].parent != b:
            self.blossoms[child].parent = b
            child = self.blossoms[child].next

    cdef void trade_indices(self, node_t b, node_t child) noexcept nogil:
        """Let the newest blossom and a nontrivial child of it take each other's index."""
        cdef Blossom* blossoms = self.blossoms
        cdef Py_ssize_t position = self.live_count - 1
        blossoms[blossoms[child].next].previous = blossoms[blossoms[child].previous].next = b
        if blossoms[b].first == child:
            blossoms[b].first = b
        blossoms[b], blossoms[child] = blossoms[child], blossoms[b]
        self.entry[b], self.entry[child] = self.entry[child], self.entry[b]
        self.dual[b], self.dual[child] = self.dual[child], self.dual[b]
        self.adopt_ring(b)
        self.adopt_ring(child)
        while self.live[position] != child:
            position -= 1
        self.live[position], self.live[self.live_count - 1] = b, child

    cdef inline void offer(self, node_t b, arc_t a, node_t* count) noexcept nogil:
        """Keep an arc out of b if it is the best so far to another even blossom."""
        cdef node_t other = self.top[self.g.target[a]]
        if other == b or self.label[other] != EVEN:
            return
        if self.arc_to[other] == NONE:
            self.work[count[0]], self.arc_to[other] = other, a
            count[0] += 1
        elif self.slack(a) < self.slack(self.arc_to[other]):
            self.arc_to[other] = a

    cdef void merge_best_arcs(self, node_t b) noexcept nogil:
        """List a new blossom's best arcs, from the lists of its children or else their rows."""
        cdef node_t child = self.blossoms[b].first, count = 0, i, v
        cdef arc_t a
        cdef arc_t* end = &self.blossoms[b].listed
        while True:
            a = self.blossoms[child].listed
            if a == UNLISTED:
                for i in range(self.list_leaves(child, self.leaves)):
                    v = self.leaves[i]
                    self.steps += self.g.start[v + 1] - self.g.start[v]
                    for a in range(self.g.start[v], self.g.start[v + 1]):
                        self.offer(b, a, &count)
            else:
                while a != NONE:
                    self.offer(b, a, &count)
                    a = self.next_listed[a]
            child = self.blossoms[child].next
            if child == self.blossoms[b].first:
                break
        for i in range(count):
            a = end[0] = self.arc_to[self.work[i]]
            self.arc_to[self.work[i]], end = NONE, &self.next_listed[a]
            if self.slack(a) < self.best[b].slack:
                self.set_best(b, self.tail(a), a, self.slack(a))
        end[0] = NONE
        self.steps += count

    cdef void release_children(self, node_t b, bint unless_spent) noexcept nogil:
        """Make the children outermost. With `unless_spent`, the caller opens those of dual 0."""
        cdef node_t child = self.blossoms[b].first, i
        while self.blossoms[child].parent == b:
            self.blossoms[child].parent = NONE
            if unless_spent and child >= self.g.n and self.dual[child] == 0:
                self.label[child] = EVEN
            else:
                for i in range(self.list_leaves(child, self.leaves)):
                    self.top[self.leaves[i]] = child
            child = self.blossoms[child].next

    cdef void expand_odd(self, Py_ssize_t position) noexcept nogil:
        """Replace an odd blossom of `live` by its children, and keep its tree alternating."""
        cdef node_t b = self.live[position], entered, child, i
        cdef arc_t a = self.entry[b].arc
        self.release_children(b, False)
        child = entered = self.top[self.g.target[a]]
        cdef bint forward = self.is_even_forward(b, child)
        while child != self.blossoms[b].first:
            self.grow(self.tail(a), a)
            self.tighten(self.step(&child, forward))
            a = self.step(&child, forward)
            self.tighten(a)
        self.enter(self.g.target[a], self.tail(a), a, ODD)
        self.enter(child, self.tail(a), a, ODD)
        self.clear_best(child)

        # The rest of the ring leaves the tree, except where a tight arc from outside reaches it.
        self.step(&child, forward)
        while child != entered:
            if self.label[child] != EVEN:
                for i in range(self.list_leaves(child, self.leaves)):
                    if self.label[self.leaves[i]] != UNLABELED:
                        a = self.entry[self.leaves[i]].arc
                        self.grow(self.tail(a), a)
                        break
            self.step(&child, forward)
        self.live_count -= 1
        memmove(
            self.live + position,
            self.live + position + 1,
            (self.live_count - position) * sizeof(node_t),
        )
        self.live[self.live_count] = b

    # Augmenting

    cdef void move_base(self, node_t b, node_t v) noexcept nogil:
        """Rematch the inside of a blossom so that v is its base."""
        cdef Blossom* blossoms = self.blossoms
        cdef node_t count = 0, inner, outer, child, before
        cdef arc_t a
        cdef bint forward
        while True:
            inner = v
            while inner != b:
                child, outer = inner, blossoms[inner].parent
                forward = self.is_even_forward(outer, inner)
                while child != blossoms[outer].first:
                    self.step(&child, forward)
                    before = child
                    a = self.step(&child, forward)
                    self.mate[self.tail(a)], self.mate[self.g.target[a]] = a, self.reverse[a]
                    blossoms[before].base, blossoms[child].base = self.tail(a), self.g.target[a]
                    self.work[count], self.work[count + 1] = before, child
                    count += 2
                blossoms[outer].first, blossoms[outer].base = inner, v
                inner = outer
            if count == 0:
                return
            count -= 1
            b = self.work[count]
            v = blossoms[b].base

    cdef void flip_to_root(self, arc_t a) noexcept nogil:
        """Match the tail of an arc along it, and flip the path from there to the root."""
        cdef node_t v = self.tail(a), b, base, odd
        while True:
            b = self.top[v]
            base = self.base(b)
            self.move_base(b, v)
            self.mate[v] = a
            if self.entry[b].arc == NONE:
                break
            odd = self.above(b)
            a, v = self.entry[odd].arc, self.entry[odd].tail
            self.move_base(odd, self.g.target[a])
            self.mate[self.g.target[a]] = self.reverse[a]
        self.matched[self.matched_count] = base
        self.matched_count += 1
        self.note_change(base)

    # Stages

    cdef bint scan(self, node_t v) noexcept nogil:
        """Follow the arcs out of an even vertex, and return whether the matching grew."""
        cdef CsrView g = self.g
        cdef const node_t* top = self.top
        cdef const uint8_t* label = self.label
        cdef const double* dual = self.dual
        cdef const BestArc* best = self.best
        cdef const int32_t* tight_in = self.tight_in
        cdef int32_t stage = self.stage
        cdef node_t own = top[v], w, other, holder, ancestor
        cdef bint uniform = self.uniform
        cdef double own_dual = 0 if uniform else dual[v], slack
        cdef arc_t a
        for a in range(g.start[v], g.start[v + 1]):
            w = g.target[a]
            other = top[w]
            if other == own:
                continue
            slack = 0 if uniform else own_dual + dual[w] - 2 * g.weight[a]
            if slack > 0 and tight_in[a] != stage:
                holder = w + (label[other] == EVEN) * (own - w)  # A branch would be mispredicted.
                if (slack < best[holder].slack) & ((holder == own) | (label[w] == UNLABELED)):
                    self.set_best(holder, v, a, slack)
                continue
            if not uniform:
                self.tighten(a)
            if label[other] == UNLABELED:
                self.grow(v, a)
            elif label[other] == EVEN:
                ancestor = self.common_ancestor(own, other)
                if ancestor == NONE:
                    self.flip_to_root(a)
                    self.flip_to_root(self.reverse[a])
                    return True
                self.shrink(ancestor, a)
                own = top[v]
            elif label[w] == UNLABELED:
                self.enter(w, v, a, ODD)
        return False

    cdef int scan_pending(self) except -1 nogil:
        """Scan until the matching grows, and return whether it did."""
        cdef node_t v
        while self.pending_count:
            self.pending_count -= 1
            v = self.pending[self.pending_count]
            poll_interrupt(&self.steps, 4 + self.g.start[v + 1] - self.g.start[v])
            if self.scan(v):
                return True
        return False

    cdef bint change_duals(self) noexcept nogil:
        """Move the duals as far as they can go, and return False if the matching is the best."""
        cdef const node_t* top = self.top
        cdef const uint8_t* label = self.label
        cdef double* dual = self.dual
        cdef BestArc* best = self.best
        cdef node_t n = self.g.n, v, b
        cdef Py_ssize_t i, spent = NONE
        cdef arc_t a = NONE, between = NONE
        cdef double delta = INFINITY, half = INFINITY
        cdef double by_label[3]
        if not self.max_cardinality:
            for v in range(n):
                delta = min(delta, dual[v])
        for v in range(n):
            if (best[v].slack < delta) & (label[top[v]] == UNLABELED):
                delta, a = best[v].slack, best[v].arc
            if (best[v].slack / 2 < half) & (label[v] == EVEN) & (top[v] == v):
                half, between = best[v].slack / 2, best[v].arc
        for i in range(self.live_count):
            b = self.live[i]
            if self.blossoms[b].parent == NONE and label[b] == EVEN and best[b].slack / 2 < half:
                half, between = best[b].slack / 2, best[b].arc
        if half < delta:
            delta, a = half, between
        for i in range(self.live_count):
            b = self.live[i]
            if self.blossoms[b].parent == NONE and label[b] == ODD and dual[b] < delta:
                delta, spent = dual[b], i
        if a == NONE and spent == NONE:
            return False

        by_label[UNLABELED], by_label[EVEN], by_label[ODD] = 0, -delta, delta
        for v in range(n):
            dual[v] += by_label[label[top[v]]]
        for i in range(n + self.live_count):
            b = i if i < n else self.live[i - n]
            best[b].slack = dual[best[b].tail] + dual[best[b].head] - best[b].twice_weight
            if i >= n and self.blossoms[b].parent == NONE:
                dual[b] -= by_label[label[b]]
        self.drift += fabs(delta)
        if spent != NONE:
            self.expand_odd(spent)
        else:
            self.tighten(a)
            self.push(self.tail(a))
        return True

    cdef int run_stage(self) except -1 nogil:
        """Add an edge to the matching if that makes it better, and return whether it did."""
        cdef node_t before = self.g.n, root
        self.stage += 1
        self.pending_count = self.changed_count = 0
        while self.next_root[before] != NONE:
            root = self.next_root[before]
            if self.mate[root] == NONE:
                self.pending_count = self.list_leaves(self.top[root], self.pending)
                if self.scan_pending():
                    return True
                if not self.uniform:
                    before = root
                    continue
                self.changed_count, self.settled_count = 0, self.live_count
            self.next_root[before] = self.next_root[root]
        while not self.uniform and self.change_duals():
            poll_interrupt(&self.steps, self.g.n)
            if self.scan_pending():
                return True
        return False

    cdef void end_stage(self) noexcept nogil:
        """Open the even blossoms whose dual is 0, and take the trees apart."""
        cdef Py_ssize_t i, kept = self.settled_count
        cdef node_t b
        for i in range(self.live_count - 1, kept - 1, -1):  # A parent is younger than its children.
            b = self.live[i]
            if self.blossoms[b].parent == NONE and self.label[b] == EVEN and self.dual[b] == 0:
                self.release_children(b, True)
                self.blossoms[b].first = NONE
        for i in range(kept, self.live_count):
            b = self.live[i]
            if self.blossoms[b].first != NONE:
                self.live[i], self.live[kept] = self.live[kept], b
                kept += 1
                self.reset(b)
        self.live_count = kept
        self.steps += kept - self.settled_count + self.changed_count
        if self.changed_count < self.g.n:
            for i in range(self.changed_count):
                self.reset(self.changed[i])
        else:
            for b in range(self.g.n):
                self.reset(b)


def best_matching(Csr graph not None, reverse_arcs, list nodes not None, bint max_cardinality):
    """The matching as networkx's set of pairs, and a bound on how far any dual has moved.

    The graph is symmetric, and its weights are so far from overflow that their sums are finite.
    """
    cdef _Matcher matcher = _Matcher.__new__(_Matcher)
    cdef Arena arena = Arena()
    cdef Py_ssize_t i
    cdef node_t v, w
    matcher.g, matcher.reverse = graph.rows, <arc_t*>data_of(reverse_arcs)
    matcher.max_cardinality = max_cardinality
    with nogil:
        matcher.prepare(arena)
        while matcher.run_stage():
            matcher.end_stage()
    pairs = set()
    for i in range(matcher.matched_count):
        v = matcher.matched[i]
        if matcher.mate[v] != NONE:
            w = matcher.g.target[matcher.mate[v]]
            matcher.mate[w] = NONE
            pairs.add((nodes[v], nodes[w]))
    return pairs, matcher.drift
