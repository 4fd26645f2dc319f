"""The benchmarks of grading still run. What they measure is not judged here."""

import pytest

from support.courses import PROJECT, CourseFolder


@pytest.mark.parametrize(
    ("arguments", "row"),
    [
        (["benchmarks.grading", "01-tokenization", "--students", 40, "--sample", 0], "| All, in "),
        (["benchmarks.term", 3], "| 3 | "),
    ],
)
def test_it_prints_its_table(arguments, row):
    assert row in CourseFolder(PROJECT).run("-m", *arguments, program="python").stdout
