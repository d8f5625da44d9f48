"""How unusual a graph is among the graphs of a null model."""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal

import networkx as nx
import numpy as np

from nx_spatial.core.arguments import real_number, require_graph, whole_number
from nx_spatial.core.graph.copying import graph_copy
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.runtime.settings import thread_count
from nx_spatial.core.types import Floats
from nx_spatial.engines.random_graphs.inheritance import LengthArgument
from nx_spatial.engines.random_graphs.placement import record_positions
from nx_spatial.geometry import MetricArgument, PosArgument
from nx_spatial.geometry.units import LENGTH_NAMES, locate_checked
from nx_spatial.studies.null_models import MODELS, RewiredNull, ShuffledNull
from nx_spatial.studies.statistics import Labeled, Statistics, labeled_statistics, measure
from nx_spatial.studies.tasks import outcomes, task_seeds

#: An executor is sent the graph with each task, so samples are grouped into this many at most.
_MOST_TASKS = 64
_VIEWS = (nx.reportviews.OutEdgeView, nx.reportviews.DiDegreeView)


@exports
@dataclass(frozen=True)
class NullComparison:
    """What `compare_to_null` found.

    Where the statistic gives a dict, each of the first four attributes is a dict with its keys;
    for several statistics, with their names.

    Attributes
    ----------
    observed : float or dict
        The statistic of the graph.
    null : list of float, or dict
        The statistic of each null graph.
    z_score : float or dict
        How many standard deviations of `null` the observed value lies above its mean. Where `null`
        does not vary, it is infinite, or 0 if the observed value is the same too.
    p_value : float or dict
        The chance, under the null model, of a value at least as extreme.
    model : str
        The null model.
    beta : float or None
        The spatial model's exponent, as given or fitted.
    """

    observed: Any
    null: Any = field(repr=False)
    z_score: Any
    p_value: Any
    model: str
    beta: float | None


@exports
def compare_to_null(
    G: nx.Graph,
    statistic: Statistics,
    *,
    model: Literal["spatial", "configuration", "shuffle"] = "spatial",
    beta: float | None = None,
    samples: int = 199,
    seed: Seed = None,
    executor: Executor | None = None,
    alternative: Literal["two-sided", "greater", "less"] = "two-sided",
    pos: PosArgument = None,
    metric: MetricArgument = None,
    length: LengthArgument = LENGTH_NAMES,
) -> NullComparison:
    r"""Compare a statistic of a graph with its values in random graphs that are like it.

    Of :math:`N` null values, let :math:`b` be at least as great as the observed one. The p-value
    for ``alternative="greater"`` is then

    .. math:: p = (b + 1) / (N + 1),

    likewise for ``"less"``, and twice the smaller of the two for ``"two-sided"``.

    Parameters
    ----------
    G : graph
    statistic : callable, iterable of callables, or mapping of names to callables
        A function gives a number for a graph, or a dict or Series of numbers, such as one for each
        node. Several functions are measured on the same null graphs, and named as in `sweep`. If
        one of them gives a number for each node, its keys are ``(name, node)``.
    model : {"spatial", "configuration", "shuffle"}
        ``"spatial"`` is `spatial_random_reference`, which keeps degrees and positions and prefers
        short edges. ``"configuration"`` is the same with beta = 0, and needs positions only for
        `length`. ``"shuffle"`` is `shuffle_positions`, which keeps the edges.
    beta : float, optional
        For the spatial model. By default it is fitted by maximum likelihood, and the null graphs
        also keep the histogram of G's edge lengths (``keep_lengths=True``), so that the verdict
        does not rest on the law being a power. A given beta tests exactly that power law.
    samples : int
        The number of null graphs.
    seed : int, random state or None
        As in networkx. The result does not depend on the executor.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Where to make and measure the null graphs.
    alternative : {"two-sided", "greater", "less"}
        Which observed values count as extreme.
    pos, metric
        As for `spatial_strength_centrality`. They are recorded in the graphs that `statistic` is
        given, so it should read positions from there. A metric that is a function cannot be
        recorded: give it to the statistic too.
    length : str, list of str or None
        The edge attributes that hold lengths; by default OSMnx's and momepy's. A null edge inherits
        the attributes of an observed edge, except ``geometry``. Its lengths are the distance
        between its ends times that edge's circuity, in the same unit.

    Returns
    -------
    NullComparison

    Warns
    -----
    RuntimeWarning
        If G's edges are as short as its degrees allow, as in a lattice, so that no beta fits best.

    Notes
    -----
    The null graphs have G's class and exactly its degrees. The rewired ones come from a Markov
    chain, by the parallel method of [1]_, so the p-value is valid however slowly the chain mixes.

    References
    ----------
    .. [1] J. Besag and P. Clifford, "Generalized Monte Carlo significance tests", Biometrika 76,
       633 (1989).

    Examples
    --------
    >>> G = nx.periodic_geometric_graph(200, 0.12, seed=1)
    >>> result = nx_spatial.compare_to_null(G, nx.transitivity, model="configuration", seed=1)
    >>> result.p_value, result.z_score > 10
    (0.01, True)
    """
    require_graph(G)
    evaluate = (
        statistic if callable(statistic) else partial(_several, labeled_statistics(statistic))
    )
    if model not in MODELS:
        raise ValueError(f"model must be one of {MODELS}, not {model!r}")
    if alternative not in ("two-sided", "greater", "less"):
        raise ValueError(
            f"alternative must be 'two-sided', 'greater' or 'less', not {alternative!r}"
        )
    if beta is not None:
        beta = real_number("beta", beta)
        if model != "spatial":
            raise ValueError(f"the {model!r} model has no beta")
    samples = whole_number("samples", samples, 2)
    if pos is not None or metric is not None:
        positions, G = locate_checked(G, pos, metric, list(G)), graph_copy(G)
        record_positions(G, positions)

    value = _unviewed(evaluate(G))
    keys = list(value) if isinstance(value, Mapping) else None
    observed = _numbers(value, keys)
    require_memory(64 * samples * len(observed), f"{samples:,} samples of this statistic")
    hub_seed, *seeds = task_seeds(samples + 1, generator_of(seed))
    null_model: RewiredNull | ShuffledNull
    if model == "shuffle":
        null_model = ShuffledNull(G, pos, metric, length)
    elif model == "configuration":
        null_model = RewiredNull(G, pos, metric, length, spatial=False, beta=0.0, seed=hub_seed)
    else:
        null_model = RewiredNull(G, pos, metric, length, spatial=True, beta=beta, seed=hub_seed)
        beta = null_model.beta
    null = _null_values(partial(_measure, null_model, evaluate, keys), seeds, executor)

    columns = (observed, null.T, *_scores(observed, null, alternative))
    listed = [column.tolist() for column in columns]
    parts = [v[0] if keys is None else dict(zip(keys, v, strict=True)) for v in listed]
    return NullComparison(parts[0], parts[1], parts[2], parts[3], model, beta)


def _several(statistics: list[Labeled], G: nx.Graph) -> dict[Hashable, Any]:
    """The values of several statistics by name, or by name and key."""
    if not statistics:
        raise ValueError("there must be at least one statistic")
    values: dict[Hashable, Any] = {}
    for name, column in measure(statistics, G).items():
        if isinstance(value := _unviewed(column), Mapping):
            values.update({(name, key): number for key, number in value.items()})
        else:
            values[name] = value
    return values


def _unviewed(value: Any) -> Any:
    """A view such as ``G.degree``, or a pandas Series, as a dict."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return dict(value) if isinstance(value, nx.reportviews.DiDegreeView) else value


def _numbers(value: Any, keys: list[Hashable] | None) -> Floats:
    try:
        return np.array([float(value)] if keys is None else [float(value[key]) for key in keys])
    except KeyError as error:
        raise ValueError(
            f"the statistic has a value for {error} in the graph, but not in a null graph; "
            "it must always have the same keys"
        ) from None
    except (TypeError, ValueError) as error:
        raise TypeError("the statistic must give a number or a dict of numbers") from error


def _measure(
    model: RewiredNull | ShuffledNull,
    statistic: Callable[[nx.Graph], Any],
    keys: list[Hashable] | None,
    *seeds: int,
) -> list[Floats]:
    def row(H: nx.Graph) -> Floats:
        numbers = _numbers(_unviewed(statistic(H)), keys)
        _forget_views(H)
        return numbers

    return list(map(row, model.draw(seeds)))


def _forget_views(G: nx.Graph) -> None:
    """Drop the views that G has cached, which it makes again on demand.

    They refer back to G, so null graphs would pile up until the garbage collector found them.
    """
    for name, value in list(vars(G).items()):
        if isinstance(value, _VIEWS) and isinstance(getattr(type(G), name, None), cached_property):
            del vars(G)[name]


def _null_values(
    function: Callable[..., Any], seeds: list[int], executor: Executor | None
) -> Floats:
    """A row for each seed."""
    size = thread_count() if executor is None else -(-len(seeds) // _MOST_TASKS)
    tasks = [tuple(seeds[first : first + size]) for first in range(0, len(seeds), size)]
    rows = {}
    with (
        Progress("null graphs", len(seeds)) as progress,
        closing(outcomes(function, tasks, executor)) as results,
    ):
        for number, outcome in results:
            if isinstance(outcome, BaseException):
                outcome.add_note(f"This arose for a null graph, from sample {number * size} on.")
                raise outcome
            rows[number] = outcome
            progress.advance(len(outcome))
    return np.concatenate([rows[number] for number in range(len(tasks))])


@np.errstate(all="ignore")
def _scores(observed: Floats, null: Floats, alternative: str) -> tuple[Floats, Floats]:
    """The z-scores and the p-values."""
    # The same sum in another order is a tie, not a difference.
    tied = np.isclose(null, observed, rtol=1e-12, atol=0)
    excess = np.where(tied, 0, observed - null)
    z_score = excess.mean(axis=0) / (excess - excess[0]).std(axis=0, ddof=1)
    z_score[tied.all(axis=0)] = 0
    greater, less = (
        (1 + side.sum(axis=0)) / (1 + len(null)) for side in (excess <= 0, excess >= 0)
    )
    if alternative == "two-sided":
        p_value = np.minimum(2 * np.minimum(greater, less), 1)
    else:
        p_value = greater if alternative == "greater" else less
    return z_score, np.where(np.isnan(excess).any(axis=0), np.nan, p_value)
