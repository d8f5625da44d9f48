import networkx as nx

from _nx_spatial.stream import Stream
from nx_spatial.core.types import AdjacencyDict, Counts, Node

def swap_edges(
    stream: Stream,
    nodes: list[Node],
    adj: AdjacencyDict,
    degrees: Counts,
    multigraph: bool,
    swaps: float,
    tries: float,
    editor: nx.Graph | None,
) -> int: ...
