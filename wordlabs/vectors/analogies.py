"""Many analogy questions at once, answered by cosine over the whole vocabulary."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordlabs.errors import WordlabsError
from wordlabs.vectors.table import Table, WordVectors, units

BLOCK = 512  # words looked at together
ROUNDING = 1e-4  # more than float32 can lose in a bound


class Score(NamedTuple):
    right: int
    asked: int
    skipped: int

    @property
    def accuracy(self) -> float:
        return self.right / self.asked if self.asked else 0.0


def score_analogies(table: Table, questions: Iterable[Sequence[str]]) -> Score:
    """Mark (word1, word2, word3, answer) questions, skipping those with an unknown word."""
    every, known = list(questions), table.stoi
    asked = [question for question in every if all(word in known for word in question)]
    answers = solve_analogies(table, [question[:3] for question in asked])
    right = sum(answer == question[3] for answer, question in zip(answers, asked, strict=True))
    return Score(right, len(asked), len(every) - len(asked))


def solve_analogies(table: Table, questions: Iterable[Sequence[str]]) -> list[str]:
    """For each (word1, word2, word3), the first word that `WordVectors.analogy` would give."""
    known = table.stoi
    rows = np.array(
        [(known[first], known[second], known[third]) for first, second, third in questions]
    )
    if not len(rows):
        return []
    # A WordVectors can answer without importing torch.
    matrix = table.matrix if isinstance(table, WordVectors) else table.vectors.detach().numpy()
    answers = _best_rows(matrix, rows)
    if (answers < 0).any():
        raise WordlabsError("An analogy needs a table with more words than its own three.")
    return [table.itos[row] for row in answers]


def _best_rows(matrix: np.ndarray, questions: np.ndarray) -> np.ndarray:
    """For each question's three rows, the other row of `matrix` that answers it best.

    A word's score is word . (second - first) + word . third. Test sets use the same few hundred
    pairs and thirds over and over, so it is cheap to find the highest value of each term in a
    block of words. A question whose best score so far beats their sum can skip that block.
    """
    pairs, pair_of = np.unique(questions[:, :2], axis=0, return_inverse=True)
    thirds, third_of = np.unique(questions[:, 2], return_inverse=True)
    offsets = units(matrix[pairs[:, 1]]) - units(matrix[pairs[:, 0]])
    terms = np.concatenate([offsets, units(matrix[thirds])])
    pair_of, third_of = pair_of.ravel(), third_of + len(pairs)
    targets = terms[pair_of] + terms[third_of]

    best_scores = np.full(len(questions), -np.inf, dtype=matrix.dtype)
    best_rows = np.full(len(questions), -1)
    for start in range(0, len(matrix), BLOCK):
        block = units(matrix[start : start + BLOCK])
        highest = (block @ terms.T).max(axis=0)
        hopeful = np.flatnonzero(highest[pair_of] + highest[third_of] + ROUNDING > best_scores)
        scores = targets[hopeful] @ block.T
        own = questions[hopeful] - start
        inside = (own >= 0) & (own < len(block))
        scores[inside.nonzero()[0], own[inside]] = -np.inf
        winners = scores.argmax(axis=1)
        winning = scores[np.arange(len(hopeful)), winners]
        better = winning > best_scores[hopeful]
        best_scores[hopeful[better]] = winning[better]
        best_rows[hopeful[better]] = winners[better] + start
    return best_rows
