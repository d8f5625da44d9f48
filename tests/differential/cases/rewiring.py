"""Edge swaps, and the small-world coefficients."""


import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from tests.differential.cases import case
from tests.differential.graphs import graphs
from tests.seeds import seeds


@case("double_edge_swap", mutates=True)
def swaps(draw):
    classes = (nx.Graph, nx.MultiGraph) * 4 + (nx.DiGraph,)
    G = draw(graphs(classes=classes, weights=("missing",), views=False))
    assume(sum(degree > 0 for _, degree in G.degree) != 1)  # networkx never returns.
    nswap, tries = draw(st.sampled_from([(1, 100), (20, 500), (9, 12), (2.5, 99), (0, 0), (2, 1)]))
    return (G, nswap, tries), {"seed": draw(seeds)}
