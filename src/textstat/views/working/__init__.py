"""Worked solutions: the book's formulas with the reader's numbers in them, in exact arithmetic.

There is a module for each kind of result; start with `one_way`. Each writes on a `sheet`, with
the `passages` that they share, and `typeset` prints the mathematics.
"""

from typing import Any

from textstat.exact import check_size
from textstat.results.anova import OneWay, TwoWay
from textstat.results.inference import Interval
from textstat.results.regression import Regression, SimpleRegression
from textstat.summaries.gaps import CompletedTable
from textstat.views.working.gaps import gaps
from textstat.views.working.intervals import interval
from textstat.views.working.multiple import multiple
from textstat.views.working.one_way import one_way
from textstat.views.working.simple import simple
from textstat.views.working.two_way import two_way
from textstat.views.working.typeset import Working

__all__ = ["Working", "explain"]

_SOLUTIONS: dict[type, Any] = {
    OneWay: one_way,
    TwoWay: two_way,
    SimpleRegression: simple,
    Regression: multiple,
    Interval: interval,
    CompletedTable: gaps,
}


def explain(result: Any) -> Working:
    """The worked solution of a fit, an interval or a completed table."""
    fit = result.origin.fit if isinstance(result, Interval) and result.origin else result
    if isinstance(fit, OneWay | TwoWay | Regression):
        check_size(fit)
    sheet = _SOLUTIONS[type(result)](result)
    for note in getattr(fit, "notes", ()):
        sheet.say("Note: {note}", note=note)
    return sheet.finish()
