"""Type names that the package shares."""

from typing import TypeVar

import networkx as nx

from _nx_spatial.base.types import AdjacencyDict as AdjacencyDict
from _nx_spatial.base.types import Counts as Counts
from _nx_spatial.base.types import Flags as Flags
from _nx_spatial.base.types import Floats as Floats
from _nx_spatial.base.types import Indices as Indices
from _nx_spatial.base.types import Node as Node
from _nx_spatial.base.types import Row as Row

Graph = TypeVar("Graph", bound=nx.Graph)

#: The type of a number, in two bits: int, float, numpy.int64, numpy.float64.
KIND_INT, KIND_FLOAT, KIND_NUMPY = 0, 1, 2
