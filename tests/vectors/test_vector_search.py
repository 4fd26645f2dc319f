"""Neighbours and analogies, against plain arithmetic and published figures."""

from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import real_glove
from wordlabs.errors import WordlabsError
from wordlabs.vectors import WordVectors, score_analogies, solve_analogies


def random_table(seed, words, dimensions):
    matrix = np.random.default_rng(seed).normal(size=(words, dimensions))
    return WordVectors([f"w{row}" for row in range(words)], matrix)


def units(matrix):
    return matrix / np.linalg.norm(matrix.astype(float), axis=-1, keepdims=True)


@pytest.mark.parametrize(("words", "n"), [(2, 10), (40, 38), (40, 0), (5000, 10), (5000, 200)])
def test_nearest_agrees_with_sorting_everything(words, n):
    table = random_table(words, words, 6)
    cosines = units(table.matrix) @ units(table["w1"])
    distances = np.linalg.norm(table.matrix - table["w1"], axis=1)
    for metric, values, order in [
        ("cosine", cosines, np.argsort(-cosines)),
        ("euclidean", distances, np.argsort(distances)),
    ]:
        expected = [(f"w{row}", pytest.approx(values[row], abs=1e-5)) for row in order]
        assert table.nearest("w1", n, metric) == expected[1 : n + 1]
        assert table.nearest(table["w1"], n, metric) == expected[:n]


def test_zero_vectors_and_ties():
    table = WordVectors("abcd", [[1, 0], [0, 0], [2, 0], [4, 0]])
    assert table.nearest("a") == [("c", 1), ("d", 1), ("b", 0)]
    assert table.nearest("b", 1) == [("a", 0)]


@pytest.mark.parametrize(("seed", "dimensions"), [(0, 3), (1, 8), (2, 50)])
def test_skipping_blocks_changes_no_answer(seed, dimensions):
    table = random_table(seed, 6000, dimensions)
    rows = np.random.default_rng(seed).choice(range(0, 6000, 131), size=(300, 3))
    first, second, third = units(table.matrix)[rows.T]
    scores = (second - first + third) @ units(table.matrix).T
    np.put_along_axis(scores, rows, -np.inf, axis=1)
    questions = [[f"w{row}" for row in question] for question in rows]
    answers = solve_analogies(table, questions)
    assert answers == [f"w{row}" for row in scores.argmax(axis=1)]
    assert answers[:20] == [table.analogy(*question)[0][0] for question in questions[:20]]


def test_scoring_takes_any_table_and_skips_unknown_words():
    own = WordVectors("abcde", [[1, 0, 0], [0, 1, 0], [1, 0, 1], [0, 1, 1], [-1, -1, 0]])
    table = SimpleNamespace(itos=own.itos, stoi=own.stoi, vectors=own.vectors.requires_grad_())
    score = score_analogies(table, iter(["abcd", "abce", "abcz"]))
    assert (*score, score.accuracy) == (1, 2, 1, 0.5)
    assert score_analogies(table, []).accuracy == 0


def test_bad_questions_are_explained():
    table = WordVectors(["king", "queen", "man"], np.eye(3))
    with pytest.raises(KeyError, match=r"^The set .* 'King'. Did you mean 'king'\?$"):
        table.nearest("King")
    with pytest.raises(WordlabsError, match="3 finite numbers"):
        table.nearest([1, 2])
    with pytest.raises(WordlabsError, match="not 'dot'"):
        table.nearest("king", metric="dot")
    with pytest.raises(WordlabsError, match="more words than its own three"):
        solve_analogies(table, [("man", "king", "queen")])
    with pytest.raises(WordlabsError, match="a row each"):
        WordVectors(["king"], np.eye(2))
    with pytest.raises(WordlabsError, match="must all differ"):
        WordVectors(["king", "king"], np.eye(2))


def test_real_glove_gives_the_published_figures():
    glove = WordVectors(*real_glove.words_and_matrix())
    queen = glove.analogy("man", "king", "woman", 1, "euclidean")
    assert queen == [("queen", pytest.approx(2.8391, abs=1e-4))]
    cities = glove.analogy("france", "paris", "england", 2, "euclidean")
    assert [word for word, _ in cities] == ["melbourne", "london"]
    assert score_analogies(glove, real_glove.questions()) == (9_033, 19_544, 0)
