"""The compiled kernels of nx_spatial. Private: they trust the arrays that they are given.

A kernel that is built for several CPU variants lies in a subfolder for each. The best variant that
this CPU runs is used, or else the one that ``NX_SPATIAL_CPU`` names.
"""

import os
from collections.abc import MutableSequence

from _nx_spatial.base.cpu import supported_variants
from _nx_spatial.base.cpython_layouts import check_layouts

check_layouts()

_BUILT = os.listdir(os.path.join(os.path.dirname(__file__), "multisource"))

# A build for several architectures at once, as on macOS, has only the baseline.
VARIANTS: list[str] = [name for name in supported_variants() if name in _BUILT]
VARIANT: str = os.environ.get("NX_SPATIAL_CPU") or VARIANTS[-1]
if VARIANT not in VARIANTS:
    raise ImportError(f"NX_SPATIAL_CPU is {VARIANT!r}, but this CPU runs only {VARIANTS}")


def add_variant(path: MutableSequence[str]) -> None:
    """Add the chosen variant's subfolder to the ``__path__`` of a folder of kernels."""
    path.append(os.path.join(path[0], VARIANT))
