"""A page for each notebook that a student handed in: the marks, the reasons, the work."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.cells import read_notebook
from autograder.course import Course
from autograder.record.marks import CellMark, Marks, read_marks
from autograder.record.times import course_zone, local
from autograder.report.feedback_folder import prepare_for_exchange, remove_pages, withdraw
from autograder.report.outline import Outline, Place, place, read_outline
from autograder.report.page import read_names, write_page
from autograder.report.shown import Block, ShownCell, reasons, shown_cells
from wordlabs.errors import WordlabsError


@dataclass
class Feedback:
    """What was written for one submission."""

    marks: Marks
    pages: list[Path] = field(default_factory=list)
    # Why a page has the marks but not the notebook.
    faults: list[str] = field(default_factory=list)


@dataclass
class Row:
    """One exercise on a page."""

    number: int
    name: str
    mark: CellMark
    reasons: list[Block]
    comments: list[str] = field(default_factory=list)

    @property
    def state(self) -> str:
        if _waits(self.mark):
            return "waiting"
        if self.mark.score >= self.mark.result.points:
            return "full"
        return "part" if self.mark.score > 0 else "none"


def _waits(mark: CellMark) -> bool:
    return mark.unmarked or bool(mark.doubt)


def awaits_grading(marks: Marks) -> bool:
    """Whether the want of a mark is the instructor's to put right, and no fault of the work."""
    return "`wordlabs grade`" in marks.problem


def write_feedback(course: Course, labs: list[str]) -> list[Path]:
    return [page for lab in labs for one in feedback_for(course, lab) for page in one.pages]


def feedback_for(course: Course, lab: str, student: str | None = None) -> Iterator[Feedback]:
    """Writes one student's pages, or everyone's, and removes those that no marks stand behind."""
    everyone = {marks.student: marks for marks in read_marks(course, lab)}
    for folder in list(course.feedback.glob("[!.]*")):
        if student in (None, folder.name) and folder.name not in everyone:
            withdraw(course, folder.name, lab)

    outline, names, zone = read_outline(course, lab), read_names(course), course_zone(course)
    notebooks = [file.stem for file in course.notebooks(lab)]
    room = course.limits.output_characters
    for marks in everyone.values():
        if student not in (None, marks.student):
            continue
        feedback, folder = Feedback(marks), course.feedback / marks.student / lab
        rows, other_comments = _rows(marks, outline)
        times = {"Handed in": marks.lateness.handed_in, "Due": marks.lateness.due}
        for notebook in notebooks:
            cells: list[ShownCell] = []
            if not marks.problem:
                file = course.autograded / marks.student / lab / f"{notebook}.ipynb"
                try:
                    # Twice the room, so that cleaning a second time drops nothing.
                    cells = shown_cells(read_notebook(file), 2 * room)
                except (OSError, WordlabsError) as error:
                    feedback.faults.append(str(error))
            page = write_page(
                folder / f"{notebook}.html",
                "feedback",
                title=outline.title,
                name=names.get(marks.student),
                marks=marks,
                awaits_grading=awaits_grading(marks),
                settled=replace(marks, cells=[mark for mark in marks.cells if not _waits(mark)]),
                times={label: local(time, zone) for label, time in times.items() if time},
                rows=rows,
                other_comments=other_comments,
                notebook=notebook,
                several=len(notebooks) > 1,
                cells=cells,
            )
            feedback.pages.append(page)
        remove_pages(folder, but=feedback.pages)
        prepare_for_exchange(course, marks.student, lab)
        yield feedback


def _rows(marks: Marks, outline: Outline) -> tuple[dict[Place, Row], list[str]]:
    """The exercises, and any comments that belong to none of them."""
    rows = {
        place(mark.result): Row(number, outline.name(mark.result), mark, reasons(mark.result))
        for number, mark in enumerate(marks.cells, 1)
    }
    by_answer = {(r.mark.result.notebook, r.mark.result.answer): r for r in rows.values()}
    others: list[str] = []
    for where, comment in marks.comments.items():
        row = rows.get(where) or by_answer.get(where)
        (row.comments if row else others).append(comment)
    return rows, others
