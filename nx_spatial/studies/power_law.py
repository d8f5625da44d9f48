"""Whether degrees follow a power law, by the method of Clauset, Shalizi and Newman."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from _nx_spatial.stats.power_law import best_tail, log_total, survival
from nx_spatial.core.arguments import whole_number
from nx_spatial.core.registry import exports
from nx_spatial.core.runtime.progress import Progress
from nx_spatial.core.runtime.seeds import Seed, generator_of
from nx_spatial.core.types import Counts, Floats
from nx_spatial.studies import rival_laws
from nx_spatial.studies.degrees import Degrees, degree_histogram

#: The fewest observations that a law is fitted to.
_FEWEST = 10
#: By how many standard deviations a steep tail must favour a power law over an exponential.
_CONVINCING = 2


@exports
@dataclass(frozen=True)
class PowerLawFit:
    """The result of `fit_power_law`.

    Attributes
    ----------
    alpha, standard_error : float
        The exponent, and its standard error given the cut-off.
    xmin : int
        The lower cut-off: the law describes the degrees from here on.
    tail_size, size : int
        How many degrees are at least `xmin`, and how many there are in all.
    ks_distance : float
        The greatest gap between the cumulative distributions of the tail and of the law.
    p_value : float
        The share of data sets drawn from the law that fit their own best law no better. At 0.1 or
        less, the power law is ruled out; more makes it plausible, not proven. NaN without samples.
    lognormal_ratio, exponential_ratio : float
        The log-likelihood ratio against that law on the same tail, in standard deviations.
        Positive favours the power law.
    lognormal_p_value, exponential_p_value : float
        The chance of so large a ratio if both laws were equally good. Trust the ratio's sign only
        where this is small.
    limited : bool
        Whether `max_alpha` changed the cut-off: a steeper law fits a shorter tail more closely, but
        not clearly better than an exponential does. If False, the cut-off is the paper's.
    """

    alpha: float
    standard_error: float
    xmin: int
    tail_size: int
    size: int
    ks_distance: float
    p_value: float
    lognormal_ratio: float
    lognormal_p_value: float
    exponential_ratio: float
    exponential_p_value: float
    limited: bool

    def share_at_least(self, degrees: ArrayLike) -> Floats:
        """The share of all nodes that the law gives each degree or more; NaN below `xmin`."""
        whole = np.ceil(np.asarray(degrees, float))
        chances = survival(self.alpha, self.xmin, whole.ravel()).reshape(whole.shape)
        return np.where(whole >= self.xmin, chances * self.tail_size / self.size, np.nan)


@exports
def fit_power_law(
    data: Degrees,
    *,
    histogram: bool | None = None,
    xmin: int | None = None,
    max_alpha: float | None = 5.0,
    samples: int = 1000,
    seed: Seed = None,
) -> PowerLawFit:
    r"""Fit a discrete power law to the tail of a degree distribution, and test it.

    The law is :math:`p(x) = x^{-\alpha} / \zeta(\alpha, x_{min})` for :math:`x \ge x_{min}`. The
    exponent maximizes the exact likelihood, and the cut-off minimizes the Kolmogorov-Smirnov
    distance between the tail and its law [1]_.

    Parameters
    ----------
    data : graph, degree view, mapping or iterable
        A graph stands for ``G.degree``; for a directed one you may want ``G.in_degree``. Any whole
        numbers will do. Zeros count towards `size` and are never in the tail.
    histogram : bool, optional
        Whether `data` has the number of nodes of each degree, by index or key, instead of the
        degree of each node. It is required where that is in doubt: for a list that runs as those of
        ``nx.degree_histogram`` do, and a ``Counter`` or ``value_counts()`` with numbers as keys.
    xmin : int, optional
        Use this cut-off instead of searching for one.
    max_alpha : float or None
        A departure from the paper. The last few values of any thin tail, a Poisson one too, pass
        for a steep power law. So a best fit steeper than this is kept only if it beats an
        exponential by two standard deviations, or starts at the smallest degree. Otherwise the best
        cut-off that gives no steeper law is used, and the result is `limited`. None searches as the
        paper does.
    samples : int
        How many data sets to draw for `p_value`, whose error is up to ``0.5 / sqrt(samples)``.
        Each has the law's tail and the data's own body, and is fitted as the data were.
    seed : int, random state or None
        As in networkx. Only `p_value` depends on it.

    Returns
    -------
    PowerLawFit

    Raises
    ------
    ValueError
        If the degrees are not whole numbers, or those that could form the tail are fewer than 10
        or all equal.

    Examples
    --------
    >>> import networkx as nx, nx_spatial
    >>> fit = nx_spatial.fit_power_law(nx.barabasi_albert_graph(5000, 3, seed=1), seed=1)
    >>> round(fit.alpha), fit.exponential_ratio > 0
    (3, True)
    >>> nx_spatial.fit_power_law(nx.gnm_random_graph(5000, 15000, seed=1), seed=1).p_value
    0.0

    References
    ----------
    .. [1] A. Clauset, C. R. Shalizi and M. E. J. Newman, "Power-law distributions in empirical
       data", SIAM Review 51, 661 (2009).
    """
    if xmin is not None and not (1 <= xmin < 2**53 and xmin == int(xmin)):
        raise ValueError(f"xmin must be a whole number, at least 1, not {xmin!r}")
    if max_alpha is not None and not max_alpha > 1:
        raise ValueError(f"max_alpha must be greater than 1, not {max_alpha!r}")
    samples = whole_number("samples", samples)
    values, counts = degree_histogram(data, histogram)
    lowest = xmin or 1
    if (usable := counts[values >= lowest].sum()) < _FEWEST:
        raise ValueError(f"a fit needs {_FEWEST} degrees of {lowest} or more; there are {usable}")
    if (values >= lowest).sum() == 1:
        raise ValueError(f"all degrees of {lowest} or more equal {values[-1]:.0f}: nothing to fit")

    def fitted(values: Floats, counts: Counts, limit: float) -> tuple[float, float, float, float]:
        kept = (values >= lowest) & (counts > 0)
        return best_tail(values[kept], counts[kept], xmin or 0, limit, _FEWEST)

    def against(rival: Callable[..., Floats], cut: float, alpha: float) -> tuple[float, float]:
        tail, tail_counts = values[values >= cut], counts[values >= cut]
        ours = -alpha * np.log1p((tail - cut) / cut) - log_total(alpha, cut)
        return rival_laws.likelihood_ratio(ours, rival(tail, tail_counts, cut), tail_counts)

    limit, (free_cut, free_alpha, _, _) = max_alpha or math.inf, fitted(values, counts, math.inf)
    if (
        free_alpha > limit
        and against(rival_laws.exponential, free_cut, free_alpha)[0] > _CONVINCING
    ):
        limit = math.inf
    cut, alpha, variance, distance = fitted(values, counts, limit)
    draw = _sampler(values, counts, alpha, cut, seed)
    as_far = 0
    with Progress("fit_power_law", samples) as progress:
        for _ in range(samples):
            as_far += fitted(*draw(), limit)[3] >= distance
            progress.advance()

    tail_size = int(counts[values >= cut].sum())
    return PowerLawFit(
        alpha,
        1 / math.sqrt(tail_size * variance),
        int(cut),
        tail_size,
        int(counts.sum()),
        distance,
        as_far / samples if samples else math.nan,
        *against(rival_laws.lognormal, cut, alpha),
        *against(rival_laws.exponential, cut, alpha),
        cut != free_cut,
    )


def _sampler(
    values: Floats, counts: Counts, alpha: float, xmin: float, seed: Seed
) -> Callable[[], tuple[Floats, Counts]]:
    """A function that draws a histogram with the data's body and the law's tail.

    The counts of the common values are one multinomial draw, so the cost hardly grows with the
    number of nodes. Only the rare large values are drawn one by one.
    """
    rng = generator_of(seed)
    size, body = counts.sum(), values < xmin
    tail_size = size - counts[body].sum()
    common = xmin + np.arange(math.isqrt(tail_size) + 1.0)
    expected = -tail_size * np.diff(survival(alpha, xmin, common), append=0)
    chances = np.concatenate([counts[body], np.maximum(expected, 0)]) / size

    def draw() -> tuple[Floats, Counts]:
        drawn = rng.multinomial(size, chances)
        rare, rare_counts = np.unique(_draws(alpha, common[-1], drawn[-1], rng), return_counts=True)
        return (
            np.concatenate([values[body], common[:-1], rare]),
            np.concatenate([drawn[:-1], rare_counts]),
        )

    return draw


def _draws(alpha: float, xmin: float, count: int, rng: np.random.Generator) -> Floats:
    """Exact draws from the law: Pareto variables rounded down, thinned to the right chances."""

    def surplus(x: Any) -> Any:
        return -x * np.expm1((1 - alpha) * np.log1p(1 / x))

    kept = np.empty(0)
    while missing := count - len(kept):
        logs = np.minimum(rng.exponential(1 / (alpha - 1), missing), 600)  # Short of overflow.
        proposed = xmin + np.floor(xmin * np.expm1(logs))
        kept = np.append(kept, proposed[rng.random(missing) * surplus(proposed) <= surplus(xmin)])
    return kept
