"""Reference answers for lab 03: TF-IDF."""

import math
import re
from collections import Counter
from pathlib import Path

from wordlabs.labs.tfidf.songs import read_song


def clean_song(song: list[str]) -> list[str]:
    r"""Return a new list of the song's lines, cleaned and in the same order.

    - Drop each line that is a tag in square brackets, such as "[Chorus: Crew]\n".
      You may assume that a tag has its line to itself, and that no other line has brackets.
    - Put the other lines in lower case.
    - Remove the line end "\n", if there is one, and these five marks:  , . ' ? !
      Every other character stays.

    Blank lines hold no words, so you may keep them (as "") or drop them.
    A song with no lines gives []. `song` is left unchanged.

    >>> clean_song(["[Verse 1]\n", "Row, boys, it's late!\n"])
    ['row boys its late']
    """
    ### BEGIN SOLUTION
    sung = [line for line in song if not re.fullmatch(r"\[.*\]", line.strip())]
    return [re.sub(r"[,.'?!\n]", "", line.lower()) for line in sung]
    ### END SOLUTION


def tokenize(song: list[str]) -> list[str]:
    """Return the words of the cleaned lines as one list, in order, repeats included.

    Words are separated by one or more spaces, or by the end of a line. A blank line adds
    nothing, and a song with no lines gives []. `song` is left unchanged.

    >>> tokenize(["row row", "the boat"])
    ['row', 'row', 'the', 'boat']
    """
    ### BEGIN SOLUTION
    return [word for line in song for word in line.split()]
    ### END SOLUTION


def count_vectorize(song: list[str], vocab: list[str] | None = None) -> dict[str, int]:
    """Return a dict from each word to the number of times it occurs in the tokens `song`.

    Without `vocab`, the keys are the song's own words, so an empty song gives {}.
    With `vocab`, a list of distinct words, the keys are exactly those words: one that the
    song lacks gets 0, and a word of the song that is not in `vocab` is ignored.

    The keys may be in any order. Both arguments are left unchanged.

    >>> count_vectorize(["row", "row", "boat"])
    {'row': 2, 'boat': 1}
    >>> count_vectorize(["row", "row", "boat"], ["row", "beat"])
    {'row': 2, 'beat': 0}
    """
    ### BEGIN SOLUTION
    counts = Counter(song)
    words = counts if vocab is None else vocab
    return {word: counts[word] for word in words}
    ### END SOLUTION


def term_frequency(bow: dict[str, int]) -> dict[str, float]:
    """Return a new dict from each word of `bow` to its count divided by the total count.

    A word whose count is 0 stays, with the value 0. Do not round. You may assume that the
    total is above 0. The keys may be in any order. `bow` is left unchanged.

    >>> term_frequency({"row": 2, "the": 1, "boat": 1})
    {'row': 0.5, 'the': 0.25, 'boat': 0.25}
    """
    ### BEGIN SOLUTION
    total = sum(bow.values())
    return {word: count / total for word, count in bow.items()}
    ### END SOLUTION


def inverse_document_frequency(bows: list[dict[str, int]]) -> dict[str, float]:
    """Return a dict from every word in `bows` to ln(N / df), unrounded.

    N is the number of bags. df is the number of bags in which the word's count is above 0.
    A bag that lacks a word may leave it out, or may list it with the count 0.

    You may assume that there is at least one bag, and that each word has a count above 0
    somewhere. The keys may be in any order. `bows` and its bags are left unchanged.

    >>> inverse_document_frequency([{"a": 2, "b": 1}, {"b": 1, "c": 1}])
    {'a': 0.693..., 'b': 0.0, 'c': 0.693...}
    """
    ### BEGIN SOLUTION
    found_in = Counter(word for bow in bows for word, count in bow.items() if count > 0)
    return {word: math.log(len(bows) / df) for word, df in found_in.items()}
    ### END SOLUTION


def tf_idf(bows: list[dict[str, int]]) -> list[dict[str, float]]:
    """Return a list with one new dict for each bag, in order, from word to TF times IDF.

    Each dict has the whole vocabulary as its keys, in any order: every word of every bag,
    with 0 for the words that this document lacks. Do not round.

    Bags may list words with the count 0. You may assume that there is at least one bag,
    and that each bag and each word has some count above 0.
    `bows` and its bags are left unchanged.

    >>> tf_idf([{"a": 2, "b": 1}, {"b": 1, "c": 1}])
    [{'a': 0.462..., 'b': 0.0, 'c': 0.0}, {'a': 0.0, 'b': 0.0, 'c': 0.346...}]
    """
    ### BEGIN SOLUTION
    idf = inverse_document_frequency(bows)
    vectors = []
    for bow in bows:
        tf = term_frequency(bow)
        vectors.append({word: tf.get(word, 0) * idf[word] for word in idf})
    return vectors
    ### END SOLUTION


def vectorize_files(paths: list[Path]) -> list[dict[str, float]]:
    """Return the TF-IDF vector of each song file, in the order of `paths`.

    Read each file with `read_song`, then apply the steps of Exercises 1 to 6. These files,
    and no others, are the corpus. The result has the form that `tf_idf` gives: one dict for
    each file, each with the whole vocabulary.

    You may assume that there is at least one file, and that every song has some words.
    `paths` is left unchanged.
    """
    ### BEGIN SOLUTION
    bows = [count_vectorize(tokenize(clean_song(read_song(path)))) for path in paths]
    return tf_idf(bows)
    ### END SOLUTION


def key_words(vector: dict[str, float], n: int = 5) -> list[str]:
    """Return a list of the `n` words with the greatest weights, greatest first.

    Words of equal weight go in alphabetical order. A word of weight 0 is never a key word,
    so the list may be shorter than `n`, or empty. You may assume that `n` is at least 1 and
    that no weight is negative. `vector` is left unchanged.

    >>> key_words({"the": 0.0, "boat": 0.1, "row": 0.5}, 3)
    ['row', 'boat']
    """
    ### BEGIN SOLUTION
    candidates = [word for word in vector if vector[word] > 0]
    return sorted(candidates, key=lambda word: (-vector[word], word))[:n]
    ### END SOLUTION


def search(query: list[str], vectors: list[dict[str, float]], idf: dict[str, float]) -> list[float]:
    """Return a list of scores: the cosine of the query with each vector, in `vectors`' order.

    `query` is a list of tokens. `vectors` holds the documents' TF-IDF vectors, each with the
    same words as `idf`, though perhaps in another order.

    The query's own vector gives each word its count in the query times its `idf`. Words that
    are not in `idf` are ignored. If the query's vector or a document's vector is all zeros,
    the score is 0, so an empty query scores 0 everywhere.

    Do not round or sort the scores. All three arguments are left unchanged.

    >>> search(["a"], [{"a": 0.3, "b": 0.4}, {"a": 0.0, "b": 0.5}], {"a": 1.0, "b": 1.0})
    [0.6, 0.0]
    """
    ### BEGIN SOLUTION
    wanted = {word: count * idf[word] for word, count in Counter(query).items() if word in idf}
    scores = []
    for vector in vectors:
        dot = sum(weight * vector[word] for word, weight in wanted.items())
        lengths = math.hypot(*wanted.values()) * math.hypot(*vector.values())
        scores.append(dot / lengths if lengths else 0.0)
    return scores
    ### END SOLUTION


def sklearn_tf_idf(bows: list[dict[str, int]]) -> list[dict[str, float]]:
    """Return one new dict for each bag, in order, weighted as scikit-learn does by default.

    A word's weight is its raw count times (ln((1 + N) / (1 + df)) + 1). Each document's
    weights are then divided by the length of its vector, which makes that length 1.

    The rest is as in `tf_idf`: each dict has the whole vocabulary, unrounded and in any
    order; df counts the bags where the count is above 0; there is at least one bag, and each
    bag and each word has some count above 0; `bows` and its bags are left unchanged.

    >>> sklearn_tf_idf([{"a": 3, "b": 4}])
    [{'a': 0.6, 'b': 0.8}]
    """
    ### BEGIN SOLUTION
    found_in = Counter(word for bow in bows for word, count in bow.items() if count > 0)
    idf = {word: math.log((1 + len(bows)) / (1 + df)) + 1 for word, df in found_in.items()}
    vectors = []
    for bow in bows:
        weights = {word: bow.get(word, 0) * idf[word] for word in idf}
        length = math.hypot(*weights.values())
        vectors.append({word: weight / length for word, weight in weights.items()})
    return vectors
    ### END SOLUTION
