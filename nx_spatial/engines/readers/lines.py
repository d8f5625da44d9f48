"""Reads edge lists and adjacency lists. Once a line has been taken, the call is never declined."""

import bz2
import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import networkx as nx

from _nx_spatial.parsers.line_formats import BadLine, LineParser
from nx_spatial.core.graph.internals import (
    can_be_edited,
    clear_cache,
    edits_its_dicts,
    node_dict,
    predecessor_dict,
    successor_dict,
)
from nx_spatial.core.originals import original
from nx_spatial.core.registry import Declined, Limit
from nx_spatial.core.runtime.collector import collector_paused
from nx_spatial.engines.readers.building import builder_of
from nx_spatial.engines.readers.documents import can_be_read_again

_FAULTS_OF_INPUT = (BadLine, AttributeError, ValueError, EOFError, OSError, zlib.error)
_BLOCK_SIZE = 1 << 16
_BINARY_FILES = (io.BufferedReader, io.BufferedRandom, io.BytesIO, gzip.GzipFile, bz2.BZ2File)
#: Lines decode together as they do one by one. That is not so with a byte order mark.
_STATELESS_ENCODINGS = ("utf-8", "utf8", "ascii", "latin-1", "latin1", "iso-8859-1", "cp1252")
_OWN_STORAGE = "a `create_using` that is frozen, or adds edges in its own way"


def _is_plain(G: Any) -> bool:
    return (
        isinstance(G, nx.Graph)
        and can_be_edited(G)
        and type(node_dict(G)) is type(successor_dict(G)) is type(predecessor_dict(G)) is dict
    )


def _has_own_storage(create_using: Any) -> bool:
    if isinstance(create_using, type):
        return not (issubclass(create_using, nx.Graph) and edits_its_dicts(create_using))
    return create_using is not None and not _is_plain(create_using)


LINE_LIMITS = (
    Limit(_OWN_STORAGE, "create_using", _has_own_storage),
    Limit(
        "a delimiter that is empty or not a string",
        "delimiter",
        lambda delimiter: delimiter is not None and not (type(delimiter) is str and delimiter),
    ),
    Limit(
        "a comment mark that is not a string",
        "comments",
        lambda comments: comments is not None and type(comments) is not str,
    ),
)


def _are_builtin(nodetype: Any, columns: Any) -> bool:
    """Whether the types of the nodes and the columns run none of the user's code."""
    pairs = columns if type(columns) is tuple else ()
    types = [nodetype, *(pair[-1] if type(pair) is tuple and pair else pair for pair in pairs)]
    return all(kind is None or kind is int or kind is float or kind is str for kind in types)


@contextmanager
def _parsing(
    source: Any,
    create_using: Any,
    comments: str | None,
    delimiter: str | None,
    nodetype: Any,
    data: Any,
) -> Iterator[tuple[nx.Graph, LineParser]]:
    G = nx.empty_graph(0, create_using)
    if not _is_plain(G):  # Its class has set it up so, and it is new.
        raise Declined(_OWN_STORAGE)
    columns = tuple(data) if type(data) is list else data
    # Any other source may run the user's code, or wait on a pipe, while garbage grows without end.
    is_stored = type(source) in (list, tuple) or can_be_read_again(source)
    builder, is_held = builder_of(G), G is create_using
    is_exposed = is_held and not is_stored
    is_standard = is_stored and type(source) in (list, tuple, *_BINARY_FILES)
    if not is_held or (is_standard and _are_builtin(nodetype, columns)):  # Nobody can look at G.
        builder.defer()
    try:
        with collector_paused() if is_stored else nullcontext():
            try:
                yield G, LineParser(builder, comments, delimiter, nodetype, columns, is_exposed)
            except _FAULTS_OF_INPUT as fault:
                # G keeps the edges before a fault, but an alarm does not wait for them.
                if is_held and not isinstance(fault.__cause__ or fault, TimeoutError):
                    builder.catch_up()
                raise
            builder.catch_up()
        return
    except BadLine as bad:
        line, cause = bad.args[0], bad.__cause__ or bad
    finally:
        clear_cache(G)
    # networkx words the error. If it takes the line, the cause was another, such as an alarm.
    if data is None:
        original(nx.parse_adjlist)([line], comments, delimiter, None, nodetype)
    else:
        original(nx.parse_edgelist)([line], comments, delimiter, None, nodetype, data)
    raise cause


def graph_from_lines(lines: Iterable[str], *layout: Any) -> nx.Graph:
    """`layout` is `create_using`, and then the arguments of `LineParser`."""
    with _parsing(lines, *layout) as (G, parser):
        parser.read_lines(lines)
    return G


def graph_from_file(
    file: Any, encoding: str, decode: Callable[[Any], str], *layout: Any
) -> nx.Graph:
    """`graph_from_lines` of what `decode` makes of each line, but by blocks where that is equal."""
    with _parsing(file, *layout) as (G, parser):
        if type(file) not in _BINARY_FILES or str(encoding).lower() not in _STATELESS_ENCODINGS:
            parser.read_lines(map(decode, file))
            return G
        while block := file.read(_BLOCK_SIZE) + file.readline():
            try:
                text = block.decode(encoding)
            except UnicodeDecodeError:  # The lines before the bad one count, as do their errors.
                parser.read_lines(map(decode, io.BytesIO(block)))
            else:
                parser.read_block(text)
    return G
