"""nbgrader as it is without us: an empty config, in a copy of the course."""

import shutil
import sqlite3
from contextlib import closing

from support.courses import CourseFolder

_SCORES = """
SELECT sa.student_id, n.name, cell.name, g.auto_score, g.needs_manual_grade FROM grade g
JOIN base_cell cell ON cell.id = g.cell_id
JOIN submitted_notebook sn ON sn.id = g.notebook_id
JOIN notebook n ON n.id = sn.notebook_id
JOIN submitted_assignment sa ON sa.id = sn.assignment_id
JOIN assignment a ON a.id = sa.assignment_id WHERE a.name = ?"""


def gradebook_scores(course, lab):
    """(score, needs a marker) by (student, notebook, cell), as the gradebook has them."""
    with closing(sqlite3.connect(course.root / "gradebook.db")) as connection:
        return {row[:3]: row[3:] for row in connection.execute(_SCORES, (lab,))}


def plain_copy(course, folder):
    skipped = shutil.ignore_patterns("autograded", "gradebook.db", "release", "nbgrader_config.py")
    shutil.copytree(course.root, folder, ignore=skipped)
    (folder / "nbgrader_config.py").touch()
    return CourseFolder(folder)


def autograde(plain, lab, *options):
    plain.run("generate_assignment", lab, program="nbgrader")
    plain.run("autograde", lab, *options, program="nbgrader")
    return gradebook_scores(plain, lab)
