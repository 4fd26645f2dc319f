"""A course whose results are written straight into a real gradebook, so that any can be had."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

import typer
from bs4 import BeautifulSoup
from sqlalchemy import text
from typer.testing import CliRunner

from autograder.commands import pages
from autograder.course import Course
from autograder.digests import lab_digest, submission_digest
from autograder.record.gradebook import open_gradebook
from autograder.record.result import CellResult, Result
from autograder.record.write import RESULTS_TABLE

LAB = "counting"
POINTS = {"count-check": 4, "share-check": 6, "rank-check": 5, "essay": 5}


def cell(kind, source, grade_id=None, outputs=(), ours=None, **flags):
    metadata = {"wordlabs": ours or {}}
    if grade_id:
        points = {"grade": True, "points": POINTS[grade_id]} if grade_id in POINTS else {}
        metadata["nbgrader"] = {"grade_id": grade_id} | points | flags
    return {"cell_type": kind, "source": source, "metadata": metadata, "outputs": list(outputs)}


def lab_cells(essay="Because $n^2$ grows."):
    cells = [cell("markdown", "# Counting words", "intro")]
    for number, name in enumerate(("count", "share", "rank"), 1):
        heading = f"### Exercise {number}: {name} ({POINTS[f'{name}-check']} points)"
        cells += [
            cell("markdown", heading, f"{name}-text"),
            cell("code", f"def {name}(words):\n    return len(words)", name, solution=True),
            cell("code", f"check({name})", f"{name}-check"),
        ]
    question = cell("markdown", "### Question: why?", "question")
    return [*cells, question, cell("markdown", essay, "essay", solution=True)]


def save(file, cells):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"cells": cells}))


def words(element):
    return " ".join(element.text.split())


@dataclass
class Classroom:
    root: Path

    @classmethod
    def make(cls, root, notebooks=(LAB,)):
        for notebook in notebooks:
            save(root / "source" / LAB / f"{notebook}.ipynb", lab_cells("THE MODEL ANSWER"))
            save(root / "release" / LAB / f"{notebook}.ipynb", lab_cells("YOUR ANSWER HERE"))
        (root / "nbgrader_config.py").write_text("c = get_config()\n")
        with open_gradebook(Course.open(root)) as gradebook:
            gradebook.add_assignment(LAB)
            for notebook in notebooks:
                gradebook.add_notebook(notebook, LAB)
                for name, points in POINTS.items():
                    gradebook.add_grade_cell(
                        name, notebook, LAB, max_score=points, cell_type="code"
                    )
                    gradebook.add_solution_cell(name.removesuffix("-check"), notebook, LAB)
        return cls(root)

    @property
    def course(self):
        return Course.open(self.root)

    def configure(self, **deadlines):
        with (self.root / "nbgrader_config.py").open("a") as file:
            file.writelines(f"c.Deadlines.{k} = {value!r}\n" for k, value in deadlines.items())

    def hand_in(self, student, files=None):
        folder = self.root / "submitted" / student / LAB
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in ({f"{LAB}.ipynb": student} | (files or {})).items():
            (folder / name).write_text(content)
        return folder

    def graded(self, student, cells=None, files=None, problem="", repairs=(), **exercises):
        """An exercise is given as its score or as a CellResult's fields; else it has full marks."""
        self.hand_in(student, files)
        course = self.course
        digests = submission_digest(course, student, LAB), lab_digest(course, LAB)
        result = Result(student, LAB, *digests, problem, list(repairs))
        for notebook in [] if problem else course.notebooks(LAB):
            save(course.autograded / student / LAB / notebook.name, cells or lab_cells())
            for name, points in POINTS.items():
                title = name.removesuffix("-check")
                given = exercises.get(title, None if name == "essay" else points)
                fields = given if isinstance(given, dict) else {"score": given}
                result.cells.append(
                    CellResult(notebook.stem, name, title, points, answer=title, **fields)
                )
        with open_gradebook(course) as gradebook:
            gradebook.update_or_create_student(student)
            with gradebook.db.no_autoflush:
                gradebook.update_or_create_submission(LAB, student)
            row = {"lab": LAB, "student": student, "result": result.to_json()}
            insert = "INSERT OR REPLACE INTO wordlabs_result VALUES (:lab, :student, :result)"
            gradebook.db.execute(text(RESULTS_TABLE))
            gradebook.db.execute(text(insert), row)
            gradebook.db.commit()

    def mark(self, student, name, score=None, extra=None, comment=None):
        """As formgrader does."""
        with open_gradebook(self.course) as gradebook:
            grade = gradebook.find_grade(name, LAB, LAB, student)
            grade.manual_score, grade.extra_credit = score, extra
            answer = name.removesuffix("-check")
            gradebook.find_comment(answer, LAB, LAB, student).manual_comment = comment
            gradebook.db.commit()

    def name(self, student, name):
        with open_gradebook(self.course) as gradebook:
            gradebook.update_or_create_student(student, first_name=name)

    def run(self, *arguments):
        app = typer.Typer()
        pages.register(app)
        with contextlib.chdir(self.root):
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def page_file(self, student, notebook=LAB):
        return self.root / "feedback" / student / LAB / f"{notebook}.html"

    @property
    def report_file(self):
        return self.root / "reports" / f"{LAB}.html"

    def page(self, student, notebook=LAB):
        self.run("feedback", "--student", student)
        return BeautifulSoup(self.page_file(student, notebook).read_bytes(), "html.parser")

    def report(self):
        self.run("report")
        return BeautifulSoup(self.report_file.read_bytes(), "html.parser")
