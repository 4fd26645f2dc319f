"""Reference solutions for lab 05: neighbours and analogies in a table of word vectors."""

from itertools import permutations

import torch
from torch.nn.functional import normalize

from wordlabs.labs.analogies import puzzles
from wordlabs.vectors import Table


def get_vector(embeddings: Table, word: str) -> torch.Tensor:
    """Return the word's row of `embeddings.vectors`, a tensor of shape (dimensions,).

    Look the word up exactly as it is spelt, capitals included. If the table does not have it,
    raise an error (any kind will do). Leave the table unchanged.

    >>> get_vector(toy_table(), "king")
    tensor([6., 1.])
    """
    ### BEGIN SOLUTION
    if word not in embeddings.stoi:
        raise KeyError(f"{word!r} is not in the vocabulary")
    return embeddings.vectors[embeddings.stoi[word]]
    ### END SOLUTION


def closest_words(embeddings: Table, vector: torch.Tensor, n: int = 10) -> list[tuple[str, float]]:
    """Return the n words nearest to `vector` as (word, Euclidean distance) pairs, nearest first.

    `vector` has shape (dimensions,) and need not be any word's vector. If it is, that word comes
    first, at distance 0. Equally distant words may come in any order. You may assume that n is
    between 1 and the number of words. Leave the arguments unchanged.

    Do not loop over the vocabulary: no `for`, comprehension or tensor operation that runs once
    for each word of the table. A loop over the n results is fine.

    >>> closest_words(toy_table(), torch.tensor([6.0, 4.0]), 3)
    [('queen', 1.0), ('king', 3.0), ('woman', 4.0)]
    """
    ### BEGIN SOLUTION
    distances = (embeddings.vectors - vector).norm(dim=1)
    return [(embeddings.itos[row], distances[row].item()) for row in distances.argsort()[:n]]
    ### END SOLUTION


def analogy(
    embeddings: Table, word1: str, word2: str, word3: str, n: int = 5
) -> list[tuple[str, float]]:
    """Complete "word1 is to word2 as word3 is to ...", giving the n best answers.

    Return the n words nearest to the point word2 - word1 + word3, leaving out those three words,
    as (word, Euclidean distance from the point) pairs, nearest first. The three need not all be
    different. Equally distant words may come in any order. You may assume that n is at least 1 and
    that the table has n + 3 words or more. Raise an error if it lacks one of the three words.
    Leave the table unchanged.

    >>> analogy(toy_table(), "man", "king", "woman", 1)
    [('queen', 1.0)]
    """
    ### BEGIN SOLUTION
    given = [word1, word2, word3]
    first, second, third = (get_vector(embeddings, word) for word in given)
    nearest = closest_words(embeddings, second - first + third, n + len(given))
    return [(word, distance) for word, distance in nearest if word not in given][:n]
    ### END SOLUTION


def capital_pair() -> tuple[str, str]:
    """Return two words (word1, word2) whose analogy takes England to London.

    That is, `analogy(table, word1, word2, "england")` has "london" as its first answer, with both
    spelt as in the puzzle above. Any two different words of `table` that do this are right. If
    London is not first but is among the five answers, you earn half of the marks.
    Just write the two words out, like this: return "first", "second"
    """
    ### BEGIN SOLUTION
    # A student writes one pair out. This tries several, because it must suit any set of vectors.
    puzzle = puzzles.capital()
    pairs = [("france", "paris"), ("belgium", "brussels")]
    return next(filter(puzzle.is_solved_by, [*pairs, *puzzle.nearby_pairs()]))
    ### END SOLUTION


def genre_pair() -> tuple[str, str]:
    """Return two words (word1, word2) whose analogy takes the musician to their genre.

    That is, `analogy(table, word1, word2, musician)` has the genre as its first answer. The puzzle
    above names the musician, and the words that count as the genre. Any two different words of
    `table` that do this are right. If the genre is not first but is among the five answers, you
    earn half of the marks. Just write the two words out, like this: return "first", "second"
    """
    ### BEGIN SOLUTION
    # A student writes one pair out. This tries several, because it must suit any set of vectors.
    puzzle = puzzles.genre()
    pairs = [("marley", "reggae"), ("poet", "poetry")]
    return next(filter(puzzle.is_solved_by, [*pairs, *puzzle.nearby_pairs()]))
    ### END SOLUTION


def most_similar(embeddings: Table, vector: torch.Tensor, n: int = 10) -> list[tuple[str, float]]:
    """Return the n words most similar to `vector` as (word, cosine) pairs, highest cosine first.

    `vector` has shape (dimensions,) and is not all zeros. A row of the table that is all zeros has
    a cosine of 0. Equally similar words may come in any order. You may assume that n is between 1
    and the number of words. Leave the arguments unchanged. As in `closest_words`, do not loop over
    the vocabulary.

    >>> most_similar(toy_table(), torch.tensor([6.0, 1.0]), 2)  # rounded here
    [('king', 1.0), ('prince', 0.997)]
    """
    ### BEGIN SOLUTION
    cosines = normalize(embeddings.vectors, dim=1) @ normalize(vector, dim=0)
    best = cosines.argsort(descending=True)[:n]
    return [(embeddings.itos[row], cosines[row].item()) for row in best]
    ### END SOLUTION


def solve_analogies(embeddings: Table, questions: list[tuple[str, str, str]]) -> list[str]:
    """Answer many (word1, word2, word3) questions by cosine: one word for each, in order.

    First scale every vector of the table to length 1. A question's answer is then the word with
    the highest cosine to word2 - word1 + word3, leaving out that question's own three words.
    If several tie, any of them will do. No questions give an empty list. You may assume that
    the table has every word that is asked about. Leave the arguments unchanged.

    Score all the questions together: do not go through the table once for each question.
    A loop that only looks words up, or leaves them out, is fine.

    >>> solve_analogies(toy_table(), [("man", "king", "woman"), ("cat", "kitten", "dog")])
    ['queen', 'puppy']
    """
    ### BEGIN SOLUTION
    if not questions:
        return []
    units = normalize(embeddings.vectors, dim=1)
    rows = torch.tensor([[embeddings.stoi[word] for word in question] for question in questions])
    first, second, third = units[rows.T]
    scores = (second - first + third) @ units.T
    scores.scatter_(1, rows, -torch.inf)
    return [embeddings.itos[row] for row in scores.argmax(dim=1)]
    ### END SOLUTION


def accuracy_by_category(
    embeddings: Table, test: dict[str, list[tuple[str, str, str, str]]]
) -> dict[str, float]:
    """Return, for each category, the fraction (0 to 1) of its questions that are answered rightly.

    `test` maps a category's name to its questions, each (word1, word2, word3, right answer).
    Answer them as `solve_analogies` does. Skip a question if the table lacks any of its four
    words: it counts as neither right nor wrong. Leave out a category that has no questions left.
    The keys may come in any order. Leave the arguments unchanged.

    >>> young = [("cat", "kitten", "dog", "puppy"), ("man", "boy", "king", "prince")]
    >>> accuracy_by_category(toy_table(), {"young": young})
    {'young': 0.5}
    """
    ### BEGIN SOLUTION
    accuracy = {}
    for category, questions in test.items():
        asked = [words for words in questions if all(word in embeddings.stoi for word in words)]
        if asked:
            answers = solve_analogies(embeddings, [words[:3] for words in asked])
            right = sum(answers[i] == words[3] for i, words in enumerate(asked))
            accuracy[category] = right / len(asked)
    return accuracy
    ### END SOLUTION


def failing_analogy(
    embeddings: Table, pairs: list[tuple[str, str]]
) -> tuple[str, str, str, str] | None:
    """Find an analogy between two of the pairs that `analogy` gets wrong.

    Return (word1, word2, word3, word4), where (word1, word2) and (word3, word4) are two different
    members of `pairs`, in either order, and the first answer of `analogy` for word1, word2 and
    word3 is not word4. Any such four words are right. Return None if there are none, as when
    there are fewer than two pairs. You may assume that the table has all the words, and that no
    word is in `pairs` twice. Leave the arguments unchanged.

    >>> failing_analogy(toy_table(), [("cat", "kitten"), ("king", "prince")])  # or any that fails
    ('cat', 'kitten', 'king', 'prince')
    """
    ### BEGIN SOLUTION
    for (word1, word2), (word3, word4) in permutations(pairs, 2):
        answer, _ = analogy(embeddings, word1, word2, word3)[0]
        if answer != word4:
            return word1, word2, word3, word4
    return None
    ### END SOLUTION


def lean(embeddings: Table, words: list[str], pairs: list[tuple[str, str]]) -> dict[str, float]:
    """Return how far each word leans towards the second words of the pairs, from -1 to 1.

    Scale the vectors of each pair to length 1, and subtract the first from the second. The mean of
    those differences is the direction. A word's lean is the cosine between its vector and the
    direction. Skip any of `words` that the table lacks. The keys may come in any order. You may
    assume that there is at least one pair, that the table has the pairs' words, and that the
    direction is not all zeros. Leave the arguments unchanged.

    >>> lean(toy_table(), ["girl", "prince", "unicorn"], [("man", "woman")])  # rounded here
    {'girl': 0.832, 'prince': -0.646}
    """

    ### BEGIN SOLUTION
    def unit(word: str) -> torch.Tensor:
        return normalize(get_vector(embeddings, word), dim=0)

    differences = torch.stack([unit(second) - unit(first) for first, second in pairs])
    direction = normalize(differences.mean(dim=0), dim=0)
    return {word: (unit(word) @ direction).item() for word in words if word in embeddings.stoi}
    ### END SOLUTION
