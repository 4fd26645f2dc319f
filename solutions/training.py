"""Lab 06: word vectors from co-occurrence counts, by SVD and by GloVe."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import torch
from scipy import sparse

from wordlabs.labs.training.model import GloVe


def build_vocabulary(sentences: list[list[str]], min_count: int) -> list[str]:
    """Return the words that occur at least `min_count` times in all, commonest first.

    Every occurrence counts, also a second one in the same sentence. Words with equal counts
    go in alphabetical order. If no word is common enough, the list is empty.
    `sentences` is left unchanged.

    >>> build_vocabulary([["tea", "for", "two"], ["two", "for", "two"]], 2)
    ['two', 'for']
    """
    ### BEGIN SOLUTION
    counts = Counter(word for sentence in sentences for word in sentence)
    common = [word for word, count in counts.items() if count >= min_count]
    return sorted(common, key=lambda word: (-counts[word], word))
    ### END SOLUTION


def count_cooccurrences(sentences: list[list[int]], size: int, window: int) -> sparse.sparray:
    """Return the (size, size) co-occurrence table X, as a SciPy sparse array of any format.

    Each sentence is a list of word ids, from 0 to size - 1. Whenever ids i and j stand d places
    apart in one sentence, with 1 <= d <= window, add 1/d to X[i, j] and 1/d to X[j, i].
    So two uses of the same word add 2/d to X[i, i], and no window crosses the end of a sentence.
    There is at least one sentence, but a sentence may be empty. `sentences` is left unchanged.

    >>> count_cooccurrences([[0, 1, 2]], 3, 2).toarray()
    array([[0. , 1. , 0.5],
           [1. , 0. , 1. ],
           [0.5, 1. , 0. ]])
    """
    ### BEGIN SOLUTION
    ids = np.array([word for sentence in sentences for word in sentence], dtype=np.int32)
    sentence_of = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
    forwards = sparse.csr_array((size, size))
    # One pass for each distance, not for each word, so that millions of words take seconds.
    for distance in range(1, window + 1):
        together = sentence_of[:-distance] == sentence_of[distance:]
        left, right = ids[:-distance][together], ids[distance:][together]
        amounts = np.full(len(left), 1 / distance)
        forwards += sparse.csr_array((amounts, (left, right)), shape=(size, size))
    return forwards + forwards.T
    ### END SOLUTION


def ppmi(counts: np.ndarray) -> np.ndarray:
    """Return the positive pointwise mutual information of each cell of a 2D array of counts.

    A cell's expected count is its row's total times its column's total, divided by the total of
    the table. Its PPMI is ln(count / expected), or 0 if that is negative or the count is 0.
    The table need not be square. It may hold whole numbers, and rows or columns of zeros, but
    is never all zeros. The result has no nan or inf. `counts` is left unchanged.

    >>> ppmi(np.array([[3, 1], [0, 4]])).round(2)
    array([[0.69, 0.  ],
           [0.  , 0.47]])
    """
    ### BEGIN SOLUTION
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    surprising = counts > expected
    scores = np.zeros(counts.shape)
    scores[surprising] = np.log(counts[surprising] / expected[surprising])
    return scores
    ### END SOLUTION


def svd_vectors(table: np.ndarray, dimensions: int) -> np.ndarray:
    """Shorten each row of a 2D array to `dimensions` numbers, by singular value decomposition.

    With table = U S Vt, return the columns of U that have the largest singular values, largest
    first, each multiplied by its singular value: an array of shape (rows, dimensions).
    A column may have either sign. The table need not be square, and `dimensions` is from 1 to
    the length of its shorter side. `table` is left unchanged.

    >>> abs(svd_vectors(np.array([[3.0, 4.0], [6.0, 8.0]]), 1)).round(2)
    array([[ 5.],
           [10.]])
    """
    ### BEGIN SOLUTION
    u, singular_values, _ = np.linalg.svd(table, full_matrices=False)
    return u[:, :dimensions] * singular_values[:dimensions]
    ### END SOLUTION


def predict_log_counts(model: GloVe, rows: torch.Tensor, columns: torch.Tensor) -> torch.Tensor:
    """Return the model's guess at ln X[i, j] for each of n cells, as a tensor of shape (n,).

    `rows` holds the n ids i, and `columns` the n ids j; n is 1 or more, and ids may repeat.
    A guess is the dot product of model.word_vectors[i] and model.context_vectors[j], plus
    model.word_biases[i], plus model.context_biases[j].
    Use torch operations only, so that gradients reach all four. Nothing is changed.
    """
    ### BEGIN SOLUTION
    # index_select(0, ids) is [ids] with a faster gradient.
    words = model.word_vectors.index_select(0, rows)
    contexts = model.context_vectors.index_select(0, columns)
    return (words * contexts).sum(dim=1) + model.word_biases[rows] + model.context_biases[columns]
    ### END SOLUTION


def glove_weight(counts: torch.Tensor, x_max: float, alpha: float = 0.75) -> torch.Tensor:
    """Return how much each count matters: (count / x_max) ** alpha, but never more than 1.

    `counts` is a 1D float tensor of values that are 0 or more, and the result is a tensor of the
    same shape. `x_max` and `alpha` are above 0. `counts` is left unchanged.

    >>> glove_weight(torch.tensor([0.0, 1.0, 16.0, 500.0]), 16)
    tensor([0.0000, 0.1250, 1.0000, 1.0000])
    """
    ### BEGIN SOLUTION
    return ((counts / x_max) ** alpha).clamp(max=1)
    ### END SOLUTION


def glove_loss(guesses: torch.Tensor, counts: torch.Tensor, x_max: float) -> torch.Tensor:
    """Return the mean, over n cells, of weight * (guess - ln count) ** 2.

    `guesses` and `counts` are float tensors of shape (n,), with n at least 1 and every count
    above 0. The weights are those of `glove_weight`, with this `x_max` and its usual alpha.
    The result is a tensor of shape (), made by torch operations only, so that its gradient
    reaches `guesses`. The arguments are left unchanged.

    >>> glove_loss(torch.tensor([2.0, 0.0]), torch.tensor([1.0, 1.0]), 16)
    tensor(0.2500)
    """
    ### BEGIN SOLUTION
    return (glove_weight(counts, x_max) * (guesses - counts.log()) ** 2).mean()
    ### END SOLUTION


def train_epoch(
    batches: Iterable, batch_loss: Callable[..., torch.Tensor], optimizer: torch.optim.Optimizer
) -> float:
    """Take one step of the optimizer for each batch, in order, and return the mean loss.

    `batch_loss(batch)` gives one batch's loss, a tensor of shape (); call it once a batch.
    Each step must use the gradient of that batch alone, whatever gradients were there before.
    The result is a float: the mean of those losses, each batch counting equally.
    There is at least one batch. `batches` may be a generator, which has no len() and can be
    read only once. Only the optimizer and its parameters are changed.
    """
    ### BEGIN SOLUTION
    losses = []
    for batch in batches:
        optimizer.zero_grad()
        loss = batch_loss(batch)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return sum(losses) / len(losses)
    ### END SOLUTION


def final_vectors(model: GloVe) -> np.ndarray:
    """Return one vector a word, as a NumPy array of shape (words, dimensions).

    Add each word's row of model.word_vectors to its row of model.context_vectors. Then subtract
    the mean of all those sums from each, so that every column averages 0. The biases play no
    part, and the vectors keep their lengths: do not scale them. `model` is left unchanged.
    """
    ### BEGIN SOLUTION
    vectors = (model.word_vectors + model.context_vectors).detach().numpy()
    return vectors - vectors.mean(axis=0)
    ### END SOLUTION
