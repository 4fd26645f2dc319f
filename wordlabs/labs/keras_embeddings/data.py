"""The lab's labelled texts, and the course's word vectors in the forms that it needs."""

import re
from collections.abc import Iterable
from importlib.resources import files
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from wordlabs.vectors import WordVectors

HELD_OUT_SHARE = 0.4
CLEAR_RATING = 1.0  # VADER's ratings run from -4 to 4

Item = TypeVar("Item")


class Labelled(NamedTuple):
    """Texts, and a label for each: 1 for positive and 0 for negative."""

    texts: list[str]
    labels: np.ndarray


def words_of(text: str) -> list[str]:
    """Split a text into lower-case words, dropping punctuation and digits."""
    return re.findall(r"[^\W\d_]+", text.lower())


def tiny_reviews() -> pd.DataFrame:
    """Eight reviews of 14 words in all, each labelled for two different tasks."""
    rows = [
        ("a very tasty soup", 1, 1),
        ("fresh bread", 1, 1),
        ("a burnt soup", 0, 1),
        ("very stale bread", 0, 1),
        ("a kind waiter", 1, 0),
        ("very helpful staff", 1, 0),
        ("a very rude waiter", 0, 0),
        ("slow staff", 0, 0),
    ]
    return pd.DataFrame(rows, columns=["review", "positive", "about_food"])


def reviews() -> tuple[Labelled, Labelled]:
    """The model-labelled reviews: those to train on, and those held out."""
    folder = files(__package__) / "reviews"
    positive = (folder / "positive.txt").read_text(encoding="utf-8").splitlines()
    negative = (folder / "negative.txt").read_text(encoding="utf-8").splitlines()
    return _split(list(zip(positive, negative, strict=True)))


def rated_words(table: WordVectors) -> tuple[Labelled, Labelled]:
    """Words of `table` that people rated clearly positive or negative: training, and held out.

    The ratings are the VADER lexicon, by C. J. Hutto and Eric Gilbert (2014), MIT licence.
    """
    lexicon = (files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in lexicon.splitlines())
    ratings = {
        word: float(rating)
        for word, rating, *_ in rows
        if words_of(word) == [word] and word in table
    }
    positive = [word for word, rating in ratings.items() if rating >= CLEAR_RATING]
    negative = [word for word, rating in ratings.items() if rating <= -CLEAR_RATING]
    # The longer list is cut short, and must not simply lose the end of the alphabet.
    return _split(list(zip(_shuffled(positive), _shuffled(negative), strict=False)))


def vectors_of(table: WordVectors, words: Iterable[str]) -> dict[str, np.ndarray]:
    """The vectors of those words that `table` has."""
    return {word: np.array(table.matrix[table.stoi[word]]) for word in words if word in table}


def glove_lines(table: WordVectors, words: Iterable[str]) -> list[str]:
    """The lines that a GloVe text file of `table` would have for these words."""
    return [
        f"{word} {' '.join(f'{number:.5f}' for number in vector)}\n"
        for word, vector in vectors_of(table, words).items()
    ]


def _shuffled(items: list[Item]) -> list[Item]:
    return Random(0).sample(items, len(items))


def _split(pairs: list[tuple[str, str]]) -> tuple[Labelled, Labelled]:
    """Deal whole (positive, negative) pairs into two sets, so that guessing scores 50% on both."""
    pairs = _shuffled(pairs)
    held_out = round(len(pairs) * HELD_OUT_SHARE)
    return _alternate(pairs[held_out:]), _alternate(pairs[:held_out])


def _alternate(pairs: list[tuple[str, str]]) -> Labelled:
    return Labelled([text for pair in pairs for text in pair], np.tile([1, 0], len(pairs)))
