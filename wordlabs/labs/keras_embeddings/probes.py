"""Describe a Keras model by what it holds and does, however it was written.

Nothing here looks at the names, classes or nesting of layers, so Sequential, functional and
subclassed models are described alike, built or not.
"""

import math
from typing import Any

import keras
import numpy as np
from numpy.typing import ArrayLike


def trainable_shapes(model: keras.Model, ids: ArrayLike) -> list[tuple[int, ...]]:
    """The shape of each array of weights that training would change, largest first."""
    shapes = [tuple(weight.shape) for weight in _built(model, ids).trainable_weights]
    return sorted(shapes, key=lambda shape: (math.prod(shape), shape), reverse=True)


def embedding_table(model: keras.Model, ids: ArrayLike) -> np.ndarray:
    """The table in the model's embedding layer."""
    for weight in _built(model, ids).weights:
        if weight.name == "embeddings":  # Keras's name for the table, whatever the layer's is
            return weight.numpy()
    raise ValueError("The model has no Embedding layer.")


def dense_weights(model: keras.Model) -> tuple[np.ndarray, float]:
    """The weights and bias of a built classifier's one dense unit."""
    arrays = {weight.name: weight.numpy() for weight in model.weights}
    return arrays["kernel"][:, 0], float(arrays["bias"][0])


def outputs(model: keras.Model, ids: ArrayLike, table: np.ndarray | None = None) -> np.ndarray:
    """The model's outputs once its random weights are replaced with standard ones.

    The standard weights depend only on their shape, so two models that do the same sums give
    the same outputs. `table`, if given, is used for the weights of its shape.
    """
    for weight in _built(model, ids).weights:
        shape = tuple(weight.shape)
        standard = np.random.default_rng(shape).uniform(-1, 1, shape)
        weight.assign(table if table is not None and table.shape == shape else standard)
    return keras.ops.convert_to_numpy(model(np.array(ids)))


def leaves_length_open(model: keras.Model) -> bool:
    """Whether the model's input shape, if it has one, allows any length.

    Calling the model would not tell: a Sequential lets through lengths that its input forbids.
    """
    return getattr(_checked(model), "input_shape", (None,))[-1] is None


def training_settings(model: keras.Model) -> dict[str, Any] | str:
    """The optimizer, its learning rate, and the loss for predicting 0.8 under each label."""
    if not _checked(model).compiled:
        return "not compiled"

    def loss(label: float) -> float:
        y, y_pred = keras.ops.array([[label]]), keras.ops.array([[0.8]])
        return model.compute_loss(y=y, y_pred=y_pred).item()

    return {
        "optimizer": type(model.optimizer).__name__,
        "learning rate": float(keras.ops.convert_to_numpy(model.optimizer.learning_rate)),
        "loss for p = 0.8": {"label 1": loss(1.0), "label 0": loss(0.0)},
    }


def _checked(model: object) -> keras.Model:
    if model is None:
        raise TypeError("The function returned None, not a model. Does it end with `return`?")
    if not isinstance(model, keras.Model):
        raise TypeError(f"The function returned a {type(model).__name__}, not a Keras model.")
    return model


def _built(model: keras.Model, ids: ArrayLike) -> keras.Model:
    """A model with no `keras.Input` makes its weights when it first meets data."""
    if not _checked(model).built:
        model(np.array(ids))
    return model
