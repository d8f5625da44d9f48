# What the all-sources kernels report of the distances that belong to one node. The layout is that
# of a row of the table that nx_spatial.engines.all_sources.totals returns.
cdef struct DistanceTotals:
    double reached     # how many distances there are, the node's own zero included
    double total       # their sum
    double reciprocal  # the sum of the reciprocals of those that are not zero
    double farthest    # the greatest
