"""Sums of squares for one and two factors.

Each is a sum of squared deviations, never a difference of two large sums. Means are kept as
offsets from a common origin, so that data near 10¹² lose no more digits than data near 0.
"""

from typing import Any, NamedTuple

import numpy as np

from textstat.input.numbers import DOT_LENGTH

_LONG_LEVEL = 20_000
_ONES = np.ones(DOT_LENGTH)


class OneWaySums(NamedTuple):
    """For many experiments at once, each field but `sizes` has a leading axis of experiments."""

    sizes: np.ndarray
    grand_mean: Any
    means: np.ndarray
    effects: np.ndarray  # each level's mean, less the grand mean
    within: np.ndarray  # each level's sum of squares about its mean
    ss_a: Any
    ss_e: Any


def grouped_sums(y: np.ndarray, sizes: np.ndarray) -> OneWaySums:
    """The sums for observations that stand level after level along the last axis of y."""
    n, ends, counts = y.shape[-1], np.add.accumulate(sizes), sizes.astype(float)
    if y.ndim > 1 or n <= _LONG_LEVEL * len(sizes):
        starts = ends - sizes
        rough = np.add.reduceat(y, starts, -1) / counts  # each level's total over its size
        deviations = rough.repeat(sizes, -1)
        np.subtract(y, deviations, out=deviations)
        total = np.add.reduceat(deviations, starts, -1)
        squares = np.add.reduceat(np.square(deviations, out=deviations), starts, -1)
    else:  # the same, one long level at a time
        rough, total, squares = np.array([*map(_long_level, np.split(y, ends[:-1]))]).T
    # Deviations from the true mean sum to zero, so their mean is the rough mean's error.
    error = total / counts
    within = abs(squares - total * error)
    origin = rough.T[0]  # .T puts the levels first, if there are many experiments
    offsets = (rough.T - origin) + error.T
    centre = counts.dot(offsets) / n
    effects = (offsets - centre).T
    ss_a = np.square(effects).dot(counts)  # Σ n_j (X̄_j − X̄)²
    ss_e = np.add.reduce(within, -1)  # ΣΣ (X_ij − X̄_j)²
    return OneWaySums(sizes, origin + centre, rough + error, effects, within, ss_a, ss_e)


def _long_level(y: np.ndarray) -> tuple[float, float, float]:
    """A rough mean, and the sums of the deviations from it and of their squares."""
    sample = y[::64]
    rough = sample.sum() / len(sample)
    total, squares = _sums_about(rough, y)
    if total / len(y) * total > squares / 4:  # the sample misled, and digits would cancel
        rough += total / len(y)
        total, squares = _sums_about(rough, y)
    return rough, total, squares


def _sums_about(origin: float, y: np.ndarray) -> tuple[float, float]:
    total = squares = 0.0
    for start in range(0, len(y), DOT_LENGTH):  # a block stays in the processor's cache
        deviations = y[start : start + DOT_LENGTH] - origin
        total += deviations.dot(_ONES[: len(deviations)])
        squares += deviations.dot(deviations)
    return total, squares


def one_way_sums(y: np.ndarray, codes: np.ndarray, levels: int) -> OneWaySums:
    """The sums for y[i] observed at level codes[i]. Levels with no observation are left out."""
    order = codes.argsort(kind="stable") if np.count_nonzero(codes[1:] < codes[:-1]) else None
    ends = codes.searchsorted(np.arange(levels + 1, dtype=codes.dtype), sorter=order)
    sizes = ends[1:] - ends[:-1]
    return grouped_sums(y if order is None else y.take(order), sizes[sizes.nonzero()])


def balanced(sizes: np.ndarray) -> bool:
    return not np.count_nonzero(sizes != sizes.item(0))


def additive_fit(means: np.ndarray, sizes: np.ndarray) -> np.ndarray | None:
    """The table of row effect + column effect that is closest to the cell means.

    Cells are weighted by their sizes. None means that the filled cells do not connect all the
    levels, so that row and column effects cannot be told apart.
    """
    if balanced(sizes):  # the book's formula: no equations to solve
        (r, s), rows = sizes.shape, means.sum(axis=1, keepdims=True)
        return rows / s + (means.sum(axis=0) / r - rows.sum() / (r * s))
    if sizes.shape[0] < sizes.shape[1]:  # solve for the factor with fewer levels
        transposed = additive_fit(means.T, sizes.T)
        return None if transposed is None else transposed.T
    if np.count_nonzero(sizes) < sizes.size and not _connected(sizes > 0):
        return None
    weights = sizes / sizes.sum(axis=1, keepdims=True)
    row_means = np.vecdot(weights, means)[:, None]
    totals = np.vecdot(sizes.T, (means - row_means).T)
    columns = np.zeros(len(totals))
    columns[1:] = np.linalg.solve(column_equations(sizes), totals[1:])
    return row_means - weights.dot(columns)[:, None] + columns


def column_equations(sizes: np.ndarray) -> np.ndarray:
    """The normal equations' matrix for the column effects, once the row effects are eliminated.

    The first column's effect is set to zero, and left out.
    """
    weights = sizes / sizes.sum(axis=1, keepdims=True)
    return (np.diag(sizes.sum(axis=0)) - sizes.T @ weights)[1:, 1:]


def _connected(filled: np.ndarray) -> bool:
    reached = filled[0]
    while ((wider := filled[filled @ reached].any(axis=0)) != reached).any():
        reached = wider
    return bool(reached.all() and filled.any(axis=1).all())


def row_ss(means: np.ndarray, sizes: np.ndarray) -> float:
    """The rows' sum of squares, ignoring the columns."""
    row_sizes = sizes.sum(axis=1)
    return _weighted_spread((sizes * means).sum(axis=1) / row_sizes, row_sizes)


def row_ss_after_columns(means: np.ndarray, sizes: np.ndarray, additive: np.ndarray) -> float:
    """What the rows add to a model that has the columns (Type II)."""
    column_means = np.vecdot(sizes.T, means.T) / sizes.sum(axis=0)
    return cell_ss(additive - column_means, sizes)


def cell_ss(deviations: np.ndarray, sizes: np.ndarray) -> float:
    """The sum of squares of deviations that are the same for all the runs in a cell."""
    return float(np.vdot(sizes, np.square(deviations)))


def unweighted_row_ss(means: np.ndarray, sizes: np.ndarray) -> float:
    """Type III: compare plain averages of the cell means, each weighted by its precision."""
    return _weighted_spread(means.mean(axis=1), means.shape[1] ** 2 / (1 / sizes).sum(axis=1))


def _weighted_spread(values: np.ndarray, weights: np.ndarray) -> float:
    return float(weights @ (values - weights @ values / weights.sum()) ** 2)


def rounding_noise(blur: float) -> float:
    """The largest sum of squares to put down to rounding, which moved the data by about `blur`."""
    return (2 * blur) ** 2


def above(noise: float, ss: Any) -> float:
    """A sum of squares, or 0 if it is no more than the rounding noise."""
    return float(ss) if ss > noise else 0.0
