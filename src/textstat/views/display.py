"""Each result as the textbook would print it."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

import numpy as np

from textstat.input.factors import tidy_label
from textstat.numerics.rounding import aligned, fixed, number, p_value, percent, to_precision
from textstat.results.anova import OneWay, TwoWay
from textstat.results.comparisons import Comparisons
from textstat.results.inference import Interval, Test
from textstat.results.regression import Regression
from textstat.results.table import AnovaTable, Row
from textstat.views.blocks import Block, Document, Grid, Heading, Paragraph

ANOVA_COLUMNS = ["Source", "Sum of squares", "df", "Mean square", "F ratio"]
MOST_ROWS = 40
METHOD_NAMES = {"bonferroni": "Bonferroni", "tukey": "Tukey–Kramer", "scheffe": "Scheffé"}


@singledispatch
def display(result: Any) -> Document:
    raise TypeError(f"A {type(result).__name__} has no display.")


@display.register
def _table(table: AnovaTable) -> Document:
    decisions = [_decision(row, table.alpha) for row in table.terms[:MOST_ROWS]]
    return Document(
        [Heading(table.title), anova_grid(table), *map(Paragraph, [*table.remarks, *decisions])]
    )


@display.register
def _anova(fit: OneWay | TwoWay) -> Document:
    return Document([*_table(fit.table).blocks, *_notes(fit.notes)])


@display.register
def _regression(fit: Regression) -> Document:
    estimates, se, t, p = _estimates(fit), fit.se, fit.t, fit.p_values
    blocks: list[Block] = [Heading(f"Linear regression of {fit.response}, n = {fit.n:,}")]
    if len(estimates) <= 8:
        blocks.append(Paragraph(f"Fitted: {fit.response} = {fitted_terms(fit, estimates)}"))
    if fit.observations is not None:
        quartiles = np.quantile(fit.residuals, [0, 0.25, 0.5, 0.75, 1])
        spread = [to_precision(q, fit.sigma, 4) for q in quartiles]
        header = ["Spread of", "Min", "Lower quartile", "Median", "Upper quartile", "Max"]
        blocks.append(Grid(header, [["Residuals", *spread]]))
    blocks += [
        _cut_grid(
            ["Coefficient", "Estimate", "Standard error", "t", "p-value"],
            len(estimates),
            lambda j: [fit.names[j], estimates[j], number(se[j]), _ratio(t[j]), p_value(p[j])],
        ),
        Paragraph(
            f"Residual standard error {number(fit.sigma)} on {fit.table.error.df:,} degrees of "
            f"freedom. R² = {fixed(fit.r_squared, 4)}, adjusted R² = {fixed(fit.adj_r_squared, 4)}."
        ),
    ]
    return Document([*blocks, *_table(fit.table).blocks[1:], *_notes(fit.notes)])


@display.register
def _interval(interval: Interval) -> Document:
    labels = interval.labels or {}
    estimate, lower, upper = np.atleast_1d(interval.estimate, interval.lower, interval.upper)

    def row(i: int) -> list[str]:
        half = (upper[i] - lower[i]) / 2
        names = [_label(values[i]) for values in labels.values()]
        return names + [to_precision(end[i], half) for end in (estimate, lower, upper)]

    grid = _cut_grid([*labels, "estimate", "lower", "upper"], len(estimate), row, len(labels))
    return Document([Heading(f"{percent(1 - interval.alpha)} {interval.title}"), grid])


@display.register
def _comparisons(found: Comparisons) -> Document:
    level, half = percent(1 - found.alpha), float((found.upper - found.lower).min()) / 2
    if found.method == "t":
        title = f"t intervals: each has {level} confidence by itself, not all together"
    else:
        title = f"{METHOD_NAMES[found.method]} intervals: {level} confidence for all together"

    def row(i: int) -> list[str]:
        ends = [to_precision(v[i], half) for v in (found.difference, found.lower, found.upper)]
        p = found.p_value[i]
        verdict = "undefined" if np.isnan(p) else "yes" if p <= found.alpha else "no"
        return [f"{found.first[i]} − {found.second[i]}", *ends, p_value(p), verdict]

    header = ["Pair", "Difference", "Lower", "Upper", "p-value", "Significant"]
    grid = _cut_grid(header, len(found.first), row)
    return Document([Heading(title), grid, *map(Paragraph, found.remarks)])


@display.register
def _test(test: Test) -> Document:
    cells = {test.symbol: _ratio(test.statistic)}
    if test.df:
        cells["Degrees of freedom"] = " and ".join(f"{n:.2f}".removesuffix(".00") for n in test.df)
    cells |= {"Critical value": _ratio(test.critical), "p-value": p_value(test.p_value)}
    grid = Grid(list(cells), [list(cells.values())], labels=0)
    verdict = f"At α = {test.alpha:g}, {conclusion(test.reject, test.claim)}"
    paragraphs = map(Paragraph, [*test.remarks, verdict])
    return Document([Heading(test.title), grid, *paragraphs])


def anova_grid(table: AnovaTable) -> Grid:
    rows = [*table.terms, table.error, table.total]
    squares = aligned((row.ss for row in rows), largest=6)
    means = [*aligned(row.ms for row in rows[:-1]), ""]

    def cells(i: int) -> list[str]:
        row = rows[i]
        test = [_ratio(row.f), _ratio(row.critical), p_value(row.p_value)]
        tested = i < len(table.terms)
        return [row.source, squares[i], str(row.df), means[i], *(test if tested else [""] * 3)]

    return _cut_grid([*ANOVA_COLUMNS, "Critical F", "p-value"], len(rows), cells)


def conclusion(reject: bool | None, claim: str) -> str:
    if reject is None:
        return "the test is undefined."
    decision, verb = ("reject", "show") if reject else ("do not reject", "do not show")
    return f"{decision} H₀." + (f" The data {verb} that {claim}." if claim else "")


def _decision(row: Row, alpha: float) -> str:
    if row.reject is None:
        return f"{row.source}: {conclusion(None, '')}"
    f, critical = _ratio(row.f), _ratio(row.critical)
    if f == critical:
        f, critical = number(row.f, 7), number(row.critical, 7)
    sign = "≥" if row.reject else "<"
    return (
        f"{row.source}: F = {f} {sign} {critical}, so at α = {alpha:g} "
        f"{conclusion(row.reject, row.claim)}"
    )


def _cut_grid(
    header: Sequence[str], count: int, row: Callable[[int], list[str]], labels: int = 1
) -> Grid:
    """A table of `count` rows, with the middle of a long one left out."""
    if count <= MOST_ROWS:
        return Grid(header, [row(i) for i in range(count)], labels)
    gap = [f"… {count - 20:,} more", *["…"] * (len(header) - 1)]
    return Grid(header, [*map(row, range(10)), gap, *map(row, range(count - 10, count))], labels)


def _ratio(value: float) -> str:
    return fixed(value, 2) if abs(value) < 1e7 else number(value)


def _estimates(fit: Regression) -> list[str]:
    """A coefficient that should be exactly zero comes out as rounding noise, and is shown as 0."""
    if fit.sigma:
        noise = 1e-9 * fit.se
    else:
        noise = np.abs(fit.solution.root).sum(axis=1) * fit.solution.noise**0.5
    coef = np.where(np.abs(fit.coef) < noise, 0, fit.coef)
    return [_estimate(b, se) for b, se in zip(coef, fit.se, strict=True)]


def _estimate(value: float, se: float) -> str:
    """At least five digits, and more if the standard error is small enough to need them."""
    if 0 < se * 100 < abs(value):
        return max(number(value, 5), to_precision(value, se, 2), key=len)
    return number(value, 5)


def fitted_terms(fit: Regression, estimates: list[str], times: str = " ") -> str:
    """The right side of the fitted equation, with `times` between each estimate and its name."""
    names = [""] * fit.intercept + [times + name for name in fit.design.names]
    terms = [
        f"{'−' if b.startswith('-') else '+'} {b.removeprefix('-')}{name}"
        for b, name in zip(estimates, names, strict=True)
    ]
    return " ".join([terms[0].removeprefix("+ ").replace("− ", "−", 1), *terms[1:]])


def _label(value: Any) -> str:
    value = tidy_label(value)
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _notes(notes: Sequence[str]) -> list[Block]:
    return [Paragraph(f"Note: {note}") for note in notes]
