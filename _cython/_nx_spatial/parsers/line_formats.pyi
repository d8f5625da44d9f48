from collections.abc import Callable, Iterable
from typing import Any, final

from _nx_spatial.parsers.graph_builder import GraphBuilder

class BadLine(Exception): ...

@final
class LineParser:
    def __init__(
        self,
        builder: GraphBuilder,
        comments: str | None,
        delimiter: str | None,
        nodetype: Callable[[str], Any] | None,
        data: bool | tuple[Any, ...] | None,
        is_exposed: bool,
    ) -> None: ...
    def read_lines(self, lines: Iterable[str]) -> None: ...
    def read_block(self, text: str) -> None: ...
