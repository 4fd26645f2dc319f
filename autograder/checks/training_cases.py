"""The inputs that lab 06's checks draw."""

from random import Random

import numpy as np

from autograder.authoring import Code

WORDS = ["ant", "bee", "cod", "doe", "eel", "fox", "gnu", "hen", "jay", "owl", "ram", "yak"]


def sentences_with(rng: Random, counts: list[int]) -> list[list[str]]:
    """Three sentences in which drawn words occur just these numbers of times."""
    words = rng.sample(WORDS, len(counts))
    tokens = [word for word, count in zip(words, counts, strict=True) for _ in range(count)]
    rng.shuffle(tokens)
    return [tokens[start::3] for start in range(3)]


def some_ids(rng: Random, size: int, length: int) -> list[int]:
    return rng.choices(range(size), k=length)


def some_counts(rng: Random, rows: int, columns: int, least: int) -> np.ndarray:
    table = np.array([[rng.randint(least, 6) ** 2 for _ in range(columns)] for _ in range(rows)])
    table[0, 0] += 1  # never all zeros
    return table


def some_numbers(rng: Random, count: int, low: float = -2, high: float = 2) -> list[float]:
    return [round(rng.uniform(low, high), 2) for _ in range(count)]


def some_grid(rng: Random, rows: int, columns: int) -> list[list[float]]:
    return [some_numbers(rng, columns) for _ in range(rows)]


def well_separated(rng: Random, rows: int, columns: int) -> np.ndarray:
    """A table whose singular values are far apart, so that its singular vectors are stable."""
    u, _, vt = np.linalg.svd(np.array(some_grid(rng, rows, columns)), full_matrices=False)
    return ((u * 3 * np.arange(len(vt), 0, -1)) @ vt).round(2)


def tensor(values: list) -> Code:
    # As text, so that drawing cases does not have to import torch.
    return Code(f"torch.tensor({values})")


def model_code(*tables: list) -> str:
    names = ["word_vectors", "context_vectors", "word_biases", "context_biases"]
    arguments = "".join(f"    {name}={table},\n" for name, table in zip(names, tables, strict=True))
    return f"from wordlabs.labs.training.model import GloVe\nmodel = GloVe(\n{arguments})\n"


def drawn_model(rng: Random, size: int, dimensions: int, biased: bool = True) -> str:
    biases = some_grid(rng, 2, size) if biased else [[0] * size] * 2
    return model_code(some_grid(rng, size, dimensions), some_grid(rng, size, dimensions), *biases)
