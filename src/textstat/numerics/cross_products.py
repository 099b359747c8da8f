"""The Gram matrix [Z, y]ᵀ[Z, y], where Z = [1, X], with X and y measured from an origin."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from textstat.input.numbers import DOT_LENGTH

_PIECES, _BITS = 4, 19


class Columns(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    origin: np.ndarray  # subtracted from the columns of x, then y; all zero without an intercept
    intercept: bool

    def blocks(self, entries: int = 40_000) -> Iterator[np.ndarray]:
        """[Z, y]ᵀ, in blocks that stay in the processor's cache. Each overwrites the one before."""
        x, y, origin, intercept = self
        width = intercept + len(origin)
        rows = min(len(y), DOT_LENGTH, 1024 * (1 + entries // 1024 // width))
        buffer = np.empty((width, rows))
        buffer[0] = 1
        for start in range(0, len(y), rows):
            block = buffer[:, : len(y) - start]
            np.subtract(x[start : start + rows].T, origin[:-1, None], block[int(intercept) : -1])
            np.subtract(y[start : start + rows], origin[-1], block[-1])
            yield block


def near_middle(values: np.ndarray) -> np.ndarray:
    """The median of a few rows. It is one of the data, so subtracting it seldom rounds."""
    sample = values[:: len(values) // 64 + 1].copy()
    sample.sort(0)
    return sample[len(sample) // 2]


def cross_products(columns: Columns, weights: np.ndarray | None = None) -> np.ndarray:
    """The Gram matrix in floating point or, given weights, that of [Z, y] @ weights."""
    gram: Any = None
    for block in columns.blocks():
        z = block if weights is None else weights.T.dot(block)
        # A matrix product is slow for a few long rows.
        part = np.vecdot(z[:, None], z) if len(z) < 9 and z.shape[1] > 500 else z @ z.T
        gram = part if gram is None else gram + part
    return gram


def exact_cross_products(columns: Columns) -> np.ndarray:
    """The Gram matrix as Decimals, with no rounding in its sums.

    Each number is cut into four integers of 19 bits. Products of those, and their sums, are
    exact even in floating point, so the work still runs at the speed of a matrix product.
    """
    peaks = np.max([np.abs(block).max(axis=1) for block in columns.blocks()], axis=0)
    exponents = np.frexp(peaks)[1] + 1 - _BITS
    width = len(peaks)
    total = np.zeros((_PIECES * width,) * 2, dtype=np.int64)
    for block in columns.blocks(10_000):
        pieces = np.empty((_PIECES, *block.shape))
        rest = np.multiply(block, np.ldexp(1.0, -exponents)[:, None], out=pieces[-1])
        for piece in pieces[:-1]:
            rest -= np.rint(rest, out=piece)
            rest *= 2.0**_BITS
        np.rint(rest, out=rest)
        stacked = pieces.reshape(_PIECES * width, -1)
        total += (stacked @ stacked.T).astype(np.int64)
    worth = 2 ** (_BITS * np.arange(_PIECES, dtype=object)[::-1])  # of a unit in each piece
    parts = total.astype(object).reshape(_PIECES, width, _PIECES, width)
    integers = worth.dot(worth.dot(parts).swapaxes(0, 1))
    units = np.array([Decimal(2) ** (e - _BITS * (_PIECES - 1)) for e in exponents.tolist()])
    return integers * units * units[:, None]
