import networkx as nx

from _nx_spatial.base.random_stream import RandomStream
from _nx_spatial.base.types import AdjacencyDict, Counts, Node, Row

def row_degrees(nodes: list[Node], rows: list[Row], multigraph: bool) -> Counts: ...
def swap_edges(
    stream: RandomStream,
    nodes: list[Node],
    adj: AdjacencyDict,
    degrees: Counts,
    multigraph: bool,
    swaps: float,
    tries: float,
    editor: nx.Graph | None,
) -> int: ...
def swap_arcs(
    stream: RandomStream,
    nodes: list[Node],
    succ: AdjacencyDict,
    pred: AdjacencyDict,
    degrees: Counts,
    multigraph: bool,
    swaps: float,
    tries: float,
    editor: nx.Graph | None,
) -> int: ...
