"""Recognise the mistakes whose results are random."""

import numpy as np

KERAS_STARTING_RANGE = 0.05


def is_random_table(got: np.ndarray, expected: np.ndarray) -> bool:
    """Whether an embedding still holds the small random numbers that Keras starts it with."""
    return np.shape(got) == np.shape(expected) and bool(
        0 < np.abs(got).max() <= KERAS_STARTING_RANGE
    )


def has_other_numbers(got: dict, expected: dict) -> bool:
    """Whether a layer of the right kind and shape gives none of the right numbers."""
    return (
        got["is a torch.nn.Embedding"]
        and got["output"].shape == expected["output"].shape
        and not np.isin(got["output"], expected["output"]).any()
    )
