from _nx_spatial.base.types import Indices, Node

def components_without(
    nodes: list[Node],
    tails: Indices,
    heads: Indices,
    head_labels: list[Node],
    cut_tails: list[int],
    cut_heads: list[int],
) -> list[set[Node]]: ...
