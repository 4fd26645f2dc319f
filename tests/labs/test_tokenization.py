"""Lab 01: the reference beside other implementations, the notebook's claims, and the widget."""

import doctest
import re
import string
from collections import Counter
from pathlib import Path

import nbformat
import nltk
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import strip_accents_unicode

from solutions import tokenization
from solutions.tokenization import (
    Tokenizer,
    bag_of_ngrams,
    bpe_decode,
    bpe_encode,
    fold_text,
    ngrams,
    pad_sequences,
    regex_tokenize,
    train_bpe,
)
from wordlabs.labs.tokenization.data import read_sequel, read_story
from wordlabs.labs.tokenization.widget import side_by_side

NOTEBOOK = Path(__file__).parents[2] / "source/01-tokenization/01-tokenization.ipynb"

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
token_lists = st.lists(st.sampled_from("abc"), max_size=10)
messy_texts = st.lists(
    st.lists(st.sampled_from([*"abcAÉ1 \t\n", " a ", " b ", *string.punctuation])).map("".join),
    max_size=4,
)
sides = st.sampled_from(["pre", "post"])


@pytest.fixture(scope="module")
def keras():
    # Imported only now, after wordlabs has chosen the back end.
    import keras

    return keras


@pytest.fixture(scope="module")
def story_merges():
    return train_bpe(read_story(), 300)


def test_docstring_examples_are_true():
    results = doctest.testmod(tokenization)
    assert results.attempted and not results.failed


@pytest.mark.parametrize(
    "sentence",
    ["The fare rose to 12.50.", "Were there 1,200,000 (or 3), Zoë?", "Fog; rain: $5 each!"],
)
def test_regex_tokenize_agrees_with_nltk_on_plain_sentences(sentence):
    assert regex_tokenize(sentence) == nltk.word_tokenize(sentence.lower(), preserve_line=True)


@seeded
@given(st.text())
def test_regex_tokenize_loses_only_case_and_white_space(text):
    assert "".join(regex_tokenize(text)) == "".join(text.lower().split())


@seeded
@given(token_lists, st.integers(1, 5))
def test_grams_agree_with_nltk(tokens, n):
    assert ngrams(tokens, n) == list(nltk.ngrams(tokens, n))
    assert bag_of_ngrams(tokens, n) == Counter(nltk.everygrams(tokens, max_len=n))


def assert_same_as_keras(batches, texts, **options):
    from keras.src.legacy.preprocessing.text import Tokenizer as KerasTokenizer

    ours, theirs = Tokenizer(**options), KerasTokenizer(**options)
    for batch in batches:
        ours.fit_on_texts(batch)
        theirs.fit_on_texts(batch)
        assert ours.word_index == theirs.word_index
    assert ours.texts_to_sequences(texts) == theirs.texts_to_sequences(texts)


@seeded
@given(messy_texts, messy_texts, messy_texts, st.none() | st.integers(2, 6), st.booleans())
def test_tokenizer_agrees_with_keras(first, second, new, num_words, oov):
    oov_token = "<oov>" if oov else None
    assert_same_as_keras([first, second], first + new, num_words=num_words, oov_token=oov_token)


@pytest.mark.parametrize("options", [{}, {"num_words": 100, "oov_token": "<oov>"}])
def test_tokenizer_agrees_with_keras_on_the_story(options):
    assert_same_as_keras([read_story().splitlines()], read_sequel().splitlines(), **options)


@seeded
@given(
    st.lists(st.lists(st.integers(1, 99), max_size=7), min_size=1, max_size=4),
    st.none() | st.integers(1, 8),
    sides,
    sides,
)
def test_pad_sequences_agrees_with_keras(keras, sequences, maxlen, padding, truncating):
    options = {"maxlen": maxlen, "padding": padding, "truncating": truncating}
    ours = pad_sequences(sequences, **options)
    np.testing.assert_array_equal(ours, keras.utils.pad_sequences(sequences, **options))


@seeded
@given(st.text(st.characters(max_codepoint=0x33F) | st.sampled_from("ﬁ™℃Ｂ海й🐝")))
def test_fold_text_agrees_with_scikit_learn(text):
    assert fold_text(text) == strip_accents_unicode(text).casefold()


def bpe_by_substitution(text, num_merges):
    """Another way to train: the tokens are one string of hexadecimal, and a merge edits it."""
    spelled, merges = text.encode().hex(" "), []
    while len(merges) < num_merges:
        pairs = re.findall(r"\b(?=(\w+ \w+))", spelled)
        best = max(pairs, key=pairs.count, default=None)
        if pairs.count(best) < 2:
            break
        merges.append(tuple(map(bytes.fromhex, best.split())))
        spelled = re.sub(rf"\b{best}\b", best.replace(" ", ""), spelled)
    return merges, [bytes.fromhex(token) for token in spelled.split()]


@seeded
@given(st.text("aab é", min_size=10, max_size=60), st.integers(0, 12))
def test_bpe_agrees_with_substitution(text, num_merges):
    merges = train_bpe(text, num_merges)
    assert (merges, bpe_encode(text, merges)) == bpe_by_substitution(text, num_merges)


@seeded
@given(st.text())
def test_bpe_gives_back_any_text(story_merges, text):
    assert bpe_decode(bpe_encode(f"the {text} ferry", story_merges)) == f"the {text} ferry"


@pytest.mark.parametrize(
    ("options", "sequence"),
    [
        ({}, [1, 4, 1, 2]),
        ({"num_words": 4}, [1, 1, 2]),
        ({"oov_token": "<oov>"}, [2, 1, 5, 2, 3]),
        ({"num_words": 4, "oov_token": "<oov>"}, [2, 1, 1, 2, 3]),
    ],
)
def test_the_worked_table_of_ids(options, sequence):
    tokenizer = Tokenizer(**options)
    tokenizer.fit_on_texts(["The tide, the wind.", "The wind and rain!"])
    assert tokenizer.texts_to_sequences(["the snow and the wind"]) == [sequence]
    assert f"`{sequence}`" in prose("ids-lesson")


def prose(cell_id):
    return next(cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if cell.id == cell_id)


def words_of(text):
    return [token for token in regex_tokenize(text) if token[0].isalnum()]


def test_what_the_prose_says_of_the_words():
    words, sequel = words_of(read_story()), words_of(read_sequel())
    counts = Counter(words)
    first, second, third = (count for _, count in counts.most_common(3))
    lesson = prose("zipf-lesson")
    assert f"{len(words):,} words and a vocabulary of {len(counts)}" in lesson
    assert f"occurs {first} times" in lesson and f"are {second} and {third}" in lesson
    assert round(len(words) / counts["the"]) == 9
    assert list(counts.values()).count(1) > len(counts) / 2
    assert sum(word not in counts for word in sequel) > len(sequel) / 4


def test_what_the_prose_says_of_bpe(story_merges):
    banana = train_bpe("banana bandana", 10)
    assert banana == [(b"a", b"n"), (b"b", b"an"), (b"an", b"a")]
    assert bpe_encode("cabana", banana) == [b"c", b"a", b"ban", b"a"]
    assert b"".join(story_merges[4]) == b" the "

    sequel = read_sequel()
    length = len(bpe_encode(sequel, story_merges))
    assert length < len(sequel.encode()) / 2
    assert round(length / len(regex_tokenize(sequel))) == 2
    assert f"became {len(bpe_encode('το πλοίο άργησε', story_merges))} tokens" in prose("choice")


def rows_of(widget):
    """Each row's name, and the HTML of its tokens."""
    rows = re.findall(r"<tr><td.*?</tr>", widget.children[-1].value)
    cells = [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in rows]
    return {name: re.findall(r"<span[^>]*>(.*?)</span>", body) or body for name, _, body in cells}


def test_the_widget_follows_its_controls_and_keeps_text_as_text():
    widget = side_by_side(regex_tokenize, Tokenizer, train_bpe, bpe_encode)
    text, merges, _ = widget.children
    text.value = "<b> the é"
    rows = rows_of(widget)
    assert rows["Split on spaces"] == ["&lt;b&gt;", "the", "é"]
    assert rows["Your Tokenizer"] == ["&lt;oov&gt;", "the", "&lt;oov&gt;"]
    assert rows["Your BPE"] == ["&lt;", "b", "&gt;", "␣the␣", r"\xc3", r"\xa9"]

    merges.value = 0
    assert len(rows_of(widget)["Your BPE"]) == len(text.value.encode())


def unwritten(*args, **kwargs):
    raise NotImplementedError


def test_the_widget_shows_what_it_can_while_answers_are_unwritten():
    rows = rows_of(side_by_side(regex_tokenize, unwritten, unwritten, bpe_encode))
    assert rows["Your regex_tokenize"][0] == "zoë&#x27;s"
    assert rows["Your Tokenizer"].startswith("Write <code>unwritten</code>")
    assert rows["Your BPE"].startswith("Write <code>unwritten</code>")
