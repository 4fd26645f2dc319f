"""Checks for lab 05.

No case has a tie, or asks for more words than its table holds: the contracts leave both open.
"""

from itertools import permutations
from random import Random

import numpy as np

from autograder.authoring import Part, Trial, check, run
from autograder.checks.analogies_cases import (
    KIT,
    MadeUp,
    accepted,
    drawn,
    is_clear,
    marked_questions,
    no_loop,
    only,
    own_analogy,
    point,
    question,
    random_pairs,
    search,
    toy,
    until,
)
from wordlabs.labs.analogies import puzzles, rules

# Wide enough for distances that were rounded to four places.
TOLERANCE = 1e-3
KEYS = "sorted(result)  # the keys alone"


@check()
def get_vector(rng: Random) -> list[Part]:
    name, table = "get_vector", drawn(rng)
    cased = toy(King=(rng.randint(1, 9), -3))
    return [
        Part(
            "gives the word's row",
            weight=2,
            examples=[
                toy().case(name, "king"),
                toy().case(name, "man"),
                toy(US=(9, -5), us=(0, 3)).case(name, "US"),
            ],
            hidden=[
                *(table.case(name, word) for word in ("w0", "w19", rng.choice(table.words))),
                *(cased.case(name, word) for word in ("King", "king")),
                drawn(rng, 5, 50).case(name, "w3"),
            ],
        ),
        Part(
            "raises an error for an unknown word",
            examples=[toy().case(name, "unicorn").raises()],
            hidden=[
                *(table.case(name, word).raises() for word in ("w20", "w", "")),
                accepted(table.case(name, rng.choice(table.words[1:]))),
            ],
        ),
    ]


@check(tolerance=TOLERANCE)
def closest_words(rng: Random) -> list[Part]:
    name = "closest_words"
    table = until(lambda: drawn(rng), lambda t: is_clear(t.distances(t.row("w7")), 3))
    return [
        Part(
            "gives the nearest words and their distances",
            weight=2,
            examples=[toy().case(name, point(6, 4), 3), toy().case(name, point(6, 1), 2)],
            hidden=[
                table.case(name, table.row("w7"), n=3),
                *(search(rng, name, 4, dimensions=d) for d in (2, 5)),
                search(rng, name, 14, words=40, dimensions=12),
            ],
        ),
        Part(
            "gives n of them, and 10 by default",
            examples=[only("len(result)", toy().case(name, point(6, 4), *n)) for n in ([1], [])],
            hidden=[only("len(result)", search(rng, name, n)) for n in (1, None, 14)],
        ),
        no_loop(rng, name),
    ]


@check(tolerance=TOLERANCE)
def analogy(rng: Random) -> list[Part]:
    name = "analogy"

    def ordinary(n: int, dimensions: int) -> Trial:
        table = drawn(rng, 24, dimensions)
        return table.case(name, *question(rng, table, n, by_cosine=False), n)

    table = drawn(rng, 24)
    # The three words are far from this point, so leaving them in does not cost the first part.
    duchy = toy(duke=(9, rng.randint(-6, -4)), duchess=(9.5, -1.75))
    return [
        Part(
            "finds the word nearest to word2 - word1 + word3",
            weight=2,
            examples=[
                toy().case(name, "man", "king", "woman", 1),
                toy().case(name, "cat", "kitten", "dog", 1),
            ],
            hidden=[
                toy().case(name, "boy", "girl", "prince", 1),
                duchy.case(name, "man", "woman", "duke", 1),
                toy().case(name, "princess", "prince", "girl", 1),
            ],
        ),
        Part(
            "gives the n best answers (5 by default), without the three words",
            weight=2,
            examples=[
                toy().case(name, "man", "king", "woman"),
                toy().case(name, "king", "king", "woman", 2),
            ],
            hidden=[
                toy().case(name, "cat", "kitten", "dog", n=2),
                toy().case(name, "king", "queen", "king", 2),
                table.case(name, *question(rng, table, 5, by_cosine=False)),
                ordinary(3, 2),
                ordinary(12, 6),
            ],
        ),
        Part(
            "raises an error for an unknown word",
            examples=[toy().case(name, "man", "king", "unicorn").raises()],
            hidden=[
                toy().case(name, "unicorn", "king", "woman").raises(),
                toy().case(name, "man", "unicorn", "woman").raises(),
                accepted(toy().case(name, "man", "woman", "boy", 1)),
            ],
        ),
    ]


@check()
def capital_pair(rng: Random) -> list[Part]:
    return own_analogy("capital_pair", "capital", puzzles.capital())


@check()
def genre_pair(rng: Random) -> list[Part]:
    return own_analogy("genre_pair", "genre", puzzles.genre())


@check(tolerance=TOLERANCE)
def most_similar(rng: Random) -> list[Part]:
    name, padded = "most_similar", toy(pad=(0, 0))

    def cosine_of_zeros(vector: np.ndarray) -> Trial:
        return only("dict(result)['pad']", padded.case(name, vector, len(padded.words)))

    return [
        Part(
            "gives the n most similar words and their cosines (10 by default)",
            weight=3,
            examples=[toy().case(name, point(6, 1), 2), toy().case(name, point(0, 2))],
            hidden=[
                search(rng, name, 1),
                search(rng, name, None),
                search(rng, name, 4, dimensions=2),
                search(rng, name, 14, dimensions=12),
            ],
        ),
        Part(
            "gives a row of zeros a cosine of 0",
            examples=[cosine_of_zeros(point(-1, -3))],
            hidden=[cosine_of_zeros(point(-1, -2) * rng.randint(2, 9))],
        ),
        no_loop(rng, name),
    ]


@check()
def solve_analogies(rng: Random) -> list[Part]:
    name = "solve_analogies"

    def batch(count: int, words: int, dimensions: int) -> Trial:
        table = drawn(rng, words, dimensions)
        return table.case(name, [question(rng, table, 1, by_cosine=True) for _ in range(count)])

    def effort(count: int, seed: int) -> Trial:
        call = f"batch_effort({name}, questions={count}, seed={seed})"
        return run(f"from {KIT}.probes import batch_effort\n{call}").judged_by(
            rules.without_a_loop, results=count, size=count, over="questions"
        )

    return [
        Part(
            "answers each question by cosine, leaving out its three words",
            weight=3,
            examples=[
                toy().case(name, [("man", "king", "woman"), ("cat", "kitten", "dog")]),
                toy().case(
                    name,
                    [("man", "woman", "cat"), ("king", "prince", "woman"), ("boy", "girl", "dog")],
                ),
                toy().case(name, [("man", "woman", "boy"), ("woman", "girl", "boy")]),
            ],
            hidden=[batch(3, 8, 3), batch(4, 20, 4), batch(12, 16, 8)],
        ),
        Part(
            "gives one answer for one question, and none for none",
            examples=[
                only("len(result)", toy().case(name, [("man", "king", "woman")])),
                toy().case(name, []),
            ],
            hidden=[
                only("len(result)", toy().case(name, [("dog", "puppy", "cat")])),
                drawn(rng).case(name, []),
            ],
        ),
        Part(
            "scores all the questions together",
            examples=[effort(30, 0)],
            hidden=[effort(40, rng.randrange(10_000))],
        ),
    ]


@check()
def accuracy_by_category(rng: Random) -> list[Part]:
    name, table = "accuracy_by_category", drawn(rng, 16, 5)
    right, wrong = ("cat", "kitten", "dog", "puppy"), ("man", "boy", "king", "prince")
    by_cosine_only = ("boy", "girl", "dog", "puppy")
    unknown = [("man", "woman", "uncle", "queen"), ("cat", "kitten", "dog", "whelp")]

    def some(right: int, wrong: int) -> list[tuple[str, ...]]:
        return marked_questions(rng, table, right, wrong)

    spoilt = [(*words[:i], "w99", *words[i + 1 :]) for i, words in enumerate(some(4, 0))]
    return [
        Part(
            "gives each category's fraction of right answers",
            weight=2,
            examples=[
                toy().case(name, {"young": [right, wrong]}),
                toy().case(name, {"young": [wrong], "other": [right, by_cosine_only]}),
            ],
            hidden=[
                table.case(name, {"a": some(2, 1)}),
                table.case(name, {"a": some(1, 3), "b": some(2, 0), "c": some(0, 2)}),
            ],
        ),
        Part(
            "gives the right fraction when a question has an unknown word",
            examples=[toy().case(name, {"young": [right, words]}) for words in unknown],
            hidden=[table.case(name, {"a": [*spoilt[:2], *some(2, 3), *spoilt[2:]]})],
        ),
        Part(
            "leaves out a category with no questions left",
            examples=[only(KEYS, toy().case(name, {"family": unknown[:1], "young": [right]}))],
            hidden=[only(KEYS, table.case(name, {"a": [], "b": some(1, 2)})), table.case(name, {})],
        ),
    ]


@check()
def failing_analogy(rng: Random) -> list[Part]:
    def case(table: MadeUp, pairs: list[tuple[str, str]]) -> Trial:
        failures = [
            [*shown, *asked]
            for shown, asked in permutations(pairs, 2)
            if table.answer((*shown, asked[0]), by_cosine=False) != asked[1]
        ]
        trial = table.case("failing_analogy", pairs)
        return trial.judged_by(rules.is_a_failure, failures=failures) if failures else trial

    def ordinary(count: int) -> Trial:
        table = drawn(rng)
        return case(table, random_pairs(rng, table, count))

    adults, children, royals = ("man", "woman"), ("boy", "girl"), ("king", "queen")
    # Each extra word spoils just one analogy: king : queen :: man : ?
    lady, dame = toy(lady=(3, 4.5)), toy(dame=(3.25, rng.choice([3.5, 3.75, 4])))
    return [
        Part(
            "finds an analogy that fails",
            weight=2,
            examples=[case(toy(), [("cat", "kitten"), ("king", "prince")])],
            hidden=[ordinary(2), ordinary(4), case(toy(), [("man", "boy"), ("king", "prince")])],
        ),
        Part(
            "finds the only failure, whichever way round its pairs come",
            examples=[case(lady, [adults, royals]), case(lady, [royals, children, adults])],
            hidden=[case(dame, list(pairs)) for pairs in permutations([adults, children, royals])],
        ),
        Part(
            "returns None if none fails, and only then",
            examples=[case(toy(), [adults, royals])],
            hidden=[
                case(toy(), []),
                case(toy(), [royals]),
                case(toy(), [children, ("prince", "princess"), adults]),
                only("result is None", case(toy(), [("dog", "puppy"), ("woman", "girl")])),
            ],
        ),
    ]


@check(tolerance=TOLERANCE)
def lean(rng: Random) -> list[Part]:
    name, table = "lean", drawn(rng, 16, 5)
    adults, royals = ("man", "woman"), ("king", "queen")

    def case(words: list[str], pairs: int) -> Trial:
        return table.case(name, words, random_pairs(rng, table, pairs))

    return [
        Part(
            "gives each word's cosine with one pair's direction",
            weight=2,
            examples=[toy().case(name, ["girl", "prince"], [adults])],
            hidden=[case(rng.sample(table.words, count), 1) for count in (1, 5)],
        ),
        Part(
            "gives the cosine with the mean direction of several pairs",
            examples=[toy().case(name, ["girl", "dog"], [adults, royals])],
            hidden=[case(rng.sample(table.words, 3), pairs) for pairs in (2, 5)],
        ),
        Part(
            "skips unknown words",
            examples=[only(KEYS, toy().case(name, ["unicorn", "girl"], [adults]))],
            hidden=[only(KEYS, case(["w0", "w99", "w5", "w"], 1)), case(["w99"], 1), case([], 1)],
        ),
    ]
