"""How to judge singular vectors, whose signs are arbitrary."""

import numpy as np
from numpy.typing import ArrayLike

# Loose enough for an SVD worked in float32.
TOLERANCE = 1e-3


def same_directions(got: ArrayLike, expected: np.ndarray) -> str | None:
    """Each column is a multiple of the expected one."""
    columns = np.asarray(got, dtype=float)
    if columns.shape != expected.shape:
        return f"Your result has shape {columns.shape}, where {expected.shape} was expected."
    for number, (mine, right) in enumerate(zip(columns.T, expected.T, strict=True)):
        length = np.linalg.norm(mine)
        unit = right / np.linalg.norm(right)
        if not 0 < length < np.inf or not _equal_but_for_sign(mine / length, unit):
            return f"Column {number} of your result is not a multiple of column {number} of U."
    return None


def same_columns(got: ArrayLike, expected: np.ndarray) -> str | None:
    """Each column is the expected one, or its negative."""
    if complaint := same_directions(got, expected):
        return complaint
    lengths = np.linalg.norm(np.asarray(got, dtype=float), axis=0)
    if not np.allclose(lengths, np.linalg.norm(expected, axis=0), rtol=TOLERANCE):
        return "The directions are right, but each column should be as long as its singular value."
    return None


def _equal_but_for_sign(a: np.ndarray, b: np.ndarray) -> bool:
    return any(np.allclose(a, sign * b, atol=TOLERANCE) for sign in (1, -1))
