from typing import final

@final
class EdgeBuffer: ...
