"""Work on the tiny lab, which has 10 automatic points and 5 for a written answer."""

import json

from support.courses import CourseFolder
from support.tiny_lab import LAB, RIGHT, WRITTEN, WRONG

# Answers to the last exercise that bring the total to 10 and 8 automatic points.
WITH_10, WITH_8 = RIGHT["longest_word"], WRONG["longest_word"]
GUIDE = "full marks for naming word order"


def answered(root, code=WITH_10, why=None):
    """With no `why`, nothing is left for a person to mark."""
    return json.dumps(CourseFolder(root).solved(longest_word=code, why=why))


def mark(root, student, score, extra_credit=None):
    """Marks the written answer, with the calls that formgrader makes."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root}/gradebook.db", "wordlabs") as gradebook:
        grade = gradebook.find_grade(WRITTEN, LAB, LAB, student)
        grade.manual_score, grade.extra_credit = score, extra_credit
        grade.needs_manual_grade = False
        gradebook.db.commit()
