"""Rules for cases with several right answers, and for parts that look at one thing only."""

from typing import Any

import numpy as np

Vector = dict[str, float]
NOT_A_DICT_EACH = "The result should be a list with one dict for each document."


def same_but_for_blank_lines(got: Any, expected: list[str]) -> str | None:
    """Accept the expected lines, whether blank lines were kept or dropped."""
    wanted = [line for line in expected if line != ""]
    if isinstance(got, str) or [line for line in got if line != ""] != wanted:
        return f"Apart from blank lines, the result should be {wanted}."
    return None


def same_ranking(got: Any, expected: Vector) -> str | None:
    """Accept any weights that put the words in the expected order."""
    if not isinstance(got, dict) or got.keys() != expected.keys():
        return "The result should be a dict with every word of every bag as a key."
    for rare in expected:
        for common in expected:
            if expected[rare] > expected[common] and not got[rare] > got[common]:
                return f"{rare!r} is in fewer documents than {common!r}, so it should weigh more."
    return None


def same_but_for_zeros(got: Any, expected: list[Vector]) -> str | None:
    """Accept the expected weights, whether or not the words of weight 0 are listed."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        for word, weight in wanted.items():
            if not _close(yours.get(word, 0), weight):
                return f"In the dict at index {place}, {word!r} should weigh {weight:.6g}."
    return None


def whole_vocabulary(got: Any, expected: list[Vector]) -> str | None:
    """Accept the expected keys, with zeros in the expected places and nowhere else."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        if yours.keys() != wanted.keys():
            return f"The dict at index {place} should have the keys {sorted(wanted)}."
        for word, weight in wanted.items():
            if _close(yours[word], 0) != _close(weight, 0):
                should = "should not" if weight else "should"
                return f"In the dict at index {place}, {word!r} {should} weigh 0."
    return None


def same_but_for_length(got: Any, expected: list[Vector]) -> str | None:
    """Accept vectors that point the same way as the expected ones, which have length 1."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        weights = np.array([yours.get(word, 0) for word in wanted], dtype=float)
        if not weights.any() or not _close(weights / np.linalg.norm(weights), [*wanted.values()]):
            return f"The weights in the dict at index {place} are not in the right proportions."
    return None


def _has_a_dict_each(got: Any, expected: list[Vector]) -> bool:
    return (
        isinstance(got, list | tuple)
        and len(got) == len(expected)
        and all(isinstance(vector, dict) for vector in got)
    )


def _close(got: Any, expected: Any) -> bool:
    return bool(np.allclose(got, expected, rtol=1e-5, atol=1e-6))
