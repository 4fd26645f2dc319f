"""Lab 06: the reference against other implementations, the notebook's claims, and the widget."""

import doctest
import math
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import scale

from solutions import training
from wordlabs.labs.training import explore
from wordlabs.labs.training.corpus import PAIRS, encode
from wordlabs.labs.training.model import GloVe, shuffled_batches
from wordlabs.labs.training.widget import moving_words
from wordlabs.vectors import WordVectors

NOTEBOOK = Path(__file__).parents[2] / "source/06-train-glove/06-train-glove.ipynb"
quick = settings(max_examples=30, derandomize=True, deadline=None)
texts = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=9), min_size=1)
id_texts = st.lists(st.lists(st.integers(0, 4), max_size=9), min_size=1, max_size=4)


def test_the_docstring_examples_hold():
    assert doctest.testmod(training) == (0, 6)


@quick
@given(texts, st.integers(1, 5))
def test_the_vocabulary_agrees_with_scikit_learn(sentences, least):
    counter = CountVectorizer(analyzer=list)
    totals = counter.fit_transform(sentences).toarray().sum(axis=0)
    words = counter.get_feature_names_out()
    expected = [words[k] for k in np.argsort(-totals, kind="stable") if totals[k] >= least]
    assert training.build_vocabulary(sentences, least) == expected


@quick
@given(id_texts, st.integers(1, 12))
def test_the_counts_agree_with_looking_at_every_two_places(sentences, window):
    expected = np.zeros((5, 5))
    for sentence in sentences:
        for (here, i), (there, j) in permutations(enumerate(sentence), 2):
            expected[i, j] += (abs(here - there) <= window) / abs(here - there)
    assert training.count_cooccurrences(sentences, 5, window).toarray() == pytest.approx(expected)


@pytest.mark.parametrize("shape", [(1, 3), (6, 6), (4, 9)])
def test_ppmi_agrees_with_nltk(shape):
    counts = np.random.default_rng(0).integers(0, 4, shape) ** 2
    for (i, j), score in np.ndenumerate(training.ppmi(counts)):
        totals = counts[i].sum(), counts[:, j].sum()
        bits = BigramAssocMeasures.pmi(counts[i, j], totals, counts.sum()) if counts[i, j] else 0
        assert score == pytest.approx(max(0, bits * math.log(2)))


@pytest.mark.parametrize("shape", [(8, 8), (5, 9), (9, 5)])
def test_svd_vectors_agree_with_scikit_learn(shape):
    table = np.random.default_rng(0).normal(size=shape)
    theirs = TruncatedSVD(3, algorithm="arpack", random_state=0).fit_transform(table)
    ours = training.svd_vectors(table, 3)
    assert ours * np.sign(ours[0] * theirs[0]) == pytest.approx(theirs)


def test_training_agrees_with_adagrad_on_gradients_worked_by_hand():
    rng = np.random.default_rng(0)
    counts = sparse.csr_array(rng.integers(0, 5, (6, 6)) ** 2 / 2)
    w, c, b, d = tables = [rng.normal(size=shape) for shape in ((6, 3), (6, 3), 6, 6)]
    model = GloVe(*tables)
    batches = list(shuffled_batches(counts, 7, seed=0))

    squares, losses = [np.full_like(table, 1e-20) for table in tables], []
    for batch in batches:
        gradients, loss, n = [np.zeros_like(table) for table in tables], 0, len(batch.rows)
        for i, j, x in zip(*(part.tolist() for part in batch), strict=True):
            error, weight = w[i] @ c[j] + b[i] + d[j] - math.log(x), min(1, (x / 5) ** 0.75)
            loss += weight * error**2 / n
            for gradient, k, slope in zip(gradients, (i, j, i, j), (c[j], w[i], 1, 1), strict=True):
                gradient[k] += 2 * weight * error * slope / n
        for table, square, gradient in zip(tables, squares, gradients, strict=True):
            square += gradient**2
            table -= 0.1 * gradient / np.sqrt(square)
        losses.append(loss)

    def batch_loss(batch):
        guesses = training.predict_log_counts(model, batch.rows, batch.columns)
        return training.glove_loss(guesses, batch.counts, 5)

    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    assert training.train_epoch(batches, batch_loss, optimizer) == pytest.approx(np.mean(losses))
    assert training.final_vectors(model) == pytest.approx(scale(w + c, with_std=False), abs=1e-5)


def test_batches_add_up_repeated_cells_and_skip_stored_zeros():
    table = sparse.coo_array(([1.0, 2.0, 0.0, 4.0], ([0, 0, 1, 1], [1, 1, 1, 0])))
    cells = [tuple(part.item() for part in batch) for batch in shuffled_batches(table, 1, seed=0)]
    assert sorted(cells) == [(0, 1, 3.0), (1, 0, 4.0)]


def test_the_examples_worked_by_hand():
    text = [line.split() for line in ("the cat sleeps", "the dog sleeps", "the cat purrs")]
    words = training.build_vocabulary(text, 1)
    assert words == ["the", "cat", "sleeps", "dog", "purrs"]
    counts = training.count_cooccurrences(encode(text, words), 5, 2).toarray()
    assert counts.sum(axis=1).tolist() == [4.5, 4, 3, 2, 1.5]
    assert training.ppmi(counts)[1, [0, 4, 3]].round(2).tolist() == [0.51, 0.92, 0]
    loss = training.glove_loss(torch.tensor([2.0, 4.0]), torch.tensor([5.0, 100.0]), 10)
    assert round(loss.item(), 3) == 0.228


@pytest.fixture(scope="module")
def shown():
    """The names that the display cells make, on the reference answers."""
    kit = SimpleNamespace(ready=lambda *_: True, progress=lambda: None, show=lambda *_, alt: None)
    names = {**vars(training), "wordlabs": kit, "display": print}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if "display-only" in cell.metadata.get("tags", []):
            exec(cell.source, names)
    return SimpleNamespace(**names)


def test_no_sentence_has_two_subject_words(shown):
    subjects = {word for pairs in PAIRS.values() for pair in pairs.values() for word in pair}
    assert {sum(word in subjects for word in sentence) for sentence in shown.corpus} == {1}


def test_ppmi_tells_a_king_from_tea_where_counts_do_not(shown):
    table = explore.cosines({"counts": shown.by_counts, "ppmi": shown.by_ppmi}, "king", ["tea"])
    assert table["tea"].tolist() == [0.86, 0]


def test_glove_beats_svd_in_the_same_space(shown):
    by_svd = WordVectors(shown.vocabulary, shown.every_pattern[:, :16])
    solved = [explore.analogies_solved(table) for table in (by_svd, shown.mine, shown.by_ppmi)]
    assert 33 < solved[0] < solved[1] < solved[2] == 66


def test_clean_text_gives_a_lower_loss_and_far_worse_analogies(shown):
    noisy, clean = np.reshape(list(shown.results.values()), (2, 3, 2))
    assert (2 * clean.max(axis=0) < noisy.min(axis=0)).all()
    assert shown.kings["her"].tolist() == [0.5, 0]


def test_starter_does_what_the_lab_says(shown):
    answers = explore.analogy_answers(shown.starter, shown.real_questions)
    assert answers["found"].tolist() == answers["wanted"].tolist()
    assert shown.starter.nearest("hot")[0][0] == "cold"
    assert shown.starter.analogy("cat", "kitten", "dog")[0][0] != "puppy"
    assert shown.mine.analogy("cat", "kitten", "dog")[0][0] == "puppy"
    assert shown.starter.matrix.shape == (29_000, 80)


def test_rounding_errors_do_not_change_what_training_finds(shown, monkeypatch):
    rng, exact = np.random.default_rng(0), training.glove_weight

    def rounded_otherwise(counts, x_max):
        return exact(counts, x_max) * torch.tensor(rng.normal(1, 1e-6, len(counts))).float()

    monkeypatch.setattr(training, "glove_weight", rounded_otherwise)
    again = WordVectors(shown.vocabulary, shown.train_glove(shown.corpus).snapshots[-1])
    assert 0 < abs(again.matrix - shown.mine.matrix).max() < 1e-3
    assert explore.analogy_answers(again, shown.analogy_questions()).equals(shown.answers)


def test_the_widget_replays_one_run(shown):
    runs = [shown.run]
    kind, epoch, result = moving_words(runs.pop, 30).children
    assert "Not trained yet; 0 of 66" in result.value
    epoch.value, kind.value = 30, "drinks"
    assert f"{explore.analogies_solved(shown.mine)} of 66" in result.value
    assert 'alt="The pairs of drinks after 30 epochs' in result.value


def test_the_widget_names_an_unwritten_function(shown, monkeypatch):
    names, stub = shown.train_glove.__globals__, {}
    exec("def train_epoch(*_):\n    raise NotImplementedError", stub)
    monkeypatch.setitem(names, "train_epoch", stub["train_epoch"])
    widget = moving_words(lambda: shown.train_glove(shown.corpus[:500]), 30)
    assert "<code>train_epoch</code>, which is not written yet" in widget.children[-1].value
