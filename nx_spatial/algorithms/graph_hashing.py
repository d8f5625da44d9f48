"""Weisfeiler-Lehman hashes, with networkx's digests."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterator
from hashlib import blake2b
from operator import itemgetter

import networkx as nx

from _nx_spatial.graph.csr import Csr
from _nx_spatial.isomorphism.weisfeiler_lehman import relabeled
from nx_spatial.compat.degrees import degrees_on
from nx_spatial.core.graph.adjacency import TWO_ORDERS, Adjacency, adjacency
from nx_spatial.core.registry import implements
from nx_spatial.core.types import Node
from nx_spatial.engines.isomorphism.reading import arc_data, node_data


def _warn(graphs: str) -> None:
    """networkx's warning. It begins with the same words, by which programs filter it."""
    warnings.warn(
        f"The hashes produced for {graphs} changed in networkx 3.5, so older ones do not compare.",
        UserWarning,
        stacklevel=1,
    )


def _texts(records: list[dict[Hashable, object]], name: Hashable) -> list[str]:
    texts = list(map(str, map(itemgetter(name), records)))
    "".join(texts).encode("ascii")  # Other characters are an error.
    return texts


class _Relabeling:
    """The first labels of a graph's nodes, and the rounds that follow."""

    def __init__(
        self, G: nx.Graph, edge_attr: Hashable, node_attr: Hashable, iterations: int
    ) -> None:
        if G.is_directed():
            _warn("directed graphs")
        if iterations <= 0:
            raise ValueError("The WL algorithm requires that `iterations` be positive")
        self._G, self._edge_attr, self._arrays = G, edge_attr, adjacency(G)
        self.nodes = nodes = self._arrays.nodes
        #: The degrees stand for the first round.
        self.from_degrees = not (node_attr or edge_attr)
        self._rounds = iterations - self.from_degrees
        if node_attr:
            self.labels = _texts(node_data(G, nodes), node_attr)
        elif edge_attr:
            self.labels = [""] * len(nodes)
        else:
            _warn("graphs without node or edge attributes")
            degrees = degrees_on("out", G, nodes)
            if G.is_directed():
                self.labels = list(map("{}_{}".format, degrees_on("in", G, nodes), degrees))
            else:
                self.labels = list(map(str, degrees))

    def _side(self, graph: Adjacency, mark: str) -> tuple[Csr, str | list[str]]:
        name = self._edge_attr
        return graph.csr, mark if name is None else _texts(arc_data(graph), name)

    def _sides(self) -> list[tuple[Csr, str | list[str]]]:
        graph = self._arrays
        if not graph.directed:
            return [self._side(graph, "")]
        if self._edge_attr is None:
            return [(graph.csr, "s_"), (graph.csr.transposed(), "p_")]
        return [self._side(graph, ""), self._side(adjacency(self._G, reverse=True), "")]

    def rounds(self, digest_size: int) -> Iterator[list[str]]:
        """The labels after each round."""
        if range(self._rounds) and self.nodes:
            labels, sides, blank = self.labels, self._sides(), blake2b(digest_size=digest_size)
            for _ in range(self._rounds):
                labels = relabeled(labels, sides, blank)
                yield labels


@implements()
def weisfeiler_lehman_graph_hash(
    G: nx.Graph,
    edge_attr: Hashable = None,
    node_attr: Hashable = None,
    iterations: int = 3,
    digest_size: int = 16,
) -> str:
    entries: list[str] = []
    for labels in _Relabeling(G, edge_attr, node_attr, iterations).rounds(digest_size):
        counts = Counter(labels)
        entries += [f"('{label}', {counts[label]})" for label in sorted(counts)]
    text = f"({', '.join(entries)}{',' * (len(entries) == 1)})"  # As Python prints a tuple.
    return blake2b(text.encode(), digest_size=digest_size).hexdigest()


@implements(declines=(TWO_ORDERS,))
def weisfeiler_lehman_subgraph_hashes(
    G: nx.Graph,
    edge_attr: Hashable = None,
    node_attr: Hashable = None,
    iterations: int = 3,
    digest_size: int = 16,
    include_initial_labels: bool = False,
) -> dict[Node, list[str]]:
    relabeling = _Relabeling(G, edge_attr, node_attr, iterations)
    columns = []
    if repeats := bool(include_initial_labels) + relabeling.from_degrees:
        labels = relabeling.labels
        hashes = {x: blake2b(x.encode(), digest_size=digest_size).hexdigest() for x in set(labels)}
        columns = [list(map(hashes.__getitem__, labels))] * repeats
    columns += relabeling.rounds(digest_size)
    return dict(zip(relabeling.nodes, map(list, zip(*columns, strict=True)), strict=True))
