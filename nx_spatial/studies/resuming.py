"""Gives earlier records to a sweep's tasks, and checks that they are this sweep's.

A record does not name its generator or statistics, and a name would not show that a function was
edited. But its seed remakes its graph, so a few records are computed again and compared.
"""

import re
import reprlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from nx_spatial.studies.records import (
    ROW_NUMBERS,
    Record,
    agrees,
    is_empty,
    parsed,
    restored,
)
from nx_spatial.studies.sweep_tasks import Measurement, Task, described

#: A value that differs from its record is computed this often before it counts as reproducible;
#: and this often if unseeded random numbers were drawn.
_REPEATS, _RANDOM_REPEATS = 4, 20
#: By how many times their range a recorded value may lie outside the repeats of a random one.
_MARGIN = 3


class Resumption:
    """The earlier records of a sweep.

    Parameters
    ----------
    tasks : list of Task
        For each setting, each of its `samples`. They receive the records' columns.
    fixed_seeds : bool
        Whether the caller gave a seed. If not, tasks take the seeds of their records.
    origin : str
        The arguments that the records came from, for messages.
    """

    def __init__(self, tasks: list[Task], samples: int, fixed_seeds: bool, origin: str) -> None:
        self._tasks, self._samples, self._fixed_seeds = tasks, samples, fixed_seeds
        self._origin = origin
        self._by_seed = {task.seed: task for task in tasks} if fixed_seeds else {}
        self._names = list(dict.fromkeys(chain(*(task.parameters for task in tasks[::samples]))))
        self._last_setting = 0
        #: The tasks whose parameters, such as functions, a record cannot confirm.
        self._unconfirmed: dict[Any, Task] = {}
        self._sources: dict[str, int] = {}
        self._examples: Record = {}
        #: Whether a value differed from its record by chance.
        self.is_random = False

    def add(self, record: Record, setting: int | None = None) -> None:
        """Give a record to its task. That of a checkpoint comes with the number of its setting."""
        sample, seed = (self._whole_number(record, name) for name in ("sample", "seed"))
        task = self._by_seed.get(seed)
        if self._fixed_seeds and task is None:
            raise self._refusal(
                f"no graph has the seed {seed}", "pass the same seed, and no fewer samples"
            )
        if task is None:
            task = self._find(record, sample, setting)
            task.seed, self._by_seed[seed] = seed, task
        unknown = []
        for name, value in (dict.fromkeys(self._names) | task.head()).items():
            verdict = agrees(value, record.get(name))
            if verdict is False or (name in task.parameters and name not in record):
                found = reprlib.repr(record[name]) if name in record else "missing"
                raise self._refusal(
                    f"{name!r} is {found} in the record with the seed {seed}, not "
                    f"{reprlib.repr(value)}",
                    "pass the same parameters, in the same order",
                )
            if verdict is None:
                unknown.append(id(value))
        if unknown:
            is_placed = self._fixed_seeds or setting is not None
            self._unconfirmed[tuple(unknown) if is_placed else task] = task
        self._merge(task, record, saved=setting is not None)

    def renew_seeds(self, seeds: Iterable[int]) -> None:
        """Make sure that no task without a record has the seed of a record."""
        used = {task.seed for task in self._tasks}
        spare = (seed for seed in seeds if seed not in used)
        for task in self._tasks:
            if task.columns is None and task.seed in self._by_seed:
                task.seed = next(spare)

    def probes(self) -> list[Task]:
        """The tasks to compute again: a few spread over the grid, and one for every column."""
        done = [task for task in self._tasks if task.columns is not None]
        chosen = list({task.setting: task for task in done}.values())
        count = min(len(done), max(2, len(done).bit_length() - 1))
        if not count <= len(chosen) <= len(done) // 10:
            chosen = [done[i] for i in np.linspace(0, len(done) - 1, count).round().astype(int)]
        chosen += self._unconfirmed.values()
        covered = set(chain(*map(_filled, chosen)))
        for task in done:
            if not covered.issuperset(filled := _filled(task)):
                covered.update(filled)
                chosen.append(task)
        return list(dict.fromkeys(chosen))

    def learn(self, task: Task, found: Measurement) -> None:
        """Note which statistic gives which column, and refuse columns that none gives."""
        self._sources |= found.sources
        for name, value in found.columns.items():
            if self._examples.get(name) is None:
                self._examples[name] = value
        for name in _filled(task):
            if name not in found.columns and name not in ROW_NUMBERS:
                raise self._refusal(
                    f"their column {name!r} is none of its parameters or statistics",
                    "add it to parameters or statistics, or drop the column",
                )

    def verify(self, task: Task, found: Measurement, again: Callable[[], Measurement]) -> None:
        """Refuse a record whose values are not those just found, unless chance explains that."""
        repeats = [found]
        for name, cell in _filled(task).items():
            if name not in found.columns or agrees(found.columns[name], cell) is not False:
                continue
            if isinstance(parsed(cell), str) and not isinstance(found.columns[name], str):
                continue  # The cell cannot be read, so it is computed again.
            while not _is_chance(cell, name, repeats):
                if len(repeats) >= (_RANDOM_REPEATS if found.used_global_random else _REPEATS):
                    raise self._refusal(
                        f"{name!r} is {reprlib.repr(cell)} at {described(task.head())}, but now "
                        f"comes out as {reprlib.repr(found.columns[name])}",
                        "pass the same generator and statistics, or verify=False if they are",
                    )
                repeats.append(again())
            self.is_random = True

    def restore(self, task: Task) -> list[int]:
        """Turn a record's cells back into values, and list the statistics that it lacks."""
        cells = task.columns or {}
        if not task.saved:
            filled = _filled(task).items()
            cells = {name: restored(cell, self._examples.get(name)) for name, cell in filled}
            cells = {name: cell for name, cell in cells.items() if cell is not None}
        task.columns = {
            name: cell
            for name, cell in cells.items()
            if name in self._sources or name not in ROW_NUMBERS
        }
        return sorted({number for name, number in self._sources.items() if name not in cells})

    def in_order(self, columns: Record) -> Record:
        """The columns in the order that the statistics give them."""
        return {name: columns[name] for name in self._sources if name in columns} | columns

    def _find(self, record: Record, sample: int, setting: int | None) -> Task:
        """The task without a record that has this one's parameters and sample."""
        best = None
        for task in self._free_tasks(sample, self._last_setting if setting is None else setting):
            pairs = [(task.parameters.get(name), record.get(name)) for name in self._names]
            if any(agrees(*pair) is False for pair in pairs):
                continue
            best = best or task
            if setting is not None or all(agrees(*pair) or _spells(*pair) for pair in pairs):
                best = task
                break
        if best is None:
            head = {name: record.get(name) for name in [*self._names, "sample"]}
            raise self._refusal(
                f"the record of {described(head)} is not one of its tasks, or is there twice",
                "pass the same parameters, and no fewer samples",
            )
        self._last_setting = best.setting
        return best

    def _free_tasks(self, sample: int, first_setting: int) -> Iterator[Task]:
        count = len(self._tasks) // self._samples
        for offset in range(count if sample < self._samples else 0):
            task = self._tasks[(first_setting + offset) % count * self._samples + sample]
            if task.columns is None:
                yield task

    def _merge(self, task: Task, record: Record, saved: bool) -> None:
        head = {*self._names, "sample", "seed"}
        columns = {name: cell for name, cell in record.items() if name not in head}
        if task.columns is None:
            task.columns, task.saved = columns, saved
            return
        earlier = _filled(task)
        for name, cell in columns.items():
            if is_empty(cell) or name in ROW_NUMBERS:
                continue
            if name not in earlier:
                task.columns[name], task.saved = cell, False
            elif agrees(parsed(earlier[name]), cell) is False:
                raise self._refusal(
                    f"two records of {described(task.head())} differ in {name!r}",
                    "pass those of one sweep",
                )

    def _whole_number(self, record: Record, name: str) -> int:
        number = parsed(record.get(name))
        if isinstance(number, int | float | np.integer) and 0 <= number < 2**32 and not number % 1:
            return int(number)
        found = f"the {name} {record[name]!r}" if name in record else f"no {name!r}"
        raise self._refusal(
            f"a record with the columns {reprlib.repr(list(record))} has {found}",
            "pass them with the columns that sweep gave them",
        )

    def _refusal(self, cause: str, remedy: str) -> ValueError:
        return ValueError(
            f"{self._origin} holds records of another sweep: {cause}. To use them, {remedy}"
        )


def _filled(task: Task) -> Record:
    return {name: cell for name, cell in (task.columns or {}).items() if not is_empty(cell)}


def _spells(value: Any, cell: Any) -> bool:
    """Whether a cell is the text of an object, but for the address that changes with each run."""
    texts = {re.sub(r" at 0x\w+", "", str(item)) for item in (value, cell)}
    return isinstance(cell, str) and len(texts) == 1


def _is_chance(cell: Any, name: str, repeats: list[Measurement]) -> bool:
    """Whether the repeats of a value vary, and a random number's record is not far from them."""
    values: list[Any] = [repeat.columns.get(name) for repeat in repeats]
    if all(agrees(values[0], value) is not False for value in values):
        return False
    numbers: list[Any] = [parsed(cell), *values]
    if not repeats[0].used_global_random or not all(
        isinstance(number, Real) and not is_empty(number) for number in numbers
    ):
        return True
    margin = _MARGIN * (max(values) - min(values))
    return min(values) - margin <= numbers[0] <= max(values) + margin
