"""The worked solution of an interval.

`interval` solves the fit on a sheet that is never shown, and recalls values from it. Every kind
of interval then ends in `_conclude`.
"""

from typing import Any

import numpy as np

from textstat.errors import DataError
from textstat.exact import design_columns
from textstat.input.designs import Powers
from textstat.input.factors import tidy_label
from textstat.numerics.rounding import percent
from textstat.results.inference import Interval
from textstat.results.regression import SimpleRegression
from textstat.symbolic.quantity import Quantity
from textstat.symbolic.substitution import calculate, inputs_of, put_in
from textstat.symbolic.written import Written
from textstat.views.working import passages
from textstat.views.working.multiple import estimates_and_diagonal, multiple
from textstat.views.working.one_way import one_way
from textstat.views.working.sheet import Sheet
from textstat.views.working.simple import simple

MOST_INTERVALS = 10
OPENING = "The fit's own working gives "


def interval(found: Interval) -> Sheet:
    if found.origin is None:
        raise DataError(
            "This interval has no worked solution. explain() works for those from a fit's "
            "interval(), slope_interval(), coef_interval(), mean_interval() and "
            "prediction_interval(), before any map()."
        )
    kind, fit, at = found.origin
    if kind == "difference":
        solved = one_way(fit)
    elif isinstance(fit, SimpleRegression) and kind != "coefficients":
        solved = simple(fit)
    else:
        solved = multiple(fit)
    sheet = Sheet(solved.model, solved.rewritten)
    sheet.heading(f"{percent(1 - found.alpha)} {found.title}")
    if kind == "difference":
        _difference(sheet, solved, found, *at)
    elif kind == "slope":
        _recall(sheet, solved, "n", "bhat", "S_xx", "sigmahat")
        change = f"the change in the mean of {fit.response} for each unit of {fit.names[1]}"
        _conclude(sheet, "slope_interval", found, change)
    else:
        count = np.size(found.estimate)
        steps = _coefficients if kind == "coefficients" else _points
        steps(sheet, solved, found, min(count, MOST_INTERVALS))
        if count > MOST_INTERVALS:
            sheet.say("The other {rest} are found in the same way.", rest=count - MOST_INTERVALS)
    return sheet


def _recall(sheet: Sheet, solved: Sheet, *names: str) -> None:
    sheet.recall(OPENING, {name: solved[name].value for name in names})


def _conclude(sheet: Sheet, key: str, found: Interval, what: str) -> Quantity:
    """Write the interval's line and what it means, and return its two limits."""
    subject, form = sheet.sides(key)
    (quantile,) = (part for part in form.atoms(Written) if part.op == "t_upper")
    passages.quantile(sheet, quantile, found.alpha)
    inputs = inputs_of(form, sheet.known)
    halves = {part: sheet.compute(part) for part in form.parts}
    centre, margin = halves.values()
    centre.resolving(margin.value)
    limits = sheet.keep(calculate(form, halves)).resolving(margin.value)
    sheet.equation(
        subject, lambda: [form, put_in(form, inputs), put_in(form, halves), limits.written()], "in"
    )
    sheet.say(
        "With {level} confidence, {what} lies between {lower} and {upper}.",
        level=percent(1 - found.alpha),
        what=what,
        lower=(limits, 0),
        upper=(limits, 1),
    )
    return limits


def _difference(sheet: Sheet, solved: Sheet, found: Any, j: int, k: int) -> None:
    fit, sizes, means = found.origin.fit, solved["n_j"].value, solved["Xbar_j"].value
    first, second = fit.levels[j], fit.levels[k]
    sheet.say(
        "Level $j$ of {factor} is {j}, and level $k$ is {k}.", factor=fit.factor, j=first, k=second
    )
    values = {name: solved[name].value for name in ("n", "s", "Sbar_E")}
    values |= {"n_j": sizes[j], "n_k": sizes[k], "Xbar_j": means[j], "Xbar_k": means[k]}
    sheet.recall(OPENING, values)
    what = f"the mean of {fit.response} at {first} less that at {second}"
    lower, upper = _conclude(sheet, "difference_interval", found, what).value
    if fit.sigma2:
        verdict = (
            "contains 0, so it does not show" if lower < 0 < upper else "excludes 0, so it shows"
        )
        sheet.say(f"The interval {verdict} that the two means differ.")


def _coefficients(sheet: Sheet, solved: Sheet, found: Any, count: int) -> None:
    fit = found.origin.fit
    _recall(sheet, solved, "n", "p", "MSE")
    estimates, diagonal = estimates_and_diagonal(solved)
    for j, name in enumerate(fit.names[:count]):
        sheet.heading(name)
        sheet.recall("Here ", {"bhat_j": estimates[j], "c_jj": diagonal[j]})
        sheet.work("se_j")
        _conclude(sheet, "coefficient_interval", found, "this coefficient")


def _label(value: Any) -> Any:
    """A value as it was typed, or to six digits if it was computed."""
    value = tidy_label(value)
    is_computed = isinstance(value, float) and float(f"{value:.14g}") != value
    return f"{value:.6g}" if is_computed else value


def _points(sheet: Sheet, solved: Sheet, found: Any, count: int) -> None:
    kind, fit, points = found.origin
    points = {name: values[:count] for name, values in points.items()}
    is_line = isinstance(fit, SimpleRegression)
    x = fit.design.encode(points)
    if isinstance(fit.design, Powers):
        x = np.asarray(points[fit.names[1]], dtype=float)
    rows = np.column_stack(design_columns(fit.design, x))
    if is_line:
        _recall(sheet, solved, "n", "ahat", "bhat", "xbar", "S_xx", "sigmahat")
    else:
        _recall(sheet, solved, "n", "p", "sigmahat")
        for name in "Bhat", "inv(X.T*X)":
            sheet[name] = solved[name].value
            sheet.line(name)
    for i, row in enumerate(rows):
        where = ", ".join(f"{name} = {_label(values[i])}" for name, values in points.items())
        where = where or "any point"  # a model with the intercept alone
        sheet.heading(f"At {where}")
        sheet["x_0"] = row[1] if is_line else row[:, None]
        sheet.line("x_0")
        if not is_line:
            sheet.add_up("x_0.T*Bhat", "x_0*Bhat")
            sheet.work("Yhat_0", "h_0")
        what = "the mean" if kind == "mean" else "one new value"
        _conclude(sheet, f"{kind}_interval", found, f"{what} of {fit.response} at {where}")
