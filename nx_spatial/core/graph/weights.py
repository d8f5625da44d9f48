"""The policies by which edge weights are read.

A policy says what a missing weight is, how parallel edges combine, and which values are accepted.
A function passes one to `adjacency` or `EdgeTable.weights`, and gives its `declines` to
`implements`. The compiled `WeightReader` does the reading.
"""

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from _nx_spatial.bridge.weights import WeightReader
from nx_spatial.core.registry import Declined, Limit


class WeightPolicy(NamedTuple):
    """One meaning of an edge attribute as a number.

    Attributes
    ----------
    default
        The weight of an edge that lacks the attribute.
    add_parallel
        Parallel edges weigh their sum. Otherwise they weigh as much as the lightest.
    lenient
        Take whatever ``float`` takes, numeric text included, and give NaN for the rest. Otherwise
        decline a value whose arithmetic doubles cannot reproduce.
    asymmetric
        Accept an undirected edge whose weight depends on the end that it is seen from. The
        undirected view of a directed graph shows each end of a two-way street its own edge.
    """

    default: object = 1
    add_parallel: bool = False
    lenient: bool = False
    asymmetric: bool = False

    def reader(self, name: Hashable, multigraph: bool) -> WeightReader:
        """The reader of the attribute `name`. None is a name like any other."""
        if callable(name):
            raise Declined("the weight is a function")
        return WeightReader(name, self.default, multigraph, self.add_parallel, self.lenient)

    def declines(self, parameter: str = "weight") -> tuple[Limit, ...]:
        """The limits of a function whose `parameter` names an attribute that is read this way."""
        function = Limit("a weight function", parameter, callable)
        return (function,) if self.lenient else (function, Limit("unusual weights"))


#: networkx's matrix functions pass the weight on to ``G.edges``, where a bool has another meaning.
BOOLEAN_WEIGHT = Limit("True or False as the weight", "weight", lambda it: type(it) is bool)

#: The length of an edge in a shortest path.
PATH_LENGTH = WeightPolicy()
#: The same, for a function that follows each arc as networkx does, and assumes no symmetry.
ARC_LENGTH = WeightPolicy(asymmetric=True)
#: An entry of the adjacency matrix: the strength of a tie, or a conductance.
MATRIX_ENTRY = WeightPolicy(add_parallel=True)
#: The same, where networkx converts the matrix to floats.
FLOAT_MATRIX_ENTRY = WeightPolicy(add_parallel=True, lenient=True)
#: How much an edge can carry in a flow. Without the attribute there is no bound.
CAPACITY = WeightPolicy(default=inf, add_parallel=True)
#: A length in our own measures. It is NaN if missing or unusable, so that they can name the edge.
SPATIAL_LENGTH = WeightPolicy(default=None, lenient=True, asymmetric=True)
#: How hard an edge pulls in a layout.
SPRING_STRENGTH = WeightPolicy(add_parallel=True, lenient=True, asymmetric=True)
