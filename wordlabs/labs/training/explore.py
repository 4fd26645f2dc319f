"""Lab 05's neighbours and analogies, laid out as tables."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wordlabs.labs.training.corpus import analogy_questions
from wordlabs.vectors import WordVectors, score_analogies


def cosines(tables: Mapping[str, WordVectors], word: str, others: Sequence[str]) -> pd.DataFrame:
    """The cosine of `word` with each of `others`, in a row for each set of vectors."""
    rows = {name: dict(table.nearest(word, len(table))) for name, table in tables.items()}
    return pd.DataFrame(rows).T[list(others)].rename_axis(columns=f"cosine with {word}").round(2)


def neighbours(table: WordVectors, words: Sequence[str], n: int = 4) -> pd.DataFrame:
    """Each word's nearest words by cosine, in a column, nearest first."""
    columns = {word: [near for near, _ in table.nearest(word, n)] for word in words}
    return pd.DataFrame(columns, index=range(1, n + 1))


def analogies_solved(table: WordVectors) -> int:
    """How many of the corpus's analogies get the right answer first."""
    return score_analogies(table, analogy_questions()).right


def analogy_answers(table: WordVectors, questions: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Each (a, b, c, d) question, with the word that was wanted and the one that is found."""
    rows = {f"{a} : {b} :: {c} : ?": [d, table.analogy(a, b, c)[0][0]] for a, b, c, d in questions}
    return pd.DataFrame.from_dict(rows, orient="index", columns=["wanted", "found"])
