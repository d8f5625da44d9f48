"""Generated from the decorators by `python -m tests.catalog`. Do not edit."""

# fmt: off
#: The networkx functions that we run: their module, and text for their docstring.
IMPLEMENTED: dict[str, tuple[str, str]] = {
}

#: The module of each name on nx_spatial; generators have entry points.
EXPORTED: dict[str, str] = {
    "disable": "nx_spatial.backend.switch",
    "enable": "nx_spatial.backend.switch",
}

#: The names that are added to networkx.
PUBLISHED: tuple[str, ...] = (
)
