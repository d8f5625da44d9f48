# One side of a block of pairs, and the sums over all pairs of a block taken singly.
#
# A side has a row for each class of nodes and a column for each node s of a separator. Row a of one
# side and row b of the other are min_s (a[s] + b[s]) apart. With k columns, taking the pairs singly
# costs O(k) for each pair, and with one column it costs O(1) for each row.
from libc.math cimport INFINITY

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vdiv, vec, vfill, vkeep, vless, vload, vmask, vmax, vmin, vmul, vstore, vsub
)
from _nx_spatial.separators.workspace cimport (
    LANES, Tolerance, Workspace, fill, if_within, lane_max, lane_sum, padded, take, take_doubles,
    tie_limits
)


# A column holds `stride` lengths, where rows beyond `n` are infinite. For betweenness as many path
# counts follow, which are 0 where the length is infinite, and then as many flows: what each of the
# paths carries for each unit of the row's mass.
cdef struct Side:
    Py_ssize_t n, stride
    int merged_at       # This many columns were left when equal rows were last looked for.
    double** columns
    double* mass        # The nodes of a row have this weight in all.
    double* moment      # They lie at offsets beyond the row, of which this is the weighted sum
    double* span        # and this is the greatest.
    double* reached     # The results: the mass of the other side that a row reaches,
    double* total       # the weighted sum of the distances to it,
    double* farthest    # and the greatest distance or, for betweenness, the greatest path count.


# The sums over the rows that are finite in one column, as in `Side`.
cdef struct Summary:
    double mass, moment, span


cdef inline int new_rows(Workspace* work, Side* side, Py_ssize_t n) except -1 nogil:
    """Allocate a side without columns, whose rows have no mass and no results."""
    cdef Py_ssize_t stride = padded(n) + LANES, arrays = 2 if work.counts_paths else 6
    cdef double* cells = take_doubles(work, arrays * stride)
    fill(cells, arrays * stride, 0)
    side.n, side.stride = n, stride
    side.mass, side.farthest = cells, cells + stride
    side.moment = side.span = side.reached = side.total = cells
    if not work.counts_paths:
        side.moment, side.span = cells + 2 * stride, cells + 3 * stride
        side.reached, side.total = cells + 4 * stride, cells + 5 * stride
    return 0


cdef inline int new_columns(Workspace* work, Side* side, int k) except -1 nogil:
    """Give a side k columns without flows. The caller fills in the lengths and the counts."""
    cdef Py_ssize_t stride = side.stride, last = side.n // LANES * LANES
    cdef Py_ssize_t planes = 3 if work.counts_paths else 1
    cdef double* cells = take_doubles(work, k * planes * stride)
    cdef int s
    side.columns = <double**>take(work, k, sizeof(double*))
    for s in range(k):
        side.columns[s] = cells + s * planes * stride
        fill(side.columns[s] + last, stride - last, INFINITY)
        if work.counts_paths:
            fill(side.columns[s] + stride + last, 2 * stride - last, 0)
    return 0


cdef inline Side some_rows(Side* side, Py_ssize_t first, Py_ssize_t most) noexcept nogil:
    """A side without columns that shares the masses and results of some rows of another."""
    cdef Py_ssize_t n = min(most, side.n - first)
    return Side(
        n, padded(n) + LANES, 0, NULL, side.mass + first, side.moment + first, side.span + first,
        side.reached + first, side.total + first, side.farthest + first,
    )


cdef inline void add_to(double* values, vec more) noexcept nogil:
    vstore(values, vadd(vload(values), more))


cdef inline void raise_to(double* values, vec least) noexcept nogil:
    vstore(values, vmax(vload(values), least))


cdef inline Summary summary_of(Workspace* work, Side* side, int s, Py_ssize_t first) noexcept nogil:
    """The sums in column s, from row `first` on."""
    cdef double[3][LANES] lanes
    cdef const double* column = side.columns[s]
    cdef vec length, mass, masses, moments, spans
    cdef vmask found
    cdef Py_ssize_t lane, i
    for lane from 0 <= lane < LANES by WIDTH:
        masses = moments = spans = vfill(0)
        for i from first + lane <= i < side.n by LANES:
            length, mass = vload(column + i), vload(side.mass + i)
            found = vless(length, vfill(INFINITY))
            masses = vadd(masses, vkeep(found, mass))
            if work.counts_paths:
                spans = vmax(spans, vload(column + side.stride + i))
            else:
                moments = vadd(
                    moments, vkeep(found, vadd(vmul(mass, length), vload(side.moment + i)))
                )
                spans = vmax(spans, vkeep(found, vadd(length, vload(side.span + i))))
        vstore(&lanes[0][lane], masses)
        vstore(&lanes[1][lane], moments)
        vstore(&lanes[2][lane], spans)
    return Summary(lane_sum(lanes[0]), lane_sum(lanes[1]), lane_max(lanes[2], LANES))


cdef inline void credit_column(
    Workspace* work, Side* side, int s, Py_ssize_t first, Summary other
) noexcept nogil:
    """Add the pairs that the rows from `first` on make, through column s, with the `other` side."""
    cdef double* column = side.columns[s]
    cdef vec length, paths, mass = vfill(other.mass), span = vfill(other.span)
    cdef vmask found
    cdef Py_ssize_t i
    if other.mass == 0:
        return
    for i from first <= i < side.n by WIDTH:
        length = vload(column + i)
        found = vless(length, vfill(INFINITY))
        if work.counts_paths:
            paths = vload(column + side.stride + i)
            add_to(column + 2 * side.stride + i, vkeep(found, vdiv(mass, paths)))
            raise_to(side.farthest + i, vmul(paths, span))
        else:
            add_to(side.reached + i, vkeep(found, mass))
            add_to(side.total + i, vkeep(found, vadd(vmul(mass, length), vfill(other.moment))))
            raise_to(side.farthest + i, vkeep(found, vadd(length, span)))


cdef inline int totals_of_each_pair(Workspace* work, Side many, Side few, int k) except -1 nogil:
    cdef double* lanes = take_doubles(work, 3 * LANES * few.n)
    cdef double* rows = take_doubles(work, k * few.n)
    cdef double* here = take_doubles(work, k * WIDTH)
    cdef double* own
    cdef vec length, mass, moment, span, reached, total, farthest, other
    cdef vmask found
    cdef Py_ssize_t a, b
    cdef int s
    fill(lanes, 3 * LANES * few.n, 0)
    for s in range(k):
        for a in range(few.n):
            rows[a * k + s] = few.columns[s][a]
    for b from 0 <= b < many.n by WIDTH:
        for s in range(k):
            vstore(here + s * WIDTH, vload(many.columns[s] + b))
        mass, moment, span = vload(many.mass + b), vload(many.moment + b), vload(many.span + b)
        reached = total = farthest = vfill(0)
        for a in range(few.n):
            length = vadd(vfill(rows[a * k]), vload(here))
            for s in range(1, k):
                length = vmin(length, vadd(vfill(rows[a * k + s]), vload(here + s * WIDTH)))
            found, other = vless(length, vfill(INFINITY)), vfill(few.mass[a])
            reached = vadd(reached, vkeep(found, other))
            total = vadd(total, vkeep(found, vadd(vmul(other, length), vfill(few.moment[a]))))
            farthest = vmax(farthest, vkeep(found, vadd(length, vfill(few.span[a]))))
            own = lanes + 3 * LANES * a + b % LANES
            add_to(own, vkeep(found, mass))
            add_to(own + LANES, vkeep(found, vadd(vmul(mass, length), moment)))
            raise_to(own + 2 * LANES, vkeep(found, vadd(length, span)))
        add_to(many.reached + b, reached)
        add_to(many.total + b, total)
        raise_to(many.farthest + b, farthest)
        poll_interrupt(&work.steps, few.n * k)
    for a in range(few.n):
        own = lanes + 3 * LANES * a
        few.reached[a] += lane_sum(own)
        few.total[a] += lane_sum(own + LANES)
        few.farthest[a] = max(few.farthest[a], lane_max(own + 2 * LANES, LANES))
    return 0


cdef inline int flows_of_each_pair(
    Workspace* work, Side many, Side few, int k, Tolerance tolerance
) except -1 nogil:
    cdef double* lanes = take_doubles(work, (k + 1) * LANES * few.n)
    cdef double* rows = take_doubles(work, 2 * k * few.n)
    cdef double* lengths = take_doubles(work, 3 * k * WIDTH)
    cdef double* counts = lengths + k * WIDTH
    cdef double* flows = counts + k * WIDTH
    cdef const double* row
    cdef double* own
    cdef vec length, limit, paths, most, mass, mine, theirs
    cdef Py_ssize_t a, b
    cdef int s
    fill(lanes, (k + 1) * LANES * few.n, 0)
    for s in range(k):
        for a in range(few.n):
            rows[2 * a * k + s] = few.columns[s][a]
            rows[2 * a * k + k + s] = few.columns[s][few.stride + a]
    for b from 0 <= b < many.n by WIDTH:
        for s in range(k):
            vstore(lengths + s * WIDTH, vload(many.columns[s] + b))
            vstore(counts + s * WIDTH, vload(many.columns[s] + many.stride + b))
            vstore(flows + s * WIDTH, vfill(0))
        mass, most = vload(many.mass + b), vfill(0)
        for a in range(few.n):
            row, own = rows + 2 * a * k, lanes + (k + 1) * LANES * a + b % LANES
            limit, paths = vfill(INFINITY), vfill(0)
            for s in range(k):
                limit = vmin(limit, vadd(vfill(row[s]), vload(lengths + s * WIDTH)))
            limit = tie_limits(tolerance, limit)
            for s in range(k):
                length = vadd(vfill(row[s]), vload(lengths + s * WIDTH))
                paths = vadd(paths, if_within(
                    length, limit, vmul(vfill(row[k + s]), vload(counts + s * WIDTH))
                ))
            most = vmax(most, paths)
            raise_to(own + k * LANES, paths)
            # A count that has overflowed must give NaN, which is noticed, and not a share of 0.
            paths = vkeep(vless(vfill(0), paths), vdiv(vadd(vfill(1), vsub(paths, paths)), paths))
            mine, theirs = vmul(paths, vfill(few.mass[a])), vmul(paths, mass)
            for s in range(k):
                length = vadd(vfill(row[s]), vload(lengths + s * WIDTH))
                add_to(flows + s * WIDTH, if_within(length, limit, vmul(mine, vfill(row[k + s]))))
                add_to(
                    own + s * LANES,
                    if_within(length, limit, vmul(theirs, vload(counts + s * WIDTH))),
                )
        for s in range(k):
            add_to(many.columns[s] + 2 * many.stride + b, vload(flows + s * WIDTH))
        raise_to(many.farthest + b, most)
        poll_interrupt(&work.steps, few.n * k)
    for a in range(few.n):
        own = lanes + (k + 1) * LANES * a
        for s in range(k):
            few.columns[s][2 * few.stride + a] += lane_sum(own + s * LANES)
        few.farthest[a] = max(few.farthest[a], lane_max(own + k * LANES, LANES))
    return 0
