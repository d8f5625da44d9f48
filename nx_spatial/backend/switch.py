"""Turns the backend on and off for the whole process."""

from contextlib import AbstractContextManager

from nx_spatial.backend.priority import Switch
from nx_spatial.core.registry import exports


@exports
def enable(*, patch: bool = True) -> AbstractContextManager[None]:
    """Run every networkx call that the backend covers on it, other libraries' calls too.

    It takes effect at once. Used in a ``with`` statement, it lasts until the block ends.

    Parameters
    ----------
    patch : bool
        Whether to patch networkx, so that calls skip its dispatcher, and so that graph methods,
        layouts and the functions that edit a graph are ours too. If false, only networkx's
        backend priorities are set, and any patches are undone.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> with nx_spatial.enable():
    ...     nx.config.backend_priority.algos[0]
    'spatial'
    """
    return Switch(on=True, patch=patch)


@exports
def disable() -> AbstractContextManager[None]:
    """Undo `enable`, for good or, in a ``with`` statement, until the block ends."""
    return Switch(on=False, patch=False)
