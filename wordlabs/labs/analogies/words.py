"""The words that the lab asks about, chosen to suit the set of vectors in use.

Names are written here with their capitals, and given as the set spells them.
"""

from collections.abc import Iterable, Sequence

from wordlabs.errors import WordlabsError
from wordlabs.vectors import Table

# A set with fewer words than this has seen too little text to place rare ones well.
LARGE = 100_000

COUNTRIES = ["Korea", "India", "France", "Italy", "China", "Spain"]
AMBIGUOUS = ["spring", "bank", "cell", "star"]


def is_large(table: Table) -> bool:
    return len(table.itos) >= LARGE


def known(table: Table, words: Iterable[str]) -> list[str]:
    """Those of `words` that the table has, as written or else in lower case."""
    spelt = (word if word in table.stoi else word.lower() for word in words)
    return [word for word in spelt if word in table.stoi]


def known_pairs(table: Table, pairs: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """Those of `pairs` of which the table has both words."""
    found = (known(table, pair) for pair in pairs)
    return [(pair[0], pair[1]) for pair in found if len(pair) == 2]


def lacking(what: str) -> WordlabsError:
    return WordlabsError(
        f"This lab needs English word vectors, and the set in use has no vector for {what}. "
        "(Instructors: choose a larger set with `wordlabs vectors use`.)"
    )


def first_known(table: Table, words: Sequence[str]) -> str:
    if not (found := known(table, words)):
        raise lacking(" or ".join(words))
    return found[0]


def countries(table: Table) -> list[str]:
    """Two countries."""
    return known(table, COUNTRIES)[:2]


def ambiguous(table: Table) -> str:
    """A word with several unrelated meanings."""
    return first_known(table, ["jaguar", *AMBIGUOUS] if is_large(table) else AMBIGUOUS)
