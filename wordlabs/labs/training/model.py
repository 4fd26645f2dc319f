"""GloVe's parameters, the batches of counts that they are fitted to, and a record of the fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy import sparse


class GloVe(torch.nn.Module):
    """Two vectors and two biases for each word. It holds numbers and computes nothing."""

    def __init__(
        self,
        word_vectors: ArrayLike,
        context_vectors: ArrayLike,
        word_biases: ArrayLike,
        context_biases: ArrayLike,
    ) -> None:
        super().__init__()
        self.word_vectors = _parameter(word_vectors)
        self.context_vectors = _parameter(context_vectors)
        self.word_biases = _parameter(word_biases)
        self.context_biases = _parameter(context_biases)

    @classmethod
    def untrained(cls, size: int, dimensions: int, seed: int = 0) -> "GloVe":
        """Small random vectors and zero biases for `size` words."""
        words, contexts = np.random.default_rng(seed).uniform(-0.5, 0.5, (2, size, dimensions))
        return cls(words / dimensions, contexts / dimensions, np.zeros(size), np.zeros(size))


class Batch(NamedTuple):
    """Some cells of a co-occurrence table: X[rows[k], columns[k]] is counts[k]."""

    rows: torch.Tensor
    columns: torch.Tensor
    counts: torch.Tensor


class Run(NamedTuple):
    """A record of training: snapshots[e] holds the vectors after e epochs."""

    words: list[str]
    snapshots: list[np.ndarray]
    losses: list[float]


def shuffled_batches(table: sparse.sparray, batch_size: int, seed: int) -> Iterator[Batch]:
    """Deal out every cell that is above 0, once, in an order that the seed fixes."""
    cells = sparse.csr_array(table).tocoo()  # CSR first, to add up repeated cells
    order = np.flatnonzero(cells.data)
    np.random.default_rng(seed).shuffle(order)
    for start in range(0, len(order), batch_size):
        chosen = order[start : start + batch_size]
        yield Batch(
            torch.as_tensor(cells.row[chosen], dtype=torch.long),
            torch.as_tensor(cells.col[chosen], dtype=torch.long),
            torch.as_tensor(cells.data[chosen], dtype=torch.float32),
        )


def _parameter(values: ArrayLike) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.from_numpy(np.array(values, dtype=np.float32)))
