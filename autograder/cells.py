"""Reading the course's own notebooks, and what nbgrader's metadata says of their cells.

They are read as plain JSON: importing nbformat alone would double the time of a quick command.
"""

import json
import re
from pathlib import Path
from typing import Any

from wordlabs.errors import WordlabsError

Cell = dict[str, Any]
Notebook = dict[str, Any]

DISPLAY_ONLY = "display-only"
_MARK = re.compile(r"""^mark\(\s*["'](\w+)\.(\w+)["']\s*\)""", re.MULTILINE)
_HIDDEN = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*?)END HIDDEN TESTS.*\n?", re.MULTILINE)


def read_notebook(path: Path) -> Notebook:
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (KeyError, TypeError, ValueError) as error:
        raise WordlabsError(f"{path} is not a readable notebook: {error}") from error
    return notebook


def flag(cell: Cell, name: str) -> Any:
    return cell["metadata"].get("nbgrader", {}).get(name)


def grade_id(cell: Cell) -> str:
    return flag(cell, "grade_id") or ""


def is_answer(cell: Cell) -> bool:
    return bool(flag(cell, "solution"))


def is_test(cell: Cell) -> bool:
    return bool(flag(cell, "grade")) and not is_answer(cell) and cell["cell_type"] == "code"


def carries_points(cell: Cell) -> bool:
    return bool(flag(cell, "grade") or flag(cell, "task"))


def is_display_only(cell: Cell) -> bool:
    return DISPLAY_ONLY in cell["metadata"].get("tags", [])


def marked_exercise(cell: Cell) -> tuple[str, str] | None:
    """The (module, function) that a test cell's `mark(...)` line names."""
    found = _MARK.search(cell["source"]) if is_test(cell) else None
    return (found[1], found[2]) if found else None


def without_hidden_tests(source: str) -> str:
    return _HIDDEN.sub("", source).rstrip("\n")
