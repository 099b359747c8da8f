"""Refuse a division, root or logarithm that some data would leave undefined.

Algebra would cancel x̄/x̄ and square √b away without asking whether x̄ is 0 or b is negative.
`requirements` lists the parts whose sign matters, and `require` proves each sign or refuses.
"""

from collections.abc import Sequence
from functools import cache

import sympy as sp

from textstat.symbolic import notation
from textstat.symbolic.meaning import Meaning
from textstat.symbolic.polynomials import Unverifiable, lowest_terms
from textstat.symbolic.printing import text
from textstat.symbolic.written import ZERO, Written

RISKS = {"!=": "zero", ">=": "negative", ">": "zero or negative"}


class Domain:
    """What is known of signs: the model's positive quantities, and hypotheses such as x̄ ≠ 0."""

    def __init__(self, unfolded: Meaning, signed: Meaning, given: Sequence[Written]) -> None:
        self.model, self.unfolded, self.signed = unfolded.model, unfolded, signed
        self.facts = [(self.model.parse(source), ">") for source in self.model.positive]
        self.facts += [(statement.parts[0], statement.parts[1]) for statement in given]

    def require(self, part: Written, sign: str) -> None:
        if not self.has_sign(part, sign):
            claim = text(Written("relation", part, sign, ZERO))
            raise Unverifiable(f"{text(part)} may be {RISKS[sign]}; if {claim}, say so in `given`")

    def requirements(self, expression: Written) -> list[tuple[Written, str]]:
        """Each part whose sign matters, and how it must compare with 0."""
        found = [each for part in expression.inner for each in self.requirements(part)]
        match expression.pattern:
            case "/", _, bottom:
                found.append((bottom, "!="))
            case "sqrt", inside:
                found.append((inside, ">="))
            case "log", inside:
                found.append((inside, ">"))
            case "**", base, power if not self.signed.number(power).is_Integer:
                found.append((base, ">"))
            case "**", base, power if self.signed(power) <= 0:
                found.append((base, "!="))
            case "name", spelling, _ if spelling not in self.model.sizes:
                symbol, _ = self.model.look_up(spelling)
                added = self.model.definitions.keys() - notation.model(self.model.name).symbols
                if symbol in added:  # the reader's own definition
                    found += self.requirements(self.model.parse(self.model.definitions[symbol]))
        return found

    def has_sign(self, part: Written, sign: str) -> bool:
        """Whether it is proved that part ≠ 0, part ≥ 0 or part > 0, as `sign` says."""
        value = self.signed.number(part)
        if value.is_positive or (value.is_negative and sign == "!="):
            return True
        if value.is_nonnegative and sign == ">=":
            return True
        if any(known in (sign, ">") and self.signed(fact) == value for fact, known in self.facts):
            return True
        return self._follows_from_parts(part, sign) or (
            sign == "!=" and self.is_never_zero(self.unfolded(part))
        )

    def _follows_from_parts(self, part: Written, sign: str) -> bool:
        match part.pattern:
            case "**", _, power if sign == ">=" and self.signed(power).is_even:
                return True
            case "group" | "**" | "sqrt", inside, *_:
                return self._is_number(inside) and self.has_sign(inside, sign)
            case "Sum", term, *_ if sign != "!=":
                return self.has_sign(term, sign)
            case "*" | "/" | "+" as op, *pair if op != "+" or sign != "!=":
                return all(self._is_number(each) and self.has_sign(each, sign) for each in pair)
            case "name", spelling, _ if spelling in self.model.definitions:
                return self.has_sign(self.model.parse(self.model.definitions[spelling]), sign)
        return False

    def _is_number(self, part: Written) -> bool:
        return isinstance(self.signed(part), sp.Expr)

    def is_never_zero(self, value: sp.Expr) -> bool:
        """Whether each factor of the value is a factor of something known not to be zero."""
        unexplained = _factors(value)
        for fact, sign in self.facts:
            if unexplained and sign != ">=" and not self.unfolded(fact).is_Pow:
                unexplained -= _factors(self.unfolded(fact))
        return lowest_terms(value) != 0 and not unexplained


@cache
def _factors(value: sp.Expr) -> frozenset[sp.Expr]:
    parts = lowest_terms(value).as_numer_denom()
    return frozenset(
        factor for part in parts for factor, _ in sp.factor_list(part)[1] if not factor.is_positive
    )
