"""Whether a coordinate reference system is in degrees."""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from nx_spatial.core.types import Floats

# The usual spellings of the usual systems, which need no pyproj.
_GEOGRAPHIC = re.compile(
    r"^(4326|wgs[ _-]?(19)?84|nad ?(27|83))$|crs:?84$|^geog(cs|crs)\[|proj\W+(longlat|latlong)"
    r"|^[^[]*epsg\W+(0/)?(4326|4979|4269|4267|4258|4283|4490)\b"
)
_PROJECTED = re.compile(r"^(none|nan|)$|^proj(cs|crs)\[|^[^[]*epsg\W+(3857|32[67]\d\d)\b")


def outside_degrees(coordinates: Floats) -> Any:
    """For each point, whether it cannot be a longitude and a latitude."""
    return (np.abs(coordinates[:, :2]) > (360, 90)).any(axis=1)


def is_geographic(crs: Any, coordinates: Floats) -> bool:
    """Whether `crs`, which is a pyproj object or anything that pyproj reads, is in degrees."""
    if crs is None:
        return False
    if hasattr(crs, "is_geographic"):
        return bool(crs.is_geographic)
    text = str(crs).strip().lower()
    if _GEOGRAPHIC.search(text):
        return True
    if _PROJECTED.search(text) or coordinates.shape[1] < 2 or outside_degrees(coordinates).any():
        return False
    return _ask_pyproj(str(crs))


@lru_cache(maxsize=32)
def _ask_pyproj(crs: str) -> bool:
    try:
        import pyproj

        # A dict, in the style of old GeoPandas, arrives as its repr.
        code = re.search(r"init\W+(\w+:\d+)", crs)
        return bool(pyproj.CRS(code[1] if code else crs).is_geographic)
    except (ImportError, RuntimeError) as error:
        raise ValueError(
            f"cannot tell whether the crs {crs!r} is in degrees ({error}); "
            "pass metric='great_circle' or metric='euclidean'"
        ) from error
