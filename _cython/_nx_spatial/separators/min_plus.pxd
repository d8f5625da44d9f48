# The sums over all entries of a min-plus product, by divide and conquer, without forming it.
#
# A block of pairs loses each column that another beats for all of its pairs. Rows that then differ
# only by a constant are merged, and the larger side is split where two columns disagree most.
# Samples and hashes only propose these steps; each is checked on all rows. The worst case is the
# O(k) for each pair of sides.pxd, but on road networks few pairs are ever taken singly.
#
# An infinite length minus another is NaN, which says nothing about either column. `vmin` and `vmax`
# return their second argument then, in every variant, and the code relies on that.
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vbits, vdiv, vec, vfill, vless, vload, vmax, vmin, vmul, vstore, vsub
)
from _nx_spatial.separators.sides cimport (
    Side, Summary, credit_column, flows_of_each_pair, new_columns, new_rows, summary_of,
    totals_of_each_pair
)
from _nx_spatial.separators.workspace cimport (
    LANES, Tolerance, Workspace, fill, give_up, lane_max, padded, take, take_doubles
)

cdef enum:
    SAMPLES = 16


# Routes tie within `tolerance`. A column that is longer than another by `gap` ties nowhere.
cdef struct Ties:
    Tolerance tolerance
    double gap


# A few rows of each side, one after the other, and the columns that are best for some of them.
cdef struct Sample:
    double* rows
    Py_ssize_t width
    int[SAMPLES] winners
    int winner_count


cdef inline int draw_sample(
    Workspace* work, Sample* sample, Side* many, Side* few, int k
) except -1 nogil:
    cdef Py_ssize_t width = padded(k), q, i, j
    cdef double* rows = take_doubles(work, 2 * SAMPLES * width)
    cdef const double* one
    cdef const double* other
    cdef int s, best
    sample.rows, sample.width, sample.winner_count = rows, width, 0
    for q in range(SAMPLES):
        i, j = (2 * q + 1) * many.n // (2 * SAMPLES), (2 * q + 1) * few.n // (2 * SAMPLES)
        fill(rows + (q + 1) * width - LANES, LANES, 0)
        fill(rows + (SAMPLES + q + 1) * width - LANES, LANES, 0)
        for s in range(k):
            rows[q * width + s] = many.columns[s][i]
            rows[(SAMPLES + q) * width + s] = few.columns[s][j]
    for q in range(SAMPLES):
        one, other = rows + q * width, rows + (SAMPLES + (7 * q + 3) % SAMPLES) * width
        best = 0
        for s in range(1, k):
            if one[s] + other[s] < one[best] + other[best]:
                best = s
        i = 0
        sample.winners[sample.winner_count] = best
        while sample.winners[i] != best:
            i += 1
        sample.winner_count += i == sample.winner_count
    return 0


cdef inline vec sampled_excess(
    const double* rows, Py_ssize_t width, int rival, Py_ssize_t s
) noexcept nogil:
    """The most by which column `rival` exceeds each column from s on, in a side's sample."""
    cdef vec most = vfill(-INFINITY)
    cdef Py_ssize_t q
    for q in range(SAMPLES):
        most = vmax(vsub(vfill(rows[q * width + rival]), vload(rows + q * width + s)), most)
    return most


cdef inline bint dominates(Side* many, Side* few, int rival, int s, double gap) noexcept nogil:
    """Whether column `rival` is shorter than column s by at least `gap`, for every pair."""
    cdef double[LANES] lanes
    cdef vec most = vfill(-INFINITY)
    cdef const double* one = few.columns[rival]
    cdef const double* other = few.columns[s]
    cdef Py_ssize_t i
    for i from 0 <= i < few.n by WIDTH:
        most = vmax(vsub(vload(one + i), vload(other + i)), most)
    vstore(lanes, most)
    most = vfill(-gap - lane_max(lanes, WIDTH))
    one, other = many.columns[rival], many.columns[s]
    for i from 0 <= i < many.n by WIDTH:
        if vbits(vless(most, vsub(vload(one + i), vload(other + i)))):
            return False
    return True


cdef inline int drop_dominated(
    Workspace* work, Sample* sample, Side* many, Side* few, int k, double gap, uint8_t* dropped
) except -1 nogil:
    """Mark the columns that no pair needs."""
    cdef Py_ssize_t width = sample.width, s
    cdef bint tries_all = k <= SAMPLES or 8 * k < many.n + few.n
    cdef int rivals = k if tries_all else sample.winner_count, r, rival, best, _attempt
    cdef double* excess = take_doubles(work, rivals * width)
    cdef double least
    for r in range(rivals):
        rival = r if tries_all else sample.winners[r]
        for s from 0 <= s < k by WIDTH:
            vstore(excess + r * width + s, vmax(
                vadd(
                    sampled_excess(sample.rows, width, rival, s),
                    sampled_excess(sample.rows + SAMPLES * width, width, rival, s),
                ),
                vfill(-INFINITY),
            ))
        excess[r * width + rival] = INFINITY
    memset(dropped, 0, k)
    for s in range(k):
        for _attempt in range(2):
            best, least = -1, INFINITY
            for r in range(rivals):
                if excess[r * width + s] < least and not dropped[
                    r if tries_all else sample.winners[r]
                ]:
                    best, least = r, excess[r * width + s]
            if least > -gap:
                break
            if dominates(many, few, best if tries_all else sample.winners[best], s, gap):
                dropped[s] = True
                break
            excess[best * width + s] = INFINITY
        poll_interrupt(&work.steps, rivals + many.n // LANES)
    return 0


cdef inline int keep_columns(
    Workspace* work, Side* side, int k, const uint8_t* dropped
) except -1 nogil:
    """Return how many columns are left."""
    cdef double** columns = <double**>take(work, k, sizeof(double*))
    cdef int s, kept = 0
    for s in range(k):
        columns[kept] = side.columns[s]
        kept += not dropped[s]
    side.columns = columns
    return kept


cdef inline int gather(
    Workspace* work, Side* part, Side* side, int k, const int32_t* rows, Py_ssize_t n
) except -1 nogil:
    """Make a side of some rows of another, so far without their masses."""
    cdef const double* source
    cdef double* target
    cdef Py_ssize_t i, plane
    cdef int s
    new_rows(work, part, n)
    new_columns(work, part, k)
    part.merged_at = side.merged_at
    for s in range(k):
        for plane in range(1 + work.counts_paths):
            source = side.columns[s] + plane * side.stride
            target = part.columns[s] + plane * part.stride
            for i in range(n):
                target[i] = source[rows[i]]
        poll_interrupt(&work.steps, n)
    return 0


# The rows of a side, grouped. The members of a group differ by a constant in their lengths, and by
# a factor in their path counts.
cdef struct Groups:
    Py_ssize_t count
    int32_t* group      # It is -1 for a row that is infinite throughout.
    int32_t* nearest    # This is the member of each group that has the least lengths.
    double* least       # A row has this least length,
    double* scale       # and this sum of path counts.


cdef inline int group_by_hash(Workspace* work, Groups* groups, Side* side, int k) except -1 nogil:
    cdef Py_ssize_t n = side.n, i, bits = 2
    cdef double* least = take_doubles(work, padded(n))
    cdef double* scale = take_doubles(work, padded(n))
    groups.least, groups.scale, groups.count = least, scale, 0
    groups.group = <int32_t*>take(work, n, sizeof(int32_t))
    groups.nearest = <int32_t*>take(work, n, sizeof(int32_t))
    cdef char* top = work.top
    cdef double* hashes = take_doubles(work, padded(n))
    cdef vec lowest, paths, mixed, ceiling = vfill(2 * work.longest)
    cdef double multiplier
    cdef uint64_t slot
    cdef int s
    for i from 0 <= i < n by WIDTH:
        lowest, mixed, paths = vfill(INFINITY), vfill(0), vfill(1)
        for s in range(k):
            lowest = vmin(lowest, vload(side.columns[s] + i))
        if work.counts_paths and not work.reports_ties:
            paths = vfill(0)
            for s in range(k):
                paths = vadd(paths, vload(side.columns[s] + side.stride + i))
        slot = 1
        for s in range(k):
            slot = slot * 6364136223846793005ULL + 1442695040888963407ULL
            multiplier = 1 + <int32_t>(slot >> 33) / 2147483648.0
            mixed = vadd(mixed, vmul(
                vfill(multiplier), vmin(vsub(vload(side.columns[s] + i), lowest), ceiling)
            ))
            if work.counts_paths:
                mixed = vadd(mixed, vmul(
                    vfill(multiplier * multiplier * work.longest),
                    vdiv(vload(side.columns[s] + side.stride + i), paths),
                ))
        vstore(least + i, lowest)
        vstore(scale + i, paths)
        vstore(hashes + i, mixed)

    while (<Py_ssize_t>1 << bits) < 2 * n:
        bits += 1
    cdef int32_t* table = <int32_t*>take(work, <Py_ssize_t>1 << bits, sizeof(int32_t))
    cdef int32_t group
    memset(table, 255, sizeof(int32_t) << bits)
    for i in range(n):
        group = -1
        if least[i] < INFINITY:
            memcpy(&slot, hashes + i, sizeof(double))
            slot = (slot ^ slot >> 32) * 0x9E3779B97F4A7C15ULL >> (64 - bits)
            while table[slot] >= 0 and hashes[groups.nearest[table[slot]]] != hashes[i]:
                slot = (slot + 1) & ((<uint64_t>1 << bits) - 1)
            if table[slot] < 0:
                table[slot], groups.nearest[groups.count] = groups.count, i
                groups.count += 1
            group = table[slot]
            if least[i] < least[groups.nearest[group]]:
                groups.nearest[group] = i
        groups.group[i] = group
    work.top = top
    return 0


cdef inline int check_groups(Workspace* work, Groups* groups, Side* side, int k) except -1 nogil:
    """Give a group of its own to each row that only its hash has put in another."""
    cdef const double* column
    cdef const double* paths
    cdef Py_ssize_t i, j
    cdef int s
    for s in range(k):
        column, paths = side.columns[s], side.columns[s] + side.stride
        for i in range(side.n):
            if groups.group[i] < 0:
                continue
            j = groups.nearest[groups.group[i]]
            if (
                column[i] - groups.least[i] != column[j] - groups.least[j]
                or work.counts_paths and paths[i] / groups.scale[i] != paths[j] / groups.scale[j]
            ) and i != j:
                groups.group[i], groups.nearest[groups.count] = groups.count, i
                groups.count += 1
        poll_interrupt(&work.steps, side.n)
    return 0


cdef inline int sum_merged(
    Workspace* work, Side* side, Side* other, int k, Ties* ties
) except -1 nogil:
    """Sum the block with one row for each group of the side. Return 0 if that would not pay."""
    cdef char* top = work.top
    cdef Groups groups
    cdef Side merged
    cdef Py_ssize_t i, g
    cdef double* offset
    cdef double* flows
    cdef const double* merged_flows
    cdef int s
    side.merged_at = k
    group_by_hash(work, &groups, side, k)
    if groups.count > 0.85 * side.n:
        work.top = top
        return 0
    check_groups(work, &groups, side, k)
    gather(work, &merged, side, k, groups.nearest, groups.count)

    # A row's offset from the nearest of its group is a difference in length, or a ratio of counts.
    offset = take_doubles(work, side.n)
    for i in range(side.n):
        g = groups.group[i]
        if g < 0:
            continue
        merged.mass[g] += side.mass[i]
        if work.counts_paths:
            offset[i] = groups.scale[groups.nearest[g]] / groups.scale[i]
        else:
            offset[i] = groups.least[i] - groups.least[groups.nearest[g]]
            merged.moment[g] += side.moment[i] + side.mass[i] * offset[i]
            merged.span[g] = max(merged.span[g], side.span[i] + offset[i])
    sum_block(work, merged, other[0], k, ties)

    for i in range(side.n):
        g = groups.group[i]
        if g < 0:
            continue
        if work.counts_paths:
            side.farthest[i] = max(side.farthest[i], merged.farthest[g])
        elif merged.reached[g] > 0:
            side.reached[i] += merged.reached[g]
            side.total[i] += merged.total[g] + offset[i] * merged.reached[g]
            side.farthest[i] = max(side.farthest[i], merged.farthest[g] + offset[i])
    for s in range(k if work.counts_paths else 0):
        flows = side.columns[s] + 2 * side.stride
        merged_flows = merged.columns[s] + 2 * merged.stride
        for i in range(side.n):
            if groups.group[i] >= 0:
                flows[i] += merged_flows[groups.group[i]] * offset[i]
    return 1


cdef inline int choose_split(
    Workspace* work, Sample* sample, Side* side, int k, const uint8_t* dropped, double** pair
) except -1 nogil:
    """Set `pair` to the two columns whose difference varies most in the sample of the side."""
    cdef double* spread = take_doubles(work, sample.width)
    cdef const double* row
    cdef vec difference, low, high, ceiling = vfill(work.longest), floor = vfill(-work.longest)
    cdef double widest = -1
    cdef int w, s, q, winner, tried = 0
    for w in range(sample.winner_count):
        winner = sample.winners[w]
        if dropped[winner] or tried == 4:
            continue
        tried += 1
        for s from 0 <= s < k by WIDTH:
            low, high = ceiling, floor
            for q in range(SAMPLES):
                row = sample.rows + q * sample.width
                difference = vsub(vfill(row[winner]), vload(row + s))
                low, high = vmin(difference, low), vmax(difference, high)
            vstore(spread + s, vsub(vmin(high, ceiling), vmax(low, floor)))
        for q in range(sample.winner_count):
            spread[sample.winners[q]] *= 2
        for s in range(k):
            if s != winner and not dropped[s] and spread[s] > widest:
                widest, pair[0], pair[1] = spread[s], side.columns[winner], side.columns[s]
    return 0


cdef inline int sum_halves(
    Workspace* work, Side* side, Side* other, int k, double** pair, Ties* ties
) except -1 nogil:
    """Sum the block in two parts, with the side split at the mean difference of two columns."""
    cdef Py_ssize_t n = side.n, low = 0, high = n, i, count, half
    cdef int32_t* order = <int32_t*>take(work, n, sizeof(int32_t))
    cdef char* top = work.top
    cdef double* difference = take_doubles(work, padded(n))
    cdef double* flows
    cdef const int32_t* rows
    cdef double mean = 0
    cdef Side part
    cdef int s
    for i from 0 <= i < n by WIDTH:
        vstore(difference + i, vmax(
            vmin(vsub(vload(pair[0] + i), vload(pair[1] + i)), vfill(work.longest)),
            vfill(-work.longest),
        ))
    for i in range(n):
        mean += difference[i]
    mean /= n
    for i in range(n):
        order[low] = order[high - 1] = i
        low += difference[i] < mean
        high -= difference[i] >= mean
    if min(low, n - low) <= n // 20:
        low = n // 2

    for half in range(2):
        work.top = top
        rows, count = order + half * low, n - low if half else low
        gather(work, &part, side, k, rows, count)
        for i in range(count):
            part.mass[i] = side.mass[rows[i]]
        for i in range(0 if work.counts_paths else count):
            part.moment[i], part.span[i] = side.moment[rows[i]], side.span[rows[i]]
        sum_block(work, part, other[0], k, ties)
        for i in range(count):
            side.farthest[rows[i]] = max(side.farthest[rows[i]], part.farthest[i])
        for i in range(0 if work.counts_paths else count):
            side.reached[rows[i]] += part.reached[i]
            side.total[rows[i]] += part.total[i]
        for s in range(k if work.counts_paths else 0):
            flows = side.columns[s] + 2 * side.stride
            for i in range(count):
                flows[rows[i]] += part.columns[s][2 * part.stride + i]
    return 0


cdef inline int sum_block(Workspace* work, Side many, Side few, int k, Ties* ties) except -1 nogil:
    """Add the results of all pairs of a row of one side and a row of the other to both sides."""
    cdef char* top = work.top
    cdef (double*)[2] pair
    cdef Summary summary
    cdef Sample sample
    cdef uint8_t* dropped
    if many.n < few.n:
        many, few = few, many
    if few.n == 0 or k == 0:
        return 0
    pair[0] = pair[1] = NULL
    if k > 1 and few.n > work.block / 8:
        dropped = <uint8_t*>take(work, k, 1)
        draw_sample(work, &sample, &many, &few, k)
        drop_dominated(work, &sample, &many, &few, k, ties.gap, dropped)
        if many.n > 1 and many.n * few.n > work.block * (many.n + few.n):
            choose_split(work, &sample, &many, k, dropped, pair)
        work.top = <char*>sample.rows
        keep_columns(work, &many, k, dropped)
        k = keep_columns(work, &few, k, dropped)

    if k == 1:
        summary = summary_of(work, &many, 0, 0)
        credit_column(work, &many, 0, 0, summary_of(work, &few, 0, 0))
        credit_column(work, &few, 0, 0, summary)
    elif few.n > work.block / 2 and (
        8 * k <= 5 * many.merged_at and sum_merged(work, &many, &few, k, ties)
        or 8 * k <= 5 * few.merged_at and sum_merged(work, &few, &many, k, ties)
    ):
        pass
    elif many.n > 1 and many.n * few.n > work.block * (many.n + few.n):
        if pair[0] == NULL:
            pair[0], pair[1] = many.columns[0], many.columns[1]
        sum_halves(work, &many, &few, k, pair, ties)
    else:
        work.effort -= <double>many.n * few.n * k
        if work.effort < 0:
            give_up(work)
        if work.counts_paths:
            flows_of_each_pair(work, many, few, k, ties.tolerance)
        else:
            totals_of_each_pair(work, many, few, k)
    work.top = top
    return 0
