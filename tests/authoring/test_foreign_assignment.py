"""An ordinary nbgrader assignment, with plain asserts."""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path

from support import plain_nbgrader
from support.courses import CourseFolder
from support.tiny_lab import cell

EXAMPLE = Path(find_spec("nbgrader").origin).parent / "docs" / "source" / "user_guide"


def test_nbgraders_own_example_gets_nbgraders_marks(tmp_path):
    course = CourseFolder(tmp_path / "ours")
    for folder in ("source/ps1", "submitted/bitdiddle/ps1", "submitted/hacker/ps1"):
        shutil.copytree(EXAMPLE / folder, course.root / folder)
    course.run("build")
    course.run("grade")

    theirs = plain_nbgrader.autograde(plain_nbgrader.plain_copy(course, tmp_path / "plain"), "ps1")
    assert plain_nbgrader.gradebook_scores(course, "ps1") == theirs
    assert {student: m.score for student, m in course.marks("ps1").items()} == {
        "bitdiddle": 1.5,
        "hacker": 3,
    }
    assert (course.root / "autograded/hacker/ps1/jupyter.png").is_file()


def test_partial_credit_and_hidden_asserts(tmp_path):
    hidden = "### BEGIN HIDDEN TESTS\nassert double(12345) == 24690\n### END HIDDEN TESTS"
    answer = "def double(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION"
    cells = [
        cell("code", answer, "double", solution=True),
        cell("code", "1.0 + (double(3) == 6)", "part", grade=True, points=2),
        cell("code", f"assert double(2) == 4\n{hidden}", "whole", grade=True, points=3),
    ]
    course = CourseFolder(tmp_path, "sums")
    (tmp_path / "source/sums").mkdir(parents=True)
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    (tmp_path / "source/sums/sums.ipynb").write_text(json.dumps(notebook))
    course.run("build")
    for student, body in (("right", "n + n"), ("squares", "print(n) or n * n")):
        work = course.release()
        work["cells"][0]["source"] = f"def double(n):\n    return {body}"
        course.submit(student, work)
    course.run("grade")

    assert course.scores() == {"right": {"part": 2, "whole": 3}, "squares": {"part": 1, "whole": 0}}
    assert "12345" not in (tmp_path / "autograded/squares/sums/sums.ipynb").read_text()
