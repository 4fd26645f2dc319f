"""Lab 04: embedding layers in Keras, learnt from scratch and pretrained."""

from collections.abc import Iterable

import keras
import numpy as np
import torch


def look_up(table: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """Replace every id with its row of the table.

    `table` has the shape (num_ids, dimensions). `ids` is an integer array of the shape
    (samples, length), and each id is a row number, counted from 0. Id 0 is looked up
    like any other, and ids may repeat.

    Return an array of the shape (samples, length, dimensions). Use NumPy, not Keras,
    and leave the arguments unchanged.
    """
    ### BEGIN SOLUTION
    return table[ids]
    ### END SOLUTION


def lstm_encoder(num_ids: int, dimensions: int, units: int) -> keras.Model:
    """Build a model that turns a sequence of ids, of any length, into one vector.

    It has an embedding of `num_ids` rows and `dimensions` columns, then an LSTM of
    `units` units with Keras's default settings. Both can be trained.

    It takes ids of the shape (samples, length), for any length, and gives an output of
    the shape (samples, units). Its input shape, if you give one, must leave the length open.
    There is no need to compile it.
    """
    ### BEGIN SOLUTION
    return keras.Sequential(
        [
            keras.Input(shape=(None,)),
            keras.layers.Embedding(num_ids, dimensions),
            keras.layers.LSTM(units),
        ]
    )
    ### END SOLUTION


def count_parameters(num_ids: int, dimensions: int, length: int) -> dict[str, int]:
    """Count the parameters in each layer of an Embedding, Flatten, Dense classifier.

    The embedding has `num_ids` rows (the padding row is one of them) and `dimensions`
    columns. Each review has `length` ids. The dense layer has one output, with a bias.

    Return a dict with three keys, "embedding", "flatten" and "dense", and that layer's
    count under each. Arithmetic is enough: you need not build a model.
    """
    ### BEGIN SOLUTION
    return {"embedding": num_ids * dimensions, "flatten": 0, "dense": length * dimensions + 1}
    ### END SOLUTION


def flat_classifier(num_ids: int, dimensions: int, length: int) -> keras.Model:
    """Build and compile a classifier that learns its embedding from scratch.

    It has an embedding of `num_ids` rows and `dimensions` columns, flattened, then one
    dense unit with a bias and a sigmoid. Every weight can be trained. It takes ids of the
    shape (samples, length) and gives probabilities of the shape (samples, 1).

    Compile it with Adam at a learning rate of 0.05, and binary cross-entropy.
    Return it untrained.
    """
    ### BEGIN SOLUTION
    model = keras.Sequential(
        [
            keras.Input(shape=(length,)),
            keras.layers.Embedding(num_ids, dimensions),
            keras.layers.Flatten(),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(optimizer=keras.optimizers.Adam(0.05), loss="binary_crossentropy")
    return model
    ### END SOLUTION


def read_glove(lines: Iterable[str]) -> dict[str, np.ndarray]:
    """Read lines in GloVe's text format into a dict from each word to its vector.

    `lines` is a list of strings or an open file, so go through it only once, and leave it
    unchanged. A line holds a word and then its numbers, separated by spaces, and may end
    with a line break. No word has a space in it or comes twice. Keep each word exactly as
    it is written, even if it looks like a number or is a punctuation mark.

    Each vector is a one-dimensional NumPy array of floats. Skip blank lines (those with
    nothing but white space). With no words, return an empty dict. Raise ValueError if the
    vectors are not all of the same length.
    """
    ### BEGIN SOLUTION
    vectors = {}
    for line in lines:
        if line.strip():
            word, *numbers = line.split()
            vectors[word] = np.array(numbers, dtype=float)
    if len({len(vector) for vector in vectors.values()}) > 1:
        raise ValueError("The vectors are not all of the same length.")
    return vectors
    ### END SOLUTION


def embedding_matrix(
    word_index: dict[str, int], vectors: dict[str, np.ndarray], dimensions: int
) -> np.ndarray:
    """Arrange pretrained vectors so that row i holds the vector of the word with id i.

    `word_index` gives n words the ids 1 to n, but may list them in any order. `vectors`
    maps words to arrays of `dimensions` numbers. It may lack some of the n words, and may
    have others, which are ignored. Words match only if they are written exactly alike.

    Return a float array of the shape (n + 1, dimensions), even when n is 0. Row 0, for
    padding, is all zeros, and so is the row of any word that has no vector.
    Leave the arguments unchanged.
    """
    ### BEGIN SOLUTION
    matrix = np.zeros((len(word_index) + 1, dimensions))
    for word, row in word_index.items():
        if word in vectors:
            matrix[row] = vectors[word]
    return matrix
    ### END SOLUTION


def frozen_classifier(matrix: np.ndarray, length: int) -> keras.Model:
    """Build and compile a classifier whose embedding holds `matrix` and is frozen.

    `matrix` has the shape (num_ids, dimensions); leave it unchanged. The embedding is
    flattened, then comes one dense unit with a bias and a sigmoid. Only the dense layer
    can be trained. The model takes ids of the shape (samples, length) and gives
    probabilities of the shape (samples, 1).

    Compile it with Adam at a learning rate of 0.05, and binary cross-entropy.
    Return it untrained.
    """
    ### BEGIN SOLUTION
    num_ids, dimensions = matrix.shape
    model = keras.Sequential(
        [
            keras.Input(shape=(length,)),
            keras.layers.Embedding(num_ids, dimensions, weights=[matrix], trainable=False),
            keras.layers.Flatten(),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(optimizer=keras.optimizers.Adam(0.05), loss="binary_crossentropy")
    return model
    ### END SOLUTION


def pooled_classifier(matrix: np.ndarray, trainable: bool) -> keras.Model:
    """Build and compile a classifier that reads the mean of a review's word vectors.

    The embedding starts as `matrix`, of the shape (num_ids, dimensions), and can be trained
    only if `trainable` is true. Leave `matrix` itself unchanged. Padding (id 0) is left out
    of the mean, whatever row 0 holds; every other id counts, even if its row is all zeros.
    The mean goes to one dense unit with a bias and a sigmoid, which can always be trained.

    The model takes ids of the shape (samples, length), for any length, and gives
    probabilities of the shape (samples, 1). Its input shape, if you give one, must leave the
    length open. Every review has at least one id above 0.

    Compile it with Adam at a learning rate of 0.05, and binary cross-entropy.
    Return it untrained.
    """
    ### BEGIN SOLUTION
    num_ids, dimensions = matrix.shape
    model = keras.Sequential(
        [
            keras.Input(shape=(None,)),
            keras.layers.Embedding(
                num_ids, dimensions, weights=[matrix], trainable=trainable, mask_zero=True
            ),
            keras.layers.GlobalAveragePooling1D(),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(optimizer=keras.optimizers.Adam(0.05), loss="binary_crossentropy")
    return model
    ### END SOLUTION


def word_parts(ids: list[int], matrix: np.ndarray, weights: np.ndarray) -> list[float]:
    """Split a pooled classifier's score for one review into a part for each word.

    `ids` is the review, perhaps with padding (id 0) at either end. `matrix` is the
    embedding, of the shape (num_ids, dimensions), and `weights` holds the dense unit's
    weights, in the shape (dimensions,).

    Return one number for each id above 0, in order, repeats included: the dot product of
    its row with `weights`, divided by the number of ids above 0. With no such ids, return
    an empty list. Leave the arguments unchanged.
    """
    ### BEGIN SOLUTION
    words = [word_id for word_id in ids if word_id != 0]
    return [float(matrix[word_id] @ weights) / len(words) for word_id in words]
    ### END SOLUTION


def to_torch(layer: keras.layers.Embedding) -> torch.nn.Embedding:
    """Make a `torch.nn.Embedding` that gives the same outputs as a built Keras layer.

    It has its own copy of the whole table, row 0 included, so that changing one layer does
    not change the other. It can be trained if, and only if, `layer.trainable` is true.
    Leave `layer` unchanged.
    """
    ### BEGIN SOLUTION
    table = torch.tensor(layer.get_weights()[0])
    return torch.nn.Embedding.from_pretrained(table, freeze=not layer.trainable)
    ### END SOLUTION
