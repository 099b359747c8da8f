"""Mathematics as blocks of a document. The reader's names stay in the text, and never enter it."""

import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from textstat.symbolic.display import Line, inline_html
from textstat.symbolic.printing import latex, slashed, text
from textstat.symbolic.written import ZERO, Written
from textstat.views.blocks import Document, Grid, Inline, width
from textstat.views.working.quantity import MOST_COLUMNS, MOST_ROWS, Quantity

MOST_TERMS = 12
TEXT_WIDTH = 79
DOTS = Written("dots")
Item = TypeVar("Item")


class Working(Document):
    """A worked solution. It displays itself in Jupyter, and prints as plain text."""

    def html(self) -> str:
        rule = "border-left:2px solid rgba(128,128,128,0.35);padding-left:0.9em"
        return f'<div class="textstat-working" style="{rule}">{super().html()}</div>'

    def to_markdown(self) -> str:
        """The solution as Markdown, with its mathematics as LaTeX between dollar signs."""
        return self.markdown() + "\n"


@dataclass(frozen=True)
class Math:
    """Mathematics within a sentence or a table."""

    expression: Written
    plain: str = ""  # where plain text has a better spelling

    def text(self) -> str:
        return self.plain or text(self.expression)

    def html(self) -> str:
        return inline_html(self.expression)

    def markdown(self) -> str:
        return f"${latex(slashed(self.expression))}$"


@dataclass(frozen=True)
class Equation:
    """A line of working: symbol = formula = numbers = value."""

    subject: Written
    sides: Sequence[Line]

    def text(self) -> str:
        subject, sides, last = text(self.subject), list(self.sides), self.sides[-1].expression
        rows = []
        if last.op == "matrix":
            first, *rest = ([text(entry) for entry in row.parts] for row in last.parts)
            rows, sides = Grid(first, rest, labels=0).text().splitlines(), sides[:-1]
        lines = [side.text() for side in sides] + ["="] * bool(rows)
        if width(whole := " ".join([subject, *lines])) > TEXT_WIDTH:
            indent = " " * min(width(subject) + 1, 12)
            wrapped = (
                textwrap.fill(
                    line, TEXT_WIDTH, initial_indent=indent, subsequent_indent=indent + "  "
                )
                for line in lines
            )
            whole = f"{subject} " + "\n".join(wrapped).lstrip()
        return "\n".join([whole, *(f"    [ {row} ]" for row in rows)])

    def html(self) -> str:
        """The sides wrap where the page ends, and then their equals signs line up."""
        row = "display:flex;align-items:baseline"
        return (
            f'<div class="textstat-step" style="{row};margin:0.5em 0 0.8em 1em">'
            f'<div style="flex:none">{Line("", self.subject).html()}</div>'
            f'<div style="{row};flex-wrap:wrap;min-width:0">'
            f"{''.join(side.html() for side in self.sides)}</div></div>"
        )

    def markdown(self) -> str:
        sides = [side.latex() for side in self.sides]
        if sum(len(side.text()) for side in self.sides) < 60:
            return f"$$\n{latex(self.subject)} {' '.join(sides)}\n$$"
        aligned = " \\\\\n&".join(sides)
        return f"$$\n\\begin{{aligned}}\n{latex(self.subject)} &{aligned}\n\\end{{aligned}}\n$$"


def elided(count: int, most: int, item: Callable[[int], Item], gap: Item) -> list[Item]:
    """All the items, or if there are more than `most` the first three, a gap and the last."""
    if count <= most:
        return [item(place) for place in range(count)]
    return [item(0), item(1), item(2), gap, item(count - 1)]


def written(quantity: Quantity) -> Written:
    """A number or a matrix, as it is shown."""
    if not np.ndim(quantity.value):
        return quantity.numeral()
    height, length = quantity.value.shape

    def row(entry: Callable[[int], Any]) -> Written:
        return Written("row", *elided(length, MOST_COLUMNS, entry, DOTS))

    def numbers(i: int) -> Written:
        return row(lambda j: quantity.numeral(quantity.value[i, j]))

    return Written("matrix", *elided(height, MOST_ROWS, numbers, row(lambda j: DOTS)))


def inline(content: Any) -> Inline:
    """Words, mathematics, a quantity, (a quantity, an entry's place) or [a relation's sides]."""
    match content:
        case Math():
            return content
        case Written():
            return Math(content)
        case Quantity():
            return text(content.numeral())
        case tuple((Quantity() as quantity, place)):
            return text(quantity.numeral(quantity.value[place]))
        case list():
            sides = (written(side) if isinstance(side, Quantity) else side for side in content)
            return Math(Written("relation", *sides))
    return str(content)


def hypothesis(name: str) -> Math:
    """A hypothesis, from its name in plain text, such as H₀₁."""
    return Math(symbol(f"H_{{{unicodedata.normalize('NFKC', name[1:])}}}"), name)


def symbol(source: str) -> Written:
    """A symbol that no model declares, such as one with a number for its index."""
    return Written("name", source, source)


def all_zero(letter: str, indices: Sequence[Any]) -> Written:
    """The hypothesis that these effects or coefficients are all 0."""
    names = [symbol(f"{letter}_{{{indices[place]}}}") for place in range(min(len(indices), 4))]
    if len(indices) > 4:
        names[1:] = [DOTS, symbol(f"{letter}_{{{indices[-1]}}}")]
    return Written("relation", *(part for name in names for part in (name, "=")), ZERO)
