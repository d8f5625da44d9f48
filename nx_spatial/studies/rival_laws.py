"""The laws that a power law is compared with, fitted to the same tail by maximum likelihood.

Each function takes the tail's histogram and cut-off, and gives the log-probability of each value.
"""

import math

import numpy as np

from nx_spatial.core.types import Counts, Floats

#: Above this value, a difference of two cumulative chances is less exact than the density.
_NARROW = 1e4
#: Data from a power law drive sigma to infinity, where the log-normal becomes one.
_LARGEST_SIGMA = 100


def exponential(values: Floats, counts: Counts, xmin: float) -> Floats:
    """The geometric distribution: the exponential on the integers."""
    excess = np.average(values - xmin, weights=counts)
    return -np.log1p(excess) - (values - xmin) * np.log1p(1 / excess)


def lognormal(values: Floats, counts: Counts, xmin: float) -> Floats:
    """A log-normal variable rounded to the nearest integer."""
    from scipy.optimize import minimize
    from scipy.special import log_ndtr

    lower, logs, upper = (np.log((values + half) / (xmin - 0.5)) for half in (-0.5, 0, 0.5))
    mean = np.average(logs, weights=counts)
    spread = math.sqrt(np.average((logs - mean) ** 2, weights=counts))
    wide = values < _NARROW

    def log_chances(parameters: Floats) -> Floats:
        # The slope at the cut-off stays finite as sigma grows, where the usual mu does not.
        slope, sigma = parameters[0] / spread, math.exp(parameters[1])
        start = slope * sigma
        result = -((start + logs / sigma) ** 2) / 2 - np.log(values * sigma * math.sqrt(math.tau))
        near, far = start + lower[wide] / sigma, start + upper[wide] / sigma
        # A bin left of the mode is mirrored, so that its chance comes from the small tail.
        near, far = log_ndtr(-np.maximum(near, -far)), log_ndtr(-np.maximum(far, -near))
        result[wide] = near + np.log(-np.expm1(far - near))
        return result - log_ndtr(-start)

    first = np.array([-mean / spread, math.log(spread)])
    with np.errstate(all="ignore"):
        best = minimize(
            lambda parameters: -np.average(log_chances(parameters), weights=counts),
            first,
            method="Nelder-Mead",
            bounds=[(None, None), (None, math.log(_LARGEST_SIGMA))],
            options={
                "initial_simplex": first + np.array([[0, 0], [0.5, 0], [0, 0.5]]),
                "fatol": 1e-11,
                "maxiter": 1000,
            },
        )
    return log_chances(best.x)


def likelihood_ratio(ours: Floats, rival: Floats, counts: Counts) -> tuple[float, float]:
    """Vuong's test: the log-likelihood ratio in standard deviations, and its two-sided p-value."""
    mean = np.average(ours - rival, weights=counts)
    variance = np.average((ours - rival - mean) ** 2, weights=counts)
    ratio = float(mean * math.sqrt(counts.sum() / variance)) if variance else 0.0
    return ratio, math.erfc(abs(ratio) / math.sqrt(2))
