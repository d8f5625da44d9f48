from _nx_spatial.base.types import Floats

def centered_gradient(
    axes: Floats, outward: Floats, inward: Floats, stiffness: float
) -> tuple[Floats, float]: ...
