"""A table of word vectors, and searches in it."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np

from wordlabs.errors import WordlabsError
from wordlabs.vectors.vocabulary import Vocabulary

if TYPE_CHECKING:
    import torch

Metric = Literal["cosine", "euclidean"]
Neighbours = list[tuple[str, float]]


class Table(Protocol):
    """Any object with words, their row numbers and their rows."""

    @property
    def itos(self) -> list[str]: ...

    @property
    def stoi(self) -> dict[str, int]: ...

    @property
    def vectors(self) -> "torch.Tensor": ...


class UnknownWordError(WordlabsError, KeyError):
    """A word that has no vector."""

    def __str__(self) -> str:
        return self.args[0]  # KeyError would put the message in quotes


class WordVectors:
    """Words and their vectors: `matrix` for NumPy and `vectors` for torch share their numbers.

    >>> table = WordVectors(["cat", "dog", "car"], [[1, 0], [3, 4], [0, 1]])
    >>> table.nearest("cat", n=1, metric="euclidean")
    [('car', 1.4142135381698608)]
    """

    def __init__(
        self, words: Iterable[str] | Vocabulary, matrix: Any, name: str = "unnamed"
    ) -> None:
        self.name = name
        if not isinstance(words, Vocabulary):
            words = Vocabulary(list(words))
            if len(words.index()) < len(words.words):
                raise WordlabsError("The words of a table must all differ.")
        self._vocabulary, self._words = words, words.words
        self.matrix: np.ndarray = np.asarray(matrix, dtype=np.float32)
        if self.matrix.ndim != 2 or len(self.matrix) != len(self):
            raise WordlabsError(
                f"{len(self):,} words need a matrix with a row each, "
                f"not one of shape {self.matrix.shape}."
            )

    @cached_property
    def itos(self) -> list[str]:
        return list(self._words)

    @cached_property
    def stoi(self) -> dict[str, int]:
        return self._vocabulary.index()

    @cached_property
    def vectors(self) -> "torch.Tensor":
        import torch

        return torch.from_numpy(self.matrix)

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: str) -> bool:
        return self._vocabulary.row(word) is not None

    def __getitem__(self, word: str) -> np.ndarray:
        return self.matrix[self._row(word)].copy()

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self):,} words in {self.dimensions} dimensions>"

    def nearest(self, query: Any, n: int = 10, metric: Metric = "cosine") -> Neighbours:
        """(word, cosine or distance) pairs, best first, for a vector or a word (left out)."""
        if isinstance(query, str):
            return self._search(self[query], n, metric, {self._row(query)})
        vector = np.asarray(query, dtype=np.float32)
        if vector.shape != (self.dimensions,) or not np.isfinite(vector).all():
            raise WordlabsError(f"Ask with a word, or with {self.dimensions} finite numbers.")
        return self._search(vector, n, metric, ())

    def analogy(
        self, word1: str, word2: str, word3: str, n: int = 5, metric: Metric = "cosine"
    ) -> Neighbours:
        """The nearest to word2 - word1 + word3, leaving out those three.

        For the cosine the three are first scaled to length 1, as in published results.
        """
        rows = [self._row(word) for word in (word1, word2, word3)]
        given = self.matrix[rows]
        first, second, third = units(given) if metric == "cosine" else given
        return self._search(second - first + third, n, metric, set(rows))

    def _row(self, word: str) -> int:
        if (row := self._vocabulary.row(word)) is not None:
            return row
        close = get_close_matches(str(word).lower(), self._words[:20_000], n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise UnknownWordError(f"The set {self.name} has no vector for {word!r}.{advice}")

    @cached_property
    def _inverse_lengths(self) -> np.ndarray:
        return inverse_lengths(self.matrix)

    def _search(
        self, vector: np.ndarray, n: int, metric: Metric, omit: Collection[int]
    ) -> Neighbours:
        if metric == "cosine":
            scores = self.matrix @ units(vector[None])[0]
            scores *= self._inverse_lengths
            sign = 1
        elif metric == "euclidean":
            # In pieces, so that the differences stay in the processor's cache.
            pieces = np.array_split(self.matrix, len(self) // 2048 + 1)
            scores = -np.concatenate([_lengths(piece - vector) for piece in pieces])
            sign = -1
        else:
            raise WordlabsError(f'The metric is "cosine" or "euclidean", not {metric!r}.')
        if n < 1:
            return []
        rows = [row for row in _highest(scores, n + len(omit)) if row not in omit]
        return [(self._words[row], sign * float(scores[row])) for row in rows[:n]]


def _lengths(matrix: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def inverse_lengths(matrix: np.ndarray) -> np.ndarray:
    lengths = _lengths(matrix)
    return 1 / np.where(lengths > 0, lengths, 1)


def units(matrix: np.ndarray) -> np.ndarray:
    """The rows scaled to length 1. A row of zeros stays as it is."""
    return matrix * inverse_lengths(matrix)[:, None]


def _highest(scores: np.ndarray, n: int) -> list[int]:
    """The places of the n highest scores, highest first. Of equals, the earlier comes first."""
    # The n-th best of a sample is a floor that few of all the scores reach.
    sample = scores[: max(n, len(scores) // 32)]
    floor = np.partition(sample, -n)[-n] if n < len(scores) else -np.inf
    places = np.flatnonzero(scores >= floor)
    return places[np.argsort(-scores[places], kind="stable")[:n]].tolist()
