"""The pieces that lab 04's cases are made of."""

from random import Random

import numpy as np

from autograder.authoring import Part, Trial, literal, run


def numbers(rng: Random, *shape: int) -> np.ndarray:
    """Halves from -3 to 3, never 0: short to read, and exact in float32."""
    halves = [rng.choice([-1, 1]) * rng.randint(1, 6) / 2 for _ in range(np.prod(shape))]
    return np.reshape(halves, shape)


def id_rows(rng: Random, num_ids: int, samples: int, length: int) -> list[list[int]]:
    return [[rng.randrange(1, num_ids) for _ in range(length)] for _ in range(samples)]


def probe(expression: str, matrix: np.ndarray | None = None) -> Trial:
    """A case that calls one of the lab's probes, with `matrix` defined if it is given."""
    lines = ["from wordlabs.labs.keras_embeddings import probes"]
    if matrix is not None:
        lines.append(f"matrix = {literal(matrix)}")
    return run("\n".join([*lines, f"probes.{expression}"]))


def compiled(example: Trial, hidden: Trial) -> Part:
    return Part("is compiled with Adam at 0.05 and binary cross-entropy", [example], [hidden])


def with_layer(table: np.ndarray, *lines: str, options: str = "") -> Trial:
    """A case whose lines can use `layer`, a Keras embedding that holds `table`."""
    rows, columns = table.shape
    layer = f"layer = keras.layers.Embedding({rows}, {columns}, weights=[table]{options})"
    return run("\n".join([f"table = {literal(table)}", layer, *lines]))
