"""Linear regression: simple, polynomial, multiple, and from a formula."""

import math
from typing import Any, TypeVar

import numpy as np

from textstat.analyses.anova import constant_response
from textstat.errors import DataError, counted, warn
from textstat.input.arguments import MAX_DEGREE, one_of, probability, whole_number
from textstat.input.designs import Design, Powers, polynomial, predictors, side_by_side
from textstat.input.frames import check_same_index, complete_rows, is_frame, named
from textstat.input.numbers import Numbers, numbers
from textstat.numerics.least_squares import least_squares
from textstat.numerics.orthogonal import Collinear
from textstat.numerics.solution import Solution
from textstat.numerics.sums import above
from textstat.results.regression import Regression, SimpleRegression
from textstat.results.table import PERFECT_FIT, AnovaTable, anova_table

Kind = TypeVar("Kind", bound=Regression)


def simple_regression(x: Any, y: Any, data: Any = None, *, alpha: float = 0.05) -> SimpleRegression:
    """Fit the line Y = a + bx + ε by least squares (§9.3).

    Parameters
    ----------
    x, y : sequence of numbers, or str
        The predictor and the response, or the names of their columns in `data`.
    data : DataFrame or dict, optional
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.simple_regression([1, 2, 3, 4], [3, 5, 6, 10])
    >>> round(fit.a, 2), round(fit.b, 2)
    (0.5, 2.2)
    """
    predictor, response, notes = _paired(x, y, data)
    design = Design(predictor.owned()[:, None], (predictor.name,), intercept=True)
    return _fit(SimpleRegression, design, response, [predictor.epsilon], notes, alpha)


def polynomial_regression(
    x: Any, y: Any, degree: int = 2, data: Any = None, *, alpha: float = 0.05
) -> Regression:
    """Fit Y = b₀ + b₁x + … + b_p x^p + ε, where p is `degree` (§9.4).

    The other arguments are those of `simple_regression`.

    Examples
    --------
    >>> import textstat as ts
    >>> fit = ts.polynomial_regression([0, 1, 2, 3], [1, 2, 6, 10], degree=2)
    >>> fit.coef.round(2).tolist()
    [0.85, 0.85, 0.75]
    """
    if is_frame(degree):
        raise DataError("The third argument is the degree. Give the table by name: data=...")
    degree = whole_number(degree, "degree", 1, MAX_DEGREE)
    predictor, response, notes = _paired(x, y, data)
    design = polynomial(predictor, degree)
    # The shift to the centre makes the powers small, but not the rounding that x came with.
    epsilon = predictor.epsilon * (1 + abs(design.centre) / design.unit)
    return _fit(Regression, design, response, [epsilon] * degree, notes, alpha)


def multiple_regression(
    X: Any, y: Any, data: Any = None, *, intercept: bool = True, alpha: float = 0.05
) -> Regression:
    """Fit Y = b₀ + b₁x₁ + … + b_p x_p + ε by least squares (§9.4).

    Parameters
    ----------
    X : array, DataFrame, dict, or list of str
        A row for each observation and a column for each predictor, with no column of ones;
        or the names of those columns in `data`.
    y : sequence of numbers, or str
    data : DataFrame or dict, optional
    intercept : bool
        False for a model without b₀.
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> X = {"x1": [1, 2, 3, 4, 5], "x2": [2, 1, 4, 3, 5]}
    >>> ts.multiple_regression(X, [3, 4, 8, 8, 12]).coef.round(2).tolist()
    [-0.17, 1.44, 0.94]
    """
    check_same_index(X, y)
    columns, names = predictors(X, data)
    (*columns, response), notes = complete_rows([*columns, numbers(*named(y, "y", data))])
    if any(c.name == response.name and np.array_equal(c.values, response.values) for c in columns):
        raise DataError(
            f"{response.name} is both the response and a column of X. Take it out of X."
        )
    x = side_by_side([column.values for column in columns])
    design = Design(x, names, one_of(intercept, "intercept", [True, False]))
    epsilons = [column.epsilon for column in columns] * (len(names) // len(columns))
    return _fit(Regression, design, response, epsilons, notes, alpha)


def lm(formula: str, data: Any, *, alpha: float = 0.05) -> Regression:
    """Fit the linear model that a formula describes, as R's `lm` does.

    Parameters
    ----------
    formula : str
        Such as "log(y) ~ x + I(x**2) + g * z". A column of text is a factor, and so is C(column).
        A factor's coefficients compare each level with its first. `a:b` is an interaction, `a * b`
        is a + b + a:b, and "- 1" removes the intercept. Names with spaces go in backticks.
        Calls in a formula run as Python code.
    data : DataFrame or dict
    alpha : float
        The significance level.

    Examples
    --------
    >>> import textstat as ts
    >>> data = ts.load_dataset("home_insulation")
    >>> ts.lm("gas_1000ft3 ~ insulation + temperature_c", data).names
    ('Intercept', 'insulation[after]', 'temperature_c')
    """
    from textstat.input.formula import from_formula

    design, response, epsilons, notes = from_formula(formula, data)
    return _fit(Regression, design, response, epsilons, notes, alpha)


def _paired(x: Any, y: Any, data: Any) -> tuple[Numbers, Numbers, list[str]]:
    x, y = named(x, "x", data), named(y, "y", data)
    check_same_index(x[0], y[0])
    pair, notes = complete_rows([numbers(*x), numbers(*y)])
    return pair[0], pair[1], notes


def _fit(
    kind: type[Kind],
    design: Design,
    y: Numbers,
    epsilons: list[float],
    notes: list[str],
    alpha: float,
) -> Kind:
    alpha, n, size = probability(alpha), len(y.values), design.intercept + len(design.names)
    if size == 0:
        raise DataError("The model has no terms and no intercept. Add a predictor.")
    if n <= size:
        raise DataError(
            f"{counted(n, 'observation')} and {counted(size, 'coefficient')} leave 0 error degrees "
            f"of freedom, so nothing can be tested. Give at least {size + 1:,} observations, or "
            "use fewer predictors."
        )
    values = y.owned()
    powers_of = (design.centre, design.unit) if isinstance(design, Powers) else None
    try:
        solution = least_squares(
            design.x, values, design.intercept, [*epsilons, y.epsilon], powers_of
        )
    except Collinear as found:
        raise DataError(_collinearity(design, found.weights)) from None
    table = regression_table(y.name, design, solution, n, alpha)
    if not table.total.ss or (not solution.sse and (values == values[0]).all()):
        raise constant_response(y)
    if not solution.sse:
        notes.append(PERFECT_FIT)
    if solution.digits < 6 and solution.inflation > 1e6 and not powers_of:
        notes.append(
            "The predictors are so nearly collinear that their own rounding leaves the "
            f"coefficients about {counted(max(int(solution.digits), 1), 'reliable digit')}. "
            "Subtract a central value from each, or use polynomial_regression for powers."
        )
    return kind(
        response=y.name,
        table=table,
        notes=warn(notes),
        observations=values,
        design=design,
        solution=solution,
    )


def regression_table(
    response: str, design: Design, solution: Solution, n: int, alpha: float
) -> AnovaTable:
    p, effects = len(design.names), solution.effects[int(design.intercept) :]
    predictor = design.variables[0] if len(design.variables) == 1 else "at least one predictor"
    claim = f"the mean of {response} changes with {predictor}"
    remarks = []
    if not design.intercept:
        claim = "at least one coefficient is not zero"
        remarks = ["With no intercept, the sums of squares and R² are uncentered: taken about 0."]
    terms = [("Regression", above(solution.noise, effects.dot(effects)), p, claim)] if p else []
    error = (solution.sse, n - len(solution.coef))
    return anova_table(terms, error, alpha, remarks=remarks)


def _collinearity(design: Design, weights: np.ndarray) -> str:
    """Say which predictor is a combination of earlier ones, and what that combination is."""
    slopes = -weights[int(design.intercept) : -1]
    name, x = design.names[len(slopes)], design.x[:, : len(slopes) + 1]
    if isinstance(design, Powers) and len(slopes):
        return (
            f"{design.variables[0]} has only {len(slopes) + 1} distinct values, too few for "
            f"degree={len(design.names)}. Use a degree of at most {len(slopes)}."
        )
    spreads = np.ptp(x, axis=0) if design.intercept else np.abs(x).max(axis=0)
    used = np.flatnonzero(np.abs(slopes) * spreads[:-1] > 1e-6 * spreads[-1])
    if not len(used):
        return (
            f"{name} is constant (S_xx = 0), so its coefficient cannot be estimated. Give it at "
            "least two values, or leave it out: the intercept needs no column of ones."
        )
    parts = [f"{slopes[j]:+.6g} {design.names[j]}" for j in used]
    constant = x[0, -1] - x[0, :-1] @ slopes
    if not math.isclose(constant, 0, abs_tol=1e-6 * spreads[-1]):
        parts.append(f"{constant:+.6g}")
    signed = [f"{part[0]} {part[1:].removeprefix('1 ')}" for part in parts]
    signed = signed if len(signed) <= 12 else [*signed[:10], "+ …"]
    return (
        f"The predictors are collinear: {name} = {' '.join(signed).removeprefix('+ ')}, so their "
        "coefficients cannot be told apart. Leave one of them out."
    )
