from typing import Any, final

class Unusual(Exception): ...

@final
class NodeRows: ...

@final
class GraphBuilder:
    @property
    def graph(self) -> Any: ...
    def __init__(
        self,
        graph: Any,
        node_dict: dict[Any, Any],
        successors: dict[Any, Any],
        predecessors: dict[Any, Any],
    ) -> None: ...
    def defer(self) -> None: ...
    def catch_up(self) -> None: ...
