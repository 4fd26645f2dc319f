"""Reference solutions for lab 02: one-hot vectors, their relatives and their cost."""

import zlib

import numpy as np
import torch
from scipy import sparse


def sorted_vocabulary(tokens: list[str]) -> list[str]:
    """Return a new list of the distinct tokens, in Python's ordinary order for strings.

    Take tokens as they come: "Ada" and "ada" are two words, and that order puts capitals
    first. No tokens give an empty list. Leave `tokens` unchanged.

    >>> sorted_vocabulary(["the", "cat", "saw", "the", "dog"])
    ['cat', 'dog', 'saw', 'the']
    """
    ### BEGIN SOLUTION
    return sorted(set(tokens))
    ### END SOLUTION


def one_hot(tokens: list[str], vocabulary: list[str]) -> np.ndarray:
    """Return a NumPy array with one row for each token and one column for each word.

    Row i is all 0 but for a 1 in the column where tokens[i] stands in `vocabulary`.
    The vocabulary has no repeats. Use it in the order given, which need not be sorted.
    The shape is (len(tokens), len(vocabulary)), even with no tokens. Any number type will do.
    Raise an error, such as ValueError, for a token that is not in the vocabulary.
    Leave both arguments unchanged.

    >>> one_hot(["dog", "cat", "dog"], ["cat", "dog", "owl"])
    array([[0, 1, 0],
           [1, 0, 0],
           [0, 1, 0]])
    """
    ### BEGIN SOLUTION
    column_of = {word: column for column, word in enumerate(vocabulary)}
    matrix = np.zeros((len(tokens), len(vocabulary)), dtype=int)
    for row, token in enumerate(tokens):
        if token not in column_of:
            raise ValueError(f"{token!r} is not in the vocabulary")
        matrix[row, column_of[token]] = 1
    return matrix
    ### END SOLUTION


def decode(matrix: np.ndarray, vocabulary: list[str]) -> list[str]:
    """Return the list of tokens that `matrix` encodes, one for each row, in row order.

    `matrix` holds integers or floats, and has one column for each word of `vocabulary`, in
    the order given. A matrix with no rows gives an empty list. Raise an error, such as
    ValueError, if any row is not one-hot: exactly one entry must be 1, and all the others 0.
    Leave both arguments unchanged.

    >>> decode(np.array([[0, 1, 0], [1, 0, 0], [0, 1, 0]]), ["cat", "dog", "owl"])
    ['dog', 'cat', 'dog']
    """
    ### BEGIN SOLUTION
    tokens = []
    for row in matrix:
        if np.count_nonzero(row) != 1 or np.max(row) != 1:
            raise ValueError(f"{row} is not a one-hot row")
        tokens.append(vocabulary[np.argmax(row)])
    return tokens
    ### END SOLUTION


def one_hot_batch(samples: list[list[str]], vocabulary: list[str], max_length: int) -> np.ndarray:
    """Return a NumPy array of shape (len(samples), max_length, len(vocabulary) + 1).

    Id 0 is kept for padding, so vocabulary[0] has id 1, vocabulary[1] has id 2, and so on.
    For each sample, which is a list of tokens, in this order:

    1. drop the tokens that are not in the vocabulary;
    2. keep the first `max_length` of those that remain;
    3. if there are fewer than that, pad at the end with id 0.

    Then batch[s, p] is the one-hot row for position p of sample s. A padding row is one-hot
    too: its 1 is in column 0. The shape holds even with no samples, and an empty sample is
    all padding. The vocabulary has no repeats and need not be sorted, and `max_length` is
    at least 1. Any number type will do. Leave the arguments unchanged.

    >>> one_hot_batch([["dog", "cat"], ["cat"]], ["cat", "dog"], 2).tolist()
    [[[0, 0, 1], [0, 1, 0]], [[0, 1, 0], [1, 0, 0]]]
    """
    ### BEGIN SOLUTION
    id_of = {word: word_id for word_id, word in enumerate(vocabulary, start=1)}
    batch = np.zeros((len(samples), max_length, len(vocabulary) + 1), dtype=int)
    for number, sample in enumerate(samples):
        ids = [id_of[token] for token in sample if token in id_of]
        for position in range(max_length):
            word_id = ids[position] if position < len(ids) else 0
            batch[number, position, word_id] = 1
    return batch
    ### END SOLUTION


def multi_hot(documents: list[list[str]], vocabulary: list[str]) -> np.ndarray:
    """Return a NumPy array with one row for each document and one column for each word.

    A document is a list of tokens. Its row has a 1 for each word that it contains, however
    often, and 0 elsewhere. Ignore tokens that are not in the vocabulary. An empty document
    gives a row of zeros. There is no padding column: the shape is
    (len(documents), len(vocabulary)), even with no documents. The vocabulary has no repeats
    and need not be sorted. Any number type will do. Leave both arguments unchanged.

    >>> multi_hot([["dog", "cat", "dog"], ["owl", "emu"]], ["cat", "dog", "owl"])
    array([[1, 1, 0],
           [0, 0, 1]])
    """
    ### BEGIN SOLUTION
    matrix = np.zeros((len(documents), len(vocabulary)), dtype=int)
    for row, document in enumerate(documents):
        present = set(document)
        matrix[row] = [word in present for word in vocabulary]
    return matrix
    ### END SOLUTION


def hash_bucket(token: str, n_buckets: int) -> int:
    """Return the token's bucket, a whole number from 0 to n_buckets - 1.

    It is the remainder when the CRC-32 of the token's UTF-8 bytes is divided by `n_buckets`,
    which is at least 1. Any string has a bucket, even the empty one. Take the token as it
    comes, with its capitals and accents.

    >>> hash_bucket("cat", 10)
    2
    """
    ### BEGIN SOLUTION
    return zlib.crc32(token.encode("utf-8")) % n_buckets
    ### END SOLUTION


def collisions(tokens: list[str], n_buckets: int) -> dict[int, list[str]]:
    """Return a dict from each shared bucket to the sorted list of the distinct words in it.

    Buckets are those of `hash_bucket`. A bucket is shared when two or more different words
    fall into it: a word that is repeated does not collide with itself. Leave out all other
    buckets, so that no collisions, or no tokens, give an empty dict. The keys may come in
    any order. Leave `tokens` unchanged.

    >>> collisions(["the", "cat", "saw", "the", "dog"], 5)
    {0: ['dog', 'saw']}
    """
    ### BEGIN SOLUTION
    words_in: dict[int, list[str]] = {}
    for word in sorted_vocabulary(tokens):
        words_in.setdefault(hash_bucket(word, n_buckets), []).append(word)
    return {bucket: words for bucket, words in words_in.items() if len(words) > 1}
    ### END SOLUTION


def one_hot_bytes(n_tokens: int, vocabulary_size: int, dtype: str) -> int:
    """Return how many bytes the entries of a one-hot matrix take, with every 0 stored.

    The matrix is like `one_hot`'s, with no padding. `dtype` names the type of its entries,
    which may be any of NumPy's number types, such as "uint8" or "int16". No tokens take 0
    bytes. Work the size out without making the matrix, which may be too big for any computer.

    >>> one_hot_bytes(5, 4, "float32")
    80
    """
    ### BEGIN SOLUTION
    return n_tokens * vocabulary_size * np.dtype(dtype).itemsize
    ### END SOLUTION


def sparse_one_hot(ids: list[int], vocabulary_size: int) -> sparse.sparray:
    """Return the one-hot matrix of `ids` as a SciPy sparse array, in any of its formats.

    Row i has its 1 in column ids[i]. There is no padding: each id is a column, from 0 to
    vocabulary_size - 1. The shape is (len(ids), vocabulary_size), even when `ids` is empty
    or the last columns are unused. Store the ones and nothing else, and never make the
    dense matrix, not even on the way. Any number type will do. Leave `ids` unchanged.

    >>> sparse_one_hot([1, 0, 1], 3).toarray()
    array([[0, 1, 0],
           [1, 0, 0],
           [0, 1, 0]])
    """
    ### BEGIN SOLUTION
    rows = np.arange(len(ids))
    ones = np.ones(len(ids), dtype=int)
    return sparse.coo_array((ones, (rows, ids)), shape=(len(ids), vocabulary_size))
    ### END SOLUTION


def look_up(tokens: list[str], vocabulary: list[str], weights: torch.Tensor) -> torch.Tensor:
    """Return the tokens' one-hot matrix times `weights`, as a tensor, without multiplying.

    `weights` has one row for each word of `vocabulary`, in the order given, and d columns.
    The result has shape (len(tokens), d), even with no tokens. Rows of `weights` that no
    token needs must play no part: the result is the same even if they hold NaN ("not a
    number", which spoils any sum or product that it enters). Raise an error, of any kind,
    for a token that is not in the vocabulary. Leave the arguments unchanged.

    >>> look_up(["dog", "cat", "dog"], ["cat", "dog"], torch.tensor([[1.0, 2.0], [3.0, 4.0]]))
    tensor([[3., 4.],
            [1., 2.],
            [3., 4.]])
    """
    ### BEGIN SOLUTION
    row_of = {word: row for row, word in enumerate(vocabulary)}
    return weights[[row_of[token] for token in tokens]]
    ### END SOLUTION
