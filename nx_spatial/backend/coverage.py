"""Which of the functions that we implement are left to the installed networkx, and why."""

from collections.abc import Callable, Iterable

from nx_spatial._catalog import IMPLEMENTED, REPLACED
from nx_spatial.backend.interface import networkx_fits
from nx_spatial.backend.patches import find
from nx_spatial.compat.guard import DISPATCHER, qualified_name, why_left_out
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import dispatcher_of


def _reason(name: str) -> str | None:
    if (dispatcher := dispatcher_of(DISPATCH_NAMES.get(name, name))) is None:
        return "it dispatches no such function"
    return why_left_out(qualified_name(dispatcher))


def _patch_reason(name: str) -> str | None:
    if name == DISPATCHER:
        return why_left_out(name)
    if (found := find(name)) is None:
        return "it has no such function of its own"
    return why_left_out(qualified_name(found[1]))


def _by_reason(
    names: Iterable[str], reason_of: Callable[[str], str | None]
) -> dict[str, list[str]]:
    left_out: dict[str, list[str]] = {}
    for name in names:
        if reason := reason_of(name) if networkx_fits() else "its internals have changed":
            left_out.setdefault(reason, []).append(name.rpartition(":")[2])
    return left_out


def functions_left_out() -> dict[str, list[str]]:
    """The names of the dispatched functions that never run compiled here, by reason."""
    return _by_reason(IMPLEMENTED, _reason)


def patches_left_out() -> dict[str, list[str]]:
    """The names of what the patches leave to networkx here, by reason."""
    return _by_reason([DISPATCHER, *REPLACED], _patch_reason)
