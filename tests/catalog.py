"""Writes the files that are generated from the decorators: ``python -m tests.catalog``.

It writes the digests of the installed networkx alone, so run it under each tested version.
"""

import json
import pkgutil
import textwrap
from importlib import import_module
from itertools import groupby
from pathlib import Path

import networkx as nx

import nx_spatial
from nx_spatial.compat.fingerprint import fingerprint
from nx_spatial.compat.guard import digest_file, qualified_name
from nx_spatial.compat.versions import DISPATCH_NAMES, IS_TESTED
from nx_spatial.core.graph.internals import dispatcher_of
from nx_spatial.core.registry import EXPORTS, IMPLEMENTATIONS, PUBLISHED

ROOT = Path(__file__).parent.parent
NOTICE = "Generated from the decorators by `python -m tests.catalog`. Do not edit."

COVERAGE_INTRODUCTION = """\
# Coverage

These networkx functions run compiled when the backend is on. A call that is *declined* runs in
networkx instead, with the same result; with `backend="spatial"` it raises `NotImplementedError`.

*Unusual weights* are those whose arithmetic a double cannot reproduce: anything but `int`, `bool`,
`float`, `numpy.int64` and `numpy.float64`; NaN; and integers that add up to 2^53 or more.
Functions that work on a matrix decline infinite weights too. Every function declines a graph class
that overrides how it is read (`adj`, `neighbors`, `degree` and the like).

An undirected view can show an edge differently from its two ends: `to_undirected(as_view=True)`
where the two directions have different weights, or an edge filter that is not symmetric. Functions
that rely on symmetry decline such a view. Those that read a graph lazily or locally cannot check in
time, so under priority they leave any undirected view with an edge filter of your own to networkx.
"""

API_INTRODUCTION = """\
# API reference

Every name is on `nx_spatial`. Those that take `backend` are on `networkx` too. The built manual
shows their docstrings here; `help(nx_spatial.<name>)` shows the same.
"""


def import_everything():
    for module in pkgutil.walk_packages(nx_spatial.__path__, "nx_spatial."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


def declined(implementation):
    return "; ".join(limit.reason for limit in implementation.limits)


def quoted(text, indent):
    pieces = textwrap.wrap(text, 84, drop_whitespace=False) or [""]
    return "\n".join(indent + json.dumps(piece) for piece in pieces)


def catalog():
    lines = [f'"""{NOTICE}"""', "", "# fmt: off"]
    lines += ["#: The networkx functions that we run: their module, and text for their docstring."]
    lines += ["IMPLEMENTED: dict[str, tuple[str, str]] = {"]
    for name, entry in sorted(IMPLEMENTATIONS.items()):
        docs = f"{entry.note} Declines: {declined(entry)}." if entry.limits else entry.note
        lines += [f'    "{name}": (', f'        "{entry.function.__module__}",']
        lines += [quoted(docs.strip(), " " * 8) + ",", "    ),"]
    lines += ["}", "", "#: The module of each name on nx_spatial; generators have entry points."]
    lines += ["EXPORTED: dict[str, str] = {"]
    lines += [
        f'    "{name}": "{value.__module__}",'
        for name, value in sorted(EXPORTS.items())
        if not value.__module__.startswith("nx_spatial.generators.")
    ]
    lines += ["}", "", "#: The names that are added to networkx.", "PUBLISHED: tuple[str, ...] = ("]
    lines += [f'    "{name}",' for name in sorted(PUBLISHED)]
    return "\n".join([*lines, ")", ""])


def exported_stub():
    lines = [f"# {NOTICE}", "# It shows editors and type checkers the names that load lazily."]
    lines += ["# fmt: off"]
    lines += [
        f"from {value.__module__} import {name} as {name}"
        for name, value in sorted(EXPORTS.items())
    ]
    return "\n".join([*lines, ""])


def coverage():
    def topic(item):
        return item[1].function.__module__.split(".")[2].replace("_", " ").capitalize()

    lines = [f"<!-- {NOTICE} -->", COVERAGE_INTRODUCTION]
    ordered = sorted(IMPLEMENTATIONS.items(), key=lambda item: (topic(item), item[0]))
    for title, entries in groupby(ordered, topic):
        lines += [f"## {title}", "", "| function | declines | note |", "|---|---|---|"]
        lines += [f"| `{name}` | {declined(entry)} | {entry.note} |" for name, entry in entries]
        lines += [""]
    return "\n".join(lines)


def api_reference():
    titles = {
        "backend": "The backend",
        "measures": "Measures",
        "generators": "Generators",
        "studies": "Studies",
        "drawing": "Drawing",
    }
    lines = [f"<!-- {NOTICE} -->", API_INTRODUCTION]
    for folder, title in titles.items():
        lines += [f"## {title}", "", "```{eval-rst}"]
        for name, value in sorted(EXPORTS.items()):
            if value.__module__.split(".")[1] == folder:
                kind = "autoclass" if isinstance(value, type) else "autofunction"
                lines += [f".. {kind}:: nx_spatial.{name}"]
        lines += ["```", ""]
    return "\n".join(lines)


def guarded_names():
    """The qualified name of everything in networkx that we stand in for."""
    return [qualified_name(dispatcher_of(DISPATCH_NAMES.get(n, n))) for n in IMPLEMENTATIONS]


def digests():
    found = {name: fingerprint(name) for name in sorted(guarded_names())}
    assert all(found.values()), [name for name in found if not found[name]]
    return json.dumps(found, indent=0) + "\n"


def generated_files():
    import_everything()
    name = digest_file(nx.__version__).name
    tested = {ROOT / "nx_spatial" / "compat" / "digests" / name: digests()} if IS_TESTED else {}
    return tested | {
        ROOT / "nx_spatial" / "_catalog.py": catalog(),
        ROOT / "nx_spatial" / "_exported.pyi": exported_stub(),
        ROOT / "docs" / "coverage.md": coverage(),
        ROOT / "docs" / "api.md": api_reference(),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
