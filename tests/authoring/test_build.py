import json
import shutil

import pytest

from support import tiny_lab
from support.courses import find, read_notebook

SOURCE, RELEASE = "source/tiny/tiny.ipynb", "release/tiny/tiny.ipynb"
SOLUTIONS, CHECKS = "solutions/tiny.py", "autograder/checks/tiny.py"


def published(course):
    folders = (course.root / name for name in ("source", "release", "wordlabs"))
    files = [f for folder in folders for f in folder.rglob("*") if f.is_file()]
    files += course.root.glob("handout.zip")
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}


def edit(course, name, change):
    notebook = read_notebook(course.root / name)
    change(notebook)
    (course.root / name).write_text(json.dumps(notebook))


def edit_cell(course, name, grade_id, old, new):
    def change(notebook):
        cell = find(notebook, grade_id)
        assert old in cell["source"]
        cell["source"] = cell["source"].replace(old, new)

    edit(course, name, change)


def add_cell(course, *arguments, **flags):
    cell = tiny_lab.cell(*arguments, **flags)
    edit(course, SOURCE, lambda notebook: notebook["cells"].append(cell))


def test_release_has_stubs_and_no_secrets(course):
    stub = find(course.release(), "longest_word")["source"]
    assert "The first of the longest words" in stub
    assert stub.endswith("raise NotImplementedError()")
    record = (course.root / "wordlabs/course-data/labs/tiny.json").read_text()
    for secret in ("reference-only", "secret", "autograder", "model answer", "Marking guide"):
        assert secret not in (course.root / RELEASE).read_text() + record


def test_building_twice_changes_nothing(course):
    before = published(course)
    shutil.rmtree(course.root / ".wordlabs")
    assert "unchanged" in course.run("build").stdout
    assert published(course) == before


def test_changes_to_solutions_and_data_files_are_released(course):
    course.replace_in(SOLUTIONS, "in lower case", "in small letters")
    (course.root / "source/tiny/stop_words.txt").rename(course.root / "source/tiny/stop.txt")
    # Running the release and saving it is no edit.
    edit(course, RELEASE, lambda notebook: find(notebook, "setup").update(execution_count=1))
    course.run("build")
    for notebook in (SOURCE, RELEASE):
        assert "in small letters" in (course.root / notebook).read_text()
    assert {f.name for f in (course.root / "release/tiny").iterdir()} == {"tiny.ipynb", "stop.txt"}


BODY = 'return [word.lower() for word in text.split() if word != "reference-only"]'
REFUSALS = {
    "has been edited, and building would overwrite it with solutions/tiny.py": lambda c: edit_cell(
        c, SOURCE, "longest_word", "key=len", "key=len  # mine"
    ),
    "release/tiny/tiny.ipynb has been edited": lambda c: edit_cell(
        c, RELEASE, "intro", "tiny", "small"
    ),
    "a marker that nbgrader did not act on": lambda c: add_cell(
        c, "code", "# begin hidden tests\nassert 1\n# end hidden tests", "t", grade=True, points=1
    ),
    "would show students what is hidden in 'split_words'": lambda c: add_cell(
        c, "markdown", f"Hint: `{BODY}`"
    ),
    "The file answers.py would reach students": lambda c: shutil.copy(
        c.root / SOLUTIONS, c.root / "source/tiny/answers.py"
    ),
    "The file tiny.ipynb.bak would reach students": lambda c: shutil.copy(
        c.root / SOURCE, c.root / "source/tiny/tiny.ipynb.bak"
    ),
    "an import of the instructor's packages": lambda c: (
        edit_cell(c, SOURCE, "count_words-check", "### BEGIN HIDDEN TESTS\n", "")
        or edit_cell(c, SOURCE, "count_words-check", "\n### END HIDDEN TESTS", "")
    ),
    "non-solution cell": lambda c: add_cell(c, "code", "### BEGIN SOLUTION\n1\n### END SOLUTION"),
    "The reference gets 0 of 4 in 'count_words-check'": lambda c: edit_cell(
        c, SOURCE, "setup", "from collections import Counter", ""
    ),
    "The reference gets 0 of 1 in 'plain'": lambda c: add_cell(
        c, "code", "assert split_words('a') == []", "plain", grade=True, points=1
    ),
    "The untouched release gets marks for longest_word": lambda c: c.replace_in(
        SOLUTIONS,
        "    ### BEGIN SOLUTION\n    return max(words, key=len)",
        "    return max(words, key=len)\n    ### BEGIN SOLUTION\n    pass",
    ),
    "should give a result for longest_word([])": lambda c: c.replace_in(CHECKS, ".raises()", ""),
    "has other code beside mark": lambda c: edit_cell(
        c, SOURCE, "count_words-check", "### END", "assert False\n### END"
    ),
    "has no check of count_words": lambda c: c.replace_in(
        CHECKS, "@check()\ndef count_words", "def count_words"
    ),
    "there is no setting c.Limits.seconds": lambda c: c.configure("c.Limits.seconds = 1"),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_failed_build_names_the_cause_and_changes_nothing(course, message):
    edit_cell(course, SOURCE, "why-text", "lose", "throw away")
    REFUSALS[message](course)
    before = published(course)
    done = course.run("build", expect=1)
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert published(course) == before


def test_nbval_is_strict_and_can_be_refreshed(course):
    assert "no stored output" in course.run("nbval", expect=1).stderr
    course.run("nbval", "--refresh")
    course.run("nbval")
    edit_cell(course, SOURCE, "show", "To be", "To see")
    assert "1 failed" in course.run("nbval", expect=1).stdout


def test_init_refuses_a_folder_that_holds_something(course):
    assert "already holds something" in course.run("init", ".", expect=1).stderr


def test_a_command_outside_a_course_says_so(course, tmp_path):
    assert "wordlabs init DIR" in course.run("build", cwd=tmp_path, expect=1).stderr
    assert "There are: tiny" in course.run("grade", "tinny", expect=1).stderr
