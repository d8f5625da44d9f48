"""Writes the files that are generated from the decorators: ``python -m tests.catalog``.

It writes the digests of the installed networkx alone, so run it under each tested version.
"""

import inspect
import json
import pkgutil
import re
from importlib import import_module
from itertools import groupby
from pathlib import Path

import networkx as nx

import nx_spatial
from nx_spatial.compat.guard import DISPATCHER, digest_file, digest_of, qualified_name
from nx_spatial.compat.versions import DISPATCH_NAMES, IS_TESTED
from nx_spatial.core.graph.internals import dispatcher_of
from nx_spatial.core.registry import EXPORTS, IMPLEMENTATIONS, PUBLISHED, REPLACEMENTS

ROOT = Path(__file__).parent.parent
NOTICE = "Generated from the decorators by `python -m tests.catalog`. Do not edit."

COVERAGE_INTRODUCTION = """\
# networkx's functions

These {count} functions run compiled when the backend is on. They take the arguments that networkx's
own pages describe. A call that is *declined* runs in networkx instead, with the same result; with
`backend="spatial"` it raises `NotImplementedError`. [What is left to networkx](declined.md) defines
the terms in the tables, and names some functions that are not in them.
"""

PATCHES_INTRODUCTION = """\
## Reached by the patches alone

networkx does not dispatch these, so they take no `backend` argument, and the priorities do not
reach them. They are ours under `enable()`, `NX_SPATIAL_ENABLE=1` and the runner. Each is left to
networkx for a subclass that overrides a method on which it depends.
"""

API_INTRODUCTION = """\
# Our functions

Every name is on `nx_spatial`, and those marked are on `networkx` too. In the built manual each has
a page, which shows the same text as `help(nx_spatial.<name>)`.
"""

#: The heading for each folder of `nx_spatial` that exports names, in the order of the manual.
API_TOPICS = {
    "backend": "The backend",
    "measures": "Measures",
    "routing": "Routing",
    "tables": "Tables",
    "generators": "Generators",
    "studies": "Studies",
    "drawing": "Drawing",
    "layout": "Layout",
}

#: Headings for networkx's modules whose names do not make one.
COVERAGE_TOPICS = {
    "approximation": "Matchings, tours and Steiner trees",
    "bipartite": "Bipartite graphs",
    "bridges": "Components",
    "classes": "Attributes",
    "clique": "Cliques and colorings",
    "cluster": "Clustering",
    "coloring": "Cliques and colorings",
    "community": "Communities",
    "connectivity": "Flows, cuts and connectivity",
    "convert": "Conversion",
    "convert_matrix": "Conversion",
    "core": "Cores",
    "cycles": "Cycles and Eulerian trails",
    "dag": "Directed acyclic graphs and dominators",
    "dominance": "Directed acyclic graphs and dominators",
    "drawing": "Layout",
    "efficiency_measures": "Distance measures",
    "euler": "Cycles and Eulerian trails",
    "flow": "Flows, cuts and connectivity",
    "graph_hashing": "Isomorphism and planarity",
    "isomorphism": "Isomorphism and planarity",
    "linalg": "Conversion",
    "link_analysis": "Centrality",
    "lowest_common_ancestors": "Directed acyclic graphs and dominators",
    "matching": "Matchings, tours and Steiner trees",
    "minors": "Operators and relabeling",
    "mis": "Cliques and colorings",
    "operators": "Operators and relabeling",
    "planarity": "Isomorphism and planarity",
    "readwrite": "Reading and writing",
    "reciprocity": "Triads, reciprocity and structural holes",
    "relabel": "Operators and relabeling",
    "richclub": "Assortativity",
    "shortest_paths": "Paths",
    "simple_paths": "Paths",
    "smallworld": "Small worlds and rewiring",
    "structuralholes": "Triads, reciprocity and structural holes",
    "swap": "Small worlds and rewiring",
    "tree": "Trees",
    "triads": "Triads, reciprocity and structural holes",
    "voronoi": "Paths",
    "wiener": "Distance measures",
}

#: networkx's manual lists the functions of these packages without the name of their module.
LISTED_BY_PACKAGE = {"assortativity", "centrality", "coloring", "components", "flow", "minors"}

#: The functions that networkx's manual lists under another name, or only by a near relative.
LISTED_AS = {
    "barycenter": "centroid",
    "bipartite_average_clustering": "average_clustering",
    "has_cycle": "is_directed_acyclic_graph",
}


def import_everything():
    for module in pkgutil.walk_packages(nx_spatial.__path__, "nx_spatial."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


def declined(implementation):
    return "; ".join(limit.reason for limit in implementation.limits)


def replaced(name):
    """The function of networkx that a name given to `replaces` stands for, undecorated."""
    owner, _, attribute = name.rpartition(".")
    holder = pkgutil.resolve_name(owner)
    assert attribute in vars(holder), f"{name} is inherited: name the class that defines it"
    function = inspect.unwrap(vars(holder)[attribute], stop=lambda f: hasattr(f, "orig_func"))
    assert not hasattr(function, "orig_func"), f"{name} is dispatched: use @implements"
    assert inspect.isfunction(function), f"{name} is not a plain function"
    return function


def catalog():
    lines = [f'"""{NOTICE}"""', "", "# ruff: noqa: E501", "# fmt: off"]
    lines += ["#: The networkx functions that we run: their module, and text for their docstring."]
    lines += ["IMPLEMENTED: dict[str, tuple[str, str]] = {"]
    for name, entry in sorted(IMPLEMENTATIONS.items()):
        docs = f"{entry.note} Declines: {declined(entry)}." if entry.limits else entry.note
        lines += [f'    "{name}": ("{entry.function.__module__}", {json.dumps(docs.strip())}),']
    lines += ["}", "", "#: What the patches replace: our module, and the name that it registers."]
    lines += ["REPLACED: dict[str, tuple[str, str]] = {"]
    for name, entry in sorted(REPLACEMENTS.items()):
        theirs = replaced(name)
        key = f"{theirs.__module__}:{theirs.__qualname__}"
        lines += [f'    "{key}": ("{entry.function.__module__}", "{name}"),']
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


def networkx_module(name):
    """The module that defines a networkx function, and the part of it that names its topic."""
    module = dispatcher_of(DISPATCH_NAMES.get(name, name)).__module__
    return module, module.removeprefix("networkx.").removeprefix("algorithms.").split(".")[0]


def networkx_page(name):
    """The address of a function's page in networkx's manual."""
    module, topic = networkx_module(name)
    if topic in LISTED_BY_PACKAGE or module.endswith(".isomorph"):
        module = f"networkx.algorithms.{topic}"
    folder = "reference/algorithms" if module.startswith("networkx.algorithms.") else "reference"
    if topic == "readwrite":
        folder = "reference/readwrite"
        module = module.removesuffix(".node_link")
    page = f"{module}.{LISTED_AS.get(name, name)}.html"
    return f"https://networkx.org/documentation/stable/{folder}/generated/{page}"


def coverage():
    def heading(name):
        _, topic = networkx_module(name)
        return COVERAGE_TOPICS.get(topic, topic.replace("_", " ").capitalize())

    lines = [f"<!-- {NOTICE} -->", COVERAGE_INTRODUCTION.format(count=len(IMPLEMENTATIONS))]
    listed = sorted(IMPLEMENTATIONS, key=lambda name: (heading(name), name.lower()))
    for title, names in groupby(listed, heading):
        lines += [f"## {title}", "", "| function | declines | note | manual |", "|---|---|---|---|"]
        for name in names:
            entry, link = IMPLEMENTATIONS[name], f"[networkx]({networkx_page(name)})"
            lines += [f"| `{name}` | {declined(entry)} | {entry.note} | {link} |"]
        lines += [""]
    lines += [PATCHES_INTRODUCTION, "| method or function | declines | note |", "|---|---|---|"]
    for name, entry in sorted(REPLACEMENTS.items()):
        lines += [f"| `{replaced(name).__qualname__}` | {declined(entry)} | {entry.note} |"]
    return "\n".join([*lines, ""])


def summary(value):
    """The first paragraph of a docstring, as one line of Markdown without its citations."""
    text = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
    text = re.sub(r":math:`(.*?)`", r"$\1$", text)
    return re.sub(r"( in)? \[\d\]_", "", text).replace("``", "`")


def api_reference():
    rows = {folder: [] for folder in API_TOPICS}
    for name, value in sorted(EXPORTS.items(), key=lambda item: item[0].lower()):
        folder, mark = value.__module__.split(".")[1], "yes" if name in PUBLISHED else ""
        assert folder in rows, f"add a heading for {folder!r} to API_TOPICS"
        rows[folder] += [f"| `{name}` | {summary(value)} | {mark} |"]
    lines = [f"<!-- {NOTICE} -->", API_INTRODUCTION]
    for folder, title in API_TOPICS.items():
        lines += [f"## {title}", "", "| name | summary | on `networkx` |", "|---|---|---|"]
        lines += [*rows[folder], ""]
    return "\n".join(lines)


def guarded_names():
    """The qualified name of everything in networkx that we stand in for."""
    dispatched = [dispatcher_of(DISPATCH_NAMES.get(name, name)) for name in IMPLEMENTATIONS]
    return [*map(qualified_name, [*dispatched, *map(replaced, REPLACEMENTS)])]


def digests():
    found = {name: digest_of(name) for name in [DISPATCHER, *sorted(guarded_names())]}
    assert all(found.values()), [name for name in found if not found[name]]
    return json.dumps(found, indent=0) + "\n"


def generated_files():
    import_everything()
    name = digest_file(nx.__version__).name
    tested = {ROOT / "nx_spatial" / "compat" / "digests" / name: digests()} if IS_TESTED else {}
    return tested | {
        ROOT / "nx_spatial" / "_catalog.py": catalog(),
        ROOT / "nx_spatial" / "_exported.pyi": exported_stub(),
        ROOT / "docs" / "reference" / "coverage.md": coverage(),
        ROOT / "docs" / "reference" / "api.md": api_reference(),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
