"""Digests of networkx's source: a function, method or class, with all the code that it can reach.

The source is read, never run, so a patch in memory changes nothing. Names are followed through
imports to their definitions. Methods are found by rapid type analysis (Bacon and Sweeney, 1996): a
method counts if its class is reached and its name is used as an attribute anywhere in the reached
code. That errs on the side of including too much.
"""

import ast
import hashlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec, resolve_name
from typing import Any, NamedTuple

from nx_spatial.core.graph.internals import dispatcher_class

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
#: Any function may be handed an instance of these, without naming the class.
_GRAPH_CLASSES = ("Graph", "DiGraph", "MultiGraph", "MultiDiGraph")
_CONSTRUCTORS = {"__new__", "__init__"}
#: Special methods that no algorithm calls without naming them.
_NEVER_IMPLICIT = {"__repr__", "__str__", "__getstate__", "__setstate__"}
#: Left out of digests, like the dispatcher: it runs whether or not the backend takes a call.
_PLUMBING = ("networkx.utils.decorators", "argmap", "")


class _Name(NamedTuple):
    """A module, a name at its top level, or a method of the class of that name."""

    module: str
    name: str = ""
    method: str = ""


@dataclass(frozen=True)
class _Definition:
    digest: str
    references: frozenset[_Name] = frozenset()
    attributes: frozenset[str] = frozenset()
    methods: frozenset[str] = frozenset()
    #: Whether it hands data to the constructor of a graph.
    converts: bool = False


def fingerprint(qualified_name: str) -> str | None:
    """The digest of, say, ``networkx.spring_layout`` or ``networkx.Graph.copy``.

    It ignores comments, docstrings and layout, and is the same on every version of Python. It is
    None if there is no such name. Source that cannot be read raises an error.
    """
    package, *path = qualified_name.split(".")
    root, rest = _follow(_Name(package), path)
    if root is None or not root.name:
        return None
    reached = _reach(root, rest)
    if rest and not any(name.method == rest[0] for name in reached):
        return None
    return _hash([root, rest, sorted((name, _definition(name).digest) for name in reached)])


def dispatcher_fingerprint() -> str:
    """The digest of the dispatcher's class, which every other digest leaves out."""
    cls = dispatcher_class()
    return _hash(canonical(_bindings(cls.__module__).get(cls.__name__)))


def canonical(node: Any) -> Any:
    """A syntax tree as nested lists, without docstrings or what varies with Python's version."""
    if isinstance(node, list):
        return [canonical(item) for item in node if not _is_text(item)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # Some versions of Python leave empty pieces in it.
        return ["f", canonical([v for v in node.values if getattr(v, "value", None) != ""])]
    if isinstance(node, ast.AST):
        fields = ((field, canonical(value)) for field, value in ast.iter_fields(node))
        return [type(node).__name__, sorted(f for f in fields if f[1] not in (None, []))]
    return node


def _is_text(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _hash(value: Any) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


@cache
def _graph_classes() -> frozenset[_Name]:
    return frozenset(found for name in _GRAPH_CLASSES if (found := _lookup("networkx", name)))


def _reach(root: _Name, attributes: list[str]) -> set[_Name]:
    """Every definition that `root` can reach, given that `attributes` are used."""
    graphs, used, reached = _graph_classes(), set(attributes), set[_Name]()
    converts = not _CONSTRUCTORS.isdisjoint(attributes)

    def is_called(owner: _Name, method: str) -> bool:
        if owner in graphs and method in _CONSTRUCTORS:
            # We too make empty graphs by calling their class. Only its reading of data is ours.
            return method in attributes or (converts and method == "__init__")
        return method in used or (method.startswith("__") and method not in _NEVER_IMPLICIT)

    pending = {root, *graphs}
    while pending:
        reached |= pending
        found = [_definition(name) for name in pending]
        used.update(*(definition.attributes for definition in found))
        converts = converts or any(definition.converts for definition in found)
        methods = {
            owner._replace(method=method)
            for owner in reached
            for method in _definition(owner).methods
            if is_called(owner, method)
        }
        pending = methods.union(*(definition.references for definition in found)) - reached
    return reached


@cache
def _definition(name: _Name) -> _Definition:
    """The digest of one definition's own text, and what that text mentions."""
    if name == _PLUMBING or not _is_read(name.module):
        return _Definition("")
    nodes: list[Any] = []
    methods: set[str] = set()
    for statement in _bindings(name.module)[name.name]:
        if isinstance(statement, ast.ClassDef):
            functions = [item for item in statement.body if isinstance(item, _FUNCTIONS)]
            if name.method:
                nodes += [function for function in functions if function.name == name.method]
            else:
                methods.update(function.name for function in functions)
                nodes += [*statement.decorator_list, *statement.bases, *statement.keywords]
                nodes += [item for item in statement.body if item not in functions]
        elif not name.method:
            nodes.append(statement)

    inside = [node for top in nodes for node in ast.walk(top)]
    local: dict[str, list[_Name | None]] = {}
    for node in inside:
        if isinstance(node, _IMPORTS):
            for alias in node.names:
                local.setdefault(_bound(alias), []).append(_imported(name.module, node, alias))
    meanings, attributes = set[tuple[str, _Name]](), set[str]()
    prefixes = {node.value for node in inside if isinstance(node, ast.Attribute)}
    for node in inside:
        attributes.update(_attributes_used(node, in_class=bool(methods)))
        if node not in prefixes and (path := _dotted(node)):
            for start in (_lookup(name.module, path[0]), *local.get(path[0], ())):
                if target := _follow(start, path[1:])[0]:
                    meanings.add((".".join(path), target))
    references = frozenset(target for _, target in meanings if target.name)
    digest = _hash([canonical(nodes), sorted(meanings)])
    classes = {text for text, target in meanings if target in _graph_classes()}
    converts = any(_converts(node, classes) for node in inside)
    return _Definition(digest, references, frozenset(attributes), frozenset(methods), converts)


def _converts(node: ast.AST, classes: set[str]) -> bool:
    """Whether it is like ``nx.Graph(data)``, ``G.__class__(data)`` or ``type(G)(data)``."""
    if not (isinstance(node, ast.Call) and node.args):
        return False
    match node.func:
        case ast.Attribute(attr="__class__") | ast.Call(func=ast.Name(id="type")):
            return True
    return ".".join(_dotted(node.func)) in classes


def _attributes_used(node: ast.AST, in_class: bool) -> Iterator[str]:
    match node:
        case ast.Attribute(attr=attribute, ctx=ast.Load()):
            yield attribute
        case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=str(text)), *_]):
            yield text
        case ast.Name(id=method, ctx=ast.Load()) if in_class:  # As in ``neighbors = successors``.
            yield method


def _dotted(node: ast.AST) -> list[str]:
    """The parts of ``a.b.c``; none for any other expression."""
    if isinstance(node, ast.Attribute):
        return (path := _dotted(node.value)) and [*path, node.attr]
    return [node.id] if isinstance(node, ast.Name) else []


def _is_read(module: str) -> bool:
    """Whether it is networkx's own code, the dispatcher aside."""
    return module.partition(".")[0] == "networkx" and module != dispatcher_class().__module__


def _follow(start: _Name | None, path: list[str]) -> tuple[_Name | None, list[str]]:
    """Follow attributes from a module as far as a definition. Also returns those left over."""
    while start and path and not start.name and _is_read(start.module):
        # A function may hide the module of its own name, as in ``algorithms.bridges.bridges``.
        inner = f"{start.module}.{path[0]}"
        is_module = len(path) > 1 and inner in sys.modules and _lookup(inner, path[1])
        start, path = _Name(inner) if is_module else _lookup(start.module, path[0]), path[1:]
    return start, path


@cache
def _lookup(module: str, name: str, seen: tuple[str, ...] = ()) -> _Name | None:
    """What a global name of a module stands for, through any chain of imports."""
    if not _is_read(module):
        return _Name(module, name)
    if (here := f"{module}.{name}") not in seen:
        own, stars = _bindings(module).get(name, []), _bindings(module).get("*", [])
        for statement in sorted([*own, *stars], key=lambda node: -node.lineno):
            if statement in own:
                if not isinstance(statement, _IMPORTS):
                    return _Name(module, name)
                alias = next(alias for alias in statement.names if _bound(alias) == name)
                return _imported(module, statement, alias, (*seen, here))
            if isinstance(statement, ast.ImportFrom):
                origin = _origin(module, statement)
                if _exports(origin, name) and (found := _lookup(origin, name, (*seen, here))):
                    return found
    return _Name(here) if _spec(module).submodule_search_locations and find_spec(here) else None


def _exports(module: str, name: str) -> bool:
    """Whether ``from module import *`` may bind `name`. Asking saves parsing all of networkx."""
    if module not in sys.modules:
        return True
    names = vars(sys.modules[module])
    return name in names["__all__"] if "__all__" in names else name in names and name[0] != "_"


def _imported(
    module: str,
    statement: ast.Import | ast.ImportFrom,
    alias: ast.alias,
    seen: tuple[str, ...] = (),
) -> _Name | None:
    if isinstance(statement, ast.Import):
        return _Name(alias.name if alias.asname else _bound(alias))
    return _lookup(_origin(module, statement), alias.name, seen)


def _origin(module: str, statement: ast.ImportFrom) -> str:
    return resolve_name("." * statement.level + (statement.module or ""), _spec(module).parent)


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _spec(module: str) -> Any:
    if (spec := find_spec(module)) is None:
        raise ImportError(f"there is no module {module}")
    return spec


@cache
def _bindings(module: str) -> dict[str, list[ast.stmt]]:
    """The top-level statements of a module that bind or change each name."""
    loader = _spec(module).loader
    if (source := hasattr(loader, "get_source") and loader.get_source(module)) in (None, False):
        raise ImportError(f"{module} has no source")
    bindings: dict[str, list[ast.stmt]] = {}
    for statement in ast.parse(source).body:
        bound = set(_bound_by(statement))
        edited = {
            name
            for name in _edited_by(statement)
            if name in bindings and not isinstance(bindings[name][-1], _IMPORTS)
        }
        for name in bound | edited:
            bindings.setdefault(name, []).append(statement)
    return bindings


def _bound_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield _bound(node)
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound_by(child)


def _edited_by(statement: ast.stmt) -> Iterator[str]:
    """The names in statements such as ``TABLE[key] = value`` and ``TABLE.update(more)``."""
    if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
        return
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(attr="__doc__"):
                pass
            case (
                ast.Attribute(value=owner, ctx=ast.Store())
                | ast.Subscript(value=owner, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            ):
                yield from _dotted(owner)[:1]
