"""Which of the functions that we implement are left to the installed networkx, and why."""

from nx_spatial._catalog import IMPLEMENTED
from nx_spatial.backend.interface import networkx_fits
from nx_spatial.compat.guard import qualified_name, why_left_out
from nx_spatial.compat.versions import DISPATCH_NAMES
from nx_spatial.core.graph.internals import dispatcher_of


def _reason(name: str) -> str | None:
    if not networkx_fits():
        return "its internals have changed"
    if (dispatcher := dispatcher_of(DISPATCH_NAMES.get(name, name))) is None:
        return "it dispatches no such function"
    return why_left_out(qualified_name(dispatcher))


def functions_left_out() -> dict[str, list[str]]:
    """The names of the functions that never run compiled here, by reason."""
    left_out: dict[str, list[str]] = {}
    for name in IMPLEMENTED:
        if reason := _reason(name):
            left_out.setdefault(reason, []).append(name)
    return left_out
