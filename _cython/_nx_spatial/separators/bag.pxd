# A region's bag: its boundary, and then its separator from the top down.
#
# The distances within the bag follow from those within the boundary, one separator node after
# another, as in H2H (Ouyang et al., 2018). They include those within the boundaries of the region's
# parts. For a bag of k nodes this takes O(k) time for each upward arc of the separator.
from libc.stdint cimport int32_t

from _nx_spatial.base.interrupt cimport poll_interrupt
from _nx_spatial.base.typedefs cimport node_t
from _nx_spatial.separators.labels cimport (
    Arcs, Labels, Member, fill_label, flows_at, label_at, new_flows, new_labels, pass_label_back,
    paths_at, set_entry
)
from _nx_spatial.separators.regions cimport Region
from _nx_spatial.separators.workspace cimport LANES, Workspace, padded, take


# The hierarchy and its regions. Way 0 leads from a node up to higher ones, and way 1 down to it.
cdef struct Network:
    int ways                    # It is 1 if the two are alike, and otherwise 2.
    Arcs[2] arcs
    Member* members
    const Region* regions
    const node_t* order
    const node_t* boundaries
    double* boundary_lengths    # These three hold a square matrix for each region.
    double* boundary_paths
    double* boundary_flows


# Node i of the bag has label i of `labels[way]`, whose column j is for node j.
cdef struct Bag:
    Region region
    int32_t known, size         # The first `known` nodes are the boundary.
    node_t* nodes
    Labels[2] labels


cdef inline int fill_bag(Workspace* work, Network* net, Bag* bag, Region region) except -1 nogil:
    cdef Labels* labels = bag.labels
    cdef Py_ssize_t cell = region.matrix
    cdef int32_t i, j
    cdef double paths
    cdef int way
    bag.region, bag.known = region, region.boundary_size
    bag.size = bag.known + region.separator_end - region.first
    bag.nodes = <node_t*>take(work, bag.size, sizeof(node_t))
    for i in range(bag.size):
        if i < bag.known:
            bag.nodes[i] = net.boundaries[region.boundary + i]
        else:
            bag.nodes[i] = net.order[region.first + i - bag.known]
        net.members[bag.nodes[i]] = Member(0, 1, 0, i, True)
    for way in range(net.ways):
        new_labels(work, &labels[way], bag.size, bag.size)
        new_flows(work, &labels[way])
    labels[1] = labels[net.ways - 1]

    for i in range(bag.known):
        for j in range(bag.known):
            paths = net.boundary_paths[cell] if work.counts_paths else 0
            set_entry(&labels[0], i, j, net.boundary_lengths[cell], paths)
            if net.ways == 2:
                set_entry(&labels[1], j, i, net.boundary_lengths[cell], paths)
            cell += 1
    for i in range(bag.known, bag.size):
        for way in range(net.ways):
            fill_label(
                work, &labels[way], &net.arcs[way], net.members, bag.nodes[i],
                label_at(&labels[way], i), i,
            )
        for way in range(net.ways):
            for j in range(i):
                paths = paths_at(&labels[way], i, j)
                set_entry(&labels[1 - way], j, i, label_at(&labels[way], i)[j], paths)
            set_entry(&labels[way], i, i, 0, 1)
        poll_interrupt(&work.steps, <Py_ssize_t>i * (1 + i // LANES))
    return 0


cdef inline void meet_parts(Workspace* work, Network* net, Bag* bag, bint gives) noexcept nogil:
    """Give both parts the distances within their boundaries, or else take the flows on those."""
    cdef const node_t* boundary
    cdef const Region* part
    cdef Py_ssize_t cell
    cdef int32_t i, j
    cdef node_t u, v
    cdef int side
    for side in range(2 if bag.region.part else 0):
        part = net.regions + bag.region.part + side
        boundary, cell = net.boundaries + part.boundary, part.matrix
        for u in range(part.boundary_size):
            i = net.members[boundary[u]].label
            for v in range(part.boundary_size):
                j = net.members[boundary[v]].label
                if not gives:
                    flows_at(&bag.labels[0], i)[j] += net.boundary_flows[cell]
                else:
                    net.boundary_lengths[cell] = label_at(&bag.labels[0], i)[j]
                    if work.counts_paths:
                        net.boundary_paths[cell] = paths_at(&bag.labels[0], i, j)
                cell += 1


cdef inline int pass_bag_back(Workspace* work, Network* net, Bag* bag) except -1 nogil:
    """Pass the flows within the bag on to the separator's arcs and to the boundary's matrix."""
    cdef Py_ssize_t cell = bag.region.matrix
    cdef double* flows
    cdef int32_t i, j
    cdef int way
    for i in range(bag.size - 1, bag.known - 1, -1):
        for way in range(net.ways):
            flows = flows_at(&bag.labels[way], i)
            for j in range(i):
                flows[j] += flows_at(&bag.labels[1 - way], j)[i]
            for j in range(i, padded(i)):
                flows[j] = 0
        for way in range(net.ways):
            pass_label_back(work, &bag.labels[way], &net.arcs[way], net.members, bag.nodes[i], i)
        poll_interrupt(&work.steps, <Py_ssize_t>i * (1 + i // LANES))
    for i in range(bag.known):
        for j in range(bag.known):
            net.boundary_flows[cell] += flows_at(&bag.labels[0], i)[j]
            if net.ways == 2:
                net.boundary_flows[cell] += flows_at(&bag.labels[1], j)[i]
            cell += 1
    return 0
