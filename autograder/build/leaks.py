"""Looks for solutions and hidden tests in what is about to go to students."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from autograder import cells
from autograder.cells import Notebook
from wordlabs.errors import WordlabsError

_KINDS = r"(?:SOLUTIONS?|HIDDEN[ _]*TESTS?|MARK[ _]*SCHEME)"
_REGION = re.compile(rf"BEGIN {_KINDS}[^\n]*\n(.*?)\n[^\n]*END {_KINDS}", re.DOTALL)
_TELLTALES = {
    # Misspelt or in lower case, a marker is one that nbgrader has passed over.
    "a marker that nbgrader did not act on": re.compile(
        rf"(?:#|==)[ \t]*(?:BEGIN|START|END)[ _]*{_KINDS}\b", re.IGNORECASE
    ),
    "an import of the instructor's packages": re.compile(
        r"^\W*(?:from|import) (?:solutions|autograder)\b", re.MULTILINE
    ),
    "a hidden check": re.compile(r"""^mark\(\s*["']\w+\.\w+["']""", re.MULTILINE),
}
# Anything shorter could as well be an idiom that the lab teaches.
_DISTINCTIVE = 40


@dataclass
class Secrets:
    # The cell that each secret is from, by its text without spaces.
    texts: dict[str, str]

    @classmethod
    def of(cls, sources: Iterable[Notebook]) -> "Secrets":
        texts = {}
        for cell in (cell for notebook in sources for cell in notebook["cells"]):
            regions = _REGION.findall(cell["source"])
            if cells.is_answer(cell) and not regions:
                regions = [cell["source"]]
            for text in map(_squeezed, regions):
                if len(text) >= _DISTINCTIVE:
                    texts[text] = cells.grade_id(cell)
        return cls(texts)

    def check_notebook(self, release: Notebook) -> None:
        for number, cell in enumerate(release["cells"], 1):
            self.check(cell["source"], f"Cell {number} ({cells.grade_id(cell) or 'no grade id'})")

    def check_file(self, name: str, content: bytes) -> None:
        # A copy of a notebook holds its lines as JSON strings.
        text = re.sub(r'\\n",\s*"', "\n", content.decode("latin-1")).replace('\\"', '"')
        self.check(text.encode("latin-1").decode(errors="ignore"), f"The file {name}")

    def check(self, text: str, place: str) -> None:
        for what, pattern in _TELLTALES.items():
            if found := pattern.search(text):
                raise WordlabsError(f"{place} would reach students with {what}: {found[0]!r}.")
        squeezed = _squeezed(text)
        for secret, cell in self.texts.items():
            if secret in squeezed:
                raise WordlabsError(f"{place} would show students what is hidden in {cell!r}.")


def _squeezed(text: str) -> str:
    return "".join(text.split())
