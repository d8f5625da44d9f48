"""Runs a program as ``__main__``, as the interpreter itself would.

`runpy` takes the module away when its last line has run, while threads and exit handlers may still
pickle its classes; and it leaves ``__file__`` relative, which a change of directory then breaks.
"""

import builtins
import os
import pkgutil
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader, SourcelessFileLoader
from importlib.util import find_spec, module_from_spec
from types import CodeType, ModuleType
from typing import Any

Program = tuple[ModuleType, CodeType]


def load_module(name: str) -> Program:
    """What ``python -m name`` runs. Raises ImportError if there is no such thing."""
    spec = find_spec(name)
    if spec is not None and spec.submodule_search_locations is not None:
        name += ".__main__"
        spec = find_spec(name)
    module, code = _from_spec(spec, f"there is no module named {name!r}")
    sys.argv[0] = code.co_filename
    return module, code


def load_path(name: str) -> Program:
    """What ``python name`` runs: a file, or the ``__main__`` of a folder or an archive."""
    path = os.path.abspath(name)
    if not os.path.exists(path):
        raise ImportError(f"cannot open {name!r}: there is no such file")
    if not sys.flags.safe_path:
        del sys.path[0]
    if (finder := pkgutil.get_importer(path)) is not None:
        sys.path.insert(0, path)
        return _from_spec(finder.find_spec("__main__"), f"{name!r} has no __main__.py")

    if not sys.flags.safe_path:
        sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    module = ModuleType("__main__")
    loader: Any
    if path.endswith(".pyc"):
        loader = SourcelessFileLoader("__main__", path)
        code = loader.get_code("__main__")
    else:
        loader = SourceFileLoader("__main__", path)
        code = loader.source_to_code(loader.get_data(path), path)
    vars(module).update(__file__=path, __cached__=None, __loader__=loader)
    return module, code


def _from_spec(spec: ModuleSpec | None, complaint: str) -> Program:
    get_code = getattr(spec and spec.loader, "get_code", None)
    if spec is None or get_code is None or (code := get_code(spec.name)) is None:
        raise ImportError(complaint)
    return module_from_spec(spec), code


def run(module: ModuleType, code: CodeType) -> None:
    """Run a loaded program, which stays ``__main__`` until the process ends."""
    vars(module).update(__name__="__main__", __builtins__=builtins)
    sys.modules["__main__"] = module
    exec(code, vars(module))
