"""Upper tails and upper quantiles, computed directly: 1 − cdf would round a small tail to 0."""

import math
from functools import lru_cache
from numbers import Real
from typing import Any

from scipy import special

from textstat.errors import DataError
from textstat.input.arguments import probability


def f_tail(f: Any, m: float, n: float) -> Any:
    """P(F > f) for F ~ F(m, n)."""
    return special.fdtrc(m, n, f)


def t_two_sided(t: Any, n: float) -> Any:
    """P(|T| > |t|) for T ~ t(n)."""
    return 2 * special.stdtr(n, -abs(t))


def f_upper(alpha: float, m: float, n: float) -> float:
    """The upper quantile F_α(m, n): the point with probability `alpha` to its right.

    Examples
    --------
    >>> import textstat as ts
    >>> round(ts.f_upper(0.05, 2, 12), 2)
    3.89
    """
    return f_critical(probability(alpha), _degrees(m, "m"), _degrees(n, "n"))


@lru_cache(maxsize=1024)
def f_critical(alpha: float, m: float, n: float) -> float:
    """`f_upper`, for arguments that are known to be valid."""
    # mF/(mF + n) has a beta distribution. If it is near 1, subtracting would lose digits.
    share = special.betainccinv(m / 2, n / 2, alpha)
    rest = 1 - share if share < 0.9 else special.betaincinv(n / 2, m / 2, alpha)
    return float(n * share / (m * rest))


def t_upper(alpha: float, n: float) -> float:
    """The upper quantile t_α(n). A two-sided test or interval needs `t_upper(alpha / 2, n)`.

    Examples
    --------
    >>> import textstat as ts
    >>> round(ts.t_upper(0.025, 8), 4)
    2.306
    """
    alpha, n = probability(alpha), _degrees(n, "n")
    # t² ~ F(1, n), and both of t's tails fall in F's upper tail.
    return math.copysign(math.sqrt(f_critical(2 * min(alpha, 1 - alpha), 1, n)), 0.5 - alpha)


def chi2_upper(alpha: float, n: float) -> float:
    """The upper quantile χ²_α(n).

    Examples
    --------
    >>> import textstat as ts
    >>> round(ts.chi2_upper(0.05, 10), 3)
    18.307
    """
    return float(special.chdtri(_degrees(n, "n"), probability(alpha)))


def _degrees(value: Any, name: str) -> float:
    if not (isinstance(value, (int, Real)) and 0 < float(value) < float("inf")):
        raise DataError(f"{name}={value!r} must be a positive number of degrees of freedom.")
    return float(value)
