# A batch: as many nodes of one part of a region as have room for their labels, as rows of a side.
#
# On a road network a batch is nearly always the whole part. A later batch first labels again the
# earlier nodes that its own lie under. Labels are kept by rows, and only a window of them at a time
# is laid out in columns for summing.
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.multisource.totals cimport DistanceTotals
from _nx_spatial.separators.bag cimport Bag, Network
from _nx_spatial.separators.labels cimport (
    Arcs, Labels, Member, flows_at, label_at, label_nodes, new_flows, new_labels, pass_label_back,
    pass_offset_back, paths_at, set_entry
)
from _nx_spatial.separators.regions cimport Region
from _nx_spatial.separators.sides cimport Side, Summary, new_columns, new_rows, some_rows
from _nx_spatial.separators.workspace cimport Workspace, take, take_doubles

cdef enum:
    TILE = 32  # Labels are turned into columns, and back, this many at a time.


# What is found for each node: its `totals` or, for betweenness, the other two.
cdef struct Results:
    DistanceTotals* totals
    double* ends
    double* most_paths


# The nodes of the bag that the labels have columns for. The separator comes first.
cdef struct Columns:
    int32_t* nodes
    int count


# The batch is order[first:end], in the part that ends at `part_end`. The side's rows are the labels
# from `skipped` on, which include those of `separator_size` nodes of the bag.
cdef struct Batch:
    int32_t part
    node_t first, end, part_end, separator_size
    int way
    const double* mass
    node_t* above
    node_t above_count
    int32_t skipped
    Labels labels
    Side side


cdef inline node_t list_above(Network* net, Batch* batch, node_t* nodes) noexcept nogil:
    """Count the earlier nodes of the separators over the batch, and list them in any `nodes`."""
    cdef const Region* region = net.regions + batch.part
    cdef node_t count = 0, i
    while batch.part:
        for i in range(region.first, min(region.separator_end, batch.first)):
            if nodes:
                nodes[count] = net.order[i]
            count += 1
        if batch.first < region.separator_end:
            break
        region = net.regions + region.part
        region += batch.first >= region.end
    return count


cdef inline node_t node_of(Network* net, Bag* bag, Batch* batch, node_t i) noexcept nogil:
    """The node at position i of the batch. Those of the separator lie just before its first."""
    return net.order[i] if i >= batch.first else bag.nodes[bag.size + i - batch.first]


cdef inline int label_batch(
    Workspace* work, Network* net, Bag* bag, Columns columns, Batch* batch, bint stays_inside
) except -1 nogil:
    """Label nodes from `batch.first` on. Routes may be kept inside the part until they end."""
    cdef Labels* labels = &batch.labels
    cdef Labels* around = &bag.labels[batch.way]
    cdef Arcs* arcs = &net.arcs[batch.way]
    cdef Side* side = &batch.side
    cdef Py_ssize_t row
    cdef Member member
    cdef node_t i, v
    cdef int s
    batch.above = <node_t*>take(work, list_above(net, batch, NULL), sizeof(node_t))
    batch.above_count = list_above(net, batch, batch.above)
    new_labels(work, labels, bag.size, columns.count)
    if stays_inside:
        for s in range(columns.count):
            set_entry(labels, columns.nodes[s], s, 0, 1)
    else:
        for i in range(bag.size):
            for s in range(columns.count):
                v = columns.nodes[s]
                set_entry(labels, i, s, label_at(around, i)[v], paths_at(around, i, v))
    label_nodes(work, labels, arcs, net.members, batch.above, batch.above_count, batch.above_count)
    labels.given = labels.count
    batch.end = batch.first + label_nodes(
        work, labels, arcs, net.members, net.order + batch.first, batch.part_end - batch.first,
        1 + work.batch_cells // (labels.stride + work.counts_paths * labels.width),
    )
    new_flows(work, labels)

    batch.skipped = labels.given - batch.separator_size
    new_rows(work, side, labels.count - batch.skipped)
    for i in range(batch.first - batch.separator_size, batch.end):
        v = node_of(net, bag, batch, i)
        member = net.members[v]
        if member.label >= 0:
            row = member.label - batch.skipped
            side.mass[row] += batch.mass[v]
            if not work.counts_paths:
                side.moment[row] += batch.mass[v] * member.offset
                side.span[row] = max(side.span[row], member.offset)
    return 0


cdef inline double longest_in(Batch* batch, int k) noexcept nogil:
    """The greatest finite length in the rows of a batch."""
    cdef double longest = 0, length
    cdef int32_t i
    for i in range(batch.skipped, batch.labels.count):
        for length in label_at(&batch.labels, i)[:k]:
            longest = max(longest, length if length < INFINITY else 0)
    return longest


cdef inline int open_window(
    Workspace* work, Batch* batch, int k, Py_ssize_t first, Py_ssize_t rows, Side* window
) except -1 nogil:
    cdef Labels* labels = &batch.labels
    cdef Py_ssize_t tile, row, plane
    cdef const double* cells
    cdef double* column
    cdef int s
    window[0] = some_rows(&batch.side, first, rows)
    window.merged_at = k + k // 2
    new_columns(work, window, k)
    for tile from 0 <= tile < window.n by TILE:
        for plane in range(1 + work.counts_paths):
            for s in range(k):
                column = window.columns[s] + plane * window.stride
                cells = label_at(labels, batch.skipped + first) + plane * labels.width + s
                for row in range(tile, min(tile + TILE, window.n)):
                    column[row] = cells[row * labels.stride]
    return poll_interrupt(&work.steps, window.n * k)


cdef inline void close_window(
    Workspace* work, Batch* batch, int k, Py_ssize_t first, Side* window
) noexcept nogil:
    cdef Py_ssize_t width = batch.labels.width, tile, row
    cdef const double* column
    cdef double* flows
    cdef int s
    if not work.counts_paths:
        return
    for tile from 0 <= tile < window.n by TILE:
        for s in range(k):
            column = window.columns[s] + 2 * window.stride
            flows = flows_at(&batch.labels, batch.skipped + first) + s
            for row in range(tile, min(tile + TILE, window.n)):
                flows[row * width] += column[row]


cdef inline void note_totals(Results* results, node_t v, Summary found) noexcept nogil:
    results.totals[v].reached += found.mass
    results.totals[v].total += found.moment
    results.totals[v].farthest = max(results.totals[v].farthest, found.span)


cdef inline void note_ends(Results* results, node_t v, double amount, double paths) noexcept nogil:
    results.ends[v] += amount
    if results.most_paths:
        results.most_paths[v] = max(results.most_paths[v], paths)


cdef inline void read_totals(Network* net, Bag* bag, Batch* batch, Results* results) noexcept nogil:
    cdef Side* side = &batch.side
    cdef Member member
    cdef Py_ssize_t row
    cdef node_t i, v
    for i in range(batch.first - batch.separator_size, batch.end):
        v = node_of(net, bag, batch, i)
        member = net.members[v]
        row = member.label - batch.skipped
        if member.label >= 0 and side.reached[row] > 0:
            note_totals(results, v, Summary(
                side.reached[row], side.total[row] + member.offset * side.reached[row],
                side.farthest[row] + member.offset,
            ))


cdef inline int pass_node_back(
    Workspace* work, Network* net, Batch* batch, node_t v
) except -1 nogil:
    cdef Arcs* arcs = &net.arcs[batch.way]
    if net.members[v].label < 0:
        return 0
    if not net.members[v].leads:
        pass_offset_back(work, arcs, net.members, v)
        return 0
    pass_label_back(work, &batch.labels, arcs, net.members, v, batch.labels.width)
    return poll_interrupt(&work.steps, 4 + batch.labels.width)


cdef inline int pass_batch_back(
    Workspace* work, Network* net, Bag* bag, Columns columns, Batch* batch, Results* results,
    bint stays_inside,
) except -1 nogil:
    """Pass the flows of the rows on to the arcs of the part, and to the bag."""
    cdef Labels* labels = &batch.labels
    cdef Side* side = &batch.side
    cdef double* reached = take_doubles(work, side.n)
    cdef double* flows
    cdef Py_ssize_t row
    cdef Member* member
    cdef node_t i, v
    cdef int s
    for row in range(side.n):
        flows, reached[row] = flows_at(labels, batch.skipped + row), 0
        for s in range(columns.count):
            reached[row] += flows[s] * paths_at(labels, batch.skipped + row, s)
            flows[s] *= side.mass[row]
    for i in range(batch.end - 1, batch.first - batch.separator_size - 1, -1):
        v = node_of(net, bag, batch, i)
        member = &net.members[v]
        if member.label >= 0:
            row = member.label - batch.skipped
            note_ends(results, v, batch.mass[v] * reached[row], side.farthest[row])
            member.flow += batch.mass[v] * reached[row] / member.paths
        if i >= batch.first:
            pass_node_back(work, net, batch, v)
    for i in range(batch.above_count - 1, -1, -1):
        pass_node_back(work, net, batch, batch.above[i])
    for i in range(0 if stays_inside else bag.size):
        for s in range(columns.count):
            flows_at(&bag.labels[batch.way], i)[columns.nodes[s]] += flows_at(labels, i)[s]
    return 0
