"""The hierarchy against the elimination game, played on sets."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from _nx_spatial.graph.csr import Csr
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.engines.hierarchy.contraction import contract, contract_in_order, customize


def arrays(G):
    matrix = nx.to_scipy_sparse_array(G, dtype=float)
    return Csr(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data)


@settings(max_examples=60)
@given(st.integers(1, 70), st.floats(0, 6), st.booleans(), st.integers(0, 999))
def test_arcs_and_lengths_are_those_of_eliminating_in_order(n, density, directed, seed):
    G = nx.gnm_random_graph(n, int(density * n), seed, directed)
    G.add_edge(0, 0)
    rng = np.random.default_rng(seed)
    nx.set_edge_attributes(G, {edge: int(rng.integers(1, 9)) for edge in G.edges}, "weight")
    csr = arrays(G)
    h = contract(csr, force=True)
    lengths = customize(h, csr, directed=directed)

    assert h.rank[h.order].tolist() == list(range(n))
    length = np.full((n, n), math.inf)
    for u, v, weight in G.to_directed().edges(data="weight"):
        length[h.rank[u], h.rank[v]] = weight
    joined = np.isfinite(length) | np.isfinite(length.T)
    for v in range(n):
        above = [w for w in range(v + 1, n) if joined[v, w]]
        row = slice(h.indptr[v], h.indptr[v + 1])
        assert h.heads[row].tolist() == above
        assert lengths[0][row].tolist() == length[v, above].tolist()
        assert lengths[-1][row].tolist() == length[above, v].tolist()
        assert h.parent[v] == (above[0] if above else -1)
        assert h.depth[v] == (h.depth[above[0]] + 1 if above else 0)
        assert h.size[v] == 1 + h.size[h.parent == v].sum()
        assert all(w - h.size[w] <= v - h.size[v] for w in above)
        for a, b in itertools.permutations(above, 2):
            joined[a, b] = True
            length[a, b] = min(length[a, b], length[a, v] + length[v, b])


@pytest.mark.parametrize("hub", [False, True])
def test_a_lattice_is_cut_at_its_width(hub):
    G = nx.grid_2d_graph(60, 60)
    G.add_edges_from(("depot", node) for node in list(G)[::7] if hub)
    h = contract(arrays(G))
    assert h.depth.max() < 4 * 60
    assert len(h.heads) < 18 * 60**2


@pytest.mark.parametrize("make", [nx.path_graph, nx.star_graph, nx.wheel_graph, nx.ladder_graph])
def test_a_thin_graph_gets_a_shallow_tree(make):
    assert contract(arrays(make(3000))).depth.max() < 50


def test_a_graph_without_small_separators_has_no_hierarchy():
    assert contract(arrays(nx.barabasi_albert_graph(3000, 4, seed=1))) is None


def test_the_order_does_not_depend_on_threads_and_gives_the_hierarchy_again(monkeypatch):
    monkeypatch.setattr(tuning, "threads_from_steps", 0)
    csr = arrays(nx.random_geometric_graph(2000, 0.04, seed=1))
    found = []
    for threads in (1, 4):
        with nx.config.backends.spatial(threads=threads):
            found.append(contract(csr))
    for other in (found[1], contract_in_order(csr, found[0].order)):
        assert all(map(np.array_equal, found[0], other))
