"""The lengths that OSMnx and momepy store on edges."""

from collections.abc import Hashable

import networkx as nx

from nx_spatial.core.types import Floats, Indices
from nx_spatial.geometry import Positions, Sphere

LENGTH_NAMES = ("length", "mm_len")


def refuse_degrees(
    name: Hashable, lengths: Floats, positions: Positions, tails: Indices, heads: Indices
) -> None:
    """Raise an error if momepy's lengths are in degrees, where distances are in metres.

    They are for lines that are not projected. A degree is about 100,000 m.
    """
    if name == "mm_len" and isinstance(positions.metric, Sphere):
        known = (lengths > 0) & (tails != heads)
        if lengths[known].sum() < 1e-4 * positions.distances(tails[known], heads[known]).sum():
            raise nx.NetworkXError(
                f"the edge attribute {name!r} seems to be in degrees, while distances between "
                "longitudes and latitudes are in metres; project the streets before measuring them"
            )
