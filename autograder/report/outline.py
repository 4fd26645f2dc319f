"""What a lab's headings call it and its exercises."""

import re
from dataclasses import dataclass, field

from autograder import cells
from autograder.course import Course
from autograder.record.result import CellResult

# A cell within a lab: (notebook, grade id).
Place = tuple[str, str]

_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
_POINTS = re.compile(r" *\([\d.]+ (point|mark)s?\)")


@dataclass
class Outline:
    title: str
    # Of each cell that carries points, the last heading since the one before.
    headings: dict[Place, str] = field(default_factory=dict)

    def name(self, result: CellResult) -> str:
        return self.headings.get(place(result)) or result.title


def place(result: CellResult) -> Place:
    return result.notebook, result.cell


def read_outline(course: Course, lab: str) -> Outline:
    """From the release, since a heading in the source may be part of a model answer."""
    outline = Outline(lab)
    files = sorted((course.release / lab).glob("[!.]*.ipynb"))
    for file in files:
        heading = ""
        for number, cell in enumerate(cells.read_notebook(file)["cells"]):
            if not cells.is_answer(cell) and (found := _headings(cell)):
                heading = found[-1]
                if number == 0 and len(files) == 1 and cell["source"].startswith("# "):
                    outline.title, heading = found[0], heading if found[1:] else ""
            if cells.carries_points(cell):
                outline.headings[file.stem, cells.grade_id(cell)] = heading
                heading = ""
    return outline


def _headings(cell: cells.Cell) -> list[str]:
    text = _FENCED.sub("", cell["source"]) if cell["cell_type"] == "markdown" else ""
    return [_POINTS.sub("", re.sub("[*`]", "", line)).strip() for line in _HEADING.findall(text)]
