"""Reads a document in a way that leaves it for networkx to read again."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from _nx_spatial.parsers.graph_builder import Unusual
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.collector import collector_paused

_UNUSUAL = "an error or an unusual construct in the input"


def can_be_read_again(file: Any) -> bool:
    """Whether it is a binary file that can be rewound, unlike a pipe."""
    if isinstance(file, gzip.GzipFile):  # It claims to be seekable, whatever lies beneath it.
        return can_be_read_again(file.fileobj)
    return isinstance(file, io.BufferedIOBase | io.RawIOBase) and file.seekable()


TEXT_LIMITS = (Limit(_UNUSUAL),)
FILE_LIMITS = (*TEXT_LIMITS, Limit("a stream that is not binary, or cannot be rewound"))


@contextmanager
def parsing() -> Iterator[None]:
    """Around a parser. It declines the call if the parser meets something unusual."""
    try:
        with collector_paused():
            yield
    except (Unusual, UnicodeError) as error:
        raise Declined(_UNUSUAL) from error


@contextmanager
def parsing_file(file: Any) -> Iterator[None]:
    """`parsing`, which rewinds the file if the call is declined."""
    if not can_be_read_again(file):
        raise Declined(FILE_LIMITS[-1].reason)
    start = file.tell()
    try:
        with parsing():
            yield
    except Declined:
        file.seek(start)
        raise
