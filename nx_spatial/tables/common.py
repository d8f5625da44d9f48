"""What the two directions of conversion share."""

from importlib import import_module
from typing import Any

#: The key in ``edges.attrs`` of what no column says: the graph's direction and its attributes.
RECORD = "nx_spatial"
RECORD_VERSION = 1


def library(name: str) -> Any:
    """A module of the extra ``geo``."""
    try:
        return import_module(name)
    except ImportError as error:
        raise ImportError(f"these tables need {name}: pip install {name}") from error


def crs_text(crs: Any) -> Any:
    """A pyproj object as text that any file can hold; another value as it is."""
    return crs.to_string() if hasattr(crs, "to_wkt") else crs
