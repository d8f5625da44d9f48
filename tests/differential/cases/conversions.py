"""Relabeling, attributes as dicts, tables and matrices, and the operators."""

import inspect

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse
from hypothesis import strategies as st

from nx_spatial.core.graph.internals import shows_each_end_apart
from tests.differential.cases import case
from tests.differential.graphs import ABSENT, CLASSES, LABELS, bunches_of, graphs, weight_names


def one_of(draw, *values):
    return values[draw(st.integers(0, len(values) - 1))]


def described(draw, **options):
    """A graph with attributes on itself, and on some of its nodes and edges."""
    G, mark = draw(graphs(**options)), draw(st.integers(0, 2))
    G.graph.update({"name": mark, mark: True})
    for i, (_, data) in enumerate(G.nodes(data=True)):
        data.update([{}, {"color": i, mark: None}, {"size": 0.5, "color": "red"}][(i + mark) % 3])
    for i, (_, _, data) in enumerate(G.edges(data=True)):
        data.update([{}, {"color": i}, {mark: "street"}][(i + mark) % 3])
    if G.is_multigraph() and not nx.is_frozen(G):
        for u, v in list(G.edges())[:4]:
            G.add_edge(u, v, one_of(draw, "key", 1.5, 3, (0, 1)), color=mark)
    return G


def result_class(draw):
    """A value of `create_using`: nothing, a class, a graph that is in use, or a mistake."""
    cls = one_of(draw, *CLASSES)
    return one_of(draw, cls, None, cls([("old", "edge")], name="old"), cls, cls, None, cls, "graph")


@case("relabel_nodes")
def relabeling(draw):
    G, label = described(draw), one_of(draw, *LABELS)
    nodes, few = list(G), draw(st.integers(1, 5))
    mapping = one_of(
        draw,
        {node: label(i) for i, node in enumerate(nodes)},
        {node: label(i % few) for i, node in enumerate(nodes)},
        {node: (int, float, np.int64)[i % 3](i % few) for i, node in enumerate(nodes)},
        dict(zip(nodes[::2], reversed(nodes), strict=False)) | {ABSENT: 1},
        repr,
        dict.fromkeys(nodes[-1:], one_of(draw, None, [], ("node", {}))),
    )
    return (G, mapping), {}


@case("convert_node_labels_to_integers")
def numbering(draw):
    orders = "default", "sorted", "increasing degree", "decreasing degree", "default", "other"
    first, attribute = one_of(draw, 0, 1, -3, 1000), one_of(draw, None, "old", "color")
    return (described(draw), first, one_of(draw, *orders), attribute), {}


@case("get_node_attributes", "get_edge_attributes")
def attribute(draw):
    name = one_of(draw, "color", "weight", 0, "unset")
    return (described(draw), name, one_of(draw, None, 0, "none")), {}


def node_list(draw, G):
    nodes = draw(st.permutations(list(G)))
    return one_of(
        draw, None, nodes, None, nodes[2:], nodes[:3], [*nodes, ABSENT], nodes + nodes[:1]
    )


@case("to_numpy_array")
def dense_matrix(draw):
    G = draw(graphs())
    if shows_each_end_apart(G):
        G = G.copy()
    nodes = node_list(draw, G)
    if G.is_multigraph() and nodes and not G.subgraph(nodes).number_of_edges():
        nodes = None
    fields = np.dtype([("weight", float), ("unset", int)])
    dtype = one_of(draw, None, float, int, np.float32, bool, object, complex, fields)
    largest = 99 if dtype is int or dtype is fields else np.inf  # NumPy warns of that as an int.
    combine, nonedge = one_of(draw, sum, min, max, len), one_of(draw, 0.0, 0, -1.0, largest)
    return (G, nodes, dtype, one_of(draw, None, "F"), combine, draw(weight_names), nonedge), {}


def entries(draw):
    rng, n = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(0, 9))
    A = rng.choice([0, 0, 0, 1, 2, 3, 1.5, -1], (n, n + one_of(draw, *[0] * 9, 1)))
    if len(A.T) == n:
        A = one_of(draw, A, A + A.T, np.triu(A) + 2 * np.triu(A, 1).T)
    dtype = one_of(draw, float, int, bool, np.float32, np.uint8, complex)
    return (abs(A) if dtype is np.uint8 else A).astype(dtype)


@case("from_numpy_array", mutates=True)
def dense_entries(draw):
    A, label = entries(draw), one_of(draw, *LABELS)
    if A.dtype.kind == "f" and draw(st.booleans()):
        A[A == 3] = np.nan
    nodes = [label(i) for i in range(len(A))]
    options = {"nodelist": one_of(draw, None, nodes, None, nodes[1:] + nodes[-1:], [*nodes, 0])}
    if "nonedge" in inspect.signature(nx.from_numpy_array).parameters:
        options["nonedge"] = one_of(draw, 0, 0, np.nan, 1)
    A, name = one_of(draw, A, A.T, A, A, A, A.ravel()), one_of(draw, "weight", None, False, 7)
    return (A, draw(st.booleans()), result_class(draw), name), options


@case("from_scipy_sparse_array", mutates=True)
def sparse_entries(draw):
    A = one_of(draw, scipy.sparse.coo_array, scipy.sparse.coo_matrix)(entries(draw))
    if draw(st.booleans()):  # Entries that are out of order, repeated, or stored zeros.
        data, rows, columns = (np.r_[part[::-1], part[:2]] for part in (A.data, A.row, A.col))
        data[:1] = 0
        A = type(A)((data, (rows, columns)), A.shape)
    A = A.asformat(one_of(draw, "csr", "csc", "coo", "dok", "lil", "dia"))
    return (A, draw(st.booleans()), result_class(draw), one_of(draw, "weight", None, "w")), {}


@case("from_pandas_edgelist", mutates=True)
def table(draw):
    label, m = one_of(draw, *LABELS), draw(st.integers(0, 20))
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    sources, targets = ([label(i) for i in row] for row in rng.integers(0, 6, (2, m)).tolist())
    df = pd.DataFrame(
        {
            "source": one_of(draw, sources, sources, pd.Categorical(list(map(str, sources)))),
            "target": one_of(
                draw,
                targets,
                targets,
                rng.integers(0, 6, m) * 1.0,
                pd.Series([*targets[1:], None][:m], dtype=object),
            ),
            "weight": rng.choice([0.5, 2, np.nan], m).astype(one_of(draw, float, np.float32)),
            "key": pd.Series(rng.choice([0, 1, 2, None, "a"], m), dtype=object),
            "lanes": pd.array(rng.integers(0, 3, m), one_of(draw, "int64", "Int64", "bool")),
            "kind": rng.choice(["street", "path"], m),
            0: pd.date_range("2020", periods=m),
        }
    )
    names = one_of(draw, True, None, "weight", ["kind", 0], ("lanes", "source"), 0, [], ABSENT)
    key = one_of(draw, None, "key", "lanes", None, ABSENT)
    return (df, "source", one_of(draw, *["target"] * 9, ABSENT), names, result_class(draw), key), {}


@case("to_pandas_edgelist")
def edge_table(draw):
    G = described(draw)
    names = one_of(draw, ("source", "target"), ("u", "v"), ("u", "v"), ("u", "u"), ("u", "color"))
    key = one_of(draw, None, "key", "key", "color")
    return (G, *names, draw(bunches_of(G)), one_of(draw, None, None, object), key), {}


@case("from_dict_of_lists", mutates=True)
def lists(draw):
    rows = {u: list(row) for u, row in draw(graphs(max_nodes=10)).adjacency()}
    rows |= one_of(draw, {}, {}, {1: [2.0, 2, 1, True]}, {"last": ["new", None]}, {"last": [[]]})
    return (rows, result_class(draw)), {}


def operands(draw, count):
    cls = one_of(draw, *CLASSES)
    classes = one_of(draw, *[(cls,)] * 5, CLASSES)
    return [described(draw, classes=classes, max_nodes=8) for _ in range(count)]


def prefixes(draw):
    return one_of(draw, ("a", "b", "c"), (), (None, "b"), "xyz", ["a", "a"])


@case("compose", "disjoint_union")
def two_graphs(draw):
    return operands(draw, 2), {}


@case("compose_all", "disjoint_union_all")
def many_graphs(draw):
    return (operands(draw, one_of(draw, 2, 3, 1, 0)),), {}


@case("union")
def two_renamed(draw):
    return operands(draw, 2), {"rename": prefixes(draw)}


@case("union_all")
def many_renamed(draw):
    return (operands(draw, one_of(draw, 2, 3, 1, 0)), prefixes(draw)), {}


@case("complement")
def any_graph(draw):
    return (described(draw, max_nodes=12),), {}


@case("line_graph")
def edges_as_nodes(draw):
    return (described(draw, max_nodes=8), one_of(draw, None, None, *CLASSES)), {}


@case("quotient_graph", may_call=("equivalence_classes",))
def blocks(draw):
    G, count = draw(graphs(max_nodes=12)), draw(st.integers(1, 5))
    if shows_each_end_apart(G):
        G = G.copy()
    block_of = {node: draw(st.integers(0, count - 1)) for node in G}
    parts = [[node for node in G if block_of[node] == i] for i in range(count)]
    partition = one_of(
        draw,
        list(map(set, parts)),
        dict(enumerate(parts)),
        lambda u, v: block_of[u] == block_of[v],
        parts[1:],
        parts + parts[:1],
    )
    return (G, partition), {
        "edge_relation": one_of(draw, None, None, lambda b, c: len(b) <= len(c)),
        "node_data": one_of(draw, None, lambda b: {"size": len(b)}),
        "edge_data": one_of(draw, None, None, lambda b, c: {"size": len(b) - len(c)}),
        "weight": draw(weight_names),
        "relabel": draw(st.booleans()),
        "create_using": one_of(draw, None, None, *CLASSES),
    }
