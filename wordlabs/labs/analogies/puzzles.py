"""Analogies with their first two words missing: `? : ? :: start : goal`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from wordlabs import vectors
from wordlabs.labs.analogies import words
from wordlabs.vectors import WordVectors

# Musicians, and the words that count as their genre. The first that suits the set is used.
BY_NAME = {"Eminem": ["rap", "hip-hop"], "Verdi": ["opera", "operas"]}
BY_KIND = {"composer": ["opera", "operas", "classical"]}


@dataclass(frozen=True)
class Puzzle:
    set_name: str
    start: str
    goals: tuple[str, ...]

    def __str__(self) -> str:
        return f"? : ? :: {self.start} : {' or '.join(self.goals)}"

    def objection(self, word1: str, word2: str) -> str | None:
        """Why the pair cannot even be tried, if it cannot."""
        table = _table(self.set_name)
        for word in (word1, word2):
            if word not in table:
                advice = " Try it in lower case." if word.lower() in table else ""
                return f"The set in use has no vector for {word[:40]!r}.{advice}"
        return "The two words must be different." if word1 == word2 else None

    def answers(self, word1: str, word2: str) -> tuple[str, ...]:
        """The five words that `analogy` gives for the pair."""
        return _answers(self.set_name, word1, word2, self.start)

    def is_solved_by(self, pair: tuple[str, str], within: int = 1) -> bool:
        """Whether a goal is among the pair's first `within` answers."""
        if self.objection(*pair):
            return False
        return any(word in self.goals for word in self.answers(*pair)[:within])

    def nearby_pairs(self) -> Iterator[tuple[str, str]]:
        """A neighbour of the start with a neighbour of the goal, in every combination."""
        table = _table(self.set_name)
        near = (dict(table.nearest(word, 20)) for word in (self.start, self.goals[0]))
        yield from product(*near)


def capital(set_name: str | None = None) -> Puzzle:
    """From England to its capital, in the named set or else the one in use."""
    table = _table(set_name or vectors.current_name())
    start, goal = (words.first_known(table, [word]) for word in ("England", "London"))
    return Puzzle(table.name, start, (goal,))


def genre(set_name: str | None = None) -> Puzzle:
    """From a musician to their genre, in the named set or else the one in use."""
    table = _table(set_name or vectors.current_name())
    musicians = (BY_NAME if words.is_large(table) else {}) | BY_KIND
    for musician, genres in musicians.items():
        if (start := words.known(table, [musician])) and (goals := words.known(table, genres)):
            return Puzzle(table.name, start[0], tuple(goals))
    raise words.lacking("a musician and their genre, such as composer and opera")


@lru_cache(maxsize=2)
def _table(set_name: str) -> WordVectors:
    # A copy of our own: a student's slip may have changed the notebook's.
    return vectors.load(set_name)


@lru_cache(maxsize=1024)
def _answers(set_name: str, word1: str, word2: str, word3: str) -> tuple[str, ...]:
    found = _table(set_name).analogy(word1, word2, word3, n=5, metric="euclidean")
    return tuple(word for word, _ in found)
