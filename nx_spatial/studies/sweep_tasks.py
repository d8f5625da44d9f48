"""The tasks of a sweep: one graph each, to be made and measured."""

import inspect
import random
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from nx_spatial.studies.records import Record
from nx_spatial.studies.statistics import Labeled, add_columns, statistic_columns


@dataclass(eq=False)
class Task:
    """One sample of one setting, and what is known of its graph.

    Attributes
    ----------
    setting : int
        The number of the setting, whose values are `parameters`.
    columns : dict or None
        The values of the statistics so far; None if the task has no record.
    saved : bool
        Whether `columns` came from the checkpoint, and so is exact.
    """

    setting: int
    parameters: Record
    sample: int
    seed: int
    columns: Record | None = field(default=None, repr=False)
    saved: bool = False

    def head(self) -> Record:
        """The columns of its record that precede the statistics."""
        return {**self.parameters, "sample": self.sample, "seed": self.seed}


class Measurement(NamedTuple):
    """The columns of a graph, the statistic that gave each, and whether they are left to chance."""

    columns: Record
    sources: dict[str, int]
    used_global_random: bool


class Experiment:
    """A generator and its statistics. A call runs one task, on any worker."""

    def __init__(self, generator: Callable[..., nx.Graph], statistics: list[Labeled]) -> None:
        self.generator, self.statistics = generator, statistics
        # networkx's dispatcher adds **backend_kwargs to every signature.
        self.takes_seed = any(
            name == "seed" or (parameter.kind is parameter.VAR_KEYWORD and name != "backend_kwargs")
            for name, parameter in inspect.signature(generator).parameters.items()
        )

    def __call__(
        self, parameters: Record, seed: int, wanted: Iterable[int] | None, watch: bool = False
    ) -> Measurement:
        """Apply the `wanted` statistics, or all. With `watch`, notice unseeded random numbers."""
        before = watch and _global_random_state()
        G = self.generator(**parameters, **({"seed": seed} if self.takes_seed else {}))
        record = dict.fromkeys([*parameters, "sample", "seed"])
        sources: dict[str, int] = {}
        for number in range(len(self.statistics)) if wanted is None else wanted:
            columns = statistic_columns(self.statistics[number], G)
            add_columns(record, columns)
            sources |= dict.fromkeys(columns, number)
        drew = watch and before != _global_random_state()
        return Measurement({name: record[name] for name in sources}, sources, drew)


def described(record: Record) -> str:
    """A record's columns, for a message."""
    return ", ".join(f"{name}={reprlib.repr(value)}" for name, value in record.items())


def _global_random_state() -> tuple[Any, ...]:
    _, key, *rest = np.random.get_state()
    return random.getstate(), np.asarray(key).tobytes(), rest
