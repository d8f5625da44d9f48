"""The arguments that only generators have."""

from collections.abc import Mapping
from typing import Any

from networkx.classes.reportviews import DiDegreeView, NodeDataView

from nx_spatial.core.arguments import real_number


def deterrence_exponent(beta: Any) -> float:
    """`beta` as a float, if its product with the logarithm of any distance is one too."""
    return real_number("beta", beta, most=1e300)


def is_labelled(values: object) -> bool:
    """Whether values name their nodes, as a mapping, a graph's view or a pandas object does."""
    return isinstance(values, Mapping | DiDegreeView | NodeDataView) or hasattr(values, "iloc")
