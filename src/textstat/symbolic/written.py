"""SymPy expressions that stay as they were written.

SymPy's own sums and products sort and merge their terms, so that a step such as
"add and subtract the mean" would vanish as soon as it was typed. `Written` is a tree
that keeps their order and brackets, and `parse` builds one from text.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

import sympy as sp
from sympy.core.symbol import Str

ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
    "negative": operator.neg,
    "group": lambda inside: inside,
    "sqrt": sp.sqrt,
    "abs": sp.Abs,
    "exp": sp.exp,
    "log": sp.log,
}
QUANTILES = {"t_upper": 2, "chi2_upper": 2, "F_upper": 3}
DISTRIBUTIONS = {"N": 2, "t": 1, "chi2": 1, "F": 2}
ARGUMENT_COUNTS = {
    **dict.fromkeys(["sqrt", "abs", "exp", "log", "inv", "tr", "E", "Var", "P"], 1),
    **QUANTILES,
    **DISTRIBUTIONS,
    "Cov": 2,
    "diff": 2,
}
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATORS |= {ast.Pow: "**", ast.BitOr: "±", ast.Eq: "=", ast.NotEq: "!=", ast.In: "in"}
_OPERATORS |= {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Is: "~"}


class NotationError(ValueError):
    """Text that is not an expression in the book's notation."""


class Written(sp.Expr):
    """An operation and its parts, in order: ``Written("-", a, b)`` is a − b.

    The leaves are ``("name", spelling, latex)`` and ``("number", digits)``. A sum is
    ``("Sum", term, index, size)`` and a relation is ``("relation", a, "<", b, ...)``.
    """

    is_commutative = True
    is_number = False

    def __new__(cls, *args: Any) -> "Written":
        return super().__new__(cls, *(Str(arg) if isinstance(arg, str) else arg for arg in args))

    @cached_property
    def pattern(self) -> list[Any]:
        """The operation and then its parts, for a `match` statement."""
        return [arg.name if isinstance(arg, Str) else arg for arg in self.args]

    @property
    def op(self) -> str:
        return self.pattern[0]

    @property
    def parts(self) -> list[Any]:
        return self.pattern[1:]

    @property
    def inner(self) -> list["Written"]:
        """The expressions that this one is made of, apart from the limit of a sum."""
        parts = self.parts[:1] if self.op in ("Sum", "Product") else self.parts
        return [part for part in parts if isinstance(part, Written)]

    def names(self) -> set[str]:
        """The spelling of every symbol in the expression."""
        if self.op == "name":
            return {self.parts[0]}
        return {name for part in self.inner for name in part.names()}


def numeral(digits: str) -> Written:
    """A number that prints with exactly these digits, such as "0.250" or "-1/3"."""
    return Written("number", digits)


ZERO, DOTS = numeral("0"), Written("dots")


def parse(source: str, latex_of: Callable[[str], str], sizes: dict[str, str]) -> Written:
    """Read Python's syntax, with ``=``, ``±`` (or ``+-``) and ``~`` added. Nothing is run."""
    python = re.sub(r"(?<![<>!=])=(?!=)", "==", " ".join(source.split()))
    python = re.sub(r"±|\+-", "|", python).replace("~", " is ")

    def operand(node: ast.expr, bracketed: bool) -> Written:
        inside = read(node)
        return Written("group", inside) if bracketed and inside.op != "/" else inside

    def read(node: ast.expr) -> Written:
        match node:
            case ast.Name(name):
                return Written("name", name, latex_of(name))
            case ast.Constant(value) if type(value) in (int, float):
                return numeral(str(value))
            case ast.UnaryOp(ast.USub(), inside):
                return Written("negative", read(inside))
            case ast.Attribute(inside, "T"):
                return Written("T", read(inside))
            case ast.BinOp(left, ast.Div() | ast.Pow() as op, right):
                return Written(_OPERATORS[type(op)], read(left), read(right))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                # Python's tree drops brackets; they show as a gap at either end.
                first = operand(left, left.col_offset != node.col_offset)
                second = operand(right, right.end_col_offset != node.end_col_offset)
                return Written(_OPERATORS[type(op)], first, second)
            case ast.Compare(left, ops, others) if all(type(op) in _OPERATORS for op in ops):
                parts: list[Any] = [read(left)]
                for relation, other in zip(ops, others, strict=True):
                    parts += [_OPERATORS[type(relation)], read(other)]
                return Written("relation", *parts)
            case ast.BoolOp(ast.And(), statements):
                return Written("and", *map(read, statements))
            case ast.Call(ast.Name("Sum" | "Product" as name), [term, *indices], []) if indices:
                total = read(term)
                for index in reversed(indices):
                    if (letter := ast.unparse(index)) not in sizes:
                        raise NotationError(f"{letter} is not an index; use one of {list(sizes)}.")
                    total = Written(name, total, letter, parse(sizes[letter], latex_of, sizes))
                return total
            case ast.Call(ast.Name("Cov"), [vector], []):
                return Written("Cov", read(vector))
            case ast.Call(ast.Name(name), args, []) if ARGUMENT_COUNTS.get(name) == len(args):
                return Written(name, *map(read, args))
        raise NotationError(
            f"Cannot read {ast.unparse(node)!r}. Use + - * / ** and .T, Sum(term, index), "
            f"or one of {', '.join(ARGUMENT_COUNTS)}."
        )

    try:
        return read(ast.parse(python, mode="eval").body)
    except SyntaxError as error:
        raise NotationError(f"Cannot read {source.strip()!r}: {error.msg}.") from None
