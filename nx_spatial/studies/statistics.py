"""The forms of ``statistics`` that `sweep` and `compare_to_null` take."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import networkx as nx

Statistic: TypeAlias = Callable[[nx.Graph], Any]
Statistics: TypeAlias = Statistic | Iterable[Statistic] | Mapping[str, Statistic]
#: A statistic, after the name that the user gave it, if any.
Labeled: TypeAlias = tuple[str | None, Statistic]


def labeled_statistics(statistics: Statistics) -> list[Labeled]:
    """One function, several, or a mapping of names to functions, as a checked list."""
    labeled: list[tuple[str | None, Any]]
    if isinstance(statistics, Mapping):
        labeled = list(statistics.items())
    elif isinstance(statistics, Iterable) and not isinstance(statistics, str):
        labeled = [(None, function) for function in statistics]
    else:
        labeled = [(None, statistics)]
    for _, function in labeled:
        if not callable(function):
            raise TypeError(f"a statistic must be a function of a graph, not {function!r}")
    return labeled


def function_name(function: Callable[..., Any]) -> str:
    """The name of a function, of the function inside a `partial`, or of a callable's class."""
    named = getattr(function, "func", function)
    return getattr(named, "__name__", type(named).__name__)


def statistic_columns(statistic: Labeled, G: nx.Graph) -> dict[str, Any]:
    """A statistic's values by column: one for each string key of an unlabeled dict, else one."""
    label, function = statistic
    value = function(G)
    if label is None and isinstance(value, dict) and set(map(type, value)) == {str}:
        return value
    return {label or function_name(function): value}


def add_columns(columns: dict[str, Any], more: Mapping[str, Any]) -> None:
    """Add `more` to `columns`, which must have none of its names."""
    if taken := more.keys() & columns.keys():
        raise ValueError(f"two columns are named {min(taken)!r}; give statistics as a mapping")
    columns.update(more)


def measure(statistics: Iterable[Labeled], G: nx.Graph) -> dict[str, Any]:
    """The values of all the statistics, by column."""
    columns: dict[str, Any] = {}
    for statistic in statistics:
        add_columns(columns, statistic_columns(statistic, G))
    return columns
