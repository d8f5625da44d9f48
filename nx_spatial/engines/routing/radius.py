"""What a radius means for access and service areas."""

from collections.abc import Hashable
from math import inf
from sys import float_info
from typing import Any

import networkx as nx

from nx_spatial.core.arguments import real_number
from nx_spatial.engines.routing.network import Network
from nx_spatial.geometry.units import refuse_degrees

#: Lengths that differ by less than this, relatively, are equal.
ROUNDING = 1e-9


def checked_radius(name: str, radius: Any) -> float:
    """`radius` as a float, if it is a number that is not negative, or infinite."""
    return inf if isinstance(radius, float) and radius == inf else real_number(name, radius)


def limit_of(radius: float) -> float:
    """The greatest length that counts as within the radius. It is finite."""
    return min(radius * (1 + ROUNDING), float_info.max)


def require_usable_unit(G: nx.Graph, network: Network, weight: Hashable, radius: float) -> None:
    """Raise an error if the lengths are in degrees."""
    if weight is not None:
        arcs = network.csr.sources(), network.csr.target, network.lengths
        refuse_degrees(G, network.node_index.nodes, weight, arcs, radius)
