"""Shows formgrader's marker the model answers and guides, and what grading wants looked at.

They are read from the source for each page served. None of it is stored in autograded/, from
which feedback is made.
"""

import html
import re
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from autograder import cells
from autograder.course import Course
from autograder.record.gradebook import query
from autograder.record.result import Result

_REGION = re.compile(
    r"^.*BEGIN (SOLUTION|MARK SCHEME).*\n((?s:.*?))^.*END \1.*$", flags=re.MULTILINE
)
# The blank lines let markdown inside be rendered.
_PANEL = """<details open class="alert alert-{colour} {kind}">
<summary style="cursor: pointer"><strong>{title}</strong> (students do not see this)</summary>

{text}

</details>"""


class ShowMarkingGuide(Preprocessor):
    def preprocess(
        self, nb: NotebookNode, resources: dict[str, Any]
    ) -> tuple[NotebookNode, dict[str, Any]]:
        # nbgrader's feedback passes through here too. Only formgrader names a submission.
        if "submission_id" not in resources:
            return nb, resources
        lab, name = resources["assignment_id"], resources["notebook_id"]
        course = self._course(Path(resources["metadata"]["path"]))
        guides = _guides(course.source / lab / f"{name}.ipynb")
        reviews = _reviews(course, lab, name, resources["student"])
        shown = []
        for cell in nb.cells:
            panels = (found.get(cells.grade_id(cell)) for found in (reviews, guides))
            shown += [cell, *map(new_markdown_cell, filter(None, panels))]
        nb.cells = shown
        return nb, resources

    def _course(self, graded: Path) -> Course:
        """The course that holds `graded`, which is autograded/STUDENT/LAB."""
        depth = len(Course(Path(), self.config).autograded.parts)
        return Course(graded.parents[depth + 1], self.config)


def _guides(source: Path) -> dict[str, str]:
    guides = {}
    for cell in cells.read_notebook(source)["cells"] if source.is_file() else []:
        text = "\n".join(region[2] for region in _REGION.finditer(cell["source"]))
        if text and cells.carries_points(cell) and not cells.is_test(cell):
            guides[cells.grade_id(cell)] = _PANEL.format(
                colour="info",
                kind="marking-guide",
                title="Model answer and marking guide",
                text=f"```python\n{text}\n```" if cell["cell_type"] == "code" else text,
            )
    return guides


def _reviews(course: Course, lab: str, notebook: str, student: str) -> dict[str, str]:
    sql = "SELECT result FROM wordlabs_result WHERE assignment = ? AND student_id = ?"
    reviews = {}
    for row in query(course, sql, lab, student):
        for cell in Result.from_json(row["result"]).cells:
            notes = [cell.doubt, *(f"Set aside: {note}" for note in cell.set_aside)]
            if cell.notebook == notebook and any(notes):
                text = "".join(f"<p>{_as_text(note)}</p>" for note in notes if note)
                reviews[cell.cell] = _PANEL.format(
                    colour="warning", kind="to-review", title="To review", text=f"<div>{text}</div>"
                )
    return reviews


def _as_text(note: str) -> str:
    """A note may quote the student. Inside one line of HTML, markdown leaves it alone."""
    return html.escape(" ".join(note.split()))
