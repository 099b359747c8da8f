"""Decide whether an expression is zero, treating it as a ratio of polynomials.

Every check ends in `is_zero`. Whatever is not arithmetic, such as a sum in standard form or a
root, counts as a letter. `collect` multiplies out the parts that a sum or an E acts on.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import sympy as sp


class Unverifiable(Exception):
    """A step that lies outside what the checker knows, or that has no meaning."""


class Opaque(sp.Expr):
    """A real number that ordinary algebra treats as a single letter."""

    is_commutative = True
    is_real = True
    is_number = False


def _is_whole_power(expression: sp.Expr) -> bool:
    return expression.is_Pow and expression.exp.is_Integer


def _is_arithmetic(expression: sp.Expr) -> bool:
    return expression.is_Add or expression.is_Mul or _is_whole_power(expression)


def _letters(expression: sp.Expr) -> set[sp.Expr]:
    if _is_arithmetic(expression):
        return set().union(*map(_letters, expression.args))
    if expression.is_Pow and expression.exp.is_Rational:
        return {_root(expression)}
    return set() if expression.is_Rational else {expression}


def _root(power: sp.Pow) -> sp.Expr:
    return power.base ** sp.Rational(1, power.exp.q)


def lowest_terms(expression: sp.Expr) -> sp.Expr:
    """The expression as one fraction with no common factor; far quicker than `sympy.cancel`."""
    # The second pass sees the square roots that the first has multiplied together.
    return _cancel(_cancel(expression))


@lru_cache(maxsize=4096)
def _cancel(expression: sp.Expr) -> sp.Expr:
    if expression.has(sp.nan, sp.zoo):
        raise Unverifiable("it divides by zero")
    letters = list(sp.ordered(_letters(expression)))
    field, *generators = sp.field([sp.Dummy() for _ in letters], sp.ZZ)
    generator_of = dict(zip(letters, generators, strict=True))

    @cache
    def convert(part: sp.Expr) -> Any:
        if part.is_Rational:
            return field(part.p) / part.q
        if part in generator_of:
            return generator_of[part]
        if not _is_arithmetic(part):
            return generator_of[_root(part)] ** part.exp.p
        if part.is_Pow:
            return convert(part.base) ** int(part.exp)
        return (sum if part.is_Add else math.prod)(map(convert, part.args))

    try:
        return convert(expression).as_expr(*letters) if letters else expression
    except ZeroDivisionError:
        raise Unverifiable("it divides by zero") from None


def is_zero(expression: sp.Expr) -> bool:
    return lowest_terms(expression) == 0


def collect(expression: sp.Expr, varies: Callable[[sp.Expr], bool]) -> dict[sp.Expr, sp.Expr]:
    """Multiply out only the parts that vary: {product of those parts: its coefficient}."""
    if not varies(expression):
        return {sp.S.One: expression}
    if expression.is_Add:
        pairs = [pair for term in expression.args for pair in collect(term, varies).items()]
    elif len(factors := repeated_factors(expression)) > 1:
        first, rest = collect(factors[0], varies), collect(sp.Mul(*factors[1:]), varies)
        pairs = [(u * v, a * b) for u, a in first.items() for v, b in rest.items()]
    else:
        return {expression: sp.S.One}
    coefficients = defaultdict(list)
    for product, coefficient in pairs:
        coefficients[product].append(coefficient)
    return {product: sp.Add(*terms) for product, terms in coefficients.items()}


def repeated_factors(product: sp.Expr) -> list[sp.Expr]:
    """The factors of a product, with a square listed twice."""
    factors = []
    for factor in sp.Mul.make_args(product):
        repeats = _is_whole_power(factor) and factor.exp > 0
        factors += [factor.base] * int(factor.exp) if repeats else [factor]
    return [factor for factor in factors if factor != 1]
