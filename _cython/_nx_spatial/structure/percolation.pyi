from _nx_spatial.base.types import Indices

def largest_components(
    n: int, tails: Indices, heads: Indices, edge_counts: Indices, node_counts: Indices
) -> Indices: ...
