"""Graphs from GML."""

from collections.abc import Callable
from typing import Any

import networkx as nx
from networkx.readwrite.gml import unescape

from _nx_spatial.parsers.gml import parse_gml_text
from nx_spatial.core.registry import Declined, Limit, implements
from nx_spatial.engines.readers.building import new_builder
from nx_spatial.engines.readers.documents import FILE_LIMITS, TEXT_LIMITS, parsing, parsing_file

_NOTE = "A string that runs over several lines is unusual."
_OTHER_LINES = Limit("lines other than a string or a list of single lines")


@implements(declines=FILE_LIMITS, note=_NOTE)
def read_gml(
    path: Any, label: str | None = "label", destringizer: Callable[[str], Any] | None = None
) -> nx.Graph:
    with parsing_file(path):
        text = path.read().decode("ascii")
        return parse_gml_text(text, label, destringizer, unescape, new_builder)


@implements(declines=(*TEXT_LIMITS, _OTHER_LINES), note=_NOTE)
def parse_gml(
    lines: Any, label: str | None = "label", destringizer: Callable[[str], Any] | None = None
) -> nx.Graph:
    with parsing():
        return parse_gml_text(_joined(lines), label, destringizer, unescape, new_builder)


def _joined(lines: Any) -> str:
    """The lines, with one line feed between each and the next."""
    if type(lines) is str:
        return "\n".join(lines.splitlines())
    if type(lines) in (list, tuple) and set(map(type, lines)) == {str}:
        text = "\n".join([line.removesuffix("\n") for line in lines])
        if text.count("\n") < len(lines):
            return text
    raise Declined(_OTHER_LINES.reason)
