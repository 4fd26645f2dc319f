"""One page for each lab that tells the instructor how the class did."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from autograder.course import Course
from autograder.record.marks import Marks, read_marks
from autograder.record.times import course_zone, local
from autograder.report import analysis
from autograder.report.outline import Outline, read_outline
from autograder.report.page import read_names, write_page


def write_reports(course: Course, labs: list[str]) -> list[Path]:
    """A lab that no one has handed in has no report."""
    written = []
    for lab in labs:
        file = course.root / "reports" / f"{lab}.html"
        if everyone := read_marks(course, lab):
            written.append(_write(course, lab, everyone, file))
        else:
            file.unlink(missing_ok=True)
    return written


def _write(course: Course, lab: str, everyone: list[Marks], file: Path) -> Path:
    outline = read_outline(course, lab)
    return write_page(
        file,
        "report",
        title=outline.title,
        written=local(datetime.now(UTC), course_zone(course)),
        names=read_names(course),
        everyone=everyone,
        figures=analysis.Analysis(everyone, outline),
        outcome=analysis.outcome,
        fewest=analysis.FEWEST_FOR_DISCRIMINATION,
        to_do=_grouped(task for marks in everyone for task in _to_do(marks, outline)),
        repairs=_grouped((("", text), m.student) for m in everyone for text in m.repairs),
    )


# What kind of thing, and what exactly.
Cause = tuple[str, str]


def _to_do(marks: Marks, outline: Outline) -> Iterator[tuple[Cause, str]]:
    if marks.problem:
        yield ("Not graded", marks.problem), marks.student
        return
    if marks.lateness.doubt:
        yield ("Lateness", marks.lateness.doubt), marks.student
    for mark in marks.cells:
        name = outline.name(mark.result)
        if mark.doubt:
            yield ("In doubt", f"{name} – {mark.doubt}"), marks.student
        elif mark.unmarked:
            yield ("To mark", name), marks.student
        if mark.manual is None:
            for earlier in mark.result.set_aside:
                yield ("Set aside", f"{name} – {earlier}"), marks.student


def _grouped(found: Iterable[tuple[Cause, str]]) -> list[tuple[Cause, list[str]]]:
    """Each cause once, with its students: by kind, and the commonest first."""
    students: dict[Cause, dict[str, None]] = defaultdict(dict)
    for cause, student in found:
        students[cause][student] = None
    groups = [(cause, list(who)) for cause, who in students.items()]
    return sorted(groups, key=lambda group: (group[0][0], -len(group[1])))
