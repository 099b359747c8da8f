"""The sums and products that tie a table's entries together, and the gap that they fill next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sympy as sp

Rows = list[dict[str, sp.Symbol]]  # a symbol for each entry; the last rows are error and total
Values = Mapping[sp.Symbol, sp.Expr]


class Relation(NamedTuple):
    """An entry that is the sum, or the product, of others."""

    whole: sp.Symbol
    operation: Any
    parts: Sequence[sp.Symbol]

    def gaps(self, known: Values) -> list[sp.Symbol]:
        return [entry for entry in (self.whole, *self.parts) if entry not in known]

    def sides(self) -> sp.Tuple:
        return sp.Tuple(self.whole, self.operation(*self.parts))

    def solved_for(self, entry: sp.Symbol) -> sp.Expr:
        others = self.operation(*(part for part in self.parts if part != entry))
        if entry == self.whole:
            return others
        return self.whole - others if self.operation is sp.Add else self.whole / others


class Step(NamedTuple):
    """A gap and the formula that fills it, with the equation solved if no relation gave it.

    If the formula is a number, it is the one whole number that fits.
    """

    entry: sp.Symbol
    formula: sp.Expr
    equation: tuple[sp.Expr, sp.Expr] | None = None


def relations_of(rows: Rows, crossed: bool) -> list[Relation]:
    """In the order of use: a sum is exact, whereas a printed ratio has usually been rounded."""
    *terms, error, total = rows
    sums = [Relation(total[key], sp.Add, [row[key] for row in rows[:-1]]) for key in ("df", "ss")]
    if crossed:  # the third row, the interaction or else the error, has (r − 1)(s − 1) df
        sums.insert(0, Relation(rows[2]["df"], sp.Mul, [rows[0]["df"], rows[1]["df"]]))
    mean_squares = [Relation(row["ss"], sp.Mul, [row["df"], row["ms"]]) for row in rows[:-1]]
    ratios = [Relation(row["ms"], sp.Mul, [row["f"], error["ms"]]) for row in terms]
    return sums + mean_squares + ratios


def next_step(relations: list[Relation], known: Values) -> Step | None:
    return _by_one_relation(relations, known) or _by_substitution(relations, known)


def _by_one_relation(relations: list[Relation], known: Values) -> Step | None:
    for relation in relations:
        gaps = relation.gaps(known)
        if len(gaps) == 1:
            formula = relation.solved_for(gaps[0])
            divides_by_zero = formula.xreplace(known).has(sp.zoo, sp.nan)
            if not divides_by_zero:
                return Step(gaps[0], formula)
    return None


def _by_substitution(relations: list[Relation], known: Values) -> Step | None:
    """Write other gaps in terms of one, x, until some relation is a linear equation in x."""
    gaps = [gap for relation in relations for gap in relation.gaps(known)]
    for x in dict.fromkeys(reversed(gaps)):  # backwards, so that the error mean square is first
        in_x = {entry: entry for entry in (*known, x)}
        while step := _by_one_relation(relations, in_x):
            in_x[step.entry] = step.formula.xreplace(in_x)
        for relation in relations:
            if relation.gaps(in_x):
                continue
            left, right = relation.sides().xreplace(in_x)
            zero = sp.numer(sp.cancel(left - right))
            if sp.degree(zero, x) == 1 and sp.expand(zero.xreplace(known)).has(x):
                slope, constant = sp.Poly(zero, x).all_coeffs()
                return Step(x, sp.factor(-constant / slope), (left, right))
    return None
