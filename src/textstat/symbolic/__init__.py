"""The course's formulas as SymPy objects, and derivations that SymPy checks.

Text is read into a `written` expression, in the `notation` of a model; `printing` and `display`
show it. From there, two paths lead on:

- Numbers. `formulas` holds the book's formulas. `substitution` puts numbers into one and works it
  out, each number a `quantity` that knows how many digits to show. `given` reads a reader's own.
- Proofs. For a `derivation`, the `checker` sees that each line is defined (`domain`) and compares
  the `meaning` of the lines, by the algebra in `sums`, `matrices` and `polynomials`.
"""

from textstat.symbolic.derivation import DerivationError, derive
from textstat.symbolic.formulas import Formula, all_formulas, formula
from textstat.symbolic.notation import model
from textstat.symbolic.printing import latex, text
from textstat.symbolic.written import NotationError

__all__ = [
    "DerivationError",
    "Formula",
    "NotationError",
    "all_formulas",
    "derive",
    "formula",
    "latex",
    "model",
    "text",
]
