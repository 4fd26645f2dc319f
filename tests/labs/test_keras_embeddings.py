"""Lab 04: the reference against Keras and pandas, the claims in the prose, and the widget."""

import csv
import io
import re
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import wordlabs
from autograder.cells import is_display_only, read_notebook
from benchmarks import real_glove
from wordlabs import vectors

# isort: split
# Importing wordlabs chooses Keras's back end, so these come after it.
import keras

from solutions import keras_embeddings as reference
from wordlabs.labs.keras_embeddings import data, probes
from wordlabs.labs.keras_embeddings.widget import review_explorer

NOTEBOOK = Path(__file__).parents[2] / "source/04-keras-embeddings/04-keras-embeddings.ipynb"
# Keras's own conversion of tensors sets this off. Python never shows it to a student.
pytestmark = pytest.mark.filterwarnings("ignore:__array__ implementation:DeprecationWarning")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture(scope="module", params=["starter", "glove.6B.50d"])
def lab(request):
    """The names that the notebook's own cells make, with the reference answers."""
    if request.param == "starter":
        table = vectors.load("starter")
    else:
        table = vectors.WordVectors(*real_glove.words_and_matrix(), request.param)
    names = {**vars(reference), "wordlabs": wordlabs, "display": print}
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="keras")
        patch.setattr(vectors, "load", lambda: table)
        patch.setattr(wordlabs, "ready", lambda *names: True)
        patch.setattr(wordlabs, "progress", lambda: None)
        patch.setattr(wordlabs, "show", lambda figure, alt: figure.draw_without_rendering())
        for cell in filter(is_display_only, read_notebook(NOTEBOOK)["cells"]):
            exec(cell["source"], names)
    return SimpleNamespace(**names)


def test_the_published_parameter_counts():
    assert reference.lstm_encoder(1000, 8, 32).count_params() == 13_248
    assert reference.lstm_encoder(1000, 8, 32).layers[0].count_params() == 8_000
    assert reference.flat_classifier(15, 8, 4).count_params() == 153
    frozen = reference.frozen_classifier(np.zeros((15, 100)), 4)
    assert frozen.count_params() == 1_901
    assert probes.trainable_shapes(frozen, [[0, 0, 1, 2]]) == [(400, 1), (1,)]


def test_parameters_are_counted_as_keras_counts_them(rng):
    sizes = rng.integers(1, 30, 3).tolist()
    layers = reference.flat_classifier(*sizes).layers
    expected = {type(layer).__name__.lower(): layer.count_params() for layer in layers}
    assert reference.count_parameters(*sizes) == expected


def test_numpy_keras_and_torch_look_up_the_same_rows(rng):
    table, ids = rng.normal(size=(9, 4)).astype("float32"), rng.integers(0, 9, (3, 5))
    layer = keras.layers.Embedding(9, 4, weights=[table])
    expected = keras.ops.convert_to_numpy(layer(ids))
    assert np.array_equal(reference.look_up(table, ids), expected)
    assert np.array_equal(reference.to_torch(layer)(keras.ops.array(ids)).detach(), expected)


def test_real_glove_text_is_read_as_the_notebooks_pandas_recipe_reads_it(tmp_path):
    text = real_glove.write_text(tmp_path, 500).read_text("utf-8")
    text += "".join(f"{word}{' 0.5' * 50}\n" for word in ("null", "nan"))
    options = {"quoting": csv.QUOTE_NONE, "keep_default_na": False}
    frame = pd.read_csv(io.StringIO(text), sep=" ", header=None, index_col=0, **options)
    read = reference.read_glove(io.StringIO(text))
    assert {'"', ",", "null", "nan"} < read.keys()
    assert list(read) == list(frame.index)
    assert np.allclose(list(read.values()), frame)


def test_the_parts_and_the_bias_add_up_to_the_models_score(rng):
    matrix = rng.normal(size=(7, 3))
    ids = [0, 0, *rng.integers(1, 7, 5).tolist(), 0]
    model = reference.pooled_classifier(matrix, False)
    model.layers[-1].bias.assign([0.3])
    weights, bias = probes.dense_weights(model)
    score = sum(reference.word_parts(ids, matrix, weights)) + bias
    assert model(np.array([ids])).item() == pytest.approx(expit(score), abs=1e-5)


@pytest.mark.parametrize("result", [None, keras.layers.Dense(1)])
def test_a_probe_says_what_it_got_in_place_of_a_model(result):
    with pytest.raises(TypeError, match=r"returned (None|a Dense), not a"):
        probes.outputs(result, [[1]])


def test_held_out_data_is_balanced_and_apart(lab):
    assert len(lab.training.texts + lab.held_out.texts) == 380
    assert max(len(data.words_of(text)) for text in lab.training.texts + lab.held_out.texts) == 7
    for training, held_out in [(lab.training, lab.held_out), (lab.rated, lab.rated_held_out)]:
        assert not set(training.texts) & set(held_out.texts)
        assert training.labels.mean() == held_out.labels.mean() == 0.5


def test_the_task_decides_which_words_are_alike(lab):
    sentiment, topic = (np.corrcoef(table)[0] for table in lab.task_tables.values())
    burnt, kind = lab.adjectives.index("burnt"), lab.adjectives.index("kind")
    assert min(sentiment[kind], -sentiment[burnt], topic[burnt], -topic[kind]) > 0.9


def test_the_scratch_model_overfits(lab):
    assert lab.accuracy(lab.scratch_model, lab.train_ids, lab.training.labels) == 1
    assert lab.accuracy(lab.scratch_model, lab.held_out_ids, lab.held_out.labels) < 2 / 3
    losses = lab.scratch_losses["val_loss"]
    assert 0 < np.argmin(losses) < 10
    assert losses[-1] > 1.5 * losses[0]


@pytest.mark.parametrize("layers", ["flattened", "pooled"])
def test_pretrained_vectors_win_for_every_seed(lab, layers):
    scratch, pretrained = (lab.seed_scores[f"{k}, {layers}"] for k in ("scratch", "pretrained"))
    assert len(scratch) == len(pretrained) == 5
    assert min(pretrained) > max(scratch) + 0.05
    # A split that drove the scratch model below guessing would be no fair contest.
    assert min(scratch) > 0.55


@pytest.mark.parametrize("table", ["scratch", "pretrained"])
def test_pooling_helps(lab, table):
    flattened, pooled = (lab.seed_scores[f"{table}, {k}"] for k in ("flattened", "pooled"))
    assert np.mean(pooled) > np.mean(flattened) + 0.02


def test_only_pretrained_vectors_can_judge_new_words(lab):
    scratch, pretrained = lab.rated_scores["scratch"], lab.rated_scores["pretrained"]
    assert scratch["training"] == 1 > pretrained["training"]
    assert scratch["held out"] == pytest.approx(0.5, abs=0.04)
    assert pretrained["held out"] > 0.7


def test_fine_tuning_moves_seen_words_only_and_haste_does_harm(lab):
    frozen, careful, hasty = lab.tuning.values()
    assert max(row["unseen words moved"] for row in lab.tuning.values()) < 1e-5
    assert frozen["seen words moved"] < 1e-5
    assert hasty["seen words moved"] > 5 * careful["seen words moved"] > 0.1
    assert hasty["training"] == 1
    assert hasty["held out"] < min(frozen["held out"], careful["held out"])


@pytest.fixture(scope="module")
def ask(lab):
    """Types a review into the widget, and gives what it shows."""
    functions = lab.trained_model, reference.embedding_matrix, reference.word_parts
    box, result = review_explorer(lab.course_set, *functions).children

    def ask(text):
        box.value = text
        return result.value

    return ask


def percentage(html):
    return int(re.search(r"positive is (\d+)%", html)[1])


def test_the_widget_gives_the_models_own_probability(lab, ask):
    probabilities = lab.predict(lab.trained_model(), lab.held_out_ids[:6])
    shown = [percentage(ask(text)) for text in lab.held_out.texts[:6]]
    assert shown == pytest.approx(100 * probabilities, abs=0.51)


def test_the_suggested_experiments_work(lab, ask):
    assert not {"dazzling", "atrocious"} & lab.review_index.keys()
    assert percentage(ask("dazzling")) > 70
    assert percentage(ask("atrocious")) < 30
    assert "delightfullll (no vector)" in ask("delightfullll")
    assert percentage(ask("good not bad")) == percentage(ask("bad not good"))
    assert percentage(ask("I expected a delightful and charming evening")) > 70


def test_the_widget_takes_any_text(ask):
    assert "Type a few words" in ask(" 12 !? ")
    assert "<script" not in ask("<script>alert('good')</script>")
    assert percentage(ask("GOOD, good. Good!")) == percentage(ask("good"))


def test_the_widget_names_an_unwritten_function(lab):
    stubs = {}
    exec("def word_parts(*arguments): raise NotImplementedError()", stubs)
    functions = lab.trained_model, reference.embedding_matrix, stubs["word_parts"]
    shown = review_explorer(lab.course_set, *functions).children[-1].value
    assert "<code>word_parts</code>, which is not written yet" in shown
