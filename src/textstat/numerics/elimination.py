"""Gram–Schmidt on a matrix of cross-products, in whatever arithmetic its entries have."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def eliminate(gram: np.ndarray) -> Iterator[tuple[np.ndarray, Any]]:
    """Regress each column of Z on those before it, given gram = ZᵀZ as Fractions or Decimals.

    Yields for each column the weights w and the sum of squares of its residual Zw. The column's
    own weight is 1, earlier ones are minus the regression coefficients, and later ones are 0.
    The residuals are orthogonal, so (ZᵀZ)⁻¹ is the sum of wwᵀ/ss. Stop after a zero ss.
    """
    size = len(gram)
    # Row operations that make gram triangular turn the identity beside it into the weights.
    table = np.hstack([gram, np.identity(size, dtype=object) + 0 * gram])
    for j in range(size):
        yield table[j, size:], table[j, j]
        for i in range(j + 1, size):
            live = slice(i, size + j + 1)  # gram is symmetric, and later weights are still zero
            table[i, live] -= table[j, i] / table[j, j] * table[j, live]
