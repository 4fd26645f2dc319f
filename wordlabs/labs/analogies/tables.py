"""The course's table of word vectors, and small ones to try functions on."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING

from wordlabs.vectors import WordVectors, load

if TYPE_CHECKING:
    import torch

TOY_POINTS = {
    "man": (2, 1),
    "woman": (2, 4),
    "king": (6, 1),
    "queen": (7, 4),
    "prince": (12, 1),
    "princess": (12, 5),
    "boy": (-1, 1),
    "girl": (-1, 5),
    "cat": (-4, -2),
    "kitten": (-6, -4),
    "dog": (-2, -4),
    "puppy": (-4, -6),
}


class CourseTable:
    """The course's set, read when first used: marking runs the set-up cell but seldom needs it."""

    @cached_property
    def _loaded(self) -> WordVectors:
        return load()

    @property
    def name(self) -> str:
        return self._loaded.name

    @property
    def itos(self) -> list[str]:
        return self._loaded.itos

    @property
    def stoi(self) -> dict[str, int]:
        return self._loaded.stoi

    @property
    def vectors(self) -> "torch.Tensor":
        return self._loaded.vectors

    def __repr__(self) -> str:
        return repr(self._loaded)


def table_of(points: Mapping[str, Sequence[float]]) -> SimpleNamespace:
    """A table with one row for each word of `points`."""
    import torch  # Here, so that the grader can read the points without loading torch.

    return SimpleNamespace(
        itos=list(points),
        stoi={word: row for row, word in enumerate(points)},
        vectors=torch.tensor(list(points.values()), dtype=torch.float32),
    )


def toy_table(**extra: Sequence[float]) -> SimpleNamespace:
    """Twelve words in two dimensions, and any extra ones: `toy_table(fox=(0, -5))`."""
    return table_of({**TOY_POINTS, **extra})


def random_points(words: int, dimensions: int, seed: int) -> dict[str, list[float]]:
    """The made-up words w0, w1, ... at random points, the same for the same seed."""
    rng = Random(seed)
    # Quarters are exact in float32, so every way of computing a distance agrees.
    return {
        f"w{row}": [rng.randint(-40, 40) / 4 for _ in range(dimensions)] for row in range(words)
    }


def random_table(words: int, dimensions: int, seed: int) -> SimpleNamespace:
    """A table of `random_points`."""
    return table_of(random_points(words, dimensions, seed))
