"""Leaves a function to networkx if its code there is not that of a tested version.

Anything that we replace is known by its qualified name: a dispatched function, a function
such as ``networkx.spring_layout``, or a method such as ``networkx.Graph.copy``. The digests of the
tested versions are in ``digests/``, written by ``python -m tests.catalog``.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

import networkx as nx

from nx_spatial.compat.versions import IS_TESTED, TESTED

#: The name under which the digest of the dispatcher itself is kept.
DISPATCHER = "the dispatcher"


def qualified_name(function: Any) -> str:
    """The name of a function or method, by the module that defines it."""
    return f"{function.__module__}.{function.__qualname__}"


def digest_file(version: str) -> Path:
    """Where the digests of a tested version are kept, by qualified name."""
    return Path(__file__).with_name("digests") / f"networkx-{version}.json"


@cache
def _digests(version: str) -> dict[str, str]:
    return json.loads(digest_file(version).read_bytes())


def digest_of(name: str) -> str | None:
    """The digest of `name` in the installed networkx, or None if it has no such source."""
    from nx_spatial.compat.fingerprint import dispatcher_fingerprint, fingerprint

    try:
        return dispatcher_fingerprint() if name == DISPATCHER else fingerprint(name)
    except TimeoutError:  # An alarm's, which says nothing about the source.
        raise
    except (ImportError, OSError, SyntaxError):
        return None


@cache
def matching_versions(name: str) -> tuple[str, ...]:
    """The tested versions in which `name`, helpers included, is as in the installed networkx."""
    if IS_TESTED:
        return (nx.__version__,)
    digest = digest_of(name)
    return tuple(version for version in TESTED if digest and _digests(version).get(name) == digest)


def why_left_out(name: str) -> str | None:
    """Why we may not replace `name`, or None if we may."""
    if matching_versions(name):
        return None
    return f"its code in networkx {nx.__version__} is not that of a tested version"
