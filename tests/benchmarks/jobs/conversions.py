"""Relabeling, graphs to and from tables and matrices, and the operators."""

from functools import partial

import networkx as nx

from tests.benchmarks.job import Job
from tests.benchmarks.jobs.graph_methods import attributed


def converted(convert, n=50_000):
    return lambda: convert(attributed(nx.Graph, n))


for cls in (nx.Graph, nx.MultiDiGraph):
    make, name = partial(attributed, cls), cls.__name__
    Job(f"relabel_nodes, {name}", make, lambda G: nx.relabel_nodes(G, str), target=4)
    Job(f"convert_node_labels_to_integers, {name}", make, nx.convert_node_labels_to_integers)
    Job(f"get_edge_attributes, {name}", make, lambda G: nx.get_edge_attributes(G, "weight"))
    Job(f"to_pandas_edgelist, {name}", make, nx.to_pandas_edgelist)
    Job(f"compose, {name}", make, lambda G: nx.compose(G, G))
    Job(f"union, {name}", make, lambda G: nx.union(G, G, "ab"))
    Job(f"disjoint_union, {name}", make, lambda G: nx.disjoint_union(G, G))

tiny, small = partial(attributed, nx.Graph, 10), partial(attributed, nx.Graph, 1000)
from_table = partial(nx.from_pandas_edgelist, edge_attr=True)
Job("relabel_nodes, ten nodes", tiny, lambda G: nx.relabel_nodes(G, str), target=1)
Job("from_pandas_edgelist", converted(nx.to_pandas_edgelist), from_table, target=4)
Job("from_pandas_edgelist, ten nodes", converted(nx.to_pandas_edgelist, 10), from_table, target=1)
Job("from_numpy_array", converted(nx.to_numpy_array, 1000), nx.from_numpy_array, target=4)
Job(
    "from_scipy_sparse_array",
    converted(nx.to_scipy_sparse_array),
    nx.from_scipy_sparse_array,
    target=4,
)
Job("from_dict_of_lists", converted(nx.to_dict_of_lists), nx.from_dict_of_lists)
Job("to_numpy_array", small, nx.to_numpy_array)
Job("complement", small, nx.complement)
Job("line_graph", small, nx.line_graph)
Job(
    "quotient_graph", small, lambda G: nx.quotient_graph(G, [range(i, 1000, 50) for i in range(50)])
)
