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
    # Of each answer, the cell that carries its points.
    marked_at: dict[Place, Place] = field(default_factory=dict)

    def name(self, result: CellResult) -> str:
        return self.headings.get(place(result)) or result.title


def place(result: CellResult) -> Place:
    return result.notebook, result.cell


def read_outline(course: Course, lab: str) -> Outline:
    """From the release, since a heading in the source may be part of a model answer."""
    outline = Outline(lab)
    files = sorted((course.release / lab).glob("[!.]*.ipynb"))
    for file in files:
        heading, answers = "", []
        for number, cell in enumerate(cells.read_notebook(file)["cells"]):
            here = file.stem, cells.grade_id(cell)
            if cells.is_answer(cell):
                answers.append(here)
            elif found := _headings(cell):
                heading = found[-1]
                if number == 0 and len(files) == 1 and cell["source"].startswith("# "):
                    outline.title, heading = found[0], heading if found[1:] else ""
            if cells.carries_points(cell):
                outline.headings[here] = heading
                outline.marked_at |= dict.fromkeys(answers, here)
                heading, answers = "", []
    return outline


def _headings(cell: cells.Cell) -> list[str]:
    text = _FENCED.sub("", cell["source"]) if cell["cell_type"] == "markdown" else ""
    return [_POINTS.sub("", re.sub("[*`]", "", line)).strip() for line in _HEADING.findall(text)]
