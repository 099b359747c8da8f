"""What a written expression means: its definitions unfolded, down to data and parameters.

Start at `Meaning._translate`, which has a case for each operation. All that the checker knows of
probability is in `expectation`.
"""

from typing import Any

import sympy as sp

from textstat.symbolic import matrices, sums
from textstat.symbolic.matrices import Form, Matrix
from textstat.symbolic.notation import Model
from textstat.symbolic.polynomials import Unverifiable, collect, is_zero, repeated_factors
from textstat.symbolic.printing import text
from textstat.symbolic.written import ARITHMETIC, QUANTILES, Written

SIGMA = sp.Symbol("sigma", positive=True)
ERRORS = sp.MatrixSymbol("errors", sp.Symbol("n", positive=True), 1)


class Meaning:
    """Translates written expressions into the standard forms of `sums` and `matrices`.

    `keep` names positive quantities to leave folded, so that their sign stays in view.
    `hypotheses` replaces the meaning of some symbols. With `random`, each observation
    is its mean plus an error, which is how E sees it.
    """

    def __init__(
        self,
        model: Model,
        keep: tuple[str, ...] = (),
        hypotheses: dict[str, Written] | None = None,
        random: bool = False,
    ) -> None:
        self.model, self.keep, self.random = model, keep, random
        self.hypotheses = hypotheses or {}
        self._known: dict[Written, Any] = {}
        self._inside_mean = self if random else Meaning(model, (), hypotheses, random=True)

    def __call__(self, expression: Written) -> Any:
        if expression not in self._known:
            self._known[expression] = self._translate(expression)
        return self._known[expression]

    def read(self, source: str) -> Any:
        return self(self.model.parse(source))

    def number(self, expression: Written) -> sp.Expr:
        if isinstance(value := self(expression), Matrix):
            raise Unverifiable(f"{text(expression)} is a matrix, where a number is needed")
        return value

    def index(self, letter: str) -> sums.Index:
        return sums.Index(sp.Symbol(letter), self.read(self.model.sizes[letter]))

    def free_indices(self, value: Any) -> set[str]:
        return set(map(str, getattr(value, "free_symbols", ()))) & self.model.sizes.keys()

    def _translate(self, expression: Written) -> Any:
        op, parts = expression.op, expression.parts
        match expression.pattern:
            case "number", digits:
                return sp.Rational(digits)
            case "name", spelling, _ if spelling not in self.model.sizes:
                symbol, letters = self.model.look_up(spelling)
                value = self._symbol(symbol, list(letters))
                renamed = {sp.Symbol(old): sp.Symbol(new) for old, new in letters.items()}
                return value.xreplace(renamed) if letters else value
            case "Sum", term, letter, _:
                return sums.sum_over(self.number(term), self.index(letter))
            case "Product", factor, letter, _ if self.number(factor).is_positive:
                logarithm = sp.expand_log(sp.log(self(factor)))
                return sp.exp(sums.sum_over(logarithm, self.index(letter)))
            case "E", inside:
                return expectation(self._inside_mean(inside))
            case "Var" | "Cov", *_:
                first, second = self._inside_mean(parts[0]), self._inside_mean(parts[-1])
                second = matrices.transpose(second)
                return expectation((first - expectation(first)) * (second - expectation(second)))
            case "diff", function, variable if not self.random:
                return self._derivative(function, variable)
            case "T", matrix:
                return matrices.transpose(self(matrix))
            case "tr", matrix:
                return matrices.trace(self(matrix))
            case "inv", matrix:
                if self(matrix) not in map(self.read, self.model.invertible):
                    raise Unverifiable(f"{text(matrix)} is not known to have an inverse")
                return matrices.inverse(self(matrix))
            case "/", top, bottom:
                return self(top) / self._nonzero(bottom)
            case "**", base, power:
                whole = self.number(power).is_Integer and self(power) > 0
                return (self(base) if whole else self._nonzero(base)) ** self(power)
            case "log", inside:
                return sp.expand_log(sp.log(self._nonzero(inside)))
            case "+" | "-" | "*" | "negative" | "group", *_:
                return ARITHMETIC[op](*map(self, parts))
            case _ if op in ARITHMETIC:
                return ARITHMETIC[op](*map(self.number, parts))
            case _ if op in QUANTILES:
                return sp.Function(op, real=True)(*map(self.number, parts))
        raise Unverifiable(f"algebra alone says nothing of {text(expression)}")

    def _nonzero(self, expression: Written) -> sp.Expr:
        if is_zero(self.number(expression)):
            raise Unverifiable(f"{text(expression)} is zero")
        return self(expression)

    def _symbol(self, symbol: str, letters: list[str]) -> Any:
        """What a hypothesis or a definition makes of a symbol; failing those, a letter for it."""
        model = self.model
        if symbol in self.hypotheses:
            sides = model.parse(symbol), self.hypotheses[symbol]
            if self.random and any(is_random(model, side) for side in sides):
                raise Unverifiable("E and Var range over all samples: `given` cannot fix the data")
            return Meaning(model, self.keep, random=self.random)(sides[1])
        if symbol in model.definitions and symbol not in self.keep:
            value = self.read(model.definitions[symbol])
            if hidden := sorted(self.free_indices(value) - set(letters)):
                raise Unverifiable(f"{symbol} depends on {hidden[0]}, which is not its index")
            return value
        indices = [self.index(letter) for letter in letters]
        if symbol in model.means and self.random:
            if symbol in model.shapes:
                return self.read(model.means[symbol]) + matrices.from_chain((ERRORS,))
            return self.read(model.means[symbol]) + sums.Error(sp.Symbol(symbol), *indices)
        if symbol in model.shapes:
            rows, columns = map(self.read, model.shapes[symbol])
            if symbol in ("I", "I_p"):
                return Matrix({(): sp.S.One}, (rows, columns))
            return matrices.from_chain((sp.MatrixSymbol(symbol, rows, columns),))
        if indices:
            kind = sums.PositiveEntry if symbol in model.positive else sums.Entry
            return kind(sp.Symbol(symbol), *indices)
        if symbol in model.positive:
            return sp.Symbol(symbol, positive=True)
        return sp.pi if symbol == "pi" else sp.Symbol(symbol, real=True)

    def _derivative(self, function: Written, variable: Written) -> Any:
        """The derivative with the data held fixed."""
        name = variable.parts[0] if variable.op == "name" else None
        limits = {*self.model.sizes.values(), "n", "p", "q"}
        if name not in self.model.symbols.keys() - self.model.definitions.keys() - limits:
            raise Unverifiable(f"{text(variable)} is not a free parameter")
        unfolded = Meaning(self.model)
        value, free = unfolded.number(function), unfolded(variable)
        if isinstance(free, Matrix) and free.shape[1] == 1:
            ((vector,),) = free.terms
            return matrices.gradient(value, vector)
        if not isinstance(free, sp.Symbol):
            raise Unverifiable(f"{text(variable)} is neither a plain number nor a column")
        return value.diff(free)


def is_random(model: Model, expression: Written) -> bool:
    """Whether the expression is written in terms of the observations."""
    symbols = {model.look_up(name)[0] for name in expression.names() - model.sizes.keys()}
    definitions = [model.definitions[symbol] for symbol in symbols & model.definitions.keys()]
    return bool(symbols & model.means.keys()) or any(
        is_random(model, model.parse(source)) for source in definitions
    )


def expectation(value: Any) -> Any:
    """E of a polynomial in the errors, from linearity, Eε = 0 and Cov ε = σ²I alone."""
    if isinstance(value, Matrix):
        mean = Matrix({}, value.shape)
        for chain, coefficient in value.terms.items():
            unit = Matrix({chain: sp.S.One}, value.shape)
            mean += _mean(coefficient, unit, matrices.occurrences(chain, ERRORS))
        return mean
    return _mean(value, sp.S.One, 0)


def _mean(number: sp.Expr, matrix: Any, errors_in_matrix: int) -> Any:
    """E(number × matrix), term by term. A term with just one error has mean zero."""
    mean = matrix * 0
    for product, constant in collect(number, lambda part: part.has(sums.Error, ERRORS)).items():
        factors = repeated_factors(product)
        if not all(isinstance(factor, sums.Error | sums.Total | Form) for factor in factors):
            raise Unverifiable("E is linear: it does not pass through a ratio, root or logarithm")
        forms = [factor for factor in factors if isinstance(factor, Form)]
        vectors = errors_in_matrix + sum(matrices.occurrences(f.args, ERRORS) for f in forms)
        scalars = sum(map(sums.error_count, factors))
        if vectors + scalars > 2 or any(_divides_by_error(factor) for factor in factors):
            raise Unverifiable("it needs more than the errors' means, variances and covariances")
        if vectors + scalars == 0:
            mean += matrix * constant
        elif scalars == 2:
            mean += matrix * (SIGMA**2 * constant * sums.pair_errors(product))
        elif vectors == 2:
            mean += matrices.pair_error_vectors(forms, matrix, ERRORS) * (SIGMA**2 * constant)
    return mean


def _divides_by_error(factor: sp.Expr) -> bool:
    return any(power.base.has(sums.Error) and power.exp < 0 for power in factor.atoms(sp.Pow))
