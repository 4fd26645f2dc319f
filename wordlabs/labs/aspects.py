"""Rules that look at one aspect of a result, so that a slip elsewhere does not fail the part."""

from collections import Counter
from typing import Any

import numpy as np

from wordlabs.checking.compare import Comparison
from wordlabs.checking.preview import brief


def not_empty(got: Any, expected: Any) -> str | None:
    """Accept any result with something in it, to tell a refusal from refusing everything."""
    return None if len(got) else "This input is a proper one, so the result should not be empty."


def same_length(got: Any, expected: Any) -> str | None:
    if len(got) != len(expected):
        return f"Your result has length {len(got)}, where {len(expected)} was expected."
    return None


def same_shape(got: Any, expected: Any) -> str | None:
    if np.shape(got) != np.shape(expected):
        return f"Your result has shape {np.shape(got)}, where {np.shape(expected)} was expected."
    return None


def same_items(got: Any, expected: Any) -> str | None:
    """Accept the expected items of a list, or keys of a dict, in any order."""
    if Counter(iter(got)) != Counter(iter(expected)):
        noun = "keys" if isinstance(expected, dict) else "items"
        return f"The {noun} of the result should be {brief(list(expected))}."
    return None


def both_alike(got: Any, expected: Any) -> str | None:
    """Accept two results that agree with each other, for inputs that mean the same."""
    first, second = got
    if Comparison(tolerance=1e-5).difference(first, second) is not None:
        return "These two calls should give the same result."
    return not_empty(first, expected)
