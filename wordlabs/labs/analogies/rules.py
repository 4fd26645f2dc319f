"""Rules for the checks that have more than one right answer, and for mistakes made in them."""

from typing import Any

from wordlabs.labs.analogies import puzzles
from wordlabs.labs.analogies.puzzles import Puzzle


def without_a_loop(got: Any, expected: Any, *, results: int, size: int, over: str) -> str | None:
    """The probe found all the results in fewer steps than there are things to loop over."""
    if got["results"] != results:
        return f"There should be {results} results, and you gave {got['results']}."
    if got["steps"] >= size:
        return f"With {size} {over}, your function took a step for each one. Do them all at once."
    return None


def is_a_failure(got: Any, expected: Any, *, failures: list[list[str]]) -> str | None:
    """The answer is one of the analogies that fail."""
    if not _is_words(got, 4):
        return "At least one of these analogies fails, so return four words."
    if list(got) not in [list(failure) for failure in failures]:
        return "These four words are not two different pairs whose analogy fails."
    return None


def reaches_goal(
    got: Any, expected: Any, *, set_name: str, start: str, goals: list[str], within: int
) -> str | None:
    """The pair's analogy has one of the goals among its first `within` answers."""
    if not _is_words(got, 2):
        return 'Return two words, like this: return "first", "second"'
    puzzle = Puzzle(set_name, start, tuple(goals))
    word1, word2 = map(str, got)
    if puzzle.is_solved_by((word1, word2), within):
        return None
    return puzzle.objection(word1, word2) or (
        f"{word1} : {word2} :: {start} : ? gives {', '.join(puzzle.answers(word1, word2))}. "
        f"The first answer should be {' or '.join(goals)}."
    )


def is_one_string(got: Any, expected: Any) -> bool:
    return isinstance(got, str)


def is_a_whole_question(got: Any, expected: Any) -> bool:
    return _is_words(got, 3) or _is_words(got, 4)


def is_a_list_of_answers(got: Any, expected: Any) -> bool:
    return isinstance(got, list) and isinstance(got[0][1], float)


def names_the_capital(got: Any, expected: Any) -> bool:
    return _is_words(got, 2) and got[1] in puzzles.capital().goals


def is_a_capital_pair_reversed(got: Any, expected: Any) -> bool:
    return _only_works_reversed(puzzles.capital(), got)


def is_a_genre_pair_reversed(got: Any, expected: Any) -> bool:
    return _only_works_reversed(puzzles.genre(), got)


def is_a_capital_pair_astray(got: Any, expected: Any) -> bool:
    return _goes_astray(puzzles.capital(), got)


def is_a_genre_pair_astray(got: Any, expected: Any) -> bool:
    return _goes_astray(puzzles.genre(), got)


def _goes_astray(puzzle: Puzzle, got: Any) -> bool:
    """Nothing is wrong with the pair but where it lands."""
    return _is_words(got, 2) and not puzzle.objection(*got) and got[1] not in puzzle.goals


def _only_works_reversed(puzzle: Puzzle, got: Any) -> bool:
    word1, word2 = got
    return puzzle.is_solved_by((word2, word1), 5) and not puzzle.is_solved_by((word1, word2), 5)


def _is_words(value: Any, count: int) -> bool:
    return (
        hasattr(value, "__len__")
        and not isinstance(value, str | dict | set)
        and len(value) == count
        and all(isinstance(word, str) for word in value)
    )
