"""Graphs from edge lists."""

from collections.abc import Callable, Iterable
from typing import Any

import networkx as nx
from networkx.utils import open_file

from nx_spatial.core.registry import Limit, implements
from nx_spatial.engines.readers.lines import LINE_LIMITS, graph_from_file, graph_from_lines


def _is_unusual(data: Any) -> bool:
    if type(data) in (list, tuple):
        return not all(type(column) in (list, tuple) and len(column) == 2 for column in data)
    return type(data) is not bool


_LIMITS = (*LINE_LIMITS, Limit("`data` other than a bool or a list of pairs", "data", _is_unusual))


@implements(declines=_LIMITS)
def parse_edgelist(
    lines: Iterable[str],
    comments: str | None = "#",
    delimiter: str | None = None,
    create_using: Any = None,
    nodetype: Callable[[str], Any] | None = None,
    data: Any = True,
) -> nx.Graph:
    return graph_from_lines(lines, create_using, comments, delimiter, nodetype, data)


@implements(declines=_LIMITS)
def read_edgelist(
    path: Any,
    comments: str | None = "#",
    delimiter: str | None = None,
    create_using: Any = None,
    nodetype: Callable[[str], Any] | None = None,
    data: Any = True,
    edgetype: Any = None,
    encoding: str = "utf-8",
) -> nx.Graph:
    """networkx has opened the file, and ignores `edgetype`."""

    def decode(line: str | bytes) -> str:
        return line if isinstance(line, str) else line.decode(encoding)

    layout = create_using, comments, delimiter, nodetype, data
    return graph_from_file(path, encoding, decode, *layout)


_open_and_read = open_file(0, mode="rb")(read_edgelist)


@implements(declines=LINE_LIMITS)
def read_weighted_edgelist(
    path: Any,
    comments: str | None = "#",
    delimiter: str | None = None,
    create_using: Any = None,
    nodetype: Callable[[str], Any] | None = None,
    encoding: str = "utf-8",
) -> nx.Graph:
    """Unlike the other readers, it is dispatched before the file is opened."""
    data = (("weight", float),)
    return _open_and_read(path, comments, delimiter, create_using, nodetype, data, None, encoding)
