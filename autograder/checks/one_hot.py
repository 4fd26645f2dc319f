"""Checks for lab 02: one-hot vectors."""

from random import Random

import numpy as np

from autograder.authoring import Code, Part, Trial, call, check, run
from autograder.checks.one_hot_cases import (
    ANIMALS,
    UNSORTED,
    WORDS,
    jumbled,
    rows,
    text,
    weights,
    words,
)
from wordlabs.labs.one_hot.rules import under_megabytes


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
            examples=[call(["the", "cat", "saw", "the", "dog"])],
            hidden=[call(["a", "a"]), *(call(text(rng, words(rng, 6), n)) for n in (5, 25))],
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
            weight=3,
            examples=[call(["dog", "cat", "owl", "dog"], ANIMALS)],
            hidden=[
                call(["ferry"], ["ferry"]),
                call(small[::-1] + text(rng, small, 2), small),
                call(large + text(rng, large, 6), large),
            ],
        ),
        Part(
            "has a column for every word, in the order given",
            weight=2,
            examples=[call(["cat", "dog"], UNSORTED), call([], ANIMALS)],
            hidden=[
                call([], small),
                call(["Ada", "ada"], ["ada", "Ada"]),
                call(text(rng, mixed, 3), mixed),
                call(mixed + text(rng, mixed, 3), mixed),
            ],
        ),
        Part(
            "raises an error for an unknown token",
            examples=[call(["cat", "emu"], ANIMALS).raises()],
            hidden=[
                call(["emu"], small).raises(),
                call([small[0], "emu", small[1]], small).raises(),
                call(small, small),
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
            "takes any vocabulary order, floats, and no rows",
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
                call(rows(rng, 4, 3), words(rng, 3)),
            ],
        ),
    ]


@check()
def one_hot_batch(rng: Random) -> list[Part]:
    pair, small, mixed = ["cat", "dog"], words(rng, 3), jumbled(rng, 5)
    return [
        Part(
            "gives each sample a matrix, with words numbered from 1",
            weight=3,
            examples=[
                call([["dog", "cat"], ["cat", "cat"]], pair, 2),
                call([["cat"]], UNSORTED, 1),
            ],
            hidden=[
                call([], small, 2),
                call([small, small[::-1]], small, 3),
                call([text(rng, mixed, 4) for _ in range(3)], mixed, 4),
            ],
        ),
        Part(
            "pads short samples at the end, with id 0",
            weight=2,
            examples=[call([["dog"]], pair, 3)],
            hidden=[call([[]], small, 2), call([text(rng, mixed, n) for n in (4, 2, 3)], mixed, 5)],
        ),
        Part(
            "keeps the start of a long sample",
            examples=[call([["dog", "cat", "cat"]], pair, 2)],
            hidden=[call([small], small, 1), call([mixed, text(rng, mixed, 7)], mixed, 3)],
        ),
        Part(
            "drops unknown tokens before cutting",
            examples=[call([["emu", "dog", "cat"]], pair, 2)],
            hidden=[
                call([["emu", *small, "yak"]], small, 3),
                call([[mixed[0], "emu", "yak", *text(rng, mixed, 2)]], mixed, 3),
            ],
        ),
    ]


@check()
def multi_hot(rng: Random) -> list[Part]:
    small, mixed = words(rng, 4), jumbled(rng, 7)
    return [
        Part(
            "gives each document a row that marks its words",
            weight=2,
            examples=[call([["owl", "cat"], ["dog"]], ANIMALS), call([["cat"]], UNSORTED)],
            hidden=[
                call([small[:2], small[1:]], small),
                call([rng.sample(mixed, size) for size in (1, 3, 7, 2)], mixed),
            ],
        ),
        Part(
            "gives a repeated word just 1",
            examples=[call([["dog", "cat", "dog"]], ANIMALS)],
            hidden=[call([text(rng, small, n) for n in (2, 6)], small)],
        ),
        Part(
            "copes with unknown tokens, empty documents and no documents",
            examples=[call([["catfish", "owl"], []], ANIMALS), call([], ANIMALS)],
            hidden=[
                call([], small),
                call([[f"un{word}" for word in small]], small),
                call([["emu"], [], ["yak", *rng.sample(small, 2)]], small),
            ],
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
            "takes any string as it comes",
            examples=[call("café", 1000), call("Ada", 1000)],
            hidden=[
                call(token, rng.randint(10**5, 10**6))
                for token in ("", " a ", "naïve", "書", rng.choice(WORDS).title())
            ],
        ),
    ]


@check()
def collisions(rng: Random) -> list[Part]:
    few = words(rng, 3)
    return [
        Part(
            "groups the words that share a bucket, in sorted order",
            weight=2,
            examples=[call(["the", "saw", "on", "cat"], 4), call(["saw", "sat", "dog"], 5)],
            hidden=[call(jumbled(rng, size), n) for size, n in [(2, 1), (5, 1), (24, 2), (40, 3)]],
        ),
        Part(
            "leaves out buckets that are not shared",
            examples=[call(["cat", "dog", "saw"], 5), call([], 5)],
            hidden=[call(["ferry"], 3), *(call(words(rng, n + 1), n) for n in (4, 15))],
        ),
        Part(
            "counts a repeated word once",
            examples=[call(["dog", "saw", "dog"], 5), call(["cat", "cat", "dog", "saw"], 5)],
            hidden=[call(few[:1] * 3, 4), call(few * 2, 1), call(words(rng, 9) * 2, 8)],
        ),
    ]


@check()
def one_hot_bytes(rng: Random) -> list[Part]:
    def drawn(limit: int, dtype: str) -> Trial:
        return call(rng.randint(limit // 10, limit), rng.randint(limit // 10, limit), dtype)

    return [
        Part(
            "counts every entry",
            weight=2,
            examples=[call(5, 4, "uint8")],
            hidden=[call(0, 7, "uint8"), drawn(50, "uint8"), drawn(500, "uint8")],
        ),
        Part(
            "allows for any number type",
            examples=[call(5, 4, "float32"), call(5, 4, "int16")],
            hidden=[drawn(50, dtype) for dtype in ("float16", "int32", "float64")],
        ),
        Part(
            "works for a matrix too big to make",
            examples=[call(10**9, 10**6, "uint8")],
            hidden=[drawn(10**9, "uint8")],
        ),
    ]


@check()
def sparse_one_hot(rng: Random) -> list[Part]:
    def covering(size: int) -> list[int]:
        return rng.choices(range(size), k=2) + rng.sample(range(size), size)

    def memory(n_ids: int, size: int) -> Trial:
        return run(
            "from wordlabs.labs.one_hot.probes import peak_megabytes\n"
            f"peak_megabytes(sparse_one_hot, list(range({n_ids})), {size})"
        ).judged_by(under_megabytes, limit=n_ids * size // 10**6)

    return [
        Part(
            "returns a sparse array with each row's 1 at its id",
            weight=2,
            examples=[call([1, 0, 2, 1], 3)],
            hidden=[call([0], 1), *(call(covering(size), size) for size in (3, 6))],
        ),
        Part(
            "has the full shape, with unused columns or no ids",
            examples=[call([1, 0], 4), call([], 3)],
            hidden=[call([], 5), call(rng.choices(range(5), k=4), 8)],
        ),
        Part(
            "stores only the ones, and never makes the dense matrix",
            weight=2,
            examples=[run("sparse_one_hot([1, 0, 2, 1], 3).nnz"), memory(500, 4000)],
            hidden=[
                *(run(f"sparse_one_hot({covering(size)}, {size}).nnz") for size in (3, 7)),
                memory(rng.randint(300, 400), 8000),
            ],
        ),
    ]


@check()
def look_up(rng: Random) -> list[Part]:
    table = Code("torch.tensor([[1., 2.], [3., 4.], [5., 6.]])")
    holed = Code("torch.tensor([[1., 2.], [torch.nan, 4.], [5., 6.]])")
    small, mixed = words(rng, 4), jumbled(rng, 6)
    return [
        Part(
            "gives each token its word's row of the weights",
            weight=3,
            examples=[call(["owl", "cat", "owl"], ANIMALS, table), call(["cat"], UNSORTED, table)],
            hidden=[
                call(small[:1], small, weights(rng, 4, 1)),
                call(text(rng, small, 5), small, weights(rng, 4, 4)),
                call(mixed + text(rng, mixed, 3), mixed, weights(rng, 6, 3)),
            ],
        ),
        Part(
            "uses only the rows that it needs",
            weight=3,
            examples=[call(["cat", "owl"], ANIMALS, holed)],
            hidden=[call(small[:n], small, weights(rng, n, 3, nan_rows=4 - n)) for n in (2, 3)],
        ),
        Part(
            "copes with no tokens, and raises an error for an unknown one",
            weight=2,
            examples=[call([], ANIMALS, table), call(["cat", "emu"], ANIMALS, table).raises()],
            hidden=[
                call([], small, weights(rng, 4, 3)),
                call(["emu", small[0]], small, weights(rng, 4, 2)).raises(),
                call(small, small, weights(rng, 4, 2)),
            ],
        ),
    ]
