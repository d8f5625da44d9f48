# Distance labels: for each node of a part of a region, its distances to the nodes of a separator.
#
# A node's label is the least, over its upward arcs, of the arc plus the label at its head, as in
# PHAST (Delling et al., 2011). Where all of a node's shortest routes pass one higher node, it
# follows that node's label at an offset, and has none of its own. With k columns an arc costs O(k),
# or O(1) if its tail has just one label to follow.
#
# For betweenness the routes are counted too. A flow is what each counted route carries, which is a
# derivative by the count, so flows go back through the same sums and products by the chain rule.
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.simd cimport (
    WIDTH, vadd, vbits, vec, vfill, vless, vload, vmin, vmul, vstore
)
from _nx_spatial.base.typedefs cimport arc_t, node_t
from _nx_spatial.separators.sides cimport add_to
from _nx_spatial.separators.workspace cimport (
    LANES, Workspace, fill, if_within, lane_sum, padded, take_doubles, tie_limit, tie_limits
)

cdef enum:
    NO_LABEL = -1
    SEVERAL = -2


# The upward arcs of a hierarchy, as travelled in one direction.
cdef struct Arcs:
    const arc_t* start
    const node_t* head
    const double* length
    const double* paths
    double* flow


# A node's distances are `offset` plus those of a label, and its path counts `paths` times those.
cdef struct Member:
    double offset, paths, flow
    int32_t label
    bint leads      # The label is the node's own.


# A label is `width` lengths, followed for betweenness by as many path counts. The first `given`
# labels are those of the nodes around the part, which nobody follows.
cdef struct Labels:
    double* cells
    double* flows
    Py_ssize_t width, stride
    int32_t given, count


cdef inline double* label_at(Labels* labels, Py_ssize_t label) noexcept nogil:
    return labels.cells + label * labels.stride


cdef inline double* flows_at(Labels* labels, Py_ssize_t label) noexcept nogil:
    return labels.flows + label * labels.width


cdef inline double paths_at(Labels* labels, Py_ssize_t label, Py_ssize_t s) noexcept nogil:
    return label_at(labels, label)[labels.width + s] if labels.stride > labels.width else 0


cdef inline void set_entry(
    Labels* labels, Py_ssize_t label, Py_ssize_t s, double length, double paths
) noexcept nogil:
    label_at(labels, label)[s] = length
    if labels.stride > labels.width:
        label_at(labels, label)[labels.width + s] = paths


cdef inline void clear_label(Labels* labels, double* row) noexcept nogil:
    fill(row, labels.width, INFINITY)
    fill(row + labels.width, labels.stride - labels.width, 0)


cdef inline int new_labels(Workspace* work, Labels* labels, int32_t given, int k) except -1 nogil:
    """Start some labels of k columns with the given ones, which are infinite so far."""
    cdef int32_t i
    labels.width = padded(max(k, 1))
    labels.stride = labels.width * (1 + work.counts_paths)
    labels.given = labels.count = given
    labels.cells = take_doubles(work, given * labels.stride)
    for i in range(given):
        clear_label(labels, label_at(labels, i))
    return 0


cdef inline int new_flows(Workspace* work, Labels* labels) except -1 nogil:
    cdef Py_ssize_t cells = work.counts_paths * labels.count * labels.width
    labels.flows = take_doubles(work, cells)
    fill(labels.flows, cells, 0)
    return 0


cdef inline bint is_usable(Arcs* arcs, const Member* members, arc_t a) noexcept nogil:
    return arcs.length[a] < INFINITY and members[arcs.head[a]].label != NO_LABEL


cdef inline int32_t joined(int32_t so_far, int32_t label) noexcept nogil:
    return label if so_far == NO_LABEL or so_far == label else SEVERAL


cdef inline int32_t fill_label(
    Workspace* work, Labels* labels, Arcs* arcs, const Member* members, node_t v, double* row,
    Py_ssize_t k,
) noexcept nogil:
    """Work out the first k columns of v's label. Return a label that v can follow, if any."""
    cdef int32_t followed = NO_LABEL
    cdef const Member* head
    cdef const double* source
    cdef vec length, paths, more
    cdef unsigned int used
    cdef Py_ssize_t s
    cdef arc_t a
    for a in range(arcs.start[v], arcs.start[v + 1]):
        if is_usable(arcs, members, a):
            head = &members[arcs.head[a]]
            source, length = label_at(labels, head.label), vfill(arcs.length[a] + head.offset)
            for s from 0 <= s < k by WIDTH:
                vstore(row + s, vmin(vload(row + s), vadd(length, vload(source + s))))
    for a in range(arcs.start[v], arcs.start[v + 1]):
        if not is_usable(arcs, members, a):
            continue
        head = &members[arcs.head[a]]
        source, length = label_at(labels, head.label), vfill(arcs.length[a] + head.offset)
        if work.counts_paths:
            paths, used = vfill(arcs.paths[a] * head.paths), 0
            for s from 0 <= s < k by WIDTH:
                more = if_within(
                    vadd(length, vload(source + s)), tie_limits(work.tolerance, vload(row + s)),
                    vmul(paths, vload(source + labels.width + s)),
                )
                add_to(row + labels.width + s, more)
                used |= vbits(vless(vfill(0), more))
            if used:
                followed = joined(followed, head.label)
        elif head.label >= labels.given:
            s = 0
            while s < k and not vbits(vless(vload(row + s), vadd(length, vload(source + s)))):
                s += WIDTH
            if s >= k:
                return head.label
    return followed if work.counts_paths else SEVERAL


cdef inline bint follow(
    Workspace* work, Arcs* arcs, Member* members, node_t v, int32_t label
) noexcept nogil:
    """Let v follow a label, unless that would hide a tie that is to be reported."""
    cdef double offset = INFINITY, paths = 0, limit
    cdef const Member* head
    cdef arc_t a
    for a in range(arcs.start[v], arcs.start[v + 1]):
        head = &members[arcs.head[a]]
        if head.label == label:
            offset = min(offset, arcs.length[a] + head.offset)
    if work.counts_paths:
        limit = tie_limit(work.tolerance, offset)
        for a in range(arcs.start[v], arcs.start[v + 1]):
            head = &members[arcs.head[a]]
            if head.label == label and arcs.length[a] + head.offset <= limit:
                paths += arcs.paths[a] * head.paths
    members[v] = Member(offset, paths, 0, label, False)
    return not (work.reports_ties and paths > 1)


cdef inline node_t label_nodes(
    Workspace* work, Labels* labels, Arcs* arcs, Member* members, const node_t* nodes, node_t count,
    Py_ssize_t most,
) except -1 nogil:
    """Label nodes from the top down, until `most` have labels of their own. Return how many.

    The labels must lie at the top of the stack.
    """
    cdef int32_t label
    cdef double* row
    cdef node_t i, v
    cdef arc_t a
    for i in range(count):
        if labels.count - labels.given >= most:
            return i
        v = nodes[i]
        label = NO_LABEL
        for a in range(arcs.start[v], arcs.start[v + 1]):
            if is_usable(arcs, members, a):
                label = joined(label, members[arcs.head[a]].label)
        poll_interrupt(&work.steps, 4 + (arcs.start[v + 1] - arcs.start[v]) * labels.width // LANES)
        if label == NO_LABEL:
            members[v].label = NO_LABEL
        elif label < labels.given or not follow(work, arcs, members, v, label):
            row = take_doubles(work, labels.stride)
            clear_label(labels, row)
            label = fill_label(work, labels, arcs, members, v, row, labels.width)
            if label >= labels.given and follow(work, arcs, members, v, label):
                work.top = <char*>row
            else:
                members[v] = Member(0, 1, 0, labels.count, True)
                labels.count += 1
    return count


cdef inline void pass_label_back(
    Workspace* work, Labels* labels, Arcs* arcs, Member* members, node_t v, Py_ssize_t k
) noexcept nogil:
    """Pass the flows in the first k columns of v's label on to its arcs and their heads."""
    cdef const double* row = label_at(labels, members[v].label)
    cdef const double* flows = flows_at(labels, members[v].label)
    cdef double[LANES] lanes
    cdef const double* source
    cdef double* onward
    cdef Member* head
    cdef vec length, paths, flow, carried
    cdef Py_ssize_t lane, s
    cdef double total
    cdef arc_t a
    for a in range(arcs.start[v], arcs.start[v + 1]):
        if not is_usable(arcs, members, a):
            continue
        head = &members[arcs.head[a]]
        source, onward = label_at(labels, head.label), flows_at(labels, head.label)
        length, paths = vfill(arcs.length[a] + head.offset), vfill(arcs.paths[a] * head.paths)
        for lane from 0 <= lane < LANES by WIDTH:
            carried = vfill(0)
            for s from lane <= s < k by LANES:
                flow = if_within(
                    vadd(length, vload(source + s)), tie_limits(work.tolerance, vload(row + s)),
                    vload(flows + s),
                )
                add_to(onward + s, vmul(flow, paths))
                carried = vadd(carried, vmul(flow, vload(source + labels.width + s)))
            vstore(lanes + lane, carried)
        total = lane_sum(lanes)
        arcs.flow[a] += total * head.paths
        head.flow += total * arcs.paths[a]


cdef inline void pass_offset_back(
    Workspace* work, Arcs* arcs, Member* members, node_t v
) noexcept nogil:
    """Pass the flow of a follower on to its arcs and their heads."""
    cdef Member own = members[v]
    cdef double limit = tie_limit(work.tolerance, own.offset)
    cdef Member* head
    cdef arc_t a
    for a in range(arcs.start[v], arcs.start[v + 1]):
        head = &members[arcs.head[a]]
        if head.label == own.label and arcs.length[a] + head.offset <= limit:
            arcs.flow[a] += own.flow * head.paths
            head.flow += own.flow * arcs.paths[a]
