from typing import final

from _nx_spatial.paths.path_search import PathSearch

@final
class BreadthFirst(PathSearch): ...
