# The variants of Brandes's accumulation: what is summed, and how it divides among predecessors.
# See Brandes, "On variants of shortest-path betweenness centrality" (2008).
cpdef enum Rule:
    NODES           # through each node; all paths between two nodes carry equal shares
    NODES_AND_ENDS  # the same, and what starts or ends at the node
    EDGES           # along each edge
    SUBSET_EDGES    # the same, but a node that receives nothing divides evenly
    NODE_LOAD       # through each node; every node divides evenly among its predecessors
    EDGE_LOAD       # along each edge, of the units that start on the edges beyond it
