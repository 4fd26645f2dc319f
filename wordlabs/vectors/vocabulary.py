"""The words of a set and their rows, shared by all the tables loaded from it."""

from contextlib import suppress

SCANS = 10  # about as many passes over the words as cost one index


class Vocabulary:
    """Indexing is most of the cost of opening a set, so it waits until it is worth it."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._index: dict[str, int] = {}
        self._scans = 0

    def index(self) -> dict[str, int]:
        # Also true once someone has added to the last one, or taken from it.
        if len(self._index) != len(self.words):
            self._index = dict(zip(self.words, range(len(self.words)), strict=True))
        return self._index

    def row(self, word: str) -> int | None:
        if self._index or self._scans == SCANS:
            return self.index().get(word)
        self._scans += 1
        with suppress(ValueError):
            return self.words.index(word)
        return None
