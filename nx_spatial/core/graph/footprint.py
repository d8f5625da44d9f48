"""The memory that a networkx graph takes. Nothing here imports NumPy."""

import networkx as nx

from nx_spatial.core.runtime.memory import require_indices, require_memory


def require_graph_memory(
    G: nx.Graph, nodes: float, edges: float, *, node_data: bool = False, edge_data: bool = False
) -> None:
    """Raise MemoryError unless a graph of G's class and of this size can be built.

    `build_graph` calls this; a generator calls it too, before it draws its edges.
    """
    if nodes + edges < 50_000:
        return
    node_bytes = 420 + 220 * G.is_directed() + 260 * node_data
    edge_bytes = 180 + 230 * G.is_multigraph() + 150 * edge_data
    what = f"a graph of {nodes:,.0f} nodes and {edges:,.0f} edges"
    require_memory(nodes * node_bytes + edges * edge_bytes, what)
    require_indices(max(nodes, edges), "nodes, and as many edges")
