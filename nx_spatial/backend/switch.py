"""Turns the backend on and off for the whole process."""

from contextlib import AbstractContextManager

from nx_spatial.backend.priority import Switch
from nx_spatial.core.registry import exports


@exports
def enable() -> AbstractContextManager[None]:
    """Run every networkx call that the backend covers on it, other libraries' calls too.

    It takes effect at once. Used in a ``with`` statement, it lasts until the block ends.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> with nx_spatial.enable():
    ...     nx.config.backend_priority.algos[0]
    'spatial'
    """
    return Switch(on=True)


@exports
def disable() -> AbstractContextManager[None]:
    """Undo `enable`, for good or, in a ``with`` statement, until the block ends."""
    return Switch(on=False)
