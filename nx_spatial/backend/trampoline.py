"""Code that takes the parameters of a given function, and hands them on to another."""

from collections.abc import Callable
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import CodeType
from typing import Any

_PLACEHOLDER = "the target"


def trampoline(code: CodeType, target: Callable[..., Any], lazy: bool) -> CodeType:
    """Code that can take the place of `code` in its function, and calls `target`.

    It has the same parameters, free variables, name, file and first line, so `inspect` sees no
    change. The function's globals are not ours, so `target` is one of the code's constants. If
    `lazy`, it is the code of a generator.
    """
    names = iter(code.co_varnames)
    positional = [next(names) for _ in range(code.co_argcount)]
    keywords = [next(names) for _ in range(code.co_kwonlyargcount)]
    more = [f"*{next(names)}"] if code.co_flags & CO_VARARGS else []
    options = [f"**{next(names)}"] if code.co_flags & CO_VARKEYWORDS else []
    parameters = [*positional, *(more or (["*"] if keywords else [])), *keywords, *options]
    if code.co_posonlyargcount:
        parameters.insert(code.co_posonlyargcount, "/")
    arguments = ", ".join([*positional, *more, *(f"{name}={name}" for name in keywords), *options])
    free = ", ".join(code.co_freevars)
    body = [f"nonlocal {free}"] if free else []
    body += [f"_target_ = {_PLACEHOLDER!r}"]
    body += [f"return ({'yield from ' if lazy else ''}_target_({arguments}))"]
    source = f"def outer({free}):\n def inner({', '.join(parameters)}): {'; '.join(body)}"
    inner = _nested(_nested(compile(source, code.co_filename, "exec")))
    return inner.replace(
        co_consts=tuple(target if value == _PLACEHOLDER else value for value in inner.co_consts),
        co_name=code.co_name,
        co_qualname=code.co_qualname,
        co_firstlineno=code.co_firstlineno,
    )


def _nested(code: CodeType) -> CodeType:
    return next(value for value in code.co_consts if isinstance(value, CodeType))
