"""Read a derivation, have each step checked, and see that it reaches its formula.

Start at `derive`. `_Argument` turns the steps into single claims, and the `checker` judges those.
"""

import re
from collections.abc import Sequence

from textstat.symbolic import notation
from textstat.symbolic.checker import Checker
from textstat.symbolic.display import Derivation, Line, Step
from textstat.symbolic.formulas import Formula, formula
from textstat.symbolic.notation import Model
from textstat.symbolic.polynomials import Unverifiable
from textstat.symbolic.printing import text
from textstat.symbolic.written import NotationError, Written

_STEP = re.compile(r"([^#]*)((?:#.*\s*)*)")
_SIGN = re.compile(r"(<=>|<=|>=|[=<>~]|)(.*)", re.DOTALL)


class DerivationError(ValueError):
    """A step that the checker refuses."""


def derive(
    model: str | Model,
    steps: str,
    *,
    establishes: str | Sequence[str] = (),
    given: str | Sequence[str] = (),
    solve_for: str = "",
) -> Derivation:
    """Check a derivation step by step, for all sample sizes, and display it.

    Parameters
    ----------
    model : str or Model
        "one_way", "two_way", "additive", "simple" or "multiple": whose symbols are used.
    steps : str
        Each step is an expression followed by ``# its reason``. A step that starts with
        ``=`` continues a chain of equalities, one that starts with ``<=>`` restates an
        equation or inequality, and any other begins a new chain. A reason that starts with
        ``argued:`` marks a step that is not checked. Backticks in a reason hold notation.
    establishes : str or sequence of str
        Keys of the model's formulas that the steps must reach.
    given : str or sequence of str
        Hypotheses, such as ``"b = 0"``, ``"xbar != 0"`` or ``"j != k"``. They are displayed.
    solve_for : str
        The unknowns of a system of equations, such as ``"a, b"``.

    Raises
    ------
    DerivationError
        If a step is wrong, or cannot be proved from the definitions, the algebra of sums
        and matrices, the linearity of E, Eε = 0 and Cov ε = σ²I. A divisor must be known not to
        be zero, and a root's or a logarithm's argument must have a known sign. The course's
        own conditions are assumed: the degrees of freedom, S_xx and the error sum of squares
        may be divided by, and XᵀX has an inverse.

    Examples
    --------
    >>> from textstat.symbolic import derive
    >>> derive("simple", '''
    ...     Sum(x_i - xbar, i) = Sum(x_i, i) - n*xbar  # Split the sum.
    ...     = 0                                        # Define the mean.
    ... ''')
    Σ_i (x_i − x̄) = Σ_i x_i − n x̄
          ✓ Split the sum.
      = 0
          ✓ Define the mean.
    SymPy has checked every step, for all sizes.
    """
    model = notation.model(model) if isinstance(model, str) else model
    hypotheses = [model.parse(source) for source in _listed(given)]
    unknowns = [model.parse(name) for name in solve_for.split(",") if name]
    formulas = [formula(f"{model.name}.{key.split('.')[-1]}") for key in _listed(establishes)]
    parsed = _read(model, steps)
    try:
        checker = Checker(model, hypotheses, unknowns)
    except Unverifiable as error:
        raise DerivationError(f"`given` is refused: {error}.") from None
    argument = _Argument(checker, _estimates(model, unknowns))
    for number, step in enumerate(parsed, 1):
        try:
            argument.take(step)
        except Unverifiable as error:
            raise DerivationError(
                f"Step {number} is refused: {error}.\n"
                f"  The step: {step.line.text()}\n  Its reason: {step.reason_text()}"
            ) from None
    for target in formulas:
        _confirm(target, argument.reached, hypotheses)
    return Derivation(parsed, hypotheses, [target.anchor for target in formulas])


def _listed(value: str | Sequence[str]) -> Sequence[str]:
    return [value] if isinstance(value, str) else value


def _read(model: Model, source: str) -> list[Step]:
    pairs = [pair for pair in _STEP.findall(source) if "".join(pair).strip()]
    if not pairs:
        raise DerivationError("There are no steps. Write each as: expression  # reason")
    steps = []
    for number, (written, comment) in enumerate(pairs, 1):
        sign, expression = _SIGN.findall(written.strip())[0]
        reason = " ".join(re.sub(r"(?m)^\s*#", "", comment).split())
        words = re.sub(r"(?i)^argued:\s*", "", reason)
        if not words:
            raise DerivationError(f"Step {number} has no reason. Put '# the reason' after it.")
        try:
            line = Line(sign, model.parse(expression))
            pieces = [model.parse(x) if at % 2 else x for at, x in enumerate(words.split("`"))]
        except NotationError as error:
            raise DerivationError(f"Step {number}: {error}") from None
        is_restated = number < len(pairs) and pairs[number][0].strip().startswith("<=>")
        if words != reason:
            steps.append(Step(line, pieces, "argued"))
        elif is_restated and not sign:  # what equivalences start from is not itself a claim
            steps.append(Step(line, pieces, "start"))
        else:
            steps.append(Step(line, pieces, "checked"))
    return steps


def _estimates(model: Model, unknowns: list[Written]) -> dict[Written, Written]:
    """The solution for b is called b̂."""
    hatted = {unknown: f"{unknown.parts[0]}hat" for unknown in unknowns}
    return {key: model.parse(name) for key, name in hatted.items() if name in model.symbols}


class _Argument:
    """The state of a derivation after each step. `take` refuses a step that does not follow."""

    def __init__(self, checker: Checker, estimates: dict[Written, Written]) -> None:
        self.checker, self.estimates = checker, estimates
        self.reached: set[Written] = set()  # the statements that count as established
        self.equals: list[Written] = []  # the chain's expressions so far, all equal
        self.statement: Written | None = None  # what a next step may restate with <=>

    def take(self, step: Step) -> None:
        sign, expression = step.line.sign, step.line.expression
        is_argued = step.status == "argued"
        if sign == "<=>":
            self._restate(expression, is_argued)
        if sign == "<=>" or step.status == "start" or (is_argued and expression.op == "and"):
            self.statement, self.equals = expression, []
            return
        sides = expression.parts if expression.op == "relation" else [expression]
        if not sign:
            self.equals = [sides.pop(0)]
        elif self.equals:
            sides.insert(0, sign)
        else:
            raise Unverifiable("there is no expression before it to continue")
        if not sides and not is_argued:
            raise Unverifiable("it states nothing; write it as 'left = right'")
        for relation, right in zip(sides[::2], sides[1::2], strict=True):
            self._extend(relation, right, is_argued)
        self.statement = None if sign else expression

    def _restate(self, statement: Written, is_argued: bool) -> None:
        if self.statement is None:
            raise Unverifiable("there is no statement before it to restate")
        if is_argued:
            return
        if not self.checker.equivalent(self.statement, statement):
            raise Unverifiable(f"it is not shown to say the same as {text(self.statement)}")
        if self.estimates:
            solved = statement.xreplace(self.estimates)
            self.reached.update(solved.parts if solved.op == "and" else [solved])

    def _extend(self, relation: str, right: Written, is_argued: bool) -> None:
        """Add one link, such as "= right", to the chain."""
        left = self.equals[-1]
        if not is_argued and not self.checker.holds(left, relation, right):
            claim = text(Written("relation", left, relation, right))
            raise Unverifiable(f"the definitions do not give {claim}")
        if is_argued and relation == "=":  # an identity is not established in words
            self.equals = []
        self.reached.update(Written("relation", each, relation, right) for each in self.equals)
        if right.op == "P" and not is_argued:  # an interval is reached as the event in P{…}
            self.reached.update(right.parts)
        self.equals = [*self.equals, right] if relation == "=" else [right]


def _unbracketed(expression: Written) -> Written:
    return expression.replace(
        lambda part: isinstance(part, Written) and part.op == "group", lambda part: part.parts[0]
    )


def _confirm(target: Formula, reached: set[Written], hypotheses: list[Written]) -> None:
    forms = [target.statement]
    if target.relation == "=":
        forms.append(Written("relation", target.rhs, "=", target.lhs))
        if any("=" in hypothesis.parts for hypothesis in hypotheses):
            raise DerivationError(f"{target.key} holds in general: derive it without `given`.")
    if not set(map(_unbracketed, forms)) & set(map(_unbracketed, reached)):
        raise DerivationError(f"The steps do not reach {target.key}, which is written {target!r}.")
