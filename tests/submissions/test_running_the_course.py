"""Interruptions, company in the gradebook, and work or checks that change after grading."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from random import Random

import psutil
import pytest

from autograder.course import Course
from autograder.record.gradebook import open_gradebook, query
from autograder.record.result import Status
from support import tiny_lab
from support.courses import BIN, ENVIRONMENT, CourseFolder
from support.tiny_lab import LAB, RIGHT, WRONG

pytestmark = pytest.mark.xdist_group("running the course")

STUDENTS = 12
GRADES = """
SELECT sa.student_id, cell.name, auto_score, manual_score, needs_manual_grade FROM grade
JOIN base_cell cell ON cell.id = grade.cell_id
JOIN submitted_notebook sn ON sn.id = grade.notebook_id
JOIN submitted_assignment sa ON sa.id = sn.assignment_id ORDER BY 1, 2"""


def by_student(course):
    """All that is recorded of each submission: its result, its grades and its notebook."""
    opened = Course.open(course.root)
    recorded = {}
    for row in query(opened, "SELECT student_id, result FROM wordlabs_result"):
        notebook = (opened.autograded / row[0] / LAB / f"{LAB}.ipynb").read_bytes()
        recorded[row[0]] = [row[1], notebook]
    for row in query(opened, GRADES):
        recorded.setdefault(row[0], []).append(tuple(row))
    return recorded


@pytest.fixture(scope="module")
def undisturbed(new_course, tmp_path_factory):
    """A class as it was handed in, and what a run that nothing disturbs records."""
    course, rng = new_course(), Random(0)
    for number in range(STUDENTS):
        answers = {name: rng.choice([RIGHT[name], WRONG[name], None]) for name in RIGHT}
        course.submit(f"student{number:02}", course.solved(**answers))
    ungraded = shutil.copytree(course.root, tmp_path_factory.mktemp("ungraded") / "course")
    course.run("grade")
    assert len(by_student(course)) == STUDENTS
    return ungraded, by_student(course)


@pytest.fixture
def batch(undisturbed, tmp_path):
    return CourseFolder(shutil.copytree(undisturbed[0], tmp_path / "course"))


def start_grading(course, *options):
    temporary = course.root.with_name("temporary")
    temporary.mkdir(exist_ok=True)
    return subprocess.Popen(
        [BIN / "wordlabs", "grade", *options],
        cwd=course.root,
        env=ENVIRONMENT | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def wait_for_notebooks(course, grader, count):
    while grader.poll() is None and len(list(course.root.glob("autograded/*/*/*.ipynb"))) < count:
        time.sleep(0.01)


def interrupt(course, grader, send):
    """Signals the grader, and sees that all it started ends too. Returns what it printed."""
    started = []
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        started = psutil.Process(grader.pid).children(recursive=True)
        send(grader.pid)
    printed, _ = grader.communicate(timeout=60)
    for _ in range(600):
        if not (started := list(filter(is_alive, started))):
            break
        time.sleep(0.05)
    assert started == []
    return printed


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_killed_at_twenty_moments_it_ends_in_the_same_gradebook(undisturbed, tmp_path):
    """Each course is killed ten times over, and then graded to the end."""
    rng, expected = Random(0), undisturbed[1]
    for turn in range(2):
        course = CourseFolder(shutil.copytree(undisturbed[0], tmp_path / str(turn) / "course"))
        # Seven moments while it starts up, and three while it grades and records.
        for notebooks in [0] * 7 + sorted(rng.sample(range(1, STUDENTS + 1), 3)):
            grader = start_grading(course)
            wait_for_notebooks(course, grader, notebooks)
            time.sleep(rng.uniform(0, 0.03 if notebooks else 1.2))
            interrupt(course, grader, lambda pid: os.kill(pid, signal.SIGKILL))
            assert by_student(course).items() <= expected.items()
        course.run("grade")
        assert by_student(course) == expected


def test_after_ctrl_c_and_a_full_disk_the_next_run_finishes(batch, undisturbed):
    stuck = batch.solved(split_words="import time\ntime.sleep(20)")
    batch.submit("stuck", stuck)
    grader = start_grading(batch)
    wait_for_notebooks(batch, grader, 3)
    printed = interrupt(batch, grader, lambda pid: os.killpg(pid, signal.SIGINT))
    assert grader.returncode == 130
    assert "Traceback" not in printed
    assert list(batch.root.with_name("temporary").iterdir()) == []
    shutil.rmtree(batch.root / "submitted/stuck")
    assert by_student(batch).items() <= undisturbed[1].items()

    # As on a full disk, the gradebook can't be written to its end.
    size = (batch.root / "gradebook.db").stat().st_size // 2
    failed = batch.run(
        "grade",
        "--force",
        expect=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert "Traceback" not in failed.stderr
    assert "disk" in failed.stderr
    assert by_student(batch).items() <= undisturbed[1].items()
    batch.run("grade")
    assert by_student(batch) == undisturbed[1]


def test_two_runs_at_once_wait_for_formgrader_and_for_each_other(batch, undisturbed):
    with open_gradebook(Course.open(batch.root)):
        pass
    with closing(sqlite3.connect(batch.root / "gradebook.db")) as formgrader:
        formgrader.execute("INSERT INTO student (id) VALUES ('added by hand')")
        graders = [start_grading(batch), start_grading(batch)]
        time.sleep(4)
        assert [grader.poll() for grader in graders] == [None, None]
        formgrader.commit()
    printed = [grader.communicate(timeout=120)[0] for grader in graders]
    assert [grader.returncode for grader in graders] == [0, 0], printed
    assert sorted("Nothing new to grade" in text for text in printed) == [False, True]
    assert by_student(batch) == undisturbed[1]


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_core_is_not_counted_as_running(course):
    """Each cell needs 0.25 s of its 0.7, but has an eighth of a core."""
    course.configure("c.Limits.cell_seconds = 0.7")
    work = "import time\nend = time.process_time() + 0.25\nwhile time.process_time() < end: pass\n"
    for number in range(8):
        course.submit(f"student{number}", course.solved(split_words=work + RIGHT["split_words"]))
    core = {min(os.sched_getaffinity(0))}
    course.run("grade", "--jobs", 8, preexec_fn=lambda: os.sched_setaffinity(0, core))
    assert [marks.score for marks in course.marks().values()] == [10] * 8


def mark_by_hand(course, student, cell, score, comment=None):
    with open_gradebook(Course.open(course.root)) as gradebook:
        grade = gradebook.find_grade(cell, LAB, LAB, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            gradebook.find_comment(cell, LAB, LAB, student).manual_comment = comment
        gradebook.db.commit()


def by_hand(marks):
    return {m.result.title: (m.manual, m.comment) for m in marks.cells if m.manual is not None}


def test_manual_marks_stay_with_the_answers_that_they_were_given_to(course):
    flawed = {"count_words": WRONG["count_words"]}
    students = ("regraded", "new-code", "new-essay", "resaved", "unreadable")
    for student in students:
        course.submit(student, course.solved(**flawed))
    course.run("grade")
    for student in students:
        mark_by_hand(course, student, "why", 4, "Nearly.")
        mark_by_hand(course, student, "count_words-check", 2)

    course.submit("new-code", course.solved())
    course.submit("new-essay", course.solved(**flawed, why="Syntax."))
    resaved = course.solved(**flawed)
    for cell in resaved["cells"]:
        cell.update(metadata={}, source=cell["source"].replace("\n", "\r\n") + "\n")
    course.submit("resaved", resaved)
    course.submit("unreadable", "")
    course.run("grade", "--force", expect=1)
    marks = course.marks()
    essay, code = {"why": (4, "Nearly.")}, {"count_words": (2, "")}
    for student in ("regraded", "resaved"):
        assert (by_hand(marks[student]), marks[student].score) == (essay | code, 12)
        assert marks[student].final
    assert (by_hand(marks["new-code"]), marks["new-code"].score) == (essay, 14)
    assert marks["new-code"].cells[1].doubt == "the answer has changed since it was given 2 of 4"
    assert by_hand(marks["new-essay"]) == code
    assert marks["new-essay"].cells[3].result.set_aside == ["4 of 5 and the comment “Nearly.”"]
    assert marks["new-essay"].status is marks["new-code"].status is Status.NEEDS_A_PERSON
    assert marks["unreadable"].status is Status.NOT_GRADED

    mark_by_hand(course, "new-essay", "why", 5)
    course.submit("unreadable", course.solved(**flawed))
    course.run("grade", "--force")
    marks = course.marks()
    assert (marks["new-essay"].status, marks["new-essay"].score) == (Status.GRADED, 13)
    assert by_hand(marks["unreadable"]) == essay | code
    assert marks["new-code"].status is Status.NEEDS_A_PERSON


def test_a_changed_and_an_added_check_move_marks_and_say_whose(course):
    lenient = (
        "def split_words(text):\n    return text.lower().replace('reference-only', '').split()"
    )
    course.submit("moves", course.solved())
    course.submit("stays", course.solved(split_words=lenient, longest_word=None))
    course.run("grade")
    mark_by_hand(course, "moves", "why", 4, "Nearly.")

    checks = course.root / "autograder/checks/tiny.py"
    checks.write_text(checks.read_text().replace('call("secret r', 'call("secret a-only r'))
    source = course.root / "source" / LAB / f"{LAB}.ipynb"
    notebook = json.loads(source.read_bytes())
    test = "assert longest_word(['abc']) == 'abc'"
    notebook["cells"].insert(-3, tiny_lab.cell("code", test, "extra", grade=True, points=3))
    source.write_text(json.dumps(notebook))
    course.run("build")
    assert "the lab has changed" in course.marks()["stays"].problem

    moved = course.run("grade").stdout.partition("marks that moved")[2].partition("Status")[0]
    assert ["tiny", "moves", "10", "12"] in [line.split() for line in moved.splitlines()]
    assert "stays" not in moved
    marks = course.marks()
    assert (marks["moves"].score, marks["moves"].max_score, marks["stays"].score) == (16, 18, 6)
    assert by_hand(marks["moves"]) == {"why": (4, "Nearly.")}
