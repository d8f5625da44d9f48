"""Coordinate reference systems, as pyproj reads them."""

import ast
import re
import warnings
from collections.abc import Mapping
from functools import lru_cache
from math import isclose, radians
from typing import Any

import numpy as np

from nx_spatial.core.types import Floats

# The usual spellings of the usual systems, which are not worth the time to import pyproj.
_GEOGRAPHIC = re.compile(
    r"^(4326|wgs[ _-]?(19)?84|nad ?(27|83))$|crs:?84$|\bproj\W+(longlat|latlong)"
    r"|^[^[]*epsg\W+(0/)?(4326|4979|4269|4267|4258|4283|4490)\b"
)
_PROJECTED = re.compile(r"^proj(cs|crs)\[|^[^[]*epsg\W+(3857|32[67]\d\d)\b")


def outside_degrees(coordinates: Floats) -> Any:
    """For each point, whether it cannot be a longitude and a latitude."""
    return (np.abs(coordinates[:, :2]) > (360, 90)).any(axis=1)


def resembles_degrees(coordinates: Floats, remoteness: float) -> bool:
    """Whether points lie as places on the Earth do, and as points on a plane seldom do.

    They are within the range of degrees, and have more than two decimals. Either they go around the
    globe, or they lie apart from the origin: along some axis by more than `remoteness` times their
    spread, and by more than 5.
    """
    if len(coordinates) < 2 or coordinates.shape[1] < 2 or outside_degrees(coordinates).any():
        return False
    points = coordinates[:, :2]
    if np.allclose(points, points.round(2), rtol=0, atol=1e-5):
        return False
    low, high = points.min(axis=0), points.max(axis=0)
    remote = np.maximum(low, -high) > np.maximum(remoteness * (high - low), 5)
    return bool(remote.any() or (-180 <= low[0] < -100 and 100 < high[0] <= 180))


def is_unset(crs: Any) -> bool:
    """Whether `crs` is None, or what a file has made of None."""
    return crs is None or (isinstance(crs, str | float) and str(crs).lower() in ("", "none", "nan"))


def is_geographic(crs: Any, coordinates: Floats) -> bool:
    """Whether `crs`, which is anything that pyproj reads, is in degrees."""
    if is_unset(crs):
        return False
    text = str(crs).strip().lower()
    if _PROJECTED.search(text):
        return False
    if _GEOGRAPHIC.search(text):
        return True
    if (system := read_crs(crs)) is None:
        if coordinates.shape[1] < 2 or outside_degrees(coordinates).any():
            return False
        raise ValueError(
            f"cannot tell whether the crs {crs!r} is in degrees, since pyproj does not know it; "
            "pass metric='great_circle' or metric='euclidean'"
        )
    axis = system.axis_info[0]
    if system.is_geographic and not isclose(axis.unit_conversion_factor, radians(1)):
        raise ValueError(
            f"the crs {system.name!r} measures angles in the unit {axis.unit_name!r}; "
            "transform the positions to degrees, or project them"
        )
    return bool(system.is_geographic)


def read_crs(crs: Any) -> Any:
    """`crs` as a ``pyproj.CRS``; None if it is unset, or if pyproj does not know it."""
    if is_unset(crs):
        return None
    if isinstance(crs, Mapping):
        return _parse(dict(crs))
    return _parse_text(crs.to_wkt() if hasattr(crs, "to_wkt") else str(crs).strip())


@lru_cache(maxsize=32)
def _parse_text(text: str) -> Any:
    try:
        return _parse(ast.literal_eval(text))  # GraphML keeps a dict, a pair or a code as its repr.
    except (SyntaxError, ValueError):
        return _parse(text)


def _parse(crs: Any) -> Any:
    import pyproj

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # Older files have the ``init`` syntax.
        try:
            return pyproj.CRS.from_user_input(crs)
        except pyproj.exceptions.CRSError:
            return None
