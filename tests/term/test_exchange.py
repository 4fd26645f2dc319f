"""nbgrader's own commands around ours: its exchange, and its feedback."""

import multiprocessing
import os

from term_lab import GUIDE, HALF_RIGHT, LAB, answered


def nbgrader(folder, *arguments):
    """Runs the command in a fork, which saves importing nbgrader each time."""
    from nbgrader.apps import NbGraderApp

    options = [f"--Exchange.root={folder.parent}/exchange", "--CourseDirectory.course_id=wordlabs"]

    def command():
        os.chdir(folder)
        os.environ["JUPYTER_DATA_DIR"] = str(folder / ".jupyter")
        NbGraderApp.launch_instance([*arguments, *options])

    process = multiprocessing.get_context("fork").Process(target=command)
    process.start()
    process.join()
    assert process.exitcode == 0


def test_feedback_goes_back_to_those_who_submitted_and_those_who_were_imported(term, tmp_path):
    submitter, uploader = tmp_path / "student01", tmp_path / "student02"
    for folder in (submitter, uploader, tmp_path / "exchange"):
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
    uploaded = answered(term.root, HALF_RIGHT)
    term.take({"student02.ipynb": uploaded})
    assert not (term.root / f"submitted/student02/{LAB}/timestamp.txt").exists()

    term.configure(timezone="UTC", due={LAB: "2020-01-01"}, percent_per_day=50, most_percent=50)
    term.run("grade")
    assert [row["score"] for row in term.rows().values()] == ["3", "3"]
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


def test_nbgraders_own_feedback_does_not_show_the_marking_guide(term):
    term.take({"student01.ipynb": answered(term.root, why="It adds x to itself.")})
    term.run("grade")
    nbgrader(term.root, "generate_feedback", LAB)
    page = (term.root / f"feedback/student01/{LAB}/{LAB}.html").read_text("utf-8")
    assert "It adds x to itself." in page
    assert GUIDE not in page
