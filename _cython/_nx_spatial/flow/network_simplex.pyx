"""Minimum-cost flow by the primal network simplex method (Dantzig, 1951).

It starts from an artificial root, prices blocks of sqrt(m) edges (Grigoriadis, 1986), and keeps
the tree strongly feasible (Cunningham, 1976). Those are networkx's pivots, so the flow and its
rounding are the same. The tree is threaded in preorder, with depths (Glover, Klingman and Stutz,
1974), and one walk over a moved subtree mends its thread, depths and potentials. A pivot takes
O(n + m) time at worst, and there are usually O(m) of them.
"""

cimport cython
from libc.math cimport INFINITY, ceil, fabs, floor, frexp, ldexp, rint, sqrt
from libc.stdint cimport int8_t, int64_t, uint8_t

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.arrays cimport data_of
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.summation cimport Sum, new_sum, sum_add, sum_value
from _nx_spatial.base.typedefs cimport KIND_INT, arc_t, node_t
from _nx_spatial.bridge.weights cimport boxed


cdef struct Vertex:
    double potential
    node_t next  # in the thread, which is a ring through the root
    node_t depth

cdef struct Branch:
    node_t parent
    arc_t edge

# An edge of a cycle, and the end at which the cycle enters it.
cdef struct Step:
    arc_t edge
    node_t start


@cython.final
cdef class NetworkSimplex:
    """One attempt at a problem. `capacities`, `costs` and `demands` are `Weights`.

    It keeps the m open edges, which are no loops and have a capacity. Edge m + v joins node v to
    the root, node n, and at first carries all its supply or demand. Such an artificial edge has a
    `large` capacity and cost.
    """

    cdef Arena arena
    cdef node_t n
    cdef arc_t m, block, position
    cdef arc_t* given  # each open edge's index among all edges
    cdef node_t* tail
    cdef node_t* head
    cdef double* capacity
    cdef double* cost
    cdef double* flow
    cdef uint8_t* capacity_kind
    cdef uint8_t* flow_kind
    cdef int8_t* sign  # 1 for an empty edge, -1 for one with flow
    cdef Vertex* vertices
    cdef Branch* branches
    cdef node_t* previous
    cdef Step* cycle
    cdef int64_t steps
    cdef double gain  # for each unit of flow, of the last entering edge
    cdef arc_t priced  # how many edges it took to find it
    cdef double total_cost
    cdef bint exact
    cdef readonly list other_edges
    cdef readonly double large, total_demand
    cdef readonly bint feasible, unbounded

    def __cinit__(self, tails, heads, capacities, costs, demands):
        cdef const node_t* tail = <node_t*>data_of(tails)
        cdef const node_t* head = <node_t*>data_of(heads)
        cdef const double* capacity = <double*>data_of(capacities.values)
        cdef const uint8_t* capacity_kind = <uint8_t*>data_of(capacities.kinds)
        cdef const double* cost = <double*>data_of(costs.values)
        cdef const uint8_t* cost_kind = <uint8_t*>data_of(costs.kinds)
        cdef const double* demand = <double*>data_of(demands.values)
        cdef const uint8_t* demand_kind = <uint8_t*>data_of(demands.kinds)
        cdef node_t v, n = len(demands.values)
        cdef arc_t e, m = 0, edges = len(tails)
        self.allocate(n, <size_t>edges + n)
        self.other_edges, self.exact = [], True
        cdef Sum room = new_sum(), prices = new_sum(), amounts = new_sum(), balance = new_sum()
        for e in range(edges):
            if tail[e] == head[e] or capacity[e] == 0:
                self.other_edges.append(e)
                continue
            self.given[m] = e
            self.tail[m], self.head[m], self.cost[m], self.sign[m] = tail[e], head[e], cost[e], 1
            self.capacity[m], self.capacity_kind[m] = capacity[e], capacity_kind[e]
            m += 1
            self.exact &= cost[e] == floor(cost[e]) and capacity[e] == floor(capacity[e])
            sum_add(&prices, fabs(cost[e]), cost_kind[e])
            if capacity[e] < INFINITY:
                sum_add(&room, capacity[e], capacity_kind[e])
        for v in range(n):
            self.exact &= demand[v] == floor(demand[v])
            sum_add(&amounts, fabs(demand[v]), demand_kind[v])
            sum_add(&balance, demand[v], demand_kind[v])
        self.n, self.m, self.block = n, m, <arc_t>ceil(sqrt(m))
        self.total_cost, self.total_demand = sum_value(&prices), sum_value(&balance)

        cdef Sum* greatest = &prices if sum_value(&prices) > sum_value(&room) else &room
        if sum_value(&amounts) > sum_value(greatest):
            greatest = &amounts
        self.large = 3 * sum_value(greatest) if sum_value(greatest) else 1
        for v in range(n):
            e = m + v
            self.tail[e] = n if demand[v] > 0 else v
            self.head[e] = v if demand[v] > 0 else n
            self.capacity[e] = self.large
            self.capacity_kind[e] = greatest.kind if sum_value(greatest) else KIND_INT
            self.flow[e], self.flow_kind[e] = fabs(demand[v]), demand_kind[v]

    cdef int allocate(self, size_t n, size_t m) except -1:
        self.arena = Arena()
        self.given = <arc_t*>self.arena.empty(m, sizeof(arc_t))
        self.tail = <node_t*>self.arena.empty(m, sizeof(node_t))
        self.head = <node_t*>self.arena.empty(m, sizeof(node_t))
        self.capacity = <double*>self.arena.empty(m, sizeof(double))
        self.cost = <double*>self.arena.empty(m, sizeof(double))
        self.flow = <double*>self.arena.zeros(m, sizeof(double))
        self.capacity_kind = <uint8_t*>self.arena.empty(m, 1)
        self.flow_kind = <uint8_t*>self.arena.zeros(m, 1)
        self.sign = <int8_t*>self.arena.empty(m, 1)
        self.vertices = <Vertex*>self.arena.empty(n + 1, sizeof(Vertex))
        self.branches = <Branch*>self.arena.empty(n + 1, sizeof(Branch))
        self.previous = <node_t*>self.arena.empty(n + 1, sizeof(node_t))
        self.cycle = <Step*>self.arena.empty(2 * n + 1, sizeof(Step))
        return 0

    cdef arc_t entering_edge(self) except -2 nogil:
        """The best edge of the next block that has one with a negative reduced cost, or -1."""
        cdef const Vertex* vertices = self.vertices
        cdef arc_t e, end, left, best = -1, priced = 0
        cdef double reduced, least = 0
        while best < 0 and priced < self.m:
            priced += self.block
            left = self.block
            while left:
                if self.position == self.m:
                    self.position = 0
                end = min(self.position + left, self.m)
                for e in range(self.position, end):
                    reduced = self.sign[e] * (
                        self.cost[e]
                        - vertices[self.tail[e]].potential
                        + vertices[self.head[e]].potential
                    )
                    if reduced < least:
                        best, least = e, reduced
                left -= end - self.position
                self.position = end
        poll_interrupt(&self.steps, priced)
        self.gain, self.priced = -least, priced
        return best

    cdef inline double spare(self, Step step) noexcept nogil:
        if self.tail[step.edge] == step.start:
            return self.capacity[step.edge] - self.flow[step.edge]
        return self.flow[step.edge]

    cdef inline int spare_kind(self, Step step) noexcept nogil:
        if self.tail[step.edge] == step.start:
            return self.capacity_kind[step.edge] | self.flow_kind[step.edge]
        return self.flow_kind[step.edge]

    cdef inline void push(self, Step step, double amount, int kind) noexcept nogil:
        self.flow[step.edge] += amount if self.tail[step.edge] == step.start else -amount
        self.flow_kind[step.edge] |= kind
        self.sign[step.edge] = 1 if self.flow[step.edge] == 0 else -1

    cdef bint pivot(self, arc_t entering) noexcept nogil:
        """Send flow round the edge's cycle, and exchange the edge for the last one that blocks.

        Rounding can make an edge of the tree enter. Returns False where networkx then changes the
        flow on that edge alone, so that it no longer meets the demands.
        """
        cdef node_t start = self.tail[entering], end = self.head[entering]
        if self.sign[entering] < 0:
            start, end = end, start
        cdef Step* middle = self.cycle + self.n
        middle[0] = Step(entering, start)
        if self.branches[start].edge == entering:
            self.flow_kind[entering] = self.spare_kind(middle[0])
            return self.spare(middle[0]) == 0

        # The cycle runs from the apex down to `start`, and from `end` up to the apex again.
        cdef Step* first = middle
        cdef Step* last = middle
        cdef node_t u = start, v = end
        while u != v:
            if self.vertices[u].depth > self.vertices[v].depth:
                first -= 1
                first[0] = Step(self.branches[u].edge, self.branches[u].parent)
                u = self.branches[u].parent
            else:
                last += 1
                last[0] = Step(self.branches[v].edge, v)
                v = self.branches[v].parent
        cdef Step* leaving = last
        cdef Step* step = last
        cdef double amount = self.spare(last[0])
        while step > first:
            step -= 1
            if self.spare(step[0]) < amount:
                leaving, amount = step, self.spare(step[0])
        cdef int kind = self.spare_kind(leaving[0])
        self.unbounded |= amount == INFINITY
        while (amount != 0 or kind) and step <= last:
            self.push(step[0], amount, kind)
            step += 1
        self.steps += last - first
        if leaving.edge != entering:
            if leaving > middle:
                self.hang(leaving.start, end, start, entering)
            else:
                self.hang(leaving[1].start, start, end, entering)
        return True

    cdef inline void link(self, node_t u, node_t v) noexcept nogil:
        self.vertices[u].next, self.previous[v] = v, u

    cdef void hang(self, node_t top, node_t root, node_t support, arc_t edge) noexcept nogil:
        """Cut off the subtree of `top`, and hang it by its node `root` from `support`.

        The path from `root` up to `top` turns round. Each node on it is threaded after the last,
        with those of its descendants that the last did not take along.
        """
        cdef Vertex* vertices = self.vertices
        cdef double cost = -self.cost[edge] if self.head[edge] == root else self.cost[edge]
        cdef double change = vertices[support].potential + cost - vertices[root].potential
        cdef node_t before = self.previous[top], after = -1, last = -1, taken = -1
        cdef node_t u, v = root, depth, descent, count = 0
        cdef Branch branch = Branch(support, edge), old
        while True:
            depth = vertices[v].depth
            descent = vertices[branch.parent].depth + 1 - depth
            u = v
            while True:
                vertices[u].potential += change
                vertices[u].depth += descent
                count += 1
                last, u = u, vertices[u].next
                if u == taken:
                    u = after
                    self.link(last, u)
                if vertices[u].depth <= depth:
                    break
            after, taken, old = u, v, self.branches[v]
            self.branches[v] = branch
            if v == top:
                break
            branch = Branch(v, old.edge)
            v = old.parent
            self.link(last, v)
        self.link(before, after)
        self.link(last, vertices[support].next)
        self.link(support, root)
        self.steps += count

    cdef double round_costs(self) noexcept:
        """Keep 50 bits of the costs' sum, so that no potential is rounded. Returns a large cost."""
        cdef int exponent
        cdef arc_t e
        frexp(3 * self.total_cost, &exponent)
        for e in range(self.m):
            self.cost[e] = ldexp(rint(ldexp(self.cost[e], 50 - exponent)), exponent - 50)
        return ldexp(1, exponent)

    def solve(self, bint rounded_costs):
        """Pivot to the optimum, and set `feasible` and `unbounded`. Returns False if that stalls.

        Whole numbers cannot stall, short of a cycle of infinite capacity. Otherwise there is a
        generous bound on the pivots, and another on the pricing for those that gain no more than
        rounding. That allows four rounds of all m positions that a block can have.
        """
        cdef node_t v, n = self.n
        cdef arc_t e = -1, m = self.m
        cdef int64_t pivots_left = 200 * (<int64_t>n + m) + 100000
        cdef int64_t pricing_left = 4 * <int64_t>m * self.block + 100000
        cdef double penalty = self.round_costs() if rounded_costs else self.large
        for v in range(n):
            self.vertices[v] = Vertex(penalty if self.tail[m + v] == v else -penalty, 0, 1)
            self.branches[v] = Branch(n, m + v)
            self.link(v, v + 1)
        self.vertices[n] = Vertex(0, 0, 0)
        self.link(n, 0)
        with nogil:
            while pivots_left > 0 and pricing_left > 0:
                e = self.entering_edge()
                if e < 0 or not self.pivot(e):
                    break
                if self.unbounded or not self.exact:
                    pivots_left -= 1
                    if self.unbounded or self.gain < 1e-12 * penalty:
                        pricing_left -= self.priced
        self.feasible = True
        if e >= 0:
            return self.unbounded
        self.unbounded = False
        for e in range(m):
            self.unbounded |= 2 * self.flow[e] >= self.large
        for v in range(n):
            self.feasible &= self.flow[m + v] == 0
        return True

    def cost_terms(self, costs):
        """Each open edge's cost times its flow, in Python's arithmetic, unless it is the int 0."""
        cdef const double* cost = <double*>data_of(costs.values)
        cdef const uint8_t* kind = <uint8_t*>data_of(costs.kinds)
        cdef list terms = []
        cdef arc_t e, i
        for e in range(self.m):
            i = self.given[e]
            if self.flow[e] != 0 or self.flow_kind[e] != KIND_INT or kind[i] != KIND_INT:
                terms.append(boxed(cost[i], kind[i]) * boxed(self.flow[e], self.flow_kind[e]))
        return terms

    def write_flows(self, list nodes not None, list rows not None, list keys):
        """Store each open edge's flow in the dict of its tail, under its head and any key."""
        cdef arc_t e
        for e in range(self.m):
            poll_interrupt(&self.steps, 32)
            row, label = rows[self.tail[e]], nodes[self.head[e]]
            if keys is not None:
                row, label = row.setdefault(label, {}), keys[self.given[e]]
            row[label] = boxed(self.flow[e], self.flow_kind[e])
