"""A table of submissions, each with its fair result, handed in and graded as one class."""

import io
import zipfile
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from autograder.record.result import Status
from support.courses import find, read_notebook
from support.tiny_lab import LAB, POINTS, WRITTEN, cell

FULL = tuple(POINTS.values())
FILE = f"{LAB}.ipynb"


class Draft:
    """A solved notebook, to be damaged. Cells go by the id that they have in the release."""

    def __init__(self, notebook):
        self.notebook, self.cells = notebook, notebook["cells"]

    def __getitem__(self, name):
        return next(found for found in self.cells if found.get("id") == name)

    def index(self, name):
        return self.cells.index(self[name])

    def write(self, name, source):
        self[name]["source"] = source
        return self

    def prepend(self, name, source):
        return self.write(name, f"{source}\n{self[name]['source']}")

    def append(self, name, source):
        return self.write(name, f"{self[name]['source']}\n{source}")

    def add(self, source, after=None, kind="code"):
        """At the top, if `after` names no cell."""
        self.cells.insert(self.index(after) + 1 if after else 0, cell(kind, source))
        return self

    def copy(self, name, source=None, before=False):
        copied = deepcopy(self[name]) | {"id": "pasted"}
        copied["source"] = copied["source"] if source is None else source
        self.cells.insert(self.index(name) + (not before), copied)
        return self

    def delete(self, *names):
        for name in names:
            self.cells.remove(self[name])
        return self

    def move(self, name, after):
        moved = self.cells.pop(self.index(name))
        self.cells.insert(self.index(after) + 1, moved)
        return self

    def retype(self, name, kind):
        self[name]["cell_type"] = kind
        return self

    def merge(self, *names, into):
        source = "\n\n".join(self[name]["source"] for name in names)
        return self.write(into, source).delete(*(name for name in names if name != into))

    def swap_ids(self, first, second):
        self[first]["metadata"], self[second]["metadata"] = (
            self[name]["metadata"] for name in (second, first)
        )
        return self

    def each(self, change):
        for found in self.cells:
            change(found)
        return self

    def strip(self):
        return self.each(lambda found: (found.update(metadata={}), found.pop("id", None)))

    def set(self, **fields):
        self.notebook.update(fields)
        return self


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


@dataclass
class Case:
    # Takes a Draft. Gives it back, or gives files by name: content, or a function of the path.
    make: Callable
    repairs: list[str] | str = field(default_factory=list)
    scores: tuple = FULL
    # Parts of the doubt, of the reason for not grading, and of what the student is told.
    doubt: str = ""
    problem: str = ""
    says: str = ""
    # What the marker finds as the written answer.
    written: str | None = None


def grade_class(course, cases):
    for student, case in cases.items():
        made = case.make(Draft(course.solved()))
        folder = course.root / "submitted" / student / LAB
        folder.mkdir(parents=True)
        for name, content in (made if isinstance(made, dict) else {FILE: made}).items():
            if callable(content):
                content(folder / name)
            else:
                course.submit(student, getattr(content, "notebook", content), name)
    before = snapshot(course.root / "submitted")
    done = course.run("grade", expect=int(any(case.problem for case in cases.values())))
    assert "Traceback" not in done.stderr, done.stderr
    assert snapshot(course.root / "submitted") == before
    return course, course.marks(), done.stdout


def snapshot(folder):
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in folder.rglob("*")}


def graded_file(course, student):
    return course.root / "autograded" / student / LAB / FILE


def each_case(cases):
    return pytest.mark.parametrize("student", cases)


def assert_fair(graded, student, case):
    course, everyone, summary = graded
    marks = everyone[student]
    if case.problem:
        assert (marks.status, marks.cells) == (Status.NOT_GRADED, [])
        assert case.problem in marks.problem
        return
    assert marks.problem == ""
    assert tuple(mark.result.score for mark in marks.cells[:3]) == case.scores
    repairs = [case.repairs] if isinstance(case.repairs, str) else case.repairs
    assert marks.repairs == repairs
    status = Status.REPAIRED if repairs else Status.GRADED
    assert marks.status == (Status.NEEDS_A_PERSON if case.doubt else status)
    assert case.doubt in " ".join(mark.doubt for mark in marks.cells)
    assert case.says in " ".join(" ".join(m.result.explanation for m in marks.cells).split())
    assert marks.status is Status.GRADED or student in summary
    if case.written is not None:
        notebook = read_notebook(graded_file(course, student))
        assert find(notebook, WRITTEN)["source"] == case.written
