"""A gradebook as `grade` may find it: from an earlier release, or changed by other hands."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.courses import ENVIRONMENT
from support.plain_nbgrader import gradebook_scores
from support.tiny_lab import LAB, WRONG

DESCRIPTION = """
SELECT name, max_score, NULL FROM base_cell LEFT JOIN grade_cells USING (id)
UNION ALL SELECT name, source, checksum FROM source_cell
UNION ALL SELECT name, kernelspec, NULL FROM notebook ORDER BY 1, 2"""


def execute(course, script):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as connection:
        connection.executescript(script)


def described(course):
    with closing(sqlite3.connect(course.root / "gradebook.db")) as connection:
        return connection.execute(DESCRIPTION).fetchall()


def test_one_from_the_first_release_keeps_its_marks(course):
    def marks():
        return {s: (m.score, m.problem, m.comments) for s, m in course.marks().items()}

    (course.root / "gradebook.db").unlink()
    execute(course, Path(__file__).with_name("gradebook-0.1.0.sql").read_text())
    stored = {"right": (10, "", {}), "slips": (11, "", {(LAB, "why"): "Nearly."})}
    assert marks() == stored
    course.submit("right", course.solved())
    course.submit("slips", course.solved(count_words=WRONG["count_words"]))
    course.run("grade", "--force")
    assert marks() == stored


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE grade_cells SET max_score = 1",
        "UPDATE source_cell SET source = 'pass' WHERE name = 'setup'",
        "DELETE FROM source_cell WHERE name = 'setup'",
        "UPDATE notebook SET kernelspec = '{}'",
    ],
)
def test_cells_that_differ_from_the_release_are_put_right(course, change):
    built = described(course)
    execute(course, change)
    assert described(course) != built
    course.submit("one", course.solved())
    course.run("grade")
    assert described(course) == built
    assert gradebook_scores(course, LAB)["one", LAB, "count_words-check"] == (4, False)


def test_nbgrader_is_imported_only_for_a_gradebook_that_needs_it(course):
    def imports_nbgrader():
        done = course.run("grade", "--force", env=ENVIRONMENT | {"PYTHONPROFILEIMPORTTIME": "1"})
        assert course.marks()["one"].score == 10
        return "nbgrader.api" in done.stderr

    course.submit("one", course.solved())
    assert not imports_nbgrader()
    (course.root / "gradebook.db").unlink()
    assert imports_nbgrader()


@pytest.mark.parametrize("command", [["grade"], ["grade", "--force"], ["report"]])
def test_a_damaged_one_is_named_and_left_alone(course, command):
    course.submit("one", course.solved())
    file = course.root / "gradebook.db"
    file.write_text("student,mark\n" * 100)
    assert "gradebook.db: file is not a database" in course.run(*command, expect=1).stderr
    assert file.read_text() == "student,mark\n" * 100
