"""The table of where a program's time goes. It imports no NumPy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter

from _nx_spatial.bridge.routing import COMPILED
from nx_spatial.backend.observer import Reading, observing
from nx_spatial.backend.sampler import OVERHEAD


@dataclass
class ReportRow:
    """The calls of one function that ran in one way. `calls` is 0 if it was only sampled."""

    function: str
    how: str
    calls: int = 0
    seconds: float = 0.0


class Report:
    """What `report` has seen. Print it, or give `rows` to ``pandas.DataFrame``."""

    def __init__(self, read: Callable[[], Reading], earlier_seconds: float) -> None:
        self._read, self._first = read, read()
        self._start = perf_counter() - earlier_seconds
        self._end: tuple[Reading, float] | None = None

    def _finish(self) -> None:
        self._end = self._read(), perf_counter()

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_read": None, "_end": self._end or (self._read(), perf_counter())}

    @property
    def rows(self) -> list[ReportRow]:
        """The rows, longest first."""
        totals = (self._end[0] if self._end else self._read()).since(self._first)
        rows = [ReportRow(*key, *total) for key, total in totals.items()]
        return sorted(rows, key=lambda row: -row.seconds)

    @property
    def total_seconds(self) -> float:
        """The time by the wall clock, in networkx or not."""
        return (self._end[1] if self._end else perf_counter()) - self._start

    def __repr__(self) -> str:
        rows, total = self.rows, self.total_seconds
        if all(row.function == OVERHEAD[0] for row in rows):
            return "No networkx function was called."
        width = max(len("function"), *(len(row.function) for row in rows))
        lines = [f"{'function':<{width}}  {'calls':>9}  {'seconds':>9}  how it ran"]
        for row in rows:
            calls = f"{row.calls:,}" if row.calls else "-"
            lines += [f"{row.function:<{width}}  {calls:>9}  {row.seconds:>9.4f}  {row.how}"]
        counted = sum(row.seconds for row in rows)
        compiled = sum(row.seconds for row in rows if row.how == COMPILED)
        overhead = sum(row.seconds for row in rows if (row.function, row.how) == OVERHEAD)
        parts = {
            "compiled": compiled,
            "in networkx": max(counted - compiled - overhead, 0.0),
            "in dispatch": overhead,
            "elsewhere": max(total - counted, 0.0),
        }
        shares = [f"{part:.3f} s ({part / total:.0%}) {where}" for where, part in parts.items()]
        lines += [f"{total:.3f} s in all:", *(f"  {share}" for share in shares)]
        if counted > 1.01 * total:
            lines += ["Threads ran side by side, and their times are added up."]
        return "\n".join(lines)


@contextmanager
def recording(earlier_seconds: float = 0.0) -> Iterator[Report]:
    """A report that fills for the length of the block, of a program that began that much before."""
    with observing() as read:
        seen = Report(read, earlier_seconds)
        try:
            yield seen
        finally:
            seen._finish()
