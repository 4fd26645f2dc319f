"""`nbgrader validate` is what the Validate button runs."""

import json

from support import tiny_lab


def validate(course, **answers):
    (course.root / "release/tiny/mine.ipynb").write_text(json.dumps(course.solved(**answers)))
    return course.run("validate", "release/tiny/mine.ipynb", program="nbgrader").stdout


def test_validate_passes_right_work(course):
    assert "Success! Your notebook passes all the tests." in validate(course)


def test_validate_fails_just_the_wrong_and_the_blank_exercise(course):
    said = validate(course, count_words=tiny_lab.WRONG["count_words"], longest_word=None)
    assert "VALIDATION FAILED ON 2 CELL(S)" in said
    assert tiny_lab.HINTS["count_words"] in said
    assert "longest_word: not attempted yet" in said
    assert "split_words" not in said
    assert "Traceback" not in said
