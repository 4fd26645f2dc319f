"""What lab 02's cases are made from."""

from random import Random

import numpy as np

from autograder.authoring import Code, literal
from wordlabs.labs.one_hot.data import story_tokens

WORDS = sorted(set(story_tokens()))
ANIMALS = ["cat", "dog", "owl"]
UNSORTED = ["owl", "cat", "dog"]


def words(rng: Random, size: int) -> list[str]:
    return sorted(rng.sample(WORDS, size))


def jumbled(rng: Random, size: int) -> list[str]:
    """A vocabulary that is certain not to be in order."""
    first, *rest = words(rng, size)
    return [*rng.sample(rest, len(rest)), first]


def text(rng: Random, vocabulary: list[str], length: int) -> list[str]:
    """Tokens that are certain to repeat a word."""
    tokens = rng.choices(vocabulary, k=length - 1)
    return [*tokens, tokens[0]]


def rows(rng: Random, count: int, width: int) -> np.ndarray:
    return np.eye(width, dtype=np.int64)[rng.choices(range(width), k=count)]


def weights(rng: Random, count: int, width: int, nan_rows: int = 0) -> Code:
    """A tensor with `count` rows of numbers, and then rows of NaN."""
    table = [[rng.randint(-99, 99) / 10 for _ in range(width)] for _ in range(count)]
    return Code(f"torch.tensor({literal(table + [[np.nan] * width] * nan_rows)})")
