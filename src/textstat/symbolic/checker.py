"""Decide whether two expressions are equal, or two statements equivalent.

Start at `Checker.holds`: two expressions are equal if the difference of their meanings is zero.
`equivalent` brings each statement to conditions such as g > 0, and matches those in pairs.

An answer of True is a proof, for all sizes and all data for which the model's `positive`
quantities are so. An answer of False means only that no proof was found.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import sympy as sp

from textstat.symbolic import matrices
from textstat.symbolic.domain import RISKS, Domain
from textstat.symbolic.matrices import Matrix
from textstat.symbolic.meaning import Meaning, is_random
from textstat.symbolic.notation import Model
from textstat.symbolic.polynomials import Opaque, Unverifiable, collect, is_zero, lowest_terms
from textstat.symbolic.printing import text
from textstat.symbolic.sums import Delta
from textstat.symbolic.written import ZERO, NotationError, Written

Condition = tuple[str, Any]  # (">", g) says that g > 0; likewise ">=" and "="
_MIRRORED = {"<": ">", "<=": ">=", ">": ">", ">=": ">=", "=": "="}


@lru_cache(maxsize=16)
def _meanings(model: Model) -> tuple[Meaning, Meaning]:
    """One that unfolds every definition, and one that keeps the signs of S_E, S_xx and so on."""
    return Meaning(model), Meaning(model, keep=tuple(model.positive))


class Checker:
    """The judge of one derivation, with its hypotheses and its unknowns."""

    def __init__(self, model: Model, given: Sequence[Written], unknowns: Sequence[Written]) -> None:
        self.model, self.unknowns = model, unknowns
        self.unfolded, self.signed = _meanings(model)
        self.meanings = [self.unfolded, self.signed]
        self.replacements: dict[sp.Expr, sp.Expr] = {}
        hypotheses, signs = {}, []
        for statement in [*map(model.parse, model.identities), *given]:
            match statement.pattern:
                case "relation", left, "!=", right if {text(left), text(right)} <= set(model.sizes):
                    indices = (self.unfolded.index(text(side)) for side in (left, right))
                    self.replacements[_single(Delta(*indices), statement)] = sp.S.Zero
                case "relation", _, sign, right if sign in RISKS and right == ZERO:
                    self.signed.number(statement.parts[0])  # a matrix has no sign
                    signs.append(statement)
                case "relation", left, "=", right if self._is_for_every_index(left, right):
                    hypotheses[left.parts[0]] = right
                case "relation", left, "=", right:
                    atom = _single(self.unfolded(left), statement)
                    self.replacements[atom] = self.unfolded(right)
                case _:
                    raise _cannot_assume(statement)
        self.domain = Domain(self.unfolded, self.signed, signs)
        if hypotheses:
            self.meanings.append(Meaning(model, hypotheses=hypotheses))
            self._require_possible(self.meanings[-1])

    def _require_possible(self, supposing: Meaning) -> None:
        # The last are the degrees of freedom, which the others divide by.
        for source in reversed(self.model.positive):
            if supposing.read(source).is_nonpositive:
                quantity = text(self.model.parse(source))
                raise NotationError(f"`given` contradicts the model, in which {quantity} > 0.")

    def _is_for_every_index(self, left: Written, right: Written) -> bool:
        """Whether left is a symbol that right can replace: μ_j = μ, but not μ_j = μ_k."""
        if left.op != "name" or left.parts[0] not in self.model.symbols:
            return False
        _, letters = self.model.look_up(left.parts[0])
        return self.unfolded.free_indices(self.unfolded(right)) <= letters.keys()

    def holds(self, left: Written, sign: str, right: Written) -> bool:
        """Whether left = right (or <, ≤, >, ≥) whatever the data and the parameters."""
        if sign == "=" and left.op == right.op == "P":
            return self.equivalent(left.parts[0], right.parts[0])
        self._require_defined(left, right)
        if sign == "=":
            return self._are_equal(left, right)
        conditions = self._conditions(Written("relation", left, sign, right), self.signed)
        # A perfect fit makes S_E zero. We may divide by it, but may not claim that S_E > 0.
        may_vanish = {
            self.signed.read(source): sp.Dummy(nonnegative=True)
            for source in self.model.positive
            if is_random(self.model, self.model.parse(source))
        }
        return all(
            g.xreplace(may_vanish).is_positive if kind == ">" else g.is_nonnegative
            for kind, g in conditions
        )

    def equivalent(self, first: Written, second: Written) -> bool:
        """Whether two equations, inequalities or systems of them have the same solutions."""
        self._require_defined(first, second)
        for meaning in self.meanings:
            these, those = self._conditions(first, meaning), self._conditions(second, meaning)
            if self._covers(these, those) and self._covers(those, these):
                return True
        solutions = [self._solution(statement) for statement in (first, second)]
        return None not in solutions and all(map(self._vanishes, solutions[0] - solutions[1]))

    def _require_defined(self, *expressions: Written) -> None:
        for part, sign in (each for x in expressions for each in self.domain.requirements(x)):
            if sign != ">=" and self._are_equal(part, ZERO):
                raise Unverifiable(f"{text(part)} is zero")
            self.domain.require(part, sign)

    def _are_equal(self, left: Written, right: Written) -> bool:
        return any(self._vanishes(meaning(left) - meaning(right)) for meaning in self.meanings)

    def _vanishes(self, value: Any) -> bool:
        numbers = value.terms.values() if isinstance(value, Matrix) else [value]
        return all(is_zero(number.xreplace(self.replacements)) for number in numbers)

    def _conditions(self, statement: Written, meaning: Meaning) -> list[Condition]:
        if statement.op == "and":
            return [each for part in statement.parts for each in self._conditions(part, meaning)]
        if statement.op != "relation":
            raise Unverifiable(f"{text(statement)} is not an equation or an inequality")
        conditions = []
        sides, signs = statement.parts[::2], statement.parts[1::2]
        for left, sign, right in zip(sides[:-1], signs, sides[1:], strict=True):
            if sign == "in" and right.op == "±":
                point, centre, margin = map(meaning.number, [left, *right.parts])
                conditions += [(">", point - centre + margin), (">", centre + margin - point)]
            elif sign == "=":
                conditions.append(("=", meaning(left) - meaning(right)))
            elif sign in _MIRRORED:
                excess = meaning.number(left) - meaning.number(right)
                excess = -excess if "<" in sign else excess
                conditions += [(_MIRRORED[sign], each) for each in _without_modulus(excess)]
            else:
                raise Unverifiable(f"algebra alone says nothing of {text(statement)}")
        return conditions

    def _covers(self, these: list[Condition], those: list[Condition]) -> bool:
        """Whether each of these conditions is one of those, but for a factor."""
        return all(
            any(kind == other and self._is_multiple(g, h, kind) for other, h in those)
            for kind, g in these
        )

    def _is_multiple(self, g: Any, h: Any, kind: str) -> bool:
        """Whether g is h times something positive (for an equation, something invertible)."""
        if isinstance(g, Matrix) and isinstance(h, Matrix):
            grams = [self.unfolded.read(source) for source in self.model.invertible]
            grams = [gram for gram in grams if gram.shape[1] == h.shape[0]]
            factors = [sp.S.One, *grams, *map(matrices.inverse, grams)]
            return any(self._is_scaled(g, factor * h) for factor in factors)
        if isinstance(g, Matrix) or isinstance(h, Matrix) or is_zero(h):
            return False
        ratio = lowest_terms(g / h)
        return bool(ratio.is_positive or (kind == "=" and ratio.is_negative))

    def _is_scaled(self, g: Matrix, h: Matrix) -> bool:
        """Whether g is h times a number that is not zero; any chain that both have gives it."""
        chain = next((chain for chain in g.terms if chain in h.terms), None)
        if chain is None or not self._is_multiple(g.terms[chain], h.terms[chain], "="):
            return False
        return self._vanishes(g * h.terms[chain] - h * g.terms[chain])

    def _solution(self, statement: Written) -> Any:
        """The one solution of linear equations in the unknowns; None if there may be others."""
        conditions = self._conditions(statement, self.unfolded)
        unknowns = [self.unfolded(unknown) for unknown in self.unknowns]
        if len(conditions) != len(unknowns) or not all(isinstance(u, sp.Symbol) for u in unknowns):
            return None
        if any(kind != "=" or isinstance(g, Matrix) for kind, g in conditions):
            return None
        sides = sp.Matrix([g for _, g in conditions])
        slopes = sides.jacobian(unknowns).applyfunc(lowest_terms)
        determinant = lowest_terms(slopes.det(method="laplace"))
        if slopes.has(*unknowns) or not self.domain.is_never_zero(determinant):
            return None
        return sp.Matrix(unknowns) - slopes.adjugate(method="laplace") * sides / determinant


def _single(value: Any, statement: Written) -> Opaque:
    """The one sum or entry whose value a hypothesis gives."""
    if not isinstance(value, Opaque):
        raise _cannot_assume(statement)
    return value


def _cannot_assume(statement: Written) -> NotationError:
    return NotationError(
        f"Cannot assume {text(statement)}. Give the value of one symbol or one sum, as in 'b = 0'; "
        "a sign, as in 'xbar != 0' or 'b > 0'; or two different indices, as in 'j != k'."
    )


def _without_modulus(excess: sp.Expr) -> list[sp.Expr]:
    """c − |u| is positive exactly when both c − u and c + u are."""
    parts = collect(excess, lambda part: part.has(sp.Abs))
    rest = parts.pop(sp.S.One, 0)
    match list(parts.items()):
        case [(sp.Abs() as modulus, weight)] if weight.is_negative:
            return [rest + weight * modulus.args[0], rest - weight * modulus.args[0]]
    return [excess]
