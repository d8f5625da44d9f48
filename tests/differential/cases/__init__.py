"""How to call each registered function. Every module here is loaded, and adds its cases."""

import pkgutil
from importlib import import_module

CASES = {}


def case(*names, **options):
    """Register ``arguments(draw) -> (args, kwargs)`` for the functions named.

    The options are those of `tests.differential.compare.assert_agrees`.
    """

    def register(arguments):
        for name in names:
            CASES.setdefault(name, []).append((arguments, options))
        return arguments

    return register


for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
