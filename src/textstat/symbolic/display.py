"""Lines of working, laid out for a notebook, the book and a terminal.

`Lines` is what `Formula.at` returns and `Derivation` what `derive` returns; both are made of
`Line`s. The styles are inline, so that one output serves JupyterLab and the built book.
"""

import re
from dataclasses import dataclass
from html import escape

from textstat.symbolic.printing import LATEX, TEXT, latex, latex_pieces, signed, slashed, text
from textstat.symbolic.written import Written

_ROW = "display:flex;flex-wrap:wrap;align-items:baseline"
_RULE = "1px solid rgba(128,128,128,0.25)"
_MATH_AND_STOP = re.compile('<span class="math">[^<]*</span>[.,;:]')
_MARKS = {"checked": "✓", "argued": "Argued in words:", "start": "Start:"}


@dataclass(frozen=True)
class Line:
    """An expression, after the sign that joins it to the line before."""

    sign: str
    expression: Written

    def text(self) -> str:
        return signed(self.sign, self.expression, TEXT)

    def latex(self) -> str:
        return signed(self.sign, self.expression, LATEX)

    def html(self, hanging: bool = False) -> str:
        """One piece of mathematics for each term, so that the browser can wrap the line."""
        first, *rest = latex_pieces(self.sign, self.expression)
        box = style = ""
        if hanging:  # equals signs fall under one another, and a wrapped line further in
            box, style = "padding-left:3.4em;min-width:60%", "margin-left:-1.2em"
            if not self.sign:
                style = "margin-left:-3.4em;min-width:2.2em;text-align:right"
        pieces = _piece(first, style) + "".join(map(_piece, rest))
        scrolling = "box-sizing:border-box;max-width:100%;overflow-x:auto;overflow-y:hidden"
        return f'<div style="{_ROW};{scrolling};{box}">{pieces}</div>'


def _piece(source: str, style: str = "") -> str:
    math = _math(rf"\displaystyle {source}")
    return f'<span style="white-space:nowrap;padding:0.25em 0;{style}">{math}</span>'


def _math(source: str) -> str:
    return rf'<span class="math">\({escape(source)}\)</span>'


def inline_html(expression: Written) -> str:
    """Mathematics within a sentence."""
    return _math(latex(slashed(expression)))


def _words(source: str) -> str:
    # An element of its own keeps a dollar sign or backslash from opening mathematics.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(source))


@dataclass(frozen=True, repr=False)
class Lines:
    """A formula with numbers put in: symbol = formula = numbers = value."""

    lines: list[Line]

    def __repr__(self) -> str:
        return " ".join(line.text() for line in self.lines)

    def _repr_html_(self) -> str:
        sides = "".join(line.html() for line in self.lines)
        return f'<div class="textstat-numbers" style="{_ROW};margin:0.4em 0">{sides}</div>'


@dataclass(frozen=True)
class Step:
    """A line of a derivation, with its reason and its status: checked, argued or start."""

    line: Line
    reason: list[str | Written]
    status: str

    def reason_text(self) -> str:
        return "".join(part if isinstance(part, str) else text(part) for part in self.reason)

    def text(self) -> str:
        indent = "  " if self.line.sign else ""
        return f"{indent}{self.line.text()}\n      {_MARKS[self.status]} {self.reason_text()}"

    def html(self) -> str:
        """The reason stands beside the line where there is room, and otherwise under it."""
        reason = "".join(
            _words(part) if isinstance(part, str) else inline_html(part) for part in self.reason
        )
        reason = _MATH_AND_STOP.sub(r'<span style="white-space:nowrap">\g<0></span>', reason)
        if self.status == "checked":
            mark = '<span role="img" aria-label="Checked:" style="color:#009e73">✓</span>'
        else:
            mark, reason = "&nbsp;", f"<strong>{_MARKS[self.status]}</strong> {reason}"
        rule = "" if self.line.sign else f"border-top:{_RULE}"
        return (
            f'<div class="{self.status}" style="{_ROW};padding:0.25em 0;{rule}">'
            f"{self.line.html(hanging=True)}"
            '<div style="display:flex;align-items:baseline;flex-grow:1;width:18em;'
            'max-width:100%;font-size:0.85em;line-height:1.35">'
            f'<span style="min-width:2.6em;padding-right:0.5em;text-align:right">{mark} </span>'
            f"<span>{reason}</span></div></div>"
        )


@dataclass(frozen=True, repr=False)
class Derivation:
    """The steps that `derive` accepted."""

    steps: list[Step]
    given: list[Written]
    anchors: list[str]

    def _verdict(self) -> str:
        statuses = {step.status for step in self.steps}
        if "argued" not in statuses:
            return "SymPy has checked every step, for all sizes."
        if "checked" not in statuses:
            return "SymPy has checked none of these steps."
        return "SymPy has checked the steps marked ✓, for all sizes, but not those argued in words."

    def __repr__(self) -> str:
        given = [f"Suppose that {text(hypothesis)}." for hypothesis in self.given]
        return "\n".join([*given, *(step.text() for step in self.steps), self._verdict()])

    def _repr_html_(self) -> str:
        parts = [f'<span id="{anchor}"></span>' for anchor in self.anchors]
        parts += [f"<div>Suppose that {_math(latex(each))}.</div>" for each in self.given]
        parts += [step.html() for step in self.steps]
        parts.append(
            f'<div style="border-top:{_RULE};padding-top:0.3em;font-size:0.8em;text-align:right">'
            f"{self._verdict()}</div>"
        )
        body = "\n".join(parts)
        return (
            f'<div class="textstat-derivation" style="width:100%;margin:0.4em 0">\n{body}\n</div>'
        )
