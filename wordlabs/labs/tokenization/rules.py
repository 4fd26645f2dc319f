"""Rules for parts that look at one thing only."""

import re
from typing import Any


def same_tokens_with(got: Any, expected: list[str], *, pattern: str, noun: str) -> str | None:
    """Look only at the tokens in which `pattern` is found."""
    yours, wanted = ([t for t in tokens if re.search(pattern, t)] for tokens in (got, expected))
    return None if yours == wanted else f"The {noun} among these tokens should be {wanted}."


def same_counts(got: Any, expected: dict[tuple, int]) -> str | None:
    """Look only at the counts of the grams that are there, of which one must be a repeat."""
    grams = [gram for gram in expected if gram in got]
    for gram in grams:
        if got[gram] != expected[gram]:
            return f"The count of {gram} should be {expected[gram]}."
    if not any(got[gram] > 1 for gram in grams):
        return "None of the grams that repeat is in your bag."
    return None


def same_merged(got: Any, expected: list[bytes], *, length: int) -> str | None:
    """Look only at the tokens that are long enough to have come from a merge."""
    yours, wanted = ([t for t in tokens if len(t) >= length] for tokens in (got, expected))
    return None if yours == wanted else f"The result should be {expected}."
