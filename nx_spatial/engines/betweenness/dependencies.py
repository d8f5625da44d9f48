"""The sums of Brandes's dependencies, from which the whole betweenness family is computed.

Every measure is one `Demand`: the sources' weights, the targets' weights, and a rule. This module
picks the fastest method that gives networkx's answer for it. The choice, and the order of every
sum, depend on the graph alone, never on the threads or the CPU.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial

import networkx as nx
import numpy as np

from _nx_spatial.centrality.block_split import BlockSplit, component_work
from _nx_spatial.centrality.brandes import Brandes, Rule
from _nx_spatial.centrality.brandes_simd import BATCH, SimdBrandes
from _nx_spatial.graph.csr import Csr
from _nx_spatial.graph.locality import ball_order
from nx_spatial.core.graph.adjacency import Adjacency, adjacency
from nx_spatial.core.registry import Declined
from nx_spatial.core.runtime.executor import run_on_executor
from nx_spatial.core.runtime.tuning import tuning
from nx_spatial.core.types import Floats, Indices

#: Ties at the top are settled while ``sources * (nodes + arcs / 20)`` is at most this. networkx
#: takes about a microsecond for each of these steps, so a quarter of an hour for all.
MOST_SETTLED_STEPS = 1e9
_MOST_CHUNKS = 256
_SEPARATOR_RULES = (Rule.NODES, Rule.NODES_AND_ENDS, Rule.EDGES)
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

    def settles_ties(self, sources: int) -> bool:
        """Whether the demand is small enough to have ties at the top added up as networkx does."""
        return sources * (self.csr.n + self.csr.arcs / 20) <= MOST_SETTLED_STEPS

    def _arguments(self) -> tuple[Csr, Rule, int, Floats, Floats, Indices | None]:
        return self.csr, self.rule, self.size, self.sent, self.received, self.edge_of_arc

    def scalar_kernel(self, divisors: Floats | None = None) -> Brandes:
        """The kernel that follows networkx step for step."""
        return Brandes(*self._arguments(), self.rank, self.cutoff, divisors)

    def simd_kernel(self, lightest: float, trial: Indices | None) -> SimdBrandes:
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
        """The result of a `moved` demand, by this one's nodes or edges."""
        return np.bincount(node, totals, self.size) if self.edge_of_arc is None else totals


def scale(ends: int, sources: int, normalized: bool, directed: bool) -> float:
    """The factor for a total from some `sources`, of the `ends` nodes that a path may end at."""
    if ends < 2:
        return 1.0
    if normalized:
        return 1 / (sources * (ends - 1))
    return ends / (sources if directed else 2 * sources)


def weighted_adjacency(G: nx.Graph, weight: Hashable) -> Adjacency:
    """G as arrays, unless a path's length could be NaN, which a heap cannot order."""
    graph = adjacency(G, weight)
    weights = graph.weights
    if weights is not None and weights.smallest == -math.inf and weights.largest == math.inf:
        raise Declined("there are infinite weights of both signs")
    return graph


def total_dependencies(demand: Demand, directed: bool) -> Floats:
    """The summed dependency on each node or, if the demand has `edge_of_arc`, on each edge."""
    sources = demand.sources()
    work: float = len(sources) * (demand.csr.arcs + 1)
    if work <= tuning.betweenness_plain_work:
        return demand.scalar_kernel().accumulate(sources)

    weight = demand.csr.weight
    if weight is None:
        demand = replace(demand, rank=None)  # It would only decide the rounding.
    lightest, heaviest = 1.0, 1.0
    if weight is not None and len(weight):
        lightest, heaviest = float(weight.min()), float(weight.max())
    regular = lightest > 0 and math.isfinite(heaviest * demand.csr.n)
    use_simd = regular and demand.cutoff == math.inf
    if use_simd and weight is not None and lightest == heaviest:
        demand, weight, lightest = _unweighted(demand), None, 1.0
    if (
        use_simd
        and demand.csr.n <= tuning.betweenness_cached_nodes
        and len(sources) <= tuning.betweenness_cached_batches * BATCH
    ):
        return _threaded(demand, work, lightest)
    if len(sources) < tuning.betweenness_reshape_from:
        return _threaded(demand, work, None)
    most, forest = component_work(demand.csr)
    work = min(work, most)
    if not use_simd or (not forest and _far_apart(demand, sources)):
        return _renumbered(demand, work, None)

    settles = demand.settles_ties(len(sources))
    if not directed and demand.rule in _BLOCK_RULES and _sums_exactly(demand.sent):
        # In a forest every path is the only one, so weights that are never lost do not matter.
        if weight is not None and forest and lightest > _rounding(weight):
            demand, weight, lightest = _unweighted(demand), None, 1.0
        # Whether two paths tie can depend on the distance already covered, unless sums are exact.
        # And weighted load treats the source unlike a cut vertex that stands in for it.
        if weight is None or (demand.rule != Rule.NODE_LOAD and _sums_exactly(weight)):
            return _by_blocks(demand, work, lightest, settles)
    return _by_separators_or_simd(demand, directed, work, lightest, settles)


def _by_separators_or_simd(
    demand: Demand, directed: bool, work: float, lightest: float, settles_ties: bool
) -> Floats:
    found = None
    # A small graph does not wait for the import.
    if demand.rule in _SEPARATOR_RULES and demand.csr.n >= tuning.separators_betweenness_from:
        from nx_spatial.engines.separators.betweenness import networkx_flows

        found = networkx_flows(demand.csr, directed, demand.sent, demand.received, settles_ties)
    if found is None:
        return _renumbered(demand, work, lightest)
    flows, left_out, dyadic = found
    demand.dyadic.append(dyadic)
    if demand.edge_of_arc is not None:
        totals = flows.on_edges(demand.edge_of_arc, demand.edge_count)
    else:
        totals = flows.through_nodes() + (flows.ends if demand.rule == Rule.NODES_AND_ENDS else 0)
    if left_out is not None:
        rest = replace(demand, sent=demand.sent * left_out)
        totals += _renumbered(rest, work * left_out.mean(), lightest)
    return totals


def _unweighted(demand: Demand) -> Demand:
    return replace(demand, csr=demand.csr.with_weight(None), rank=None)


def _hub(demand: Demand, sources: Indices) -> int:
    """The index in `sources` of the one of greatest degree, which is likely in the main part."""
    return int(np.diff(demand.csr.start).take(sources).argmax())


def _far_apart(demand: Demand, sources: Indices) -> bool:
    """Whether the sources are so thinly spread over a deep graph that a batch shares no work."""
    if 8 * len(sources) > demand.csr.n:
        return False
    depth = _unweighted(demand).scalar_kernel().farthest(sources[_hub(demand, sources)])
    hops_across_batch = depth * math.sqrt(BATCH / len(sources))
    return hops_across_batch > (24 if demand.csr.weight is None else 150)


def _rounding(values: Floats) -> float:
    """More than the rounding in one addition to any sum of some of the values."""
    with np.errstate(over="ignore"):
        return 2 * math.ulp(np.abs(values).sum())


def _sums_exactly(values: Floats) -> bool:
    """Whether no sum of some of the values is rounded, as with integers or halves."""
    unit = _rounding(values)
    return unit < math.inf and bool((np.rint(values / unit) * unit == values).all())


def _by_blocks(demand: Demand, work: float, lightest: float, settles_ties: bool) -> Floats:
    blocks = BlockSplit(demand.csr, demand.sent, demand.received)
    apart = demand.moved(blocks.csr, blocks.node, blocks.arc)
    apart.sent, apart.received = blocks.sent, blocks.received
    within = _by_separators_or_simd(apart, False, min(work, blocks.work), lightest, settles_ties)
    totals = demand.gathered(within, blocks.node)
    if demand.rule == Rule.NODES_AND_ENDS:
        # A path through a cut vertex has ended at one of its copies and started at another.
        return totals - blocks.between
    return totals if demand.rule == Rule.EDGES else totals + blocks.between


def _renumbered(demand: Demand, work: float, lightest: float | None) -> Floats:
    order = ball_order(demand.csr, BATCH)
    arcs = np.arange(demand.csr.arcs, dtype=np.float64)
    csr = demand.csr.with_weight(arcs).renumbered(order)
    nearby = demand.moved(csr, order, np.asarray(csr.weight, np.int32))
    return demand.gathered(_threaded(nearby, work, lightest), order)


def _threaded(demand: Demand, work: float, lightest: float | None) -> Floats:
    """Run the SIMD kernel if the `lightest` weight is given, and otherwise the scalar one."""
    sources = demand.sources()
    batch, slowness = (1, 8) if lightest is None else (BATCH, 1)
    work *= slowness * (1 if demand.csr.weight is None else 2)
    # Each chunk has a whole result to be merged, which must stay a small part of its work.
    wanted = min(_MOST_CHUNKS, 1 + work // (tuning.betweenness_chunk_work + 16 * demand.size))
    length = batch * max(1, math.ceil(len(sources) / batch / wanted))

    trial = None
    if len(sources) >= tuning.betweenness_trial_from:
        first = _hub(demand, sources) // BATCH * BATCH
        trial = sources[min(first, len(sources) - BATCH) :][:BATCH]

    totals = np.zeros(demand.size)

    def merge(result: tuple[Floats, bool]) -> None:
        np.add(totals, result[0], out=totals)
        demand.dyadic.append(result[1])

    new_worker = partial(_new_worker, demand, lightest, trial)
    run_on_executor(sources, length, new_worker, merge, steps=work / 2, label="shortest paths")
    return totals


def _new_worker(
    demand: Demand, lightest: float | None, trial: Indices | None
) -> Callable[[Indices], tuple[Floats, bool]]:
    """A worker that gives the totals from some sources, and whether all divisors were dyadic."""
    kernel = demand.scalar_kernel() if lightest is None else demand.simd_kernel(lightest, trial)

    def worker(sources: Indices) -> tuple[Floats, bool]:
        totals = kernel.accumulate(sources)
        if totals is None:
            return demand.scalar_kernel().accumulate(sources), False
        return totals, isinstance(kernel, SimdBrandes) and kernel.dyadic

    return worker
