"""nbgrader's own commands around ours: its exchange, and its feedback."""

import multiprocessing
import os

import pytest
from term_lab import GUIDE, LAB, WITH_8, answered


@pytest.fixture
def nbgrader(tmp_path):
    """Runs a command in a fork, which saves importing nbgrader each time."""
    from nbgrader.apps import NbGraderApp

    (tmp_path / "exchange").mkdir()
    options = [f"--Exchange.root={tmp_path}/exchange", "--CourseDirectory.course_id=wordlabs"]

    def launch(folder, *arguments):
        os.chdir(folder)
        os.environ["JUPYTER_DATA_DIR"] = str(folder / ".jupyter")
        NbGraderApp.launch_instance([*arguments, *options])

    def run(*arguments):
        process = multiprocessing.get_context("fork").Process(target=launch, args=arguments)
        process.start()
        process.join()
        assert process.exitcode == 0

    return run


def test_feedback_goes_back_for_submitted_and_imported_work(term, nbgrader, tmp_path):
    submitter, uploader = tmp_path / "student01", tmp_path / "student02"
    for folder in (submitter, uploader):
        folder.mkdir()
    nbgrader(term.root, "release_assignment", LAB)
    nbgrader(submitter, "fetch_assignment", LAB)
    notebook = submitter / LAB / f"{LAB}.ipynb"
    assert notebook.read_bytes() == (term.root / "release" / LAB / notebook.name).read_bytes()
    notebook.write_text(answered(term.root))
    # A receipt of the student's own making must not pass for the LMS's word.
    (submitter / LAB / ".import.json").write_text('{"lms": "plain", "refused": 1, "x": 2}')
    nbgrader(submitter, "submit", LAB, "--student=student01")
    nbgrader(term.root, "collect", LAB)
    uploaded = answered(term.root, WITH_8)
    term.take({"student02.ipynb": uploaded})
    assert not (term.root / f"submitted/student02/{LAB}/timestamp.txt").exists()

    term.configure(timezone="UTC", due={LAB: "2020-01-01"}, percent_per_day=50, most_percent=50)
    term.run("grade")
    assert [row["score"] for row in term.rows().values()] == ["5", "8"]
    term.run("feedback")
    nbgrader(term.root, "release_feedback", LAB)

    cache = uploader / f".jupyter/nbgrader_cache/wordlabs/student02+{LAB}+imported"
    cache.mkdir(parents=True)
    (cache / notebook.name).write_text(uploaded)
    for home in (submitter, uploader):
        nbgrader(home, "fetch_feedback", LAB, f"--CourseDirectory.student_id={home.name}")
        (fetched,) = home.glob(f"{LAB}/feedback/*/{LAB}.html")
        ours = term.root / "feedback" / home.name / LAB / fetched.name
        assert fetched.read_bytes() == ours.read_bytes()


def test_nbgraders_own_feedback_does_not_show_the_marking_guide(term, nbgrader):
    term.take({"student01.ipynb": answered(term.root, why="The order of the words.")})
    term.run("grade")
    nbgrader(term.root, "generate_feedback", LAB)
    page = (term.root / f"feedback/student01/{LAB}/{LAB}.html").read_text("utf-8")
    assert "The order of the words." in page
    assert GUIDE not in page
