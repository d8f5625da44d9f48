"""The file in which a sweep keeps each record as soon as it has it.

The format is JSON Lines: a fixed header, then one line for each record. Lines are only appended,
so a kill can damage the last one alone, and a line counts only if it ends with a newline.
"""

import errno
import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from nx_spatial.core.arguments import warn
from nx_spatial.studies.records import Record

_FORMAT, _VERSION = "nx_spatial.sweep", 1
_HEADER = json.dumps({"format": _FORMAT, "version": _VERSION}).encode() + b"\n"
#: Each line reaches the operating system at once, and the disk at intervals of this many seconds.
_SYNC_INTERVAL = 1.0
#: A value that JSON lacks is written as ``{tag: list}``, and made again by these functions.
_DECODERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "array": lambda parts: np.array(parts[2], parts[0]).reshape(parts[1]),
    "complex": lambda parts: complex(*parts),
    "fraction": lambda parts: Fraction(*parts),
}


class Checkpoint:
    """An open checkpoint. The file does not change until `append` is called.

    Attributes
    ----------
    entries : list of (int, dict)
        The latest record of each task, after the number of its setting.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        self._file = open(self._path, "a+b")  # noqa: SIM115
        self._synced, self._started = time.monotonic(), False
        try:
            self._lock()
            self.entries, self._end = self._read()
        except BaseException:
            self._file.close()
            raise

    def append(self, setting: int, task: Record, columns: Record) -> None:
        """Add a record: its parameters, sample and seed, and its statistics."""
        record = {name: _parameter(value) for name, value in task.items()}
        for name, value in columns.items():
            try:
                record[name] = _encoded(value)
            except TypeError as error:
                raise TypeError(
                    f"a checkpoint cannot hold the {error} in {name!r}: let the statistic give "
                    "numbers, text, or lists, dicts and arrays of them"
                ) from None
        if not self._started:
            self._file.truncate(self._end)
            self._file.write(b"" if self._end else _HEADER)
            self._started = True
        self._file.write(json.dumps({"setting": setting, "record": record}).encode() + b"\n")
        self._file.flush()
        if time.monotonic() - self._synced > _SYNC_INTERVAL:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def close(self) -> None:
        with self._file:
            if self._started:
                os.fsync(self._file.fileno())

    def _lock(self) -> None:
        """Keep other processes out. Workers do not inherit this lock, so it ends with a kill."""
        if sys.platform != "win32":
            import fcntl

            try:
                self._file.seek(0)
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno is None:  # It is a signal handler's, such as a TimeoutError.
                    raise
                # Any other error is that of a cluster's file system without locks.
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise ValueError(
                        f"another sweep is running with {self._path}: pass another checkpoint"
                    ) from None

    def _read(self) -> tuple[list[tuple[int, Record]], int]:
        """The entries, and the length of the file's whole lines."""
        self._file.seek(0)
        first = self._file.readline(4096)
        if first != _HEADER and _HEADER.startswith(first):
            return [], 0
        self._require_header(first)
        entries, end = {}, len(first)
        for number, line in enumerate(self._file, 2):
            if not line.endswith(b"\n"):
                break
            end += len(line)
            try:
                entry = json.loads(line)
                record = {name: _decoded(value) for name, value in entry["record"].items()}
                entries[record["seed"]] = int(entry["setting"]), record
            except (ValueError, TypeError, LookupError, AttributeError):
                if line.strip():
                    warn(f"line {number} of {self._path} is damaged, so its task is run again")
        return list(entries.values()), end

    def _require_header(self, line: bytes) -> None:
        try:
            header = json.loads(line)
            version = header["version"] if header["format"] == _FORMAT else None
        except (ValueError, TypeError, KeyError):
            version = None
        if version is None or not line.endswith(b"\n"):
            raise ValueError(
                f"{self._path} is not a sweep's checkpoint: pass a new path as checkpoint, and "
                "any saved records as resume"
            )
        if version != _VERSION:
            raise ValueError(
                f"{self._path} is a checkpoint of version {version!r}, and this nx_spatial reads "
                f"version {_VERSION}: upgrade it, or pass another checkpoint"
            )


def _parameter(value: Any) -> Any:
    """Parameters come from the call again, so the type of a function or a graph is enough."""
    try:
        return _encoded(list(value) if isinstance(value, range) else value)
    except TypeError:
        return f"<{type(value).__name__}>"


def _encoded(value: Any) -> Any:
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list):
        return list(map(_encoded, value))
    for kind in (tuple, set, frozenset):
        if isinstance(value, kind):
            return {kind.__name__: list(map(_encoded, value))}
    if isinstance(value, Mapping):
        return {"dict": [[_encoded(key), _encoded(item)] for key, item in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufcU":
        return {"array": [value.dtype.str, value.shape, _encoded(value.ravel().tolist())]}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, Fraction):
        return {"fraction": [value.numerator, value.denominator]}
    raise TypeError(type(value).__name__)


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        ((tag, parts),) = value.items()
        return _DECODERS[tag](_decoded(parts))
    return list(map(_decoded, value)) if isinstance(value, list) else value
