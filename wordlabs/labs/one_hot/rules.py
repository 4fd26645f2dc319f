"""Rules for results that vary, and for parts that look at one thing only."""

from typing import Any

import numpy as np


def same_but_for_numbering(got: Any, expected: np.ndarray) -> str | None:
    """Accept the expected batch, whether its words are numbered from 1 or from 0."""
    ids = expected.argmax(axis=2)
    from_zero = np.eye(expected.shape[2])[np.maximum(ids - 1, 0)]
    if np.array_equal(got, expected) or np.array_equal(got, from_zero):
        return None
    return f"The result should hold the one-hot rows of the ids {ids.tolist()}."


def same_row_sums(got: Any, expected: np.ndarray) -> str | None:
    """Accept rows that mark the expected number of words, in whatever columns."""
    wanted = expected.sum(axis=1)
    if np.array_equal(np.sum(got, axis=1), wanted):
        return None
    return f"Row by row, the entries should add up to {wanted.tolist()}."


def under_megabytes(got: int, expected: int, *, limit: int) -> str | None:
    """Accept any use of memory that is too small to have held the dense matrix."""
    if got < limit:
        return None
    return (
        f"Your function held {got} MB at once. The dense matrix takes {limit} MB at a byte an "
        "entry, and a sparse one should need far less."
    )


def is_more(got: object, expected: object) -> bool:
    """Recognise a dense matrix made on the way, whose size depends on its number type."""
    return isinstance(got, int) and isinstance(expected, int) and got > expected


def is_reordered(got: list[str], expected: list[str]) -> bool:
    """Recognise the right words in another order, as a set gives them."""
    return isinstance(got, list) and sorted(got) == expected


def is_another_number(got: object, expected: int) -> bool:
    """Recognise the results of Python's `hash`, which are new in each process."""
    return isinstance(got, int) and got != expected
