"""Rules for cases with several right answers, and for parts that look at one thing only."""

from itertools import combinations
from typing import Any

import numpy as np

from wordlabs.labs.aspects import both_alike

Vector = dict[str, float]
NOT_A_DICT_EACH = "The result should be a list with one dict for each document."


def same_but_for_blank_lines(got: Any, expected: list[str]) -> str | None:
    """Accept the expected lines, whether blank lines were kept or dropped."""
    wanted = [line for line in expected if line != ""]
    if isinstance(got, str) or [line for line in got if line != ""] != wanted:
        return f"Apart from blank lines, the result should be {wanted}."
    return None


def same_but_for_line_ends(got: Any, expected: list[str]) -> str | None:
    """Accept the expected lines, whether or not their line ends were removed."""
    if [line.removesuffix("\n") for line in got] != expected:
        return f"The result should be {expected}."
    return None


def same_zeros(got: Any, expected: Vector) -> str | None:
    """Accept the expected keys, with zeros in the expected places and nowhere else."""
    if got.keys() != expected.keys():
        return f"The keys should be {sorted(expected)}."
    for word, weight in expected.items():
        if _close(got[word], 0) != _close(weight, 0):
            return f"{word!r} {'should not' if weight else 'should'} weigh 0."
    return None


def same_ties(got: Any, expected: Vector) -> str | None:
    """Accept any weights that tell words apart just when their document frequencies differ."""
    if missing := expected.keys() - got.keys():
        return f"Your result lacks the key {min(missing)!r}."
    for one, other in combinations(expected, 2):
        tied = expected[one] == expected[other]
        if _close(got[one], got[other]) != tied:
            number, should = ("the same", "should") if tied else ("a different", "should not")
            return (
                f"{one!r} and {other!r} occur in {number} number of documents, "
                f"so they {should} weigh the same."
            )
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
    """Accept any vectors that pass `same_zeros`."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        if fault := same_zeros(yours, wanted):
            return f"Look at the dict at index {place}. {fault}"
    return None


def same_vocabulary(got: Any, expected: list[Vector]) -> str | None:
    """Accept any vectors whose keys are made of the expected words."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    if {word for vector in got for key in vector for word in key.split()} != expected[0].keys():
        return f"The vocabulary should be {sorted(expected[0])}."
    return None


def same_owners(got: Any, expected: list[Vector]) -> str | None:
    """Accept any vectors that give weight to the expected words, and to no others."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        if _weighed(yours).keys() != _weighed(wanted).keys():
            return f"In the dict at index {place}, just {[*_weighed(wanted)]} should have weight."
    return None


def same_proportions(got: Any, expected: list[float]) -> str | None:
    """Accept the expected scores, or any multiple of them."""
    scale = max(expected) / max(got) if max(got) > 0 else 0
    if len(got) != len(expected) or not _close(np.multiply(got, scale), expected):
        return f"The scores should be {np.round(expected, 3).tolist()}."
    return None


def same_zero_scores(got: Any, expected: list[float]) -> str | None:
    """Accept any scores that are above 0 for the expected documents, and 0 for the rest."""
    if not np.array_equal(np.sign(got), np.sign(expected)):
        return f"The scores should be {np.round(expected, 3).tolist()}."
    return None


def has_length_one(got: Any, expected: list[Vector]) -> str | None:
    """Accept any vectors of length 1 over the corpus's words."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        length = np.linalg.norm([yours.get(word, 0) for word in wanted])
        if not _close(length, 1):
            return f"The vector at index {place} has length {length:.4g}, where 1 was expected."
    return None


def alike_but_for_zeros(got: Any, expected: list[list[Vector]]) -> str | None:
    """Accept two results that give the corpus's words the same weights as each other."""
    if fault := same_vocabulary(got[1], expected[1]):
        return fault
    return both_alike([[_weighed(vector) for vector in result] for result in got], expected)


def same_but_for_length(got: Any, expected: list[Vector]) -> str | None:
    """Accept vectors that point the same way as the expected ones, which have length 1."""
    if not _has_a_dict_each(got, expected):
        return NOT_A_DICT_EACH
    for place, (yours, wanted) in enumerate(zip(got, expected, strict=True)):
        weights = np.array([yours.get(word, 0) for word in wanted], dtype=float)
        if not weights.any() or not _close(weights / np.linalg.norm(weights), [*wanted.values()]):
            return f"The weights in the dict at index {place} are not in the right proportions."
    return None


def _weighed(vector: Vector) -> Vector:
    return {word: weight for word, weight in vector.items() if weight}


def _has_a_dict_each(got: Any, expected: list[Vector]) -> bool:
    return (
        isinstance(got, list | tuple)
        and len(got) == len(expected)
        and all(isinstance(vector, dict) for vector in got)
    )


def _close(got: Any, expected: Any) -> bool:
    return bool(np.allclose(got, expected, rtol=1e-5, atol=1e-6))
