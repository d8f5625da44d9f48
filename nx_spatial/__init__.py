"""A fast, exact networkx backend, with measures and models for networks in space.

This module is imported inside ``import networkx``, so its names load on first use.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from nx_spatial._catalog import EXPORTED

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from nx_spatial._exported import *  # noqa: F403


@cache
def _generators() -> dict[str, "EntryPoint"]:
    """The installed generators. Where two share a name, ours is the one kept."""
    from importlib.metadata import entry_points

    found = entry_points(group="nx_spatial.generators")
    return {e.name: e for e in sorted(found, key=lambda e: e.module.startswith("nx_spatial."))}


def __getattr__(name: str) -> Any:
    value: Any
    if name in EXPORTED:
        value = getattr(import_module(EXPORTED[name]), name)
    elif name == "__version__":
        from importlib.metadata import version

        value = version("nx-spatial")
    elif name == "__all__":
        value = sorted({*EXPORTED, *_generators()})
    elif not name.startswith("_") and name in _generators():
        value = _generators()[name].load()
    else:
        raise AttributeError(f"module 'nx_spatial' has no attribute {name!r}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return ["__version__", *__getattr__("__all__")]
