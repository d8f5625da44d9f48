"""Graphs from adjacency lists."""

from collections.abc import Callable, Iterable
from operator import methodcaller
from typing import Any

import networkx as nx

from nx_spatial.core.registry import Limit, implements
from nx_spatial.engines.readers.lines import LINE_LIMITS, graph_from_file, graph_from_lines

_LIMITS = (*LINE_LIMITS, Limit("`comments=None`", "comments", lambda comments: comments is None))


@implements(declines=_LIMITS)
def parse_adjlist(
    lines: Iterable[str],
    comments: str = "#",
    delimiter: str | None = None,
    create_using: Any = None,
    nodetype: Callable[[str], Any] | None = None,
) -> nx.Graph:
    return graph_from_lines(lines, create_using, comments, delimiter, nodetype, None)


@implements(declines=_LIMITS)
def read_adjlist(
    path: Any,
    comments: str = "#",
    delimiter: str | None = None,
    create_using: Any = None,
    nodetype: Callable[[str], Any] | None = None,
    encoding: str = "utf-8",
) -> nx.Graph:
    layout = create_using, comments, delimiter, nodetype, None
    return graph_from_file(path, encoding, methodcaller("decode", encoding), *layout)
