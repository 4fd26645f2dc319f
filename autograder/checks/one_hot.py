"""Checks for lab 02: one-hot vectors."""

from random import Random

import numpy as np

from autograder.authoring import Part, Trial, call, check, run
from autograder.checks.one_hot_cases import (
    ANIMALS,
    UNSORTED,
    WORDS,
    jumbled,
    rows,
    text,
    words,
)
from autograder.checks.one_hot_storage import look_up, one_hot_bytes, sparse_one_hot
from wordlabs.labs.aspects import both_alike, not_empty, same_items, same_shape
from wordlabs.labs.one_hot.rules import same_but_for_numbering, same_row_sums

__all__ = ["look_up", "one_hot_bytes", "sparse_one_hot"]


@check()
def sorted_vocabulary(rng: Random) -> list[Part]:
    mixed = words(rng, 4)
    return [
        Part(
            "puts the words in order",
            examples=[call(["the", "cat", "saw", "one", "old", "dog", "run", "by"])],
            hidden=[call([]), call(["ferry"]), *(call(jumbled(rng, size)) for size in (4, 12))],
        ),
        Part(
            "lists each word once",
            examples=[call(["the", "cat", "saw", "the", "dog"]).judged_by(same_items)],
            hidden=[call(text(rng, words(rng, 6), n)).judged_by(same_items) for n in (2, 5, 25)],
        ),
        Part(
            "takes tokens as they come, capitals first",
            examples=[call(["ada", "Sam", "Ada"])],
            hidden=[
                call([*mixed, *map(str.title, mixed)]),
                call(["é", "z", "9", "10", "!", *words(rng, 2)]),
            ],
        ),
    ]


@check()
def one_hot(rng: Random) -> list[Part]:
    small, large, mixed = words(rng, 4), words(rng, 9), jumbled(rng, 6)
    return [
        Part(
            "gives each token a row, with a 1 under its word",
            weight=6,
            examples=[call(["dog", "cat", "owl", "dog"], ANIMALS)],
            hidden=[
                call(["ferry"], ["ferry"]),
                call(small[::-1] + text(rng, small, 2), small),
                call(large + text(rng, large, 6), large),
            ],
        ),
        Part(
            "has a column for every word, in the order given",
            weight=3,
            examples=[call(["cat", "dog"], UNSORTED)],
            hidden=[
                call(["Ada", "ada"], ["ada", "Ada"]),
                *(call(rng.sample(mixed, size), mixed) for size in (3, 6)),
            ],
        ),
        Part(
            "keeps its columns when there are no tokens",
            examples=[call([], ANIMALS).judged_by(same_shape)],
            hidden=[call([], vocabulary).judged_by(same_shape) for vocabulary in (small, large)],
        ),
        Part(
            "raises an error for an unknown token",
            weight=2,
            examples=[call(["cat", "emu"], ANIMALS).raises()],
            hidden=[
                call(["emu"], small).raises(),
                call([small[0], "emu", small[1]], small).raises(),
                call(small, small).judged_by(not_empty),
            ],
        ),
    ]


@check()
def decode(rng: Random) -> list[Part]:
    def refused(*matrix: list[float]) -> Trial:
        return call(np.array(matrix), words(rng, 3)).raises()

    return [
        Part(
            "reads the word of each row, in order",
            weight=2,
            examples=[call(np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 1, 0]]), ANIMALS)],
            hidden=[
                call(rows(rng, n, size), words(rng, size)) for n, size in [(1, 1), (3, 5), (9, 4)]
            ],
        ),
        Part(
            "gives the right list for any vocabulary order, for floats and for no rows",
            examples=[
                call(np.array([[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]), UNSORTED),
                call(np.zeros((0, 3)), ANIMALS),
            ],
            hidden=[call(rows(rng, 6, size).astype(float), jumbled(rng, size)) for size in (2, 5)],
        ),
        Part(
            "raises an error for a row that is not one-hot",
            examples=[
                call(np.array([[0, 1, 0], [0, 0, 0]]), ANIMALS).raises(),
                call(np.array([[1, 1, 0]]), ANIMALS).raises(),
                call(np.array([[0.5, 0.5, 0.0]]), ANIMALS).raises(),
                call(np.array([[0, 2, 0]]), ANIMALS).raises(),
                call(np.array([[1, 0.5, 0]]), ANIMALS).raises(),
            ],
            hidden=[
                refused([0, 0, 0]),
                refused([0, 0.5, 0]),
                refused([0.25, 0, 0.75]),
                refused([0, 0, 1], [0.25, 1, 0]),
                refused([1, 0, 0], [1, 0, 1], [0, 1, 0]),
                refused([1, 1, 0], [0, 0, 0]),
                call(rows(rng, 4, 3), words(rng, 3)).judged_by(not_empty),
            ],
        ),
    ]


@check()
def one_hot_batch(rng: Random) -> list[Part]:
    def placed(samples: list[list[str]], vocabulary: list[str], max_length: int) -> Trial:
        return call(samples, vocabulary, max_length).judged_by(same_but_for_numbering)

    pair, small, mixed = ["cat", "dog"], words(rng, 3), jumbled(rng, 5)
    return [
        Part(
            "gives each sample a matrix, with words numbered from 1",
            weight=5,
            examples=[
                call([["dog", "cat"], ["cat", "cat"]], pair, 2),
                call([["cat"]], UNSORTED, 1),
            ],
            hidden=[
                call([small, small[::-1]], small, 3),
                call([text(rng, mixed, 4) for _ in range(3)], mixed, 4),
            ],
        ),
        Part(
            "pads short samples at the end, with id 0",
            weight=4,
            examples=[placed([["dog"]], pair, 3)],
            hidden=[
                placed([[]], small, 2),
                placed([text(rng, mixed, n) for n in (4, 2, 3)], mixed, 5),
            ],
        ),
        Part(
            "keeps the start of a long sample",
            weight=2,
            examples=[placed([["dog", "cat", "cat"]], pair, 2)],
            hidden=[placed([small], small, 1), placed([mixed, text(rng, mixed, 7)], mixed, 3)],
        ),
        Part(
            "drops unknown tokens before cutting",
            weight=2,
            examples=[placed([["emu", "dog", "cat"]], pair, 2)],
            hidden=[
                placed([["emu", *small, "yak"]], small, 3),
                placed([[mixed[0], "emu", "yak", *text(rng, mixed, 2)]], mixed, 3),
            ],
        ),
        Part(
            "has the full shape when there are no samples",
            examples=[call([], pair, 4).judged_by(same_shape)],
            hidden=[call([], small, n).judged_by(same_shape) for n in (1, 5)],
        ),
    ]


@check()
def multi_hot(rng: Random) -> list[Part]:
    small, mixed = words(rng, 4), jumbled(rng, 7)
    return [
        Part(
            "gives each document a row that marks its words",
            weight=4,
            examples=[call([["owl", "cat"], ["dog"]], ANIMALS), call([["cat"]], UNSORTED)],
            hidden=[
                call([small[:2], small[1:]], small),
                call([rng.sample(mixed, size) for size in (1, 3, 7, 2)], mixed),
            ],
        ),
        Part(
            "gives a repeated word just 1",
            weight=2,
            examples=[call([["dog", "cat", "dog"]], ANIMALS).judged_by(same_row_sums)],
            hidden=[call([text(rng, small, n)], small).judged_by(same_row_sums) for n in (2, 6)],
        ),
        Part(
            "marks nothing for an unknown token or an empty document",
            examples=[call([[], ["catfish", "owl"]], ANIMALS).judged_by(same_row_sums)],
            hidden=[
                call(documents, small).judged_by(same_row_sums)
                for documents in (
                    [[f"un{word}" for word in small]],
                    [["emu"], [], ["yak", *rng.sample(small, 2)]],
                )
            ],
        ),
        Part(
            "has one column for each word, even with no documents",
            examples=[call([], ANIMALS).judged_by(same_shape)],
            hidden=[call([], vocabulary).judged_by(same_shape) for vocabulary in (small, mixed)],
        ),
    ]


@check()
def hash_bucket(rng: Random) -> list[Part]:
    return [
        Part(
            "gives the remainder of the CRC-32",
            weight=2,
            examples=[call("cat", 10), call("ferry", 1000), call("dog", 1_000_000)],
            hidden=[
                call(rng.choice(WORDS), n) for n in (1, 7, 64, 1000, rng.randint(10**5, 10**6))
            ],
        ),
        Part(
            "gives the right bucket for any string, with its capitals and accents",
            examples=[call("café", 1000), call("Ada", 1000)],
            hidden=[
                call(token, rng.randint(10**5, 10**6))
                for token in ("", " a ", "naïve", "書", rng.choice(WORDS).title())
            ],
        ),
    ]


@check()
def collisions(rng: Random) -> list[Part]:
    def repeated(tokens: list[str], n_buckets: int) -> Trial:
        twice, once = (call(t, n_buckets).code("collisions") for t in (tokens * 2, tokens))
        return run(f"{twice}, {once}").judged_by(both_alike)

    return [
        Part(
            "groups the words that share a bucket, in sorted order",
            weight=2,
            examples=[call(["the", "saw", "on", "cat"], 4), call(["saw", "sat", "dog"], 5)],
            hidden=[call(jumbled(rng, size), n) for size, n in [(2, 1), (5, 1), (24, 2), (40, 3)]],
        ),
        Part(
            "leaves out buckets that are not shared",
            examples=[call(["cat", "dog", "saw"], 5).judged_by(same_items), call([], 5)],
            hidden=[
                call(["ferry"], 3),
                *(call(words(rng, n + 1), n).judged_by(same_items) for n in (4, 15)),
            ],
        ),
        Part(
            "counts a repeated word once",
            examples=[repeated(["cat", "dog", "saw"], 5)],
            hidden=[repeated(words(rng, n + 1), n) for n in (1, 8, 15)],
        ),
    ]
