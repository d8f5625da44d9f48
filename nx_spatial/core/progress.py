"""The progress bar of long calls."""

import sys
import threading
from time import monotonic
from typing import Any, Self

from nx_spatial.core.settings import settings

QUIET_SECONDS = 1.0
_this_thread = threading.local()
_drawing = threading.RLock()


def _wanted() -> bool:
    if (chosen := settings().progress) is not None:
        return chosen
    try:
        return "ipykernel" in sys.modules or sys.stderr.isatty()
    except (AttributeError, ValueError):  # It is missing, closed, or a stand-in such as a logger.
        return False


class Progress:
    """A context in which work is counted. A bar appears once it has lasted `QUIET_SECONDS`.

    Of nested ones, only the outermost shows.
    """

    __slots__ = ("_bar", "_due", "_label", "_outermost", "_total", "done")

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total = label, total
        self._bar: Any = None
        self.done = 0

    def __enter__(self) -> Self:
        self._outermost = not getattr(_this_thread, "counting", False)
        self._due = monotonic() + QUIET_SECONDS
        _this_thread.counting = True
        return self

    def __exit__(self, *exception: object) -> None:
        if self._outermost:
            _this_thread.counting = False
        if self._bar is not None:
            self._bar.close()

    def advance(self, amount: int = 1) -> None:
        """Count `amount` more of the total as done."""
        self.done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif self._outermost and monotonic() >= self._due and _wanted():
            from tqdm import tqdm

            # tqdm's monitor thread would outlive the call, and make a later fork unsafe. Making
            # its own lock would fix the start method of `multiprocessing` for good.
            bar: Any = type("Bar", (tqdm,), {"monitor_interval": 0})
            bar.set_lock(_drawing)
            self._bar = bar(
                desc=self._label,
                total=self._total,
                initial=self.done,
                leave=False,
                bar_format="{l_bar}{bar}| {remaining} left",
            )
