"""Finds the parameters that tell the curves of a sweep apart.

`sweep` puts the parameters before ``sample`` and ``seed``, but a file or a table may reorder or
drop columns. So the order is checked against the values: the parameters and ``sample`` identify a
record, and every sample has the same settings.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import inf
from numbers import Real
from typing import Any

from nx_spatial.studies.records import ROW_NUMBERS, Record, is_empty, parsed


def cell_key(cell: Any) -> Any:
    """A key that is equal for the forms that files give one value, such as 2, 2.0 and "2"."""
    if is_empty(cell):
        return None
    value = parsed(cell)
    return value if isinstance(value, Real) else str(value)


def curve_parameters(rows: list[Record], x: str, y: str) -> list[str]:
    """The parameters that vary, other than `x`."""
    table = _Table(rows, x)
    names = list(table.keys)
    varying = [n for n in names if n not in (x, y, "sample", "seed") and table.varies(n)]
    varying = [n for n in varying if not table.is_row_number(n)]
    if not varying:
        return []
    marks = [names.index(name) for name in ("sample", "seed") if name in names]
    if not marks and not any(map(table.recurs, varying)):
        return []  # A table of the user's own, whose other columns are measurements.
    before = names[: min(marks, default=0)]
    leading = [name for name in varying if name in before]
    balanced = [name for name in varying if table.is_balanced(name)]

    if before and y not in before and names != sorted(names, key=str):
        if x not in before:  # One statistic is plotted against another.
            if table.identify(leading, x=False):
                return leading
        elif table.confirms(leading, balanced):
            return leading
    for candidates in (balanced, [name for name in leading if name in balanced]):
        needed = table.needed(candidates if "sample" in names else [])
        # A statistic identifies the records too, but gives each a curve of its own.
        if needed == [] or (needed and table.count(needed, x=False) < len(rows)):
            return needed
    raise ValueError(
        f"the records do not show which of the columns {varying} are parameters: name those that "
        "get their own curves with by=[...], or pool them with by=[]"
    )


def require_intact(rows: list[Record], name: str) -> None:
    """Refuse a gap or a text among a parameter's numbers, unless other samples have it too."""
    if len({cell_key(row.get("sample")) for row in rows}) == 1:
        return
    keys = [cell_key(row.get(name)) for row in rows]
    counts = Counter(keys)
    if any(isinstance(key, Real) for key in counts):
        for number, key in enumerate(keys):
            if counts[key] == 1 and not (isinstance(key, Real) and abs(key) != inf):
                raise ValueError(
                    f"{name!r} is {rows[number].get(name)!r} in record {number} alone, and a "
                    "number in others: correct that record, or leave it out of records"
                )


class _Table:
    """The columns of the records, as keys."""

    def __init__(self, rows: list[Record], x: str) -> None:
        names = dict.fromkeys(name for row in rows for name in row)
        self.keys = {name: [cell_key(row.get(name)) for row in rows] for name in names}
        self._x, self._samples = self.keys[x], self.keys.get("sample", [0] * len(rows))

    def varies(self, name: str) -> bool:
        return len(set(self.keys.get(name, ()))) > 1

    def recurs(self, name: str) -> bool:
        """Whether at least half of a column's values are in several records, as settings are."""
        counts = Counter(self.keys[name]).values()
        return 2 * sum(count > 1 for count in counts) >= len(counts)

    def count(self, names: list[str], x: bool = True) -> int:
        """The number of distinct settings of these columns, and of x."""
        return len(set(zip(*self._columns(names, x), strict=True)))

    def identify(self, names: list[str], x: bool = True) -> bool:
        """Whether these columns, x and the sample differ in all records."""
        keys = zip(self._samples, *self._columns(names, x), strict=True)
        return len(set(keys)) == len(self._samples)

    def is_row_number(self, name: str) -> bool:
        """Whether a column has the name of row numbers, and does not repeat as a parameter does."""
        if name not in ROW_NUMBERS:
            return False
        is_distinct = len(set(self.keys[name])) == len(self._samples)
        return is_distinct or not (self.varies("sample") and self.is_balanced(name))

    def confirms(self, leading: list[str], balanced: list[str]) -> bool:
        """Whether the values agree that the leading columns are the parameters."""
        if "sample" not in self.keys:
            return True
        if not self.identify(leading):
            # Repeated runs may be joined, but then no later column may tell them apart.
            return self.count(leading + balanced) == self.count(leading)
        # A statistic among them would split settings that are identified without it.
        steady = [name for name in leading if name in balanced]
        return not self.identify(steady) or self.count(steady) == self.count(leading)

    def needed(self, names: list[str]) -> list[str] | None:
        """The one least set of these columns that identifies the records, if there is one.

        Columns that group the records alike give the same curves, so they count as one.
        """
        groups = {name: self._grouping(name) for name in names}
        needed = [
            name
            for name in names
            if not self.identify([other for other in names if groups[other] != groups[name]])
        ]
        return needed if self.identify(needed) else None

    def is_balanced(self, name: str) -> bool:
        """Whether every sample has the values of the fullest sample, or some of them."""
        by_sample: dict[Hashable, Counter[Any]] = defaultdict(Counter)
        for sample, *setting in zip(self._samples, self._x, self.keys[name], strict=True):
            by_sample[sample][tuple(setting)] += 1
        fullest = max(by_sample.values(), key=Counter.total)
        return all(settings <= fullest for settings in by_sample.values())

    def _grouping(self, name: str) -> list[int]:
        numbers: dict[Hashable, int] = {}
        return [numbers.setdefault(key, len(numbers)) for key in self.keys[name]]

    def _columns(self, names: list[str], x: bool) -> list[list[Any]]:
        return [self._x if x else [0] * len(self._x), *(self.keys[name] for name in names)]
