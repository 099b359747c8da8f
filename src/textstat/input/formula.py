"""A model formula and its data, as a response and a design matrix, with R's coding of factors."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from formulaic.transforms import TRANSFORMS

from textstat.errors import DataError
from textstat.input.designs import Design, Term, check_design_size
from textstat.input.factors import Factor, check_levels, factor, position
from textstat.input.formula_syntax import Expression, ParsedFormula, not_arithmetic, parse
from textstat.input.formula_values import Categorical, as_variable, columns_in, evaluate
from textstat.input.frames import column_names, complete_rows
from textstat.input.numbers import EPSILON, Numbers, numbers

Variables = dict[Expression, Numbers | Factor]


@dataclass(frozen=True, eq=False)
class FormulaDesign(Design):
    formula: ParsedFormula
    columns: tuple[str, ...]  # the data's columns that the predictors use
    observed: Variables  # with all their rows only if there is a factor to code afresh
    contrasts: dict[Expression, Any]  # for factors not coded against their first level
    state: dict[str, Any]  # what center(x) and its like learned from the data
    layout: tuple[Term, ...] = ()

    @property
    def variables(self) -> tuple[str, ...]:
        return self.columns

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.layout

    def encode(self, points: Mapping[str, Any]) -> np.ndarray:
        variables: Variables = {}
        for expression, seen in self.observed.items():
            values = evaluate(expression, points, self.state)
            name = f"x0: {seen.name}"
            if isinstance(seen, Factor):
                new = factor(values.values if isinstance(values, Categorical) else values, name)
                codes = np.array([position(v, name, seen.levels) for v in new.levels] + [-1])
                variable: Any = seen._replace(codes=codes[new.codes], complete=new.complete)
            else:
                variable = numbers(values, name, seen.values.ndim)
            if not variable.complete:
                raise DataError(f"{name} is missing or undefined at one of the points.")
            variables[expression] = variable
        return self.expanded(variables, max(map(len, points.values()), default=1)).x

    def sum_coded(self) -> "FormulaDesign":
        if not _has_factor(self.observed):
            return self
        coded = replace(self, contrasts=dict.fromkeys(self.observed, TRANSFORMS["contr"].sum()))
        return coded.expanded(self.observed, len(self.x))

    def expanded(self, variables: Variables, rows: int) -> "FormulaDesign":
        """Each term gives every product of one column from each of its variables."""
        full = _fully_coded(self.formula, variables)
        widths = [
            math.prod(_width(variables[e], e in dummies) for e in term)
            for term, dummies in zip(self.formula.terms, full, strict=True)
        ]
        check_design_size(rows, sum(widths))
        x, layout = np.empty((sum(widths), rows)), []
        names: list[str] = []
        for term, dummies in zip(self.formula.terms, full, strict=True):
            start = len(names)
            parts = [_columns(variables[e], e in dummies, self.contrasts.get(e)) for e in term]
            for combination in itertools.product(*reversed(parts)):
                first, *others = (
                    values if codes is None else values.take(codes)
                    for _, values, codes in combination
                )
                x[len(names)] = first
                for other in others:
                    x[len(names)] *= other
                names.append(":".join(name for name, _, _ in reversed(combination)))
            labels = [variables[e].name for e in term]
            layout.append(Term(":".join(labels), frozenset(labels), range(start, len(names))))
        return replace(self, x=x.T, names=tuple(names), layout=tuple(layout))


def from_formula(text: Any, data: Any) -> tuple[FormulaDesign, Numbers, list[float], list[str]]:
    """The design, the response, each column's relative rounding, and notes."""
    if not isinstance(text, str):
        raise DataError(f'formula must be text such as "y ~ x", not a {type(text).__name__}.')
    available = column_names(data)
    formula = parse(text, tuple(map(str, available)) if "." in text else ())
    expressions = list(dict.fromkeys(itertools.chain(*formula.terms)))
    state: dict[str, Any] = {}
    response = numbers(evaluate(formula.response, data, state), formula.response.text)
    values = [evaluate(expression, data, state) for expression in expressions]
    found = [as_variable(v, e.text) for v, e in zip(values, expressions, strict=True)]
    (response, *found), notes = complete_rows([response, *found])
    notes += [note for v in found if isinstance(v, Factor) for note in check_levels(v)]
    observed = dict(zip(expressions, found, strict=True))
    _refuse_empty_cells(formula, observed)
    for left, right in formula.nestings:
        if any(v.name == left and isinstance(v, Numbers) for v in found):
            raise not_arithmetic(left, "/", right)
    contrasts = {
        expression: value.contrasts() if isinstance(value.contrasts, type) else value.contrasts
        for expression, value in zip(expressions, values, strict=True)
        if isinstance(value, Categorical)
    }
    used = tuple(dict.fromkeys(name for e in expressions for name in columns_in(e, available)))
    rows = slice(None if _has_factor(observed) else 1)
    kept: Variables = {
        e: Numbers(v.name, v.values[rows].copy()) if isinstance(v, Numbers) else v
        for e, v in observed.items()
    }
    blank = FormulaDesign(np.empty(0), (), formula.intercept, formula, used, kept, contrasts, state)
    design = blank.expanded(observed, response.rows)
    epsilons = [
        max(getattr(observed[e], "epsilon", EPSILON) for e in expressions)
        for expressions, term in zip(formula.terms, design.terms, strict=True)
        for _ in term.columns
    ]
    return design, response, epsilons, notes


def _has_factor(variables: Variables) -> bool:
    return any(isinstance(variable, Factor) for variable in variables.values())


def _fully_coded(formula: ParsedFormula, variables: Variables) -> list[set[Expression]]:
    """For each term, the factors that need a column for every level.

    A factor gives up one column if the model already holds the rest of its term.
    """
    factors = {e for e, variable in variables.items() if isinstance(variable, Factor)}
    earlier: list[set[Expression]] = [set()] if formula.intercept else []
    full = []
    for term in map(set, formula.terms):
        full.append(
            {
                e
                for e in term & factors
                if not any(
                    term - {e} <= held and held - (term - {e}) <= factors for held in earlier
                )
            }
        )
        earlier.append(term)
    return full


def _width(variable: Numbers | Factor, full: bool) -> int:
    if isinstance(variable, Factor):
        return len(variable.levels) - (not full)
    return variable.values[0].size


def _columns(variable: Numbers | Factor, full: bool, contrasts: Any) -> list[tuple[str, Any, Any]]:
    """Each column's name and values. A factor's values are per level, and come with its codes."""
    name = variable.name
    if isinstance(variable, Numbers):
        if variable.values.ndim == 1:
            return [(name, variable.values, None)]
        return [(f"{name}[{j + 1}]", values, None) for j, values in enumerate(variable.values.T)]
    levels = list(variable.levels)
    if full or contrasts is None:
        first = 0 if full else 1
        labels, coding = levels[first:], np.eye(len(levels))[first:]
    else:
        try:
            matrix = contrasts.get_coding_matrix(levels)
        except (AttributeError, ValueError) as error:
            raise DataError(f"{name} has no valid contrasts, such as contr.sum: {error}") from None
        labels, coding = list(matrix.columns), matrix.to_numpy(dtype=float).T
    codes = variable.codes.astype(np.intp)  # once, not in every `take`
    return [(f"{name}[{v}]", row, codes) for v, row in zip(labels, coding, strict=True)]


def _refuse_empty_cells(formula: ParsedFormula, variables: Variables) -> None:
    for term in formula.terms:
        factors = [v for v in map(variables.get, term) if isinstance(v, Factor)]
        shape = [len(v.levels) for v in factors]
        if len(factors) < 2:
            continue
        check_design_size(1, math.prod(size - 1 for size in shape))
        filled = np.zeros(shape, dtype=bool)
        filled[tuple(v.codes for v in factors)] = True
        if not filled.all():
            cell = [v.levels[j] for v, j in zip(factors, np.argwhere(~filled)[0], strict=True)]
            raise DataError(
                f"The cell ({', '.join(map(str, cell))}) is empty, so the coefficients of "
                f"{':'.join(e.text for e in term)} cannot be estimated. Leave that term out, or "
                "use two_way, whose Type II table allows empty cells."
            )
