"""One level of the Leiden method: fast local moving, refinement and aggregation.

networkx adds up a whole community, in the order of its set, for every gain that it needs. Here
gains come from running totals, which are the same numbers for integer weights. Otherwise they carry
a tolerance, and only a choice that falls within it is made again from the full sums. A group's sum
is cached until the group changes. So a visit to a node takes O(degree) time, plus the size of any
tied group that is its own or has changed. Communities are Python sets throughout, since their order
decides which node goes first.

Traag, Waltman and van Eck, "From Louvain to Leiden", 2019.
"""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport INFINITY, exp, expm1, fabs, floor
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport qsort

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.products cimport exact_products
from _nx_spatial.base.random_stream cimport (
    RandomStream, draw_random, poll_interrupt_with_gil, shuffle
)
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.bridge.node_index cimport NodeIndex, number_of
from _nx_spatial.community.community_weights cimport (
    Candidate, CommunityWeights, weight_to, new_accumulator, take_candidates, add_row
)
from _nx_spatial.community.quotient_graph cimport TypedValues, QuotientGraph, new_typed_values
from _nx_spatial.graph.csr cimport CsrView

from numpy import empty


# A bound on the error of a running total, relative to the magnitudes that were added to it.
cdef double ROUNDING = 1e-10

# What the null model knows of some nodes: their degrees or, in the Potts model, their number.
cdef struct Mass:
    double out, into

# The full sums for a community or a part, made as networkx makes them.
cdef struct FullSums:
    Sum weight  # between it and the node that is choosing
    Mass mass
    bint has_mass

# A group within a community, as refinement grows it.
cdef struct Part:
    Mass mass
    double cut        # the weight between it and the rest of the community
    double tolerance
    node_t count
    bint well_connected  # whether that is more than the null model expects


cdef inline Mass plus(Mass a, Mass b) noexcept:
    return Mass(a.out + b.out, a.into + b.into)


cdef inline Mass minus(Mass a, Mass b) noexcept:
    return Mass(a.out - b.out, a.into - b.into)


cdef int by_community(const void* a, const void* b) noexcept nogil:
    return (<const Candidate*>a).community - (<const Candidate*>b).community


@cython.final
cdef class LeidenLevel:
    """A graph without parallel edges, whose numbered nodes stand for groups of the original ones.

    A gain is the weight between two groups, less `gamma` times the product of their sizes if
    `potts`, else of their degrees.
    """

    cdef readonly QuotientGraph graph
    cdef readonly NodeIndex node_index
    cdef double gamma
    cdef bint potts, integral
    cdef Arena arena
    cdef TypedValues out, into  # each node's mass
    cdef node_t* label
    cdef CsrView rows
    cdef const uint8_t* kind  # of the weight of each arc in `rows`
    cdef double* tolerance  # of any gain of each node
    cdef CommunityWeights weights
    cdef Candidate* candidates
    cdef FullSums* sums     # by community while nodes move, and then by part
    cdef int64_t steps

    def __init__(
        self, QuotientGraph graph not None, NodeIndex node_index not None, double gamma,
        bint potts,
    ):
        cdef node_t v, n = graph.n
        self.graph, self.node_index, self.gamma, self.potts = graph, node_index, gamma, potts
        self.arena, self.rows = Arena(), graph.undirected()
        self.kind = graph.merged_kind
        self.integral = graph.directed and graph.is_integral()
        self.out, self.into = graph.out_degree, graph.in_degree
        if potts:
            self.out = self.into = new_typed_values(self.arena, n)
        self.label = <node_t*>self.arena.empty(n, sizeof(node_t))
        self.tolerance = <double*>self.arena.zeros(n, sizeof(double))
        self.weights = new_accumulator(self.arena, n)
        self.candidates = <Candidate*>self.arena.empty(n, sizeof(Candidate))
        self.sums = <FullSums*>self.arena.zeros(n, sizeof(FullSums))
        for v in range(n):
            self.label[v] = v
            if potts:
                self.out.value[v] = 1

    def sizes(self):
        """In the Potts model, how many original nodes each node stands for."""
        result = empty(self.graph.n)
        cdef double[::1] size = result
        cdef node_t v
        for v in range(self.graph.n):
            size[v] = self.out.value[v]
        return result

    def advance(self, RandomStream stream not None, double theta):
        """Move nodes, and refine the communities. Returns a list of the parts of each, as sets."""
        self._set_tolerances()
        return self._refine(self._move(stream), stream, theta)

    def aggregated(self, list communities, labels):
        """The next level, whose nodes are the parts that `advance` gave, which `labels` numbers."""
        cdef node_t count = sum([len(parts) for parts in communities]), made = 0, c, v
        cdef LeidenLevel level = LeidenLevel(
            self.graph.contracted(labels, count),
            NodeIndex(list(range(count))),
            self.gamma,
            self.potts,
        )
        level.out = new_typed_values(level.arena, count)
        level.into = new_typed_values(level.arena, count)
        for c, parts in enumerate(communities):
            for part in <list>parts:
                for node in <set>part:
                    v = self._number(node)
                    level.out.value[made] += self.out.value[v]
                    level.into.value[made] += self.into.value[v]
                    level.out.kind[made] |= self.out.kind[v]
                    level.into.kind[made] |= self.into.kind[v]
                level.label[made] = c
                made += 1
        return level

    cdef inline node_t _number(self, node) except -1:
        cdef node_t v = number_of(self.node_index, <PyObject*>node)
        if v < 0:
            raise KeyError(node)
        return v

    cdef inline Mass _mass(self, node_t v) noexcept:
        return Mass(self.out.value[v], self.into.value[v])

    cdef inline double _gain(self, double weight, Mass joining, Mass joined) noexcept:
        if self.potts:
            return weight - self.gamma * joined.out * joining.out
        if not self.graph.directed:
            return weight - self.gamma * joining.out * joined.out
        cdef double product = joining.into * joined.out + joining.out * joined.into
        if self.integral:
            product = exact_products(joining.into, joined.out, joining.out, joined.into)
        return weight - self.gamma * product

    cdef void _set_tolerances(self) noexcept:
        cdef double mass, all_mass = 0, all_weight = 0, weight
        cdef bint whole = True
        cdef node_t v
        cdef arc_t a
        for v in range(self.graph.n):
            for a in range(self.rows.start[v], self.rows.start[v + 1]):
                weight = fabs(self.rows.weight[a])
                self.tolerance[v] += weight
                whole &= weight == floor(weight)
            all_weight += self.tolerance[v]
            all_mass += fabs(self.out.value[v]) + fabs(self.into.value[v])
            whole &= self.out.value[v] == floor(self.out.value[v])
            whole &= self.into.value[v] == floor(self.into.value[v])
        whole &= all_mass + all_weight < 2.0 ** 52
        for v in range(self.graph.n):
            mass = fabs(self.out.value[v]) + fabs(self.into.value[v])
            self.tolerance[v] += fabs(self.gamma) * mass * all_mass
            self.tolerance[v] = 0 if whole else ROUNDING * self.tolerance[v]

    cdef Mass _summed_mass(self, nodes) except *:
        cdef Sum out = new_sum(), into = new_sum()
        cdef node_t v
        for node in nodes:
            v = self._number(node)
            sum_add(&out, self.out.value[v], self.out.kind[v])
            sum_add(&into, self.into.value[v], self.into.kind[v])
        poll_interrupt_with_gil(&self.steps, len(nodes))
        return Mass(sum_value(&out), sum_value(&into))

    cdef double _summed_gain(self, set joining, set joined) except? -1:
        """The gain from uniting two disjoint sets, from sums made as networkx makes them."""
        cdef set fewer = joining, more = joined
        cdef Sum weight = new_sum()
        cdef node_t v
        cdef arc_t a
        if len(fewer) > len(more):
            fewer, more = more, fewer
        for node in fewer:
            v = self._number(node)
            poll_interrupt_with_gil(&self.steps, self.rows.start[v + 1] - self.rows.start[v])
            for a in range(self.rows.start[v], self.rows.start[v + 1]):
                if self.node_index.nodes[self.rows.target[a]] in more:
                    sum_add(&weight, self.rows.weight[a], self.kind[a])
        return self._gain(sum_value(&weight), self._summed_mass(joining), self._summed_mass(joined))

    cdef void _sum_weights(self, node_t u, const node_t* group) noexcept:
        """Add up the weight between u and each adjacent group, for `_node_gain`."""
        cdef Sum* total
        cdef arc_t a
        for a in range(self.rows.start[u], self.rows.start[u + 1]):
            self.sums[group[self.rows.target[a]]].weight = new_sum()
        for a in range(self.rows.start[u], self.rows.start[u + 1]):
            if self.rows.target[a] != u:
                total = &self.sums[group[self.rows.target[a]]].weight
                sum_add(total, self.rows.weight[a], self.kind[a])

    cdef double _node_gain(self, node_t u, node_t group, list sets) except? -1:
        """The gain, from full sums, if u joins an adjacent group. `_sum_weights` comes first."""
        cdef FullSums* sums = &self.sums[group]
        if not sums.has_mass:
            sums.mass = self._summed_mass(sets[group])
            sums.has_mass = True
        return self._gain(sum_value(&sums.weight), self._mass(u), sums.mass)

    cdef double _staying_gain(self, node_t u, set community, Mass total) except? -1:
        """The gain, from full sums, between u and the rest of its community."""
        if len(community) == 1:
            return 0
        if not self.potts:
            alone = {self.node_index.nodes[u]}
            return self._summed_gain(alone, community - alone)
        # Sizes are whole numbers, whose running total is exact.
        cdef Sum* weight = &self.sums[self.label[u]].weight
        weight[0] = new_sum()
        self._sum_weights(u, self.label)
        return self._gain(sum_value(weight), self._mass(u), minus(total, self._mass(u)))

    cdef list _move(self, RandomStream stream):
        """The communities, once no node in the queue gains by moving."""
        cdef Py_ssize_t n = self.graph.n, head = 0, waiting = n
        cdef list names = self.node_index.nodes, sets = [None] * n
        cdef Arena arena = Arena()
        cdef Mass* total = <Mass*>arena.zeros(n, sizeof(Mass))
        cdef node_t* queue = <node_t*>arena.empty(n, sizeof(node_t))
        cdef uint8_t* idle = <uint8_t*>arena.zeros(n, 1)
        cdef node_t u, v, own, best, requeued, last = 0
        cdef arc_t a
        for u in range(n):
            queue[u], own = u, self.label[u]
            total[own] = plus(total[own], self._mass(u))
            if sets[own] is None:
                sets[own] = set()
            (<set>sets[own]).add(names[u])
        shuffle(stream, queue, n)
        while waiting:
            u = queue[head]
            head, waiting, idle[u] = (head + 1) % n, waiting - 1, True
            own, best = self.label[u], self._destination(u, sets, total)
            if best == own:
                continue
            self.label[u] = best
            self.sums[own].has_mass = self.sums[best].has_mass = False
            total[own] = minus(total[own], self._mass(u))
            total[best] = plus(total[best], self._mass(u))
            (<set>sets[own]).remove(names[u])
            (<set>sets[best]).add(names[u])
            if not sets[own]:
                sets[own] = None

            requeued = 0
            for a in range(self.rows.start[u], self.rows.start[u + 1]):
                v = self.rows.target[a]
                if idle[v] and self.label[v] != best:
                    requeued, last = requeued + 1, v
            if requeued == 0:
                continue
            for node in (names[last],) if requeued == 1 else self._neighbors(u) - sets[best]:
                v = self._number(node)
                if idle[v]:
                    queue[(head + waiting) % n], idle[v] = v, False
                    waiting += 1
        return [members for members in sets if members is not None]

    cdef set _neighbors(self, node_t u):
        cdef CsrView[2] views = [self.graph.into, self.graph.out]
        cdef set found = set()
        cdef int direction
        cdef arc_t a
        for direction in range(1 + self.graph.directed):
            for a in range(views[direction].start[u], views[direction].start[u + 1]):
                found.add(self.node_index.nodes[views[direction].target[a]])
        poll_interrupt_with_gil(&self.steps, 5 * len(found))
        return found

    cdef inline node_t _list_candidates(self, node_t u, const node_t* group) except -1:
        poll_interrupt_with_gil(&self.steps, 10 + self.rows.start[u + 1] - self.rows.start[u])
        add_row(&self.weights, &self.rows, u, group, u)
        return take_candidates(&self.weights, self.candidates)

    cdef node_t _destination(self, node_t u, list sets, const Mass* total) except -1:
        """The community where u gains most. Ties go to its own, and then to the last one."""
        cdef node_t count = self._list_candidates(u, self.label), own = self.label[u], best = own
        cdef Mass mass = self._mass(u)
        cdef double margin = 2 * self.tolerance[u], most = -INFINITY, second = -INFINITY
        cdef double staying = 0, gain, least, weight
        cdef node_t i, c
        if len(<set>sets[own]) > 1:
            weight = weight_to(self.candidates, count, own)
            staying = self._gain(weight, mass, minus(total[own], mass))
        for i in range(count):
            c = self.candidates[i].community
            gain = -INFINITY if c == own else self._gain(self.candidates[i].weight, mass, total[c])
            self.candidates[i].weight, second = gain, max(second, min(gain, most))
            if c != own and (gain > most or (gain == most and c > best)):
                most, best = gain, c
        if margin > 0 and most + margin >= staying and max(second, staying) + margin >= most:
            least, most, best = most - margin, -INFINITY, own
            self._sum_weights(u, self.label)
            for i in range(count):
                c = self.candidates[i].community
                if c != own and self.candidates[i].weight >= least:
                    gain = self._node_gain(u, c, sets)
                    if gain > most or (gain == most and c > best):
                        most, best = gain, c
            if staying + margin >= most:
                staying = self._staying_gain(u, sets[own], total[own])
        return best if most > staying else own

    cdef list _refine(self, list communities, RandomStream stream, double theta):
        cdef Py_ssize_t n = self.graph.n
        cdef list names = self.node_index.nodes, sets = [None] * n, refined = []
        cdef Arena arena = Arena()
        # Nodes are sorted by community. A part has the index of the node that it grew from.
        cdef node_t* ordered = <node_t*>arena.empty(n, sizeof(node_t))
        cdef node_t* part_of = <node_t*>arena.empty(n, sizeof(node_t))
        cdef Part* parts = <Part*>arena.zeros(n, sizeof(Part))
        cdef Candidate* options = <Candidate*>arena.empty(n, sizeof(Candidate))
        cdef node_t first, end = 0, index, u, v, i, count, offered, chosen
        cdef Part* part
        cdef Mass whole
        cdef double gain, weight
        cdef arc_t a
        for community in communities:
            for node in <set>community:
                u = self._number(node)
                ordered[end], part_of[u], self.sums[end].has_mass = u, end, False
                end += 1
        end = 0
        for community in communities:
            first, end, whole = end, end + len(<set>community), Mass(0, 0)
            for index in range(first, end):
                whole = plus(whole, self._mass(ordered[index]))
            for index in range(first, end):
                u, part = ordered[index], &parts[index]
                part.mass, part.tolerance, part.count = self._mass(u), self.tolerance[u], 1
                for a in range(self.rows.start[u], self.rows.start[u + 1]):
                    v = self.rows.target[a]
                    if v != u and self.label[v] == self.label[u]:
                        part.cut += self.rows.weight[a]
                sets[index] = {names[u]}
                self._assess(part, u, sets[index], community, whole)

            for index in range(first, end):
                u = ordered[index]
                if parts[index].count > 1 or not parts[index].well_connected:
                    continue
                count, offered = self._list_candidates(u, part_of), 0
                if self.tolerance[u] > 0:
                    self._sum_weights(u, part_of)
                for i in range(count):
                    chosen = self.candidates[i].community
                    if first <= chosen < end and parts[chosen].well_connected:
                        weight = self.candidates[i].weight
                        gain = self._gain(weight, self._mass(u), parts[chosen].mass)
                        if fabs(gain) < self.tolerance[u]:
                            gain = self._node_gain(u, chosen, sets)
                        if gain > 0:
                            options[offered] = Candidate(chosen, gain)
                            offered += 1
                if offered == 0:
                    continue
                chosen = self._draw(u, options, offered, sets, stream, theta)
                part_of[u], sets[index], part = chosen, None, &parts[chosen]
                (<set>sets[chosen]).add(names[u])
                self.sums[chosen].has_mass = False
                part.mass = plus(part.mass, self._mass(u))
                part.cut += parts[index].cut - 2 * weight_to(self.candidates, count, chosen)
                part.tolerance += self.tolerance[u]
                part.count += 1
                self._assess(part, u, sets[chosen], community, whole)
            refined.append([members for members in sets[first:end] if members is not None])
        return refined

    cdef int _assess(self, Part* part, node_t u, set members, set community, Mass whole) except -1:
        """Decide whether the part, whose newest member is u, is well connected."""
        cdef double gain = 0
        if part.count < len(community):
            gain = self._gain(part.cut, part.mass, minus(whole, part.mass))
            if fabs(gain) < part.tolerance and part.count == 1:
                gain = self._staying_gain(u, community, whole)
            elif fabs(gain) < part.tolerance:
                gain = self._summed_gain(members, community - members)
        part.well_connected = gain > 0
        return 0

    cdef node_t _draw(
        self, node_t u, Candidate* options, node_t count, list sets, RandomStream stream,
        double theta,
    ) except -1:
        """One of the parts, each with odds exp(gain / theta), as ``random.choices`` draws it."""
        if theta == 0:
            raise ZeroDivisionError("theta is 0")
        cdef double drawn = draw_random(stream)
        if count == 1:
            return options[0].community
        qsort(options, count, sizeof(Candidate), by_community)
        cdef double margin = expm1(8 * self.tolerance[u] / fabs(theta))
        cdef node_t i, index = pick(options, count, theta, drawn - margin)
        if margin > 0 and index != pick(options, count, theta, drawn + margin):
            for i in range(count):
                options[i].weight = self._node_gain(u, options[i].community, sets)
            index = pick(options, count, theta, drawn)
        return options[index].community


cdef node_t pick(const Candidate* options, node_t count, double theta, double drawn) except -1:
    cdef double most = -INFINITY, total = 0, reached = 0
    cdef node_t i
    for i in range(count):
        most = max(most, options[i].weight)
    for i in range(count):
        total += exp((options[i].weight - most) / theta)
    if total == INFINITY:
        raise OverflowError("the odds of a merge overflow; theta should be positive")
    for i in range(count - 1):
        reached += exp((options[i].weight - most) / theta)
        if drawn * total < reached:
            return i
    return count - 1
