"""Imports point one way, and private names of networkx are used in one module."""

import ast
import re

import pytest

from tests.catalog import ROOT

LAYERS = [
    {"core"},
    {"geometry"},
    {"algorithms"},
    {"measures", "generators"},
    {"studies", "drawing"},
    {"backend"},
    {"cli"},
]
LEVEL = {folder: level for level, folders in enumerate(LAYERS) for folder in folders}
MODULES = sorted((ROOT / "nx_spatial").glob("*/**/*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", sorted(LEVEL))
def test_imports_never_point_up(folder):
    upward = [
        (path.name, name)
        for path in MODULES
        if path.relative_to(ROOT).parts[1] == folder
        for name in imported_by(path)
        if name.startswith("nx_spatial.") and LEVEL.get(name.split(".")[1], 0) > LEVEL[folder]
    ]
    assert not upward


def test_every_folder_has_a_layer():
    assert {path.relative_to(ROOT).parts[1] for path in MODULES} == set(LEVEL)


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
    kernels = sorted((ROOT / "_cython").glob("*/*.p[xy][xd]"))
    assert kernels
    assert [path.name for path in kernels if narrow.search(path.read_text("utf-8"))] == []
