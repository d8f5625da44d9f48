"""Statistics of many random graphs, as tidy records."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import product
from math import isclose
from numbers import Real
from typing import Any, TypeAlias

import networkx as nx

from nx_spatial.core.arguments import require_statistic, whole_number
from nx_spatial.core.progress import Progress
from nx_spatial.core.registry import exports
from nx_spatial.core.seeds import Seed, generator_of
from nx_spatial.studies.tasks import outcomes, task_seeds

Record: TypeAlias = dict[str, Any]
Statistic: TypeAlias = Callable[[nx.Graph], Any]


@exports
class SweepError(RuntimeError):
    """Some tasks of a `sweep` failed. The first one's exception is its cause.

    Attributes
    ----------
    records : list of dict
        The records of all the other tasks, which `sweep` takes as `resume`.
    failures : list of (dict, Exception)
        The parameters, ``sample`` and ``seed`` of each task that failed, and what it raised.
    """

    def __init__(self, records: list[Record], failures: list[tuple[Record, BaseException]]) -> None:
        super().__init__(records, failures)
        self.records, self.failures = records, failures

    def __str__(self) -> str:
        task, error = self.failures[0]
        named = ", ".join(f"{name}={reprlib.repr(value)}" for name, value in task.items())
        return (
            f"{len(self.failures)} of {len(self.failures) + len(self.records)} tasks failed, the "
            f"first at {named}, with {type(error).__name__}: {error}. The finished results are in "
            "this error's `records`"
        )


@exports
def sweep(
    generator: Callable[..., nx.Graph],
    parameters: Mapping[str, Any] | Iterable[Mapping[str, Any]],
    statistics: Statistic | Iterable[Statistic] | Mapping[str, Statistic],
    *,
    samples: int = 1,
    seed: Seed = None,
    executor: Executor | None = None,
    resume: Iterable[Record] = (),
) -> list[Record]:
    """Make graphs for each setting of a generator's parameters, and measure every one.

    Parameters
    ----------
    generator : callable
        Takes the parameters as keywords, and ``seed`` if it has such a parameter.
    parameters : mapping, iterable of mappings, or pandas.DataFrame
        In a mapping, each list, tuple, range, array or Series holds values to try, in all
        combinations, and any other value is fixed. Otherwise each row is one setting, as it is.
    statistics : callable, iterable of callables, or mapping of names to callables
        Functions of a graph. A value is recorded under the given name, else under the function's;
        but where no name is given, a dict with string keys, such as `characteristics` returns,
        gives one column for each key.
    samples : int
        The number of graphs for each setting.
    seed : int, random state or None
        Each graph's seed is derived from this, so the results do not depend on the executor.
        Raising `samples` leaves the earlier samples as they were.
    executor : concurrent.futures.Executor or distributed.Client, optional
        Where to run the tasks, one for each graph. By default they run here, in turn.
    resume : iterable of dict, or pandas.DataFrame
        Records from an earlier call with the same arguments and seed. Their tasks are not repeated.

    Returns
    -------
    list of dict
        For each setting and each sample in turn: the parameters, ``sample``, ``seed``, and the
        statistics. ``generator(**setting, seed=record["seed"])`` makes that graph again.

    Raises
    ------
    SweepError
        If tasks failed, once the others have finished. It names the parameters, and has the
        finished results as ``records``. A `KeyboardInterrupt` is given ``records`` too.

    Examples
    --------
    >>> records = nx_spatial.sweep(
    ...     nx.spatial_preferential_attachment_graph,
    ...     {"n": 100, "m": 2, "beta": [0, 4]},
    ...     nx.mean_edge_length,
    ...     samples=3,
    ...     seed=1,
    ... )
    >>> len(records), list(records[0])
    (6, ['n', 'm', 'beta', 'sample', 'seed', 'mean_edge_length'])
    """
    samples, settings = whole_number("samples", samples, 1), _settings(parameters)
    measure = partial(_measure, generator, _takes_seed(generator), _labelled(statistics))
    seeds = task_seeds(len(settings) * samples, generator_of(seed))
    tasks = [
        (setting, sample, seeds[sample * len(settings) + place])
        for place, setting in enumerate(settings)
        for sample in range(samples)
    ]
    done = {record["seed"]: record for record in as_records(resume)}
    planned = {task_seed: {**setting, "sample": sample} for setting, sample, task_seed in tasks}
    if not all(key in planned and _is_of(planned[key], record) for key, record in done.items()):
        raise ValueError("resume holds records of another sweep: pass the same arguments and seed")
    to_do = [task for task in tasks if task[2] not in done]
    failures: dict[int, tuple[Record, BaseException]] = {}

    def records() -> list[Record]:
        return [done[task_seed] for _, _, task_seed in tasks if task_seed in done]

    try:
        with (
            Progress("sweep", len(to_do)) as progress,
            closing(outcomes(measure, to_do, executor)) as results,
        ):
            for number, outcome in results:
                setting, sample, task_seed = to_do[number]
                task = {**setting, "sample": sample, "seed": task_seed}
                if isinstance(outcome, BaseException):
                    failures[number] = task, outcome
                else:
                    done[task_seed] = task | outcome
                progress.advance()
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["records"] = records()
        raise
    if failures:
        in_order = [failures[number] for number in sorted(failures)]
        raise SweepError(records(), in_order) from in_order[0][1]
    return records()


def as_records(table: Any) -> list[Record]:
    """Mappings as dicts; or a DataFrame's rows, without the row numbers that a CSV file adds."""
    if hasattr(table, "columns"):
        names = [name for name in table.columns if not str(name).startswith("Unnamed: ")]
        return table[names].to_dict("records")
    try:
        return list(map(dict, table))
    except (TypeError, ValueError):
        given = reprlib.repr(table)
        raise TypeError(f"expected a list of mappings or a DataFrame, not {given}") from None


def _is_of(task: Record, record: Record) -> bool:
    """Whether a record has the task's numbers and strings. Other values need not survive a file."""

    def agrees(value: Any, kept: Any) -> bool:
        if isinstance(value, Real):
            return isinstance(kept, Real) and isclose(value, kept, rel_tol=1e-14)
        return not isinstance(value, str) or value in (str(kept), kept)

    return all(name in record and agrees(value, record[name]) for name, value in task.items())


def _settings(parameters: Mapping[str, Any] | Iterable[Mapping[str, Any]]) -> list[Record]:
    if isinstance(parameters, Mapping):
        combinations = product(*map(_values_to_try, parameters.values()))
        settings = [dict(zip(parameters, values, strict=True)) for values in combinations]
    else:
        settings = as_records(parameters)
    if any("seed" in setting or "sample" in setting for setting in settings):
        raise ValueError("'sample' and 'seed' cannot be parameters: sweep sets them for each graph")
    return settings


def _values_to_try(value: Any) -> Sequence[Any]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    return value if isinstance(value, list | tuple | range) else [value]


def _takes_seed(generator: Callable[..., nx.Graph]) -> bool:
    # networkx's dispatcher adds **backend_kwargs to every signature.
    return any(
        name == "seed" or (parameter.kind is parameter.VAR_KEYWORD and name != "backend_kwargs")
        for name, parameter in inspect.signature(generator).parameters.items()
    )


def _labelled(statistics: Any) -> list[tuple[str | None, Statistic]]:
    labelled: list[tuple[str | None, Statistic]]
    if isinstance(statistics, Mapping):
        labelled = list(statistics.items())
    else:
        several = isinstance(statistics, Iterable) and not isinstance(statistics, str)
        labelled = [(None, function) for function in (statistics if several else [statistics])]
    for _, function in labelled:
        require_statistic(function)
    return labelled


def _measure(
    generator: Callable[..., nx.Graph],
    seeded: bool,
    statistics: list[tuple[str | None, Statistic]],
    setting: Record,
    sample: int,
    seed: int,
) -> Record:
    G = generator(**setting, seed=seed) if seeded else generator(**setting)
    columns: Record = {}
    for name, function in statistics:
        value = function(G)
        if name is not None or not (isinstance(value, dict) and set(map(type, value)) == {str}):
            named = getattr(function, "func", function)
            value = {name or getattr(named, "__name__", type(named).__name__): value}
        if taken := value.keys() & {*columns, *setting, "sample", "seed"}:
            raise ValueError(f"two columns are named {min(taken)!r}; give statistics as a mapping")
        columns |= value
    return columns
