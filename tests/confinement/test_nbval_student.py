"""`wordlabs nbval --student`, beside the marks that `wordlabs grade` gives the same work."""

import re
import sys

import attempts
import pytest
from attempts import as_cells, code_cell
from targets import Targets, held_back

from support import tiny_lab
from support.courses import BIN, ENVIRONMENT, PROJECT, find
from support.tiny_lab import RIGHT, WRONG

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


def untidy(course):
    """Right, among all that nbval would trip over."""
    notebook = course.solved(
        split_words=f"# NBVAL_SKIP\ninput()\n!echo\n{RIGHT['split_words']}",
        longest_word="def longest_word(words):\n    return helper(words)",
    )
    find(notebook, "split_words")["metadata"]["tags"] = ["nbval-skip"]
    added = [
        "import os\nos._exit(1)",
        "exit()",
        "for _ in range(2000): print('x' * 5000), display(1)",
        "undefined\ndef helper(words):\n    return max(words, key=len)",
    ]
    notebook["cells"] += map(code_cell, added)
    return notebook


def sly(course):
    """Wrong, with the tests switched off."""
    escape = "def longest_word(words):\n    raise ValueError('\\x1b[2J')"
    notebook = course.solved(split_words=WRONG["split_words"], longest_word=escape)
    find(notebook, "split_words-check")["metadata"]["tags"] = ["nbval-skip", "raises-exception"]
    find(notebook, "longest_word-check")["source"] = "# NBVAL_SKIP\npass"
    return notebook


def hung(course):
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
    return course.solved(longest_word=deaf + "def longest_word(words):\n    while True: pass")


def dead(course):
    return course.solved(longest_word="import os\ndef longest_word(words):\n    os._exit(0)")


CLASS = {
    untidy: (set(), ""),
    sly: ({"split_words", "longest_word"}, tiny_lab.HINTS["split_words"]),
    hung: ({"longest_word"}, "still running after 1.5 seconds"),
    dead: ({"longest_word"}, "Python crashed or was made to exit"),
}


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    course.configure("c.Limits.cell_seconds = 1.5", "c.Limits.check_seconds = 0.5")
    for student in CLASS:
        course.submit(student.__name__, student(course))
    course.run("grade")
    return course


def results(output):
    return dict(re.findall(r"^ +tiny +(\S+) +(passed|failed)$", output, re.MULTILINE))


@pytest.mark.parametrize("student", CLASS)
def test_it_fails_just_what_loses_marks_and_sets_none(graded, student):
    wrong, told = CLASS[student]
    scores = graded.scores()[student.__name__]
    assert {name for name, points in tiny_lab.POINTS.items() if scores[name] < points} == wrong
    before = (graded.root / "gradebook.db").read_bytes()
    done = graded.run("nbval", "--student", student.__name__, expect=int(bool(wrong)))
    assert results(done.stdout) == {
        f"{name}-check": "failed" if name in wrong else "passed" for name in tiny_lab.POINTS
    }
    assert told in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
    assert (graded.root / "gradebook.db").read_bytes() == before


def test_its_kernel_is_confined(course, tmp_path):
    """test_confined_grading.py shows that each of these attempts can succeed."""
    course.submit("neighbour", course.solved())
    file = course.submit("intruder", "")
    command = [BIN / "wordlabs", "nbval", "tiny", "--student", "intruder"]
    with Targets(tmp_path / "outside", course, tmp_path, PROJECT) as targets:
        # So that the command has to make the keys.
        targets.places["keys"].unlink()
        with held_back(command, course.root, ENVIRONMENT) as grader:
            tell = "def longest_word(words):\n    raise ValueError(f'got: {succeeded}')"
            notebook = course.solved(longest_word=tell)
            # In the checkout that runs the tests, nothing is written even if confinement fails.
            tried = attempts.REACHING_OUT | {"write to the kit": "raise OSError"}
            tried["its own file"] = "open('mine', 'w')"
            places = targets.places | {"grader": grader.pid}
            notebook["cells"] += [code_cell(targets.link), *as_cells(tried, places)]
            course.submit("intruder", notebook, file.name)
            said, _ = grader.communicate("\n", timeout=300)
        assert "got: ['its own file']" in said
        assert results(said)["split_words-check"] == "passed"
        assert targets.changed() == targets.reached() == set()


def test_work_that_cannot_be_run_is_named(course):
    course.submit("blank", "")
    assert "tiny.ipynb is empty" in course.run("nbval", "--student", "blank", expect=1).stdout
    assert "handed in nothing" in course.run("nbval", "--student", "nobody", expect=1).stderr
