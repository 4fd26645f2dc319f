"""Lab 02: the reference against other libraries, the claims in the prose, and the widget."""

import doctest
import math
from random import Random

import numpy as np
import pytest
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import OneHotEncoder

from solutions import one_hot as reference
from wordlabs.labs.one_hot import plots, probes, sharing
from wordlabs.labs.one_hot.data import story_tokens
from wordlabs.labs.one_hot.widget import collision_explorer

STORY = story_tokens()
WORDS = sorted(set(STORY))


@pytest.fixture(params=range(10))
def rng(request):
    return Random(request.param)


@pytest.fixture
def vocabulary(rng):
    return rng.sample(WORDS, rng.randint(1, 12))


@pytest.fixture
def tokens(rng, vocabulary):
    return rng.choices(vocabulary, k=rng.randint(1, 20))


@pytest.fixture
def documents(rng, vocabulary):
    return [rng.choices([*vocabulary, "emu"], k=rng.randint(0, 9)) for _ in range(5)]


def bitwise_crc32(data):
    register = 0xFFFFFFFF
    for byte in data:
        register ^= byte
        for _ in range(8):
            register = (register >> 1) ^ (0xEDB88320 * (register & 1))
    return register ^ 0xFFFFFFFF


def share_colliding(n_buckets):
    return sharing.words_sharing(reference.collisions(STORY, n_buckets)) / len(WORDS)


def test_docstring_examples_are_true():
    failed, attempted = doctest.testmod(reference)
    assert (failed, attempted) == (0, 10)


def test_vocabulary_matches_scikit_learn(tokens):
    tokens = [*tokens, "Ada", "é", "10", "9"]
    encoder = OneHotEncoder().fit(np.c_[tokens])
    assert reference.sorted_vocabulary(tokens) == encoder.categories_[0].tolist()


def test_dense_sparse_and_decoded_match_scikit_learn(tokens, vocabulary):
    encoder = OneHotEncoder(categories=[vocabulary])
    expected = encoder.fit_transform(np.c_[tokens].astype(object)).toarray()
    stored = reference.sparse_one_hot([vocabulary.index(t) for t in tokens], len(vocabulary))
    assert np.array_equal(reference.one_hot(tokens, vocabulary), expected)
    assert np.array_equal(stored.toarray(), expected)
    assert stored.nnz == len(tokens)
    assert reference.decode(expected, vocabulary) == tokens


def test_batch_matches_keras(rng, documents, vocabulary):
    import keras  # Only now, when importing wordlabs has chosen its back end.

    length = rng.randint(1, 8)
    ids = [[vocabulary.index(t) + 1 for t in tokens if t != "emu"] for tokens in documents]
    padded = keras.utils.pad_sequences(ids, length, padding="post", truncating="post")
    expected = keras.utils.to_categorical(padded.ravel(), len(vocabulary) + 1)
    batch = reference.one_hot_batch(documents, vocabulary, length)
    assert np.array_equal(batch, expected.reshape(len(documents), length, -1))


def test_multi_hot_matches_scikit_learn(documents, vocabulary):
    vectorizer = CountVectorizer(analyzer=list, vocabulary=vocabulary, binary=True)
    expected = vectorizer.transform(documents).toarray()
    assert np.array_equal(reference.multi_hot(documents, vocabulary), expected)


def test_look_up_matches_torch(rng, tokens, vocabulary):
    weights = torch.tensor([[rng.random() for _ in range(3)] for _ in vocabulary])
    ids = torch.tensor([vocabulary.index(token) for token in tokens])
    rows = reference.look_up(tokens, vocabulary, weights)
    assert torch.equal(rows, torch.nn.Embedding.from_pretrained(weights)(ids))
    assert torch.equal(rows, torch.nn.functional.one_hot(ids, len(vocabulary)).float() @ weights)


def test_buckets_match_a_bitwise_crc32(rng, tokens):
    n_buckets = rng.randint(1, 1000)
    for token in [*tokens, "", "Café", "書"]:
        assert reference.hash_bucket(token, n_buckets) == bitwise_crc32(token.encode()) % n_buckets


def test_collisions_match_a_comparison_of_all_pairs(rng, tokens):
    n_buckets = rng.randint(1, 10)
    bucket = {token: bitwise_crc32(token.encode()) % n_buckets for token in tokens}
    expected = {
        bucket[word]: sorted(other for other in bucket if bucket[other] == bucket[word])
        for word in bucket
        if any(other != word and bucket[other] == bucket[word] for other in bucket)
    }
    assert reference.collisions(tokens, n_buckets) == expected


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int16", "float32", "float64"])
def test_cost_matches_numpy(dtype):
    matrix = reference.one_hot(STORY, WORDS).astype(dtype)
    assert reference.one_hot_bytes(len(STORY), len(WORDS), dtype) == matrix.nbytes


def test_unknown_tokens_and_bad_rows_are_named():
    with pytest.raises(ValueError, match="'emu' is not in the vocabulary"):
        reference.one_hot(["emu"], ["cat"])
    with pytest.raises(KeyError, match="emu"):
        reference.look_up(["emu"], ["cat"], torch.ones(1, 2))
    with pytest.raises(ValueError, match=r"\[1 1\] is not a one-hot row"):
        reference.decode(np.array([[1, 1]]), ["cat", "dog"])


def test_the_library_costs_what_the_prose_says():
    n_tokens = 3_000 * 3_500 * 15
    dense = reference.one_hot_bytes(n_tokens, 1_000_000, "uint8")
    assert dense == 157.5e12
    assert plots.readable_bytes(dense) == "157.5 TB"
    assert plots.readable_bytes(n_tokens * 9) == "1.4 GB"


def test_the_hash_table_in_the_prose():
    hashes = [1_011_183_078, 2_656_977_832, 460_435_810, 2_167_159_165, 2_561_709_901]
    words = ["the", "cat", "saw", "dog", "owl"]
    assert [reference.hash_bucket(word, 2**32) for word in words] == hashes
    assert [reference.hash_bucket(word, 5) for word in words] == [3, 2, 0, 0, 1]


def test_the_story_collides_as_the_prose_says():
    assert (len(STORY), len(WORDS)) == (350, 221)
    assert [round(share_colliding(n), 1) for n in (10, 200, 1_000)] == [1.0, 0.7, 0.2]
    assert share_colliding(len(WORDS)) == pytest.approx(2 / 3, abs=0.02)
    assert round(share_colliding(10_000), 2) == 1 / 50
    assert reference.hash_bucket("sorrow", 1_000) == reference.hash_bucket("thin", 1_000)
    for n_buckets in sharing.BUCKET_COUNTS:
        assert share_colliding(n_buckets) == pytest.approx(
            sharing.by_chance(len(WORDS), n_buckets), abs=0.03
        )


def test_one_hot_vectors_are_equally_far_apart(vocabulary):
    table = plots.distance_table(reference.one_hot(vocabulary, vocabulary), vocabulary)
    assert np.array_equal(table, round(math.sqrt(2), 2) * (1 - np.eye(len(vocabulary))))


def test_the_memory_probe_sees_an_array_that_was_thrown_away():
    assert probes.peak_megabytes(lambda size: np.zeros(size, "uint8").sum(), 3 * 10**6) == 3
    assert probes.peak_megabytes(reference.sparse_one_hot, list(range(500)), 10**6) == 0


def test_the_widget_follows_its_controls():
    buckets, word, view = collision_explorer(reference.collisions, STORY).children
    assert "154 of 221 words" in view.value
    buckets.value, word.value = 1_000, "sorrow"
    assert "45 of 221 words" in view.value
    assert "<b>sorrow</b> falls into bucket 446, with: in, thin." in view.value
    buckets.value = 100_000
    assert "has a bucket to itself" in view.value
    word.value = " "
    assert "Type a word" in view.value


@pytest.mark.parametrize("n_buckets", [10, 100_000])
def test_the_widget_keeps_typed_text_as_text(n_buckets):
    buckets, word, view = collision_explorer(reference.collisions, STORY).children
    buckets.value, word.value = n_buckets, "<img src=x>"
    assert "&lt;img src=x&gt;" in view.value
    assert "<img" not in view.value


def test_the_widget_says_what_is_unwritten():
    def stub(tokens, n_buckets):
        raise NotImplementedError

    assert "not written yet" in collision_explorer(stub, STORY).children[-1].value
