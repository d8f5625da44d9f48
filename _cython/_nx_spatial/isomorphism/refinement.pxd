# Color refinement of two graphs at once, with undo (Hopcroft's rule, as in Berkholz, Bonsma and
# Grohe, 2017). Refining all the way to single nodes takes O((n + m) log n) splitting steps.
#
# A cell holds equally many nodes of each graph, at the same positions of their two orders. A split
# that breaks this shows that no isomorphism keeps the cells. A cell with one node of each is fixed.
#
# A node's key is the sum of the codes of its arcs from the splitter. Sums that collide only leave
# cells coarser. From a fixed cell the sum has one term in each half of the word, and so is exact.
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from _nx_spatial.base.arena cimport Arena
from _nx_spatial.base.bits cimport fibonacci_hash
from _nx_spatial.base.counting_sort cimport count_key, next_index, sum_counts
from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.graph.csr cimport CsrView


cdef struct Member:
    uint64_t key
    node_t cell
    node_t position


# One of the two graphs. A digraph's row lists the arcs that leave a node and those that enter it.
cdef struct Side:
    const arc_t* start
    const node_t* target
    uint64_t* code  # of each entry's label: in the high half if it enters. NULL means all 1.
    arc_t* arc  # each entry's index in the graph's CSR, or NULL if that is its own
    node_t* order
    Member* members


cdef struct Cell:
    node_t first
    node_t size
    node_t touched[2]  # how many nodes of each graph have a key; they stand at the cell's end
    node_t parent
    node_t older  # the next older cell that may not be fixed
    node_t rank  # its index in `fixed`
    bint queued


cdef struct Partition:
    node_t n
    Side sides[2]
    Cell* cells
    node_t count
    node_t* fixed  # the fixed cells, oldest first
    node_t fixed_count
    node_t* touched  # the cells that have nodes with a key
    node_t touched_count
    node_t* queue  # a ring of the splitters that wait
    node_t head
    node_t waiting
    node_t* splitter
    uint64_t* balance  # for each cell; all 0 between uses
    int64_t work
    int64_t steps


cdef inline uint64_t label_code(CsrView* g, arc_t a) noexcept nogil:
    """A one-to-one scrambling of an arc's label, which is a positive whole weight."""
    cdef uint32_t x = <uint32_t>g.weight[a] if g.weight else 1
    x *= 0x9E3779B1U
    x = (x ^ x >> 15) * 0x85EBCA6BU
    return x ^ x >> 13


cdef inline uint64_t code_at(Side* side, arc_t a) noexcept nogil:
    return side.code[a] if side.code else 1


cdef inline int read_side(Side* side, CsrView g, bint directed, Arena arena) except -1:
    cdef node_t v
    cdef arc_t a, i, arcs = g.start[g.n]
    cdef arc_t* start
    cdef node_t* target
    side.start, side.target, side.code, side.arc = g.start, g.target, NULL, NULL
    side.order = <node_t*>arena.empty(g.n, sizeof(node_t))
    side.members = <Member*>arena.zeros(g.n, sizeof(Member))
    for v in range(g.n):
        side.order[v] = side.members[v].position = v
    if not directed:
        if g.weight:
            side.code = <uint64_t*>arena.empty(arcs, sizeof(uint64_t))
            for a in range(arcs):
                side.code[a] = label_code(&g, a)
        return 0
    side.start = start = <arc_t*>arena.zeros(g.n + 2, sizeof(arc_t))
    side.target = target = <node_t*>arena.empty(2 * arcs, sizeof(node_t))
    side.code = <uint64_t*>arena.empty(2 * arcs, sizeof(uint64_t))
    side.arc = <arc_t*>arena.empty(2 * arcs, sizeof(arc_t))
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            count_key(start, v)
            count_key(start, g.target[a])
    sum_counts(start, g.n)
    for v in range(g.n):
        for a in range(g.start[v], g.start[v + 1]):
            i = next_index(start, v)
            target[i], side.code[i], side.arc[i] = g.target[a], label_code(&g, a), a
            i = next_index(start, g.target[a])
            target[i], side.code[i], side.arc[i] = v, label_code(&g, a) << 32, a
    return 0


cdef inline int start_partition(Partition* p, node_t n, Arena arena) except -1:
    """Put all nodes in one cell, which waits as a splitter. `p` is zeroed, and n is positive."""
    p.n = n
    p.cells = <Cell*>arena.empty(n, sizeof(Cell))
    p.fixed = <node_t*>arena.empty(4 * <size_t>n, sizeof(node_t))
    p.balance = <uint64_t*>arena.zeros(n, sizeof(uint64_t))
    p.touched = p.fixed + n
    p.queue = p.touched + n
    p.splitter = p.queue + n
    enqueue(p, add_cell(p, 0, n, -1))
    return 0


cdef inline void note_if_fixed(Partition* p, node_t c) noexcept nogil:
    if p.cells[c].size == 1:
        p.cells[c].rank = p.fixed_count
        p.fixed[p.fixed_count] = c
        p.fixed_count += 1


cdef inline node_t add_cell(Partition* p, node_t first, node_t size, node_t parent) noexcept nogil:
    cdef Cell* cell = &p.cells[p.count]
    cell.first, cell.size, cell.parent, cell.older = first, size, parent, p.count - 1
    cell.touched[0] = cell.touched[1] = cell.queued = 0
    note_if_fixed(p, p.count)
    p.count += 1
    return p.count - 1


cdef inline void assign(Partition* p, Cell* cell, node_t c) noexcept nogil:
    cdef node_t i
    for i in range(cell.first, cell.first + cell.size):
        p.sides[0].members[p.sides[0].order[i]].cell = c
        p.sides[1].members[p.sides[1].order[i]].cell = c


cdef inline void enqueue(Partition* p, node_t c) noexcept nogil:
    cdef node_t i = p.head + p.waiting
    if not p.cells[c].queued:
        p.cells[c].queued = True
        p.queue[i if i < p.n else i - p.n] = c
        p.waiting += 1


cdef inline node_t dequeue(Partition* p) noexcept nogil:
    cdef node_t c = p.queue[p.head]
    p.head = p.head + 1 if p.head + 1 < p.n else 0
    p.waiting -= 1
    p.cells[c].queued = False
    return c


cdef inline uint64_t key_at(Side* side, node_t i) noexcept nogil:
    return side.members[side.order[i]].key


cdef inline void exchange(Side* side, node_t i, node_t j) noexcept nogil:
    cdef node_t u = side.order[i], v = side.order[j]
    side.order[i], side.order[j] = v, u
    side.members[u].position, side.members[v].position = j, i


cdef inline void touch(Partition* p, int s, node_t v, uint64_t code) noexcept nogil:
    """Add to the key of node v of graph s."""
    cdef Member* member = &p.sides[s].members[v]
    cdef Cell* cell = &p.cells[member.cell]
    cdef node_t last = cell.first + cell.size - cell.touched[s] - 1
    if member.position > last:
        member.key += code
        return
    if not (cell.touched[0] | cell.touched[1]):
        p.touched[p.touched_count] = member.cell
        p.touched_count += 1
    cell.touched[s] += 1
    member.key = code
    if member.position != last:
        exchange(&p.sides[s], member.position, last)


cdef inline void sort_by_key(Side* side, node_t begin, node_t end) noexcept nogil:
    """Three-way quicksort, which takes linear time where there are few distinct keys."""
    cdef node_t low, high, i
    cdef uint64_t pivot, key
    while end - begin > 1:
        pivot = key_at(side, begin + (fibonacci_hash(begin + end, 32) * (end - begin) >> 32))
        low, i, high = begin, begin, end
        while i < high:
            key = key_at(side, i)
            if key > pivot:
                high -= 1
                exchange(side, i, high)
                continue
            if key < pivot:
                exchange(side, i, low)
                low += 1
            i += 1
        if low - begin < end - high:
            sort_by_key(side, begin, low)
            begin = high
        else:
            sort_by_key(side, high, end)
            end = low


cdef inline bint split(Partition* p, node_t c) noexcept nogil:
    """Split a cell by its keys, or return False if they differ between the graphs."""
    cdef Cell* cell = &p.cells[c]
    cdef Side* side = &p.sides[0]
    cdef node_t end = cell.first + cell.size, begin = end - cell.touched[0]
    cdef node_t i, part, parts = p.count, largest = c
    if cell.touched[0] != cell.touched[1]:
        return False
    if cell.touched[0] > 1:
        sort_by_key(side, begin, end)
        sort_by_key(side + 1, begin, end)
    for i in range(begin, end):
        if key_at(side, i) != key_at(side + 1, i):
            return False
    for i in range(end - 1, max(begin - 1, cell.first), -1):
        if i == begin or key_at(side, i) != key_at(side, i - 1):
            part = add_cell(p, i, cell.first + cell.size - i, c)
            assign(p, &p.cells[part], part)
            cell.size = i - cell.first
    if p.count == parts:
        return True
    note_if_fixed(p, c)
    if not cell.queued:  # The keys from its largest part follow from those of the others.
        for part in range(parts, p.count):
            if p.cells[part].size > p.cells[largest].size:
                largest = part
    for part in range(parts, p.count):
        if part != largest:
            enqueue(p, part)
    if largest != c:
        enqueue(p, c)
    return True


cdef inline bint split_touched(Partition* p) noexcept nogil:
    cdef bint balanced = True
    cdef node_t i, c
    for i in range(p.touched_count):
        c = p.touched[i]
        balanced = balanced and split(p, c)
        p.cells[c].touched[0] = p.cells[c].touched[1] = 0
    p.touched_count = 0
    return balanced


cdef inline bint rows_agree(Partition* p, Cell* cell) noexcept nogil:
    """Whether a fixed cell's two nodes have the same arcs, once no cell is left to split."""
    cdef Side* one = &p.sides[0]
    cdef Side* other = &p.sides[1]
    cdef node_t u = one.order[cell.first], v = other.order[cell.first], c
    cdef arc_t a, degree = one.start[u + 1] - one.start[u]
    cdef uint64_t excess = 0
    if degree != other.start[v + 1] - other.start[v]:
        return False
    p.work += 2 * degree
    for a in range(one.start[u], one.start[u + 1]):
        p.balance[one.members[one.target[a]].cell] += code_at(one, a)
    for a in range(other.start[v], other.start[v + 1]):
        p.balance[other.members[other.target[a]].cell] -= code_at(other, a)
    for a in range(one.start[u], one.start[u + 1]):
        c = one.members[one.target[a]].cell
        excess |= p.balance[c]
        p.balance[c] = 0
    if excess:
        for a in range(other.start[v], other.start[v + 1]):
            p.balance[other.members[other.target[a]].cell] = 0
    return not excess


cdef inline int refine(Partition* p) except -1 nogil:
    """Split until the partition is equitable. Return False if the graphs cannot both fit it."""
    cdef Cell* cell
    cdef Side* side
    cdef node_t i, v
    cdef arc_t a
    cdef int64_t work
    cdef int s
    cdef bint fits = True
    while p.waiting:
        cell, work = &p.cells[dequeue(p)], 0
        if not fits or p.count == p.n:
            fits = fits and rows_agree(p, cell)
            continue
        for s in range(2):
            side = &p.sides[s]
            memcpy(p.splitter, side.order + cell.first, cell.size * sizeof(node_t))
            for i in range(cell.size):
                v = p.splitter[i]
                work += side.start[v + 1] - side.start[v] + 1
                for a in range(side.start[v], side.start[v + 1]):
                    touch(p, s, side.target[a], code_at(side, a))
        p.work += work
        poll_interrupt(&p.steps, 4 * work)
        fits = split_touched(p)
    return fits


cdef inline void undo(Partition* p, node_t count, node_t fixed_count) noexcept nogil:
    """Go back to when there were so many cells, and so many fixed ones."""
    cdef Cell* cell
    while p.count > count:
        p.count -= 1
        cell = &p.cells[p.count]
        assign(p, cell, cell.parent)
        p.cells[cell.parent].size += cell.size
    p.fixed_count = fixed_count
