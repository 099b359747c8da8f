"""A fit's table and coefficients, displayed as fractions."""

from typing import Any

from textstat.exact import ExactFit, ExactTable
from textstat.results.table import Row
from textstat.views.blocks import Document, Grid, Heading
from textstat.views.display import ANOVA_COLUMNS


def in_fractions(result: Any) -> Document:
    """The display of an `ExactFit`, or of its table alone."""
    fit = ExactFit(result) if isinstance(result, ExactTable) else result
    rows = [[name, _text(value)] for name, value in zip(fit.names, fit.coef, strict=True)]
    coefficients = [Grid(["Coefficient", "Estimate"], rows)] if rows else []
    heading = Heading("Analysis of variance, in fractions")
    return Document([heading, _grid(fit.table), *coefficients])


def _grid(table: ExactTable) -> Grid:
    def cells(row: Row, *more: str) -> list[str]:
        return [row.source, _text(row.ss), str(row.df), *more]

    rows = [cells(row, _text(row.ms), _text(row.f)) for row in table.terms]
    rows += [cells(table.error, _text(table.error.ms), ""), cells(table.total, "", "")]
    return Grid(ANOVA_COLUMNS, rows)


def _text(value: Any) -> str:
    """A fraction, or 15 digits of one that is too long for a table."""
    if not value.is_Rational:
        return "undefined"
    return str(value) if abs(value.p) * value.q < 10**30 else f"≈ {float(value):.15g}"
