"""The pieces of lab 05's checks: made-up tables, draws that have no ties, and shared parts."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from random import Random
from typing import Any, TypeVar

import numpy as np

from autograder.authoring import Part, Trial, literal, run
from wordlabs.labs.analogies import puzzles, rules
from wordlabs.labs.analogies.tables import TOY_POINTS, random_points

KIT = "wordlabs.labs.analogies"
# The least gap between two scores whose order matters: far above float32's error.
CLEAR_GAP = 1e-3

T = TypeVar("T")


class MadeUp:
    """A made-up table: the code that makes it in a case, and its points for choosing cases."""

    def __init__(self, code: str, points: Mapping[str, Sequence[float]]) -> None:
        self.code = code
        self.words = list(points)
        self.rows = np.array(list(points.values()), dtype=float)
        self.units = self.rows / np.linalg.norm(self.rows, axis=1, keepdims=True).clip(min=1e-9)

    def case(self, name: str, *args: Any, **kwargs: Any) -> Trial:
        """The case that calls `name` on this table. An array is passed as a tensor."""
        written = [
            f"torch.tensor({arg.tolist()})" if isinstance(arg, np.ndarray) else literal(arg)
            for arg in args
        ]
        arguments = ", ".join([self.code, *written, *(f"{k}={v}" for k, v in kwargs.items())])
        return run(f"from {KIT}.tables import {self.code.partition('(')[0]}\n{name}({arguments})")

    def row(self, word: str) -> np.ndarray:
        return self.rows[self.words.index(word)]

    def distances(self, point: np.ndarray) -> np.ndarray:
        return np.linalg.norm(self.rows - point, axis=1)

    def analogy_scores(self, question: Sequence[str], *, by_cosine: bool) -> np.ndarray:
        """A score for each word, the lowest for the best answer."""
        given = [self.words.index(word) for word in question]
        first, second, third = (self.units if by_cosine else self.rows)[given]
        point = second - first + third
        scores = -self.units @ point if by_cosine else self.distances(point)
        scores[given] = np.inf
        return scores

    def answer(self, question: Sequence[str], *, by_cosine: bool) -> str:
        return self.words[self.analogy_scores(question, by_cosine=by_cosine).argmin()]


def toy(**extra: tuple[float, float]) -> MadeUp:
    written = ", ".join(f"{word}={point}" for word, point in extra.items())
    return MadeUp(f"toy_table({written})", {**TOY_POINTS, **extra})


def drawn(rng: Random, words: int = 20, dimensions: int = 3) -> MadeUp:
    seed = rng.randrange(10_000)
    code = f"random_table({words}, {dimensions}, seed={seed})"
    return MadeUp(code, random_points(words, dimensions, seed))


def point(*coordinates: float) -> np.ndarray:
    return np.array(coordinates, dtype=float)


def is_clear(scores: np.ndarray, n: int) -> bool:
    """Whether the n lowest scores have one order, and are clear of the next."""
    return bool((np.diff(np.sort(scores)[: n + 1]) > CLEAR_GAP).all())


def until(draw: Callable[[], T], is_good: Callable[[T], bool]) -> T:
    while not is_good(value := draw()):
        pass
    return value


def search(rng: Random, name: str, n: int | None, words: int = 20, dimensions: int = 3) -> Trial:
    """A search for a random point's neighbours; with n None, for the default number."""
    table, vector = until(
        lambda: (drawn(rng, words, dimensions), drawn(rng, 1, dimensions).rows[0]),
        lambda pair: (
            is_clear(pair[0].distances(pair[1]), n or 10)
            and is_clear(-pair[0].units @ pair[1] / (np.linalg.norm(pair[1]) or 1), n or 10)
        ),
    )
    return table.case(name, vector) if n is None else table.case(name, vector, n)


def question(rng: Random, table: MadeUp, n: int, *, by_cosine: bool) -> tuple[str, ...]:
    """Three different words whose n best answers have one order."""
    return until(
        lambda: tuple(rng.sample(table.words, 3)),
        lambda words: is_clear(table.analogy_scores(words, by_cosine=by_cosine), n),
    )


def marked_questions(rng: Random, table: MadeUp, right: int, wrong: int) -> list[tuple[str, ...]]:
    """Four-word questions, of which cosine answers just `right` rightly."""
    questions = []
    for is_right in [True] * right + [False] * wrong:
        words = question(rng, table, 1, by_cosine=True)
        answer = table.answer(words, by_cosine=True)
        others = [word for word in table.words if word not in (*words, answer)]
        questions.append((*words, answer if is_right else rng.choice(others)))
    return rng.sample(questions, len(questions))


def random_pairs(rng: Random, table: MadeUp, count: int) -> list[tuple[str, str]]:
    """Pairs that share no word, and whose analogies each have one best answer."""

    def draw() -> list[tuple[str, str]]:
        words = rng.sample(table.words, 2 * count)
        return list(zip(words[::2], words[1::2], strict=True))

    return until(
        draw,
        lambda pairs: all(
            is_clear(table.analogy_scores((*shown, asked[0]), by_cosine=False), 1)
            for shown, asked in permutations(pairs, 2)
        ),
    )


def only(aspect: str, trial: Trial) -> Trial:
    """The case cut down to one `aspect` of its `result`, so that no other slip can fail it."""
    *setup, last = trial.text.split("\n")
    return run("\n".join([*setup, f"result = {last}", aspect]))


def accepted(trial: Trial) -> Trial:
    """A case that any result passes. It catches an answer that refuses everything."""
    return only("'no error'", trial)


def no_loop(rng: Random, name: str) -> Part:
    def effort(words: int, n: int, seed: int) -> Trial:
        call = f"search_effort({name}, words={words}, n={n}, seed={seed})"
        return run(f"from {KIT}.probes import search_effort\n{call}").judged_by(
            rules.without_a_loop, results=n, size=words, over="words"
        )

    return Part(
        "has no loop over the vocabulary",
        examples=[effort(100, 2, 0)],
        hidden=[effort(120, 3, rng.randrange(10_000))],
    )


def own_analogy(name: str, goal: str, puzzle: puzzles.Puzzle) -> list[Part]:
    def part(title: str, within: int) -> Part:
        case = run(f"{name}()").judged_by(
            rules.reaches_goal,
            set_name=puzzle.set_name,
            start=puzzle.start,
            goals=list(puzzle.goals),
            within=within,
        )
        return Part(title, examples=[case], hidden=[case])

    return [part(f"has the {goal} among its five answers", 5), part("has it first", 1)]
