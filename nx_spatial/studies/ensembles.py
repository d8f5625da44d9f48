"""Statistics of many random graphs, as tidy records."""

import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from itertools import product
from typing import Any

import networkx as nx

from nx_spatial.core.arguments import whole_number
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.memory import require_memory
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.studies.checkpoint import Checkpoint
from nx_spatial.studies.records import Record, as_records, stored_records
from nx_spatial.studies.resuming import Resumption
from nx_spatial.studies.statistics import Statistics, labeled_statistics
from nx_spatial.studies.sweep_tasks import Experiment, Measurement, Task, described
from nx_spatial.studies.tasks import outcomes, task_seeds

#: A lower bound on the memory of a task and its record.
_BYTES_PER_TASK = 600


@exports
class SweepError(RuntimeError):
    """Some tasks of a `sweep` failed. The first one's exception is its cause.

    Attributes
    ----------
    records : list of dict
        The records so far, which `sweep` takes as `resume`.
    failures : list of (dict, Exception)
        The parameters, ``sample`` and ``seed`` of each task that failed, and what it raised.
    """

    def __init__(self, records: list[Record], failures: list[tuple[Record, BaseException]]) -> None:
        super().__init__(records, failures)
        self.records, self.failures = records, failures

    def __str__(self) -> str:
        task, error = self.failures[0]
        named = described(task)
        seeds = {record["seed"] for record in self.records + [task for task, _ in self.failures]}
        return (
            f"{len(self.failures)} of {len(seeds)} tasks failed, the "
            f"first at {named}, with {type(error).__name__}: {error}. The finished results are in "
            "this error's `records`"
        )


@exports
def sweep(
    generator: Callable[..., nx.Graph],
    parameters: Mapping[str, Any] | Iterable[Mapping[str, Any]],
    statistics: Statistics,
    *,
    samples: int = 1,
    seed: Seed = None,
    executor: Executor | None = None,
    resume: Iterable[Record] = (),
    checkpoint: str | os.PathLike[str] | None = None,
    verify: bool = True,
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
        Records of an earlier run of this sweep, also as read from CSV or JSON. Only what they lack
        is computed: tasks, added statistics and empty cells. Without a `seed` they keep theirs.
    checkpoint : path, optional
        A file to which each record is added as its task ends. The same call resumes from it, so a
        sweep that is killed loses only the tasks that were running.
    verify : bool
        A few earlier records are computed again, to find out whether this generator and these
        statistics made them. False accepts them even if their values differ.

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
    ValueError
        If `resume` or `checkpoint` holds records of another sweep.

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
    experiment = Experiment(generator, labeled_statistics(statistics))
    count = len(settings) * samples
    require_memory(_BYTES_PER_TASK * count, f"a sweep of {count:,} graphs")
    earlier = stored_records(resume)
    seeds = task_seeds(count, generator_of(seed))
    tasks = [
        Task(number, setting, sample, seeds[sample * len(settings) + number])
        for number, setting in enumerate(settings)
        for sample in range(samples)
    ]
    with ExitStack() as stack:
        file = None if checkpoint is None else stack.enter_context(closing(Checkpoint(checkpoint)))
        entries = file.entries if file else []
        origins = ["resume"] * bool(earlier) + [f"the checkpoint {checkpoint}"] * bool(entries)
        resumption = Resumption(tasks, samples, seed is not None, " or ".join(origins))
        for number, record in entries:
            resumption.add(record, number)
        for record in earlier:
            resumption.add(record)
        if origins and seed is None:
            resumption.renew_seeds(task_seeds(2 * count, generator_of(None)))
        run = _Run(experiment, tasks, resumption, executor, file)
        try:
            run.complete(run.resume(verify))
        except KeyboardInterrupt as interrupt:
            vars(interrupt)["records"] = run.records()
            raise
    run.raise_failures()
    return run.records()


class _Run:
    """Runs a sweep's tasks, and collects their records and failures."""

    def __init__(
        self,
        experiment: Experiment,
        tasks: list[Task],
        resumption: Resumption,
        executor: Executor | None,
        checkpoint: Checkpoint | None,
    ) -> None:
        self._experiment, self._tasks, self._resumption = experiment, tasks, resumption
        self._executor, self._checkpoint = executor, checkpoint
        self._failures: dict[Task, BaseException] = {}

    def resume(self, verify: bool) -> dict[Task, list[int] | None]:
        """Check the earlier records. Return the tasks left, with the statistics that each lacks."""
        resumption, probes = self._resumption, self._resumption.probes()
        probed = dict(self._measure(dict.fromkeys(probes), "checking the records", watch=True))
        if not probed:
            self.raise_failures()
        for task in filter(probed.__contains__, probes):
            resumption.learn(task, probed[task])
            if verify:
                resumption.verify(task, probed[task], partial(self._repeat, task))
        # Without its seed a random graph cannot be made again, so its record is replaced whole.
        is_lost = resumption.is_random and not self._experiment.takes_seed
        to_do: dict[Task, list[int] | None] = {}
        for task in self._tasks:
            if task.columns is None:
                to_do[task] = None
            elif not (lacking := resumption.restore(task)):
                if not task.saved:
                    self._keep(task, {})
            elif is_lost:
                task.columns, to_do[task] = None, None
            elif task in probed:
                self._keep(task, probed[task].columns)
            elif task not in self._failures:
                to_do[task] = lacking
        return to_do

    def complete(self, to_do: dict[Task, list[int] | None]) -> None:
        with closing(self._measure(to_do, "sweep")) as results:
            for task, found in results:
                self._keep(task, found.columns)

    def records(self) -> list[Record]:
        return [task.head() | task.columns for task in self._tasks if task.columns is not None]

    def raise_failures(self) -> None:
        failed = [task for task in self._tasks if task in self._failures]
        if failures := [(task.head(), self._failures[task]) for task in failed]:
            raise SweepError(self.records(), failures) from failures[0][1]

    def _keep(self, task: Task, columns: Record) -> None:
        if task.columns is not None:
            columns = self._resumption.in_order(columns | task.columns)
        task.columns = columns
        if self._checkpoint:
            self._checkpoint.append(task.setting, task.head(), columns)

    def _measure(
        self, to_do: dict[Task, Any], title: str, watch: bool = False
    ) -> Generator[tuple[Task, Measurement], None, None]:
        """The tasks that succeed, with their results, as they end."""
        tasks = list(to_do)
        calls = [(task.parameters, task.seed, to_do[task], watch) for task in tasks]
        with (
            Progress(title, len(calls)) as progress,
            closing(outcomes(self._experiment, calls, self._executor)) as results,
        ):
            for number, outcome in results:
                if isinstance(outcome, BaseException):
                    self._failures[tasks[number]] = outcome
                else:
                    yield tasks[number], outcome
                progress.advance()

    def _repeat(self, task: Task) -> Measurement:
        found = dict(self._measure({task: None}, "checking the records"))
        if not found:
            self.raise_failures()
        return found[task]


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
