"""Input for the functions that cannot take the plain call of `tests.calls`, by family.

Every module here is loaded, and registers its functions.
"""

import pkgutil
from importlib import import_module

GRAPHS = {}
ARGUMENTS = {}
#: Generators with too many items to list. Only the first few are taken.
ENDLESS = {"shortest_simple_paths", "girvan_newman"}


def _registering(table, names):
    def register(function):
        table.update(dict.fromkeys(names, function))
        return function

    return register


def graph_of(*names):
    """Register ``make(n) -> G``, a graph on the nodes ``range(n)``, or about as many."""
    return _registering(GRAPHS, names)


def arguments_of(*names):
    """Register ``make(G) -> {parameter: value}``. A function is given those that it takes."""
    return _registering(ARGUMENTS, names)


for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
