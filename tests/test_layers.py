"""Imports point one way, and what is private to networkx or CPython is used in one place."""

import ast
import re

import pytest

from nx_spatial import _catalog
from tests.catalog import ROOT

PYTHON_LAYERS = [
    {"core"},
    {"geometry"},
    {"compat"},
    {"engines"},
    {"algorithms"},
    {"measures", "generators", "layout", "routing", "tables"},
    {"studies", "drawing"},
    {"backend"},
    {"cli"},
]
KERNEL_LAYERS = [
    {"base"},
    {"graph"},
    {"geometry"},
    {"bridge"},
    {"parsers"},
    {"structure"},
    {"paths", "flow"},
    {"connectivity", "cycles", "dag", "groups", "isomorphism", "matching", "neighborhoods"},
    {"hierarchy"},
    {"multisource"},
    {"separators"},
    {"layout", "stats"},
    {"generators"},
    {"community"},
    {"centrality"},
]
LEVEL = {
    folder: level
    for level, folders in enumerate(
        [{f"_nx_spatial.{name}" for name in layer} for layer in KERNEL_LAYERS]
        + [{f"nx_spatial.{name}" for name in layer} for layer in PYTHON_LAYERS]
    )
    for folder in folders
}
MODULES = sorted((ROOT / "nx_spatial").glob("*/**/*.py"))
KERNELS = sorted(
    path
    for path in (ROOT / "_cython" / "_nx_spatial").glob("*/*")
    if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".h")
)


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removeprefix("_cython.")


def folder_of(name):
    return ".".join(name.split(".")[:2])


def imported_by(path):
    """The dotted names that a file imports, cimports or includes."""
    text = path.read_text("utf-8")
    if path.suffix not in (".py", ".pyi"):
        yield from re.findall(r"^\s*(?:from|c?import) ([\w.]+)", text, re.MULTILINE)
        for folder in re.findall(r'(?:extern from|#include) "(\w+)/', text):
            yield f"_nx_spatial.{folder}"
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def files_in(folder):
    return [path for path in MODULES + KERNELS if folder_of(name_of(path)) == folder]


def files_with(pattern, paths):
    return [path.name for path in paths if re.search(pattern, path.read_text("utf-8"))]


@pytest.mark.parametrize("folder", sorted(LEVEL))
def test_imports_never_point_up(folder):
    upward = [
        (path.name, name)
        for path in files_in(folder)
        for name in imported_by(path)
        if LEVEL.get(folder_of(name), 0) > LEVEL[folder]
    ]
    assert not upward


def test_every_folder_has_a_layer():
    assert {folder_of(name_of(path)) for path in MODULES + KERNELS} == set(LEVEL)


@pytest.mark.parametrize(
    ("folder", "decorators"),
    [
        ("algorithms", "@implements|@replaces"),
        ("measures", "@publishes|@exports"),
        ("generators", "@publishes|@exports"),
        ("layout", "@publishes|@exports"),
        ("routing", "@publishes|@exports"),
    ],
)
def test_modules_of_public_functions_hold_no_shared_helpers(folder, decorators):
    """Each registers a function, and lends its neighbors only what it registers."""
    paths = [path for path in files_in(f"nx_spatial.{folder}") if path.name != "__init__.py"]
    assert files_with(decorators, paths) == [path.name for path in paths]
    public = {*_catalog.IMPLEMENTED, *_catalog.PUBLISHED, *_catalog.EXPORTED}
    borrowed = [
        (path.name, name)
        for path in MODULES
        for name in imported_by(path)
        if name.startswith(f"nx_spatial.{folder}.") and name.rpartition(".")[2] not in public
    ]
    assert not borrowed


def test_private_layouts_of_cpython_stay_in_one_header():
    private = r"\b_Py[A-Z]|PyUnstable_|->(ma_|ob_digit|long_value)|Py(Dict|Long|ASCII)Object"
    assert files_with(private, KERNELS) == ["cpython_layouts.h"]


def test_private_names_of_networkx_stay_in_one_module():
    private = re.compile(r"\._(adj|node|pred|succ|atlas|graph)\b|\bnx\._[a-z]|utils\.backends")
    assert [p.name for p in MODULES if private.search(p.read_text("utf-8"))] == ["internals.py"]


def test_no_module_imports_a_private_name_of_another():
    private = re.compile(r"\._[a-z]", re.IGNORECASE)
    found = {name for path in MODULES for name in imported_by(path) if private.search(name)}
    assert {name.rpartition(".")[0] for name in found} <= {"nx_spatial._catalog"}


def test_no_kernel_uses_a_long():
    """It has 32 bits on Windows. Cython declares `PyObject_Hash` as one; `hash` is right."""
    narrow = re.compile(r"PyObject_Hash|Py\w+_(As|From)(Unsigned)?Long\b|(cdef |<)long\b(?! long)")
    kernels = [path for path in KERNELS if path.suffix in (".pyx", ".pxd")]
    assert kernels
    assert files_with(narrow, kernels) == []


def test_every_kernel_with_a_list_comprehension_has_the_repair_for_it():
    """typedefs.pxd holds a repair for Cython 3.3, which a kernel gets only by cimporting it."""
    declarations = {name_of(path): path for path in KERNELS if path.suffix == ".pxd"}

    def has_repair(path):
        names = {name_of(path), *imported_by(path)} & declarations.keys()
        others = {declarations[name] for name in names} - {path}
        return path.name == "typedefs.pxd" or any(map(has_repair, others))

    kernels = [path for path in KERNELS if path.suffix == ".pyx" and not has_repair(path)]
    assert files_with(r"\[[^\]\n]* for \w", kernels) == []
