"""The progress bar of long calls.

tqdm only formats it. A tqdm object has locks, a thread and a ``__del__`` method, in which the
exception of a signal handler can be lost.
"""

import errno
import shutil
import sys
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from _nx_spatial.base.nesting import Nested
from nx_spatial.core.runtime.settings import settings
from nx_spatial.core.runtime.unstoppable import shielded

QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_WIDEST = 79


class _TerminalLine:
    """A line of the standard error stream that is written over."""

    def __init__(self) -> None:
        self._stream, self._length = sys.stderr, 0

    def show(self, text: str) -> None:
        if not hasattr(self._stream, "write") or getattr(self._stream, "closed", False):
            return
        padded, self._length = text.ljust(self._length), len(text)
        try:
            self._stream.write(f"\r{padded}" if text else f"\r{padded}\r")
            if hasattr(self._stream, "flush"):
                self._stream.flush()
        except OSError as error:  # The work goes on if the terminal or the pipe has gone.
            if error.errno not in (errno.EIO, errno.EPIPE, errno.EBADF):
                raise


class _NotebookOutput:
    """One output of a notebook's cell, which is updated in place."""

    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, text: str) -> None:
        data = {"text/plain": text}
        if self._handle is not None:
            self._handle.update(data, raw=True)
        elif text:
            self._handle = sys.modules["IPython.display"].display(data, raw=True, display_id=True)


def _new_display() -> _TerminalLine | _NotebookOutput | None:
    """Where a bar goes, or None if none is wanted."""
    if (wanted := settings().progress) is False:
        return None
    if "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return _NotebookOutput()
    # The stream may be missing, closed, or a stand-in such as a logger.
    usable = hasattr(sys.stderr, "isatty") and not getattr(sys.stderr, "closed", False)
    return _TerminalLine() if wanted or (usable and sys.stderr.isatty()) else None


def _new_formatter() -> Callable[..., str]:
    from tqdm import tqdm

    return partial(
        tqdm.format_meter,
        ncols=min(shutil.get_terminal_size().columns - 1, _WIDEST),
        ascii="utf" not in str(getattr(sys.stderr, "encoding", None)).lower(),
        bar_format="{l_bar}{bar}| {remaining} left",
    )


class Progress(Nested):
    """A context in which work is counted. A bar appears once it has lasted `QUIET_SECONDS`.

    Of nested ones, only the outermost shows.
    """

    __slots__ = ("_display", "_due", "_format", "_label", "_started", "_total", "done")

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total = label, total
        self._display: _TerminalLine | _NotebookOutput | None = None
        self._started = monotonic()
        self._due = self._started + QUIET_SECONDS
        self.done = 0

    def advance(self, amount: int = 1) -> None:
        """Count `amount` more of the total as done."""
        self.done += amount
        if not self.outermost or (now := monotonic()) < self._due:
            return
        self._due = now + _REDRAW_SECONDS
        if self._display is None:
            if (display := _new_display()) is None:
                return
            self._format = shielded(_new_formatter)
            self._display, self.on_exit = display, partial(display.show, "")
        elapsed = now - self._started
        self._display.show(self._format(self.done, self._total, elapsed, prefix=self._label))
