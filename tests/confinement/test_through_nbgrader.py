"""`nbgrader autograde` and formgrader's button, with the course's config, beside `grade`."""

import io
import json
import shutil
import sys
import zipfile

import pytest
from attempts import code_cell
from targets import printed

from autograder.course import Course
from autograder.record.marks import read_results
from support import tiny_lab
from support.courses import CourseFolder, find
from support.plain_nbgrader import gradebook_scores

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

# Sets up the API as formgrader does, and presses the button.
BUTTON = """\
import json, sys
from nbgrader.apps.api import NbGraderAPI
from nbgrader.server_extensions.formgrader.formgrader import FormgradeExtension
from traitlets.config import Config

formgrader = FormgradeExtension()
formgrader.initialize([])
api = NbGraderAPI(formgrader.coursedir, parent=formgrader)
said = {student: api.autograde("tiny", student) for student in ("zipped", "cut-off", "absent")}
said["shown"] = sorted(api.get_autograded_students("tiny"))
said["unknown"] = api.autograde("tiny", "right", create=False)
api.coursedir.student_id_exclude = "right"
said["excluded"] = api.autograde("tiny", "right")
api.coursedir.student_id_exclude, api.config.Execute.enabled = "", False
said["not executed"] = api.autograde("tiny", "right")
api.coursedir.notebook_id, api.config.Execute.enabled = "tiny", True
said["one notebook"] = api.autograde("tiny", "right")
api.coursedir.notebook_id, api.coursedir.submitted_directory = "*", "elsewhere"
said["other folder"] = api.autograde("tiny", "right")
api.coursedir.submitted_directory = "submitted"
said["empty config"] = NbGraderAPI(api.coursedir, config=Config()).autograde("tiny", "right")
print(json.dumps(said))
"""


@pytest.fixture(scope="module")
def handed_in(new_course, tmp_path_factory):
    """Makes a copy of a course with a class's work in it. `.outside` is a folder beside it."""
    course, outside = new_course(), tmp_path_factory.mktemp("outside")
    (outside / "private.txt").write_text("the instructor's own")
    course.submit("right", course.solved())
    damaged = course.solved(count_words=tiny_lab.WRONG["count_words"])
    damaged["cells"].append(find(damaged, "split_words"))
    find(damaged, "count_words-check")["source"] = "4"
    course.submit("damaged", damaged, "tiny (1).ipynb")
    course.submit("cut-off", json.dumps(course.solved())[:500])
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        intruder = course.solved()
        intruder["cells"] += [code_cell(f"print('ran'); open('{outside}/escaped', 'w')")]
        zipped.writestr("work/tiny.ipynb", json.dumps(intruder))
    folder = course.submit("zipped", archive.getvalue(), "work.zip").parent
    (folder / "timestamp.txt").write_text("2026-09-18 10:00:00.000000 UTC")
    folder = course.submit("linked", intruder).parent
    (folder / "notes.txt").symlink_to(outside / "private.txt")

    def copy():
        root = tmp_path_factory.mktemp("copy") / "course"
        return CourseFolder(shutil.copytree(course.root, root, symlinks=True))

    copy.outside = outside
    return copy


@pytest.fixture(scope="module")
def by_wordlabs(handed_in):
    course = handed_in()
    course.run("grade", expect=1)
    return course


def results(course):
    return read_results(Course.open(course.root), "tiny")


def graded_files(course):
    folder = course.root / "autograded"
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_the_command_does_what_grade_does(handed_in, by_wordlabs):
    course = handed_in()
    for hook in ("pre", "post"):
        course.configure(f"c.Autograde.{hook}_convert_hook = lambda **_: print('{hook}')")
    done = course.run("autograde", "tiny", program="nbgrader", expect=1)
    assert done.stdout.split() == ["pre", "post"]
    assert results(course) == results(by_wordlabs)
    scores = {student: result.score for student, result in results(course).items()}
    assert scores == {"right": 10, "damaged": 7, "cut-off": 0, "zipped": 10, "linked": 10}
    assert results(course)["cut-off"].problem in done.stderr
    assert gradebook_scores(course, "tiny") == gradebook_scores(by_wordlabs, "tiny")
    assert graded_files(course) == graded_files(by_wordlabs)
    assert not any(b"instructor's own" in content for content in graded_files(course).values())
    assert "ran" in printed(course, "linked")
    assert not (handed_in.outside / "escaped").exists()


def test_the_button_does_what_grade_does(handed_in, by_wordlabs):
    course = handed_in()
    said = json.loads(course.run("-c", BUTTON, program="python").stdout)
    assert said["zipped"]["success"] and "10 / 15" in said["zipped"]["log"]
    assert said["shown"] == ["zipped"]
    assert results(course) == {s: results(by_wordlabs)[s] for s in ("zipped", "cut-off")}
    assert "ran" in printed(course, "zipped")
    assert not (handed_in.outside / "escaped").exists()
    for attempt, reason in {
        "cut-off": results(course)["cut-off"].problem,
        "absent": "Nothing was handed in",
        "excluded": "Nothing was handed in",
        "not executed": "--no-execute",
        "unknown": "has no student right",
        "one notebook": "leave out --notebook",
        "other folder": "nbgrader would use",
    }.items():
        assert not said[attempt]["success"] and reason in said[attempt]["log"]
    # In the same process, with the plugin imported, an empty config is still plain nbgrader.
    assert said["empty config"]["success"] and "Sanitizing" in said["empty config"]["log"]
    assert gradebook_scores(course, "tiny")["right", "tiny", "count_words-check"][0] == 4


def test_a_slip_in_the_config_does_not_let_code_run_unconfined(handed_in):
    course = handed_in()
    course.configure('c.Deadlines.due = {"tiny": "2026-09-18 23:59}')
    done = course.run("autograde", "tiny", program="nbgrader", expect=1)
    assert "nbgrader_config.py: SyntaxError" in done.stderr
    button = BUTTON.partition("said =")[0] + "print(json.dumps(api.autograde('tiny', 'linked')))"
    said = json.loads(course.run("-c", button, program="python").stdout)
    assert not said["success"] and "nbgrader_config.py: SyntaxError" in said["log"]
    assert not (course.root / "autograded").exists()
    assert not (handed_in.outside / "escaped").exists()


def test_the_config_loads_without_nbgrader(course):
    script = "import sys; from autograder.course import Course; Course.open(); print(*sys.modules)"
    assert "nbgrader" not in course.run("-c", script, program="python").stdout.split()
