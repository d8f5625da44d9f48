"""The arguments that only generators have."""

from typing import Any

from nx_spatial.core.arguments import real_number


def deterrence_exponent(beta: Any) -> float:
    """`beta` as a float, if its product with the logarithm of any distance is one too."""
    return real_number("beta", beta, most=1e300)
