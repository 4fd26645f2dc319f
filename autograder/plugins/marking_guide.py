"""Shows formgrader's marker the model answers and marking guides.

They are read from the source for each page served. None of it is stored in autograded/, from
which feedback is made.
"""

import re
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from autograder import cells
from autograder.course import Course

_REGION = re.compile(
    r"^.*BEGIN (SOLUTION|MARK SCHEME).*\n((?s:.*?))^.*END \1.*$", flags=re.MULTILINE
)
# The blank lines let markdown inside be rendered.
_PANEL = """<details open class="alert alert-info marking-guide">
<summary><strong>Model answer and marking guide</strong> (students do not see this)</summary>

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
        shown = []
        for cell in nb.cells:
            guide = guides.get(cells.grade_id(cell))
            shown += [cell, new_markdown_cell(_PANEL.format(text=guide))] if guide else [cell]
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
            is_code = cell["cell_type"] == "code"
            guides[cells.grade_id(cell)] = f"```python\n{text}\n```" if is_code else text
    return guides
