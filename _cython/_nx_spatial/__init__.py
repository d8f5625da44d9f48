"""The compiled kernels of nx_spatial. Private: they trust the arrays that they are given.

Kernels built for several CPU variants lie in one folder for each. The best folder that this CPU
runs, or the one that ``NX_SPATIAL_CPU`` names, joins the package's path.
"""

import os

from _nx_spatial.cpu import supported_variants

_HERE = os.path.dirname(__file__)

# A build for several architectures at once, as on macOS, has only the baseline.
VARIANTS: list[str] = [name for name in supported_variants() if os.path.isdir(f"{_HERE}/{name}")]
VARIANT: str = os.environ.get("NX_SPATIAL_CPU") or VARIANTS[-1]
if VARIANT not in VARIANTS:
    raise ImportError(f"NX_SPATIAL_CPU is {VARIANT!r}, but this CPU runs only {VARIANTS}")
__path__.append(os.path.join(_HERE, VARIANT))
