"""The core of the betweenness family: how much travels along shortest paths, and where.

Every measure is one `Demand`: who sends, who receives, and a rule. This module picks the fastest
method that gives networkx's answer for it. The choice, and the order of every sum, depend on the
graph alone, never on the threads or the CPU.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

import networkx as nx
import numpy as np

from _nx_spatial.centrality.block_split import Blocks, survey
from _nx_spatial.centrality.brandes import Brandes, Rule
from _nx_spatial.centrality.brandes_simd import BATCH, SimdBrandes
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.registry import Declined
from nx_spatial.core.runtime.threads import run_chunks
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices

_TRIAL_SOURCES = 24 * BATCH
_MOST_CHUNKS = 256
_CHUNK_WORK = 400_000
# Under the other rules, what a node passes on depends on more than the amount behind it.
_BLOCK_RULES = (Rule.NODES, Rule.NODES_AND_ENDS, Rule.EDGES, Rule.NODE_LOAD)


@dataclass(slots=True)
class Demand:
    """Node s sends ``sent[s] * received[t]`` to node t. The fields are those of `Brandes`.

    To `dyadic`, which the demands derived from this one share, each chunk of work appends whether
    it divided by small powers of two alone.
    """

    csr: Csr
    rule: Rule
    sent: Floats
    received: Floats
    edge_of_arc: Indices | None = None
    edge_count: int = 0
    rank: Indices | None = None
    cutoff: float = math.inf
    dyadic: list[bool] = field(default_factory=list)

    @property
    def size(self) -> int:
        """The length of the result."""
        return self.csr.n if self.edge_of_arc is None else self.edge_count

    def sources(self) -> Indices:
        """The nodes that send anything."""
        return self.sent.nonzero()[0].astype(np.int32)

    def _arguments(self) -> tuple[Csr, Rule, int, Floats, Floats, Indices | None]:
        return self.csr, self.rule, self.size, self.sent, self.received, self.edge_of_arc

    def one_by_one(self, divisors: Floats | None = None) -> Brandes:
        """The kernel that follows networkx step for step."""
        return Brandes(*self._arguments(), self.rank, self.cutoff, divisors)

    def in_lanes(self, lightest: float, trial: Indices | None) -> SimdBrandes:
        """The kernel that takes a batch of sources at once."""
        return SimdBrandes(*self._arguments(), lightest, trial)

    def moved(self, csr: Csr, node: Indices, arc: Indices) -> "Demand":
        """The same on a graph whose nodes and arcs stand for the given ones of this graph."""
        return Demand(
            csr.with_weight(None if self.csr.weight is None else self.csr.weight.take(arc)),
            self.rule,
            self.sent.take(node),
            self.received.take(node),
            None if self.edge_of_arc is None else self.edge_of_arc.take(arc),
            self.edge_count,
            None if self.rank is None else self.rank.take(node),
            self.cutoff,
            self.dyadic,
        )

    def gathered(self, totals: Floats, node: Indices) -> Floats:
        """The result of a `moved` demand, in this one's places."""
        return np.bincount(node, totals, self.size) if self.edge_of_arc is None else totals


def weighted_adjacency(G: nx.Graph, weight: Hashable) -> Adjacency:
    """G as arrays, unless a path's length could be NaN, which has no place in a heap's order."""
    graph = adjacency(G, weight)
    weights = graph.weights
    if weights is not None and weights.smallest == -math.inf and weights.largest == math.inf:
        raise Declined("there are infinite weights of both signs")
    return graph


def traffic(demand: Demand, directed: bool) -> Floats:
    """The total at each node or, where the demand numbers the edges, on each edge."""
    sources = demand.sources()
    work: float = len(sources) * (demand.csr.arcs + 1)
    if work <= tuning.betweenness_plain_work:
        return demand.one_by_one().traffic(sources)

    weight = demand.csr.weight
    if weight is None:
        demand = replace(demand, rank=None)  # It would only decide the rounding.
    lightest, heaviest = (1.0, 1.0) if weight is None or not len(weight) else _extremes(weight)
    regular = lightest > 0 and math.isfinite(heaviest * demand.csr.n)
    in_lanes = regular and demand.cutoff == math.inf
    if in_lanes and weight is not None and lightest == heaviest:
        demand, weight, lightest = _unweighted(demand), None, 1.0
    if (
        in_lanes
        and demand.csr.n <= tuning.betweenness_cached_nodes
        and len(sources) <= tuning.betweenness_cached_batches * BATCH
    ):
        return _threaded(demand, work, lightest)
    if len(sources) < tuning.betweenness_reshape_from:
        return _threaded(demand, work, None)
    most, forest = survey(demand.csr)
    work = min(work, most)
    if not in_lanes or (not forest and _far_apart(demand, sources)):
        return _renumbered(demand, work, None)

    if not directed and demand.rule in _BLOCK_RULES and _sums_exactly(demand.sent):
        # In a forest every path is the only one, so weights that are never lost do not matter.
        if weight is not None and forest and lightest > _rounding(weight):
            demand, weight, lightest = _unweighted(demand), None, 1.0
        # Whether two paths tie can depend on the distance already covered, unless sums are exact.
        # And weighted load treats the source unlike a cut node that stands in for it.
        if weight is None or (demand.rule != Rule.NODE_LOAD and _sums_exactly(weight)):
            return _by_blocks(demand, work, lightest)
    return _renumbered(demand, work, lightest)


def _unweighted(demand: Demand) -> Demand:
    return replace(demand, csr=demand.csr.with_weight(None), rank=None)


def _hub(demand: Demand, sources: Indices) -> int:
    """The place of the best-connected source, which lies in the part that matters most."""
    return int(np.diff(demand.csr.start).take(sources).argmax())


def _far_apart(demand: Demand, sources: Indices) -> bool:
    """Whether the sources are so thinly spread over a deep graph that lanes share nothing."""
    if 8 * len(sources) > demand.csr.n:
        return False
    depth = _unweighted(demand).one_by_one().farthest(sources[_hub(demand, sources)])
    hops_across_batch = depth * math.sqrt(BATCH / len(sources))
    return hops_across_batch > (24 if demand.csr.weight is None else 150)


def _rounding(values: Floats) -> float:
    """More than the rounding in one addition to any sum of some of the values."""
    with np.errstate(over="ignore"):
        return 2 * math.ulp(np.abs(values).sum())


def _extremes(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())


def _sums_exactly(values: Floats) -> bool:
    """Whether no sum of some of the values is rounded, as with integers or halves."""
    unit = _rounding(values)
    return unit < math.inf and bool((np.rint(values / unit) * unit == values).all())


def _by_blocks(demand: Demand, work: float, lightest: float) -> Floats:
    blocks = Blocks(demand.csr, demand.sent, demand.received)
    apart = demand.moved(blocks.csr, blocks.node, blocks.arc)
    apart.sent, apart.received = blocks.sent, blocks.received
    totals = demand.gathered(_renumbered(apart, min(work, blocks.work), lightest), blocks.node)
    if demand.rule == Rule.NODES_AND_ENDS:
        # A path through a cut node has ended at one of its copies and started at another.
        return totals - blocks.between
    return totals if demand.rule == Rule.EDGES else totals + blocks.between


def _renumbered(demand: Demand, work: float, lightest: float | None) -> Floats:
    order = ball_order(demand.csr, BATCH)
    places = np.arange(demand.csr.arcs, dtype=np.float64)
    csr = demand.csr.with_weight(places).renumbered(order)
    nearby = demand.moved(csr, order, np.asarray(csr.weight, np.int32))
    return demand.gathered(_threaded(nearby, work, lightest), order)


def _threaded(demand: Demand, work: float, lightest: float | None) -> Floats:
    """In lanes, given the `lightest` weight; else one source at a time."""
    sources = demand.sources()
    batch, slowness = (1, 8) if lightest is None else (BATCH, 1)
    work *= slowness * (1 if demand.csr.weight is None else 2)
    # Each chunk has a whole result to be merged, which must stay a small part of its work.
    wanted = min(_MOST_CHUNKS, 1 + work // (_CHUNK_WORK + 16 * demand.size))
    length = batch * max(1, math.ceil(len(sources) / batch / wanted))

    trial = None
    if len(sources) >= _TRIAL_SOURCES:
        first = _hub(demand, sources) // BATCH * BATCH
        trial = sources[min(first, len(sources) - BATCH) :][:BATCH]

    def new_worker() -> Callable[[int], Floats]:
        kernel = demand.one_by_one() if lightest is None else demand.in_lanes(lightest, trial)

        def worker(chunk: int) -> Floats:
            some = sources[chunk * length : (chunk + 1) * length]
            result = kernel.traffic(some)
            demand.dyadic.append(
                result is not None and isinstance(kernel, SimdBrandes) and kernel.dyadic
            )
            return demand.one_by_one().traffic(some) if result is None else result

        return worker

    totals = np.zeros(demand.size)
    chunks = math.ceil(len(sources) / length)
    run_chunks(chunks, new_worker, totals.__iadd__, steps=work / 2, label="shortest paths")
    return totals
