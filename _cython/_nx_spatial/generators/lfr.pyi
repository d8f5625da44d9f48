from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import Indices

def power_law_sequence(
    stream: RandomStream,
    values: Indices,
    shape: float,
    low: float,
    high: float,
    tries: int,
    as_sum: bool,
) -> int: ...
def assign_communities(
    stream: RandomStream, inner_degrees: Indices, sizes: Indices, moves: int
) -> list[set[int]] | None: ...
def community_edges(
    stream: RandomStream, communities: list[set[int]], degrees: Indices, inner_degrees: Indices
) -> tuple[Indices, Indices] | None: ...
