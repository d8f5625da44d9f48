"""Checks of the arguments of our own functions. Those of networkx's raise what networkx does."""

import inspect
import warnings
from collections.abc import Mapping
from math import inf
from numbers import Integral, Real
from typing import Any

import networkx as nx
from networkx.classes.reportviews import DiDegreeView, NodeDataView


def warn(message: str, category: type[Warning] = RuntimeWarning) -> None:
    """Warn at the user's line, however many of our functions lie between."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("nx_spatial."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def is_labelled(values: object) -> bool:
    """Whether values name their nodes, as a mapping, a graph's view or a pandas object does."""
    return isinstance(values, Mapping | DiDegreeView | NodeDataView) or hasattr(values, "iloc")


def require_graph(G: object) -> None:
    """Raise TypeError unless G is a networkx graph."""
    if not isinstance(G, nx.Graph):
        raise TypeError(f"expected a networkx graph, not {type(G).__name__}")


def refuse_function(name: str, value: object) -> None:
    """Raise TypeError if an argument that names an edge attribute is a function."""
    if callable(value):
        raise TypeError(f"{name} must be the name of an edge attribute, not a function")


def whole_number(name: str, value: Any, least: int = 0) -> int:
    """`value` as an int, if it is an integer of at least `least`."""
    if not isinstance(value, Integral):
        error = TypeError if not isinstance(value, Real) or float(value) >= least else ValueError
        raise error(f"{name} must be an integer, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return int(value)


def real_number(name: str, value: Any, *, most: float = inf, positive: bool = False) -> float:
    """`value` as a float, if it is finite and from 0 to `most`."""
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    number = float(value)
    if not 0 <= number < inf or (positive and number == 0):
        sign = "positive" if positive else "not negative"
        raise ValueError(f"{name} must be finite and {sign}, not {value}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:g}, not {value}")
    return number
