"""The table of where a program's time in networkx goes. It imports no NumPy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nx_spatial.backend.observer import COMPILED, observing


@dataclass
class ReportRow:
    """The calls of one function that ran in one way."""

    function: str
    how: str
    calls: int = 0
    seconds: float = 0.0


class Report:
    """What `report` has seen. Print it, or give `rows` to ``pandas.DataFrame``."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], ReportRow] = {}
        self._lock = threading.RLock()

    def _add(self, function: str, how: str, calls: int, seconds: float) -> None:
        with self._lock:
            row = self._rows.setdefault((function, how), ReportRow(function, how))
            row.calls += calls
            row.seconds += seconds

    @property
    def rows(self) -> list[ReportRow]:
        """The rows, longest first."""
        with self._lock:
            return sorted(self._rows.values(), key=lambda row: -row.seconds)

    def __repr__(self) -> str:
        rows = self.rows
        if not rows:
            return "No networkx function was called."
        width = max(len("function"), *(len(row.function) for row in rows))
        lines = [f"{'function':<{width}}  {'calls':>9}  {'seconds':>9}  how it ran"]
        lines += [f"{r.function:<{width}}  {r.calls:>9,}  {r.seconds:>9.4f}  {r.how}" for r in rows]
        total = sum(row.seconds for row in rows)
        compiled = sum(row.seconds for row in rows if row.how == COMPILED)
        lines += [f"{total:.4f} s in networkx calls, {compiled:.4f} s of it compiled"]
        return "\n".join(lines)


@contextmanager
def recording() -> Iterator[Report]:
    """A report that fills for the length of the block."""
    seen = Report()
    with observing(seen._add):
        yield seen
