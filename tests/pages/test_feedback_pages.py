import shutil
import zipfile

import pytest
from classroom import LAB, Classroom, cell, lab_cells, words

from autograder.intake.lms.receipt import Receipt
from autograder.record.gradebook import open_gradebook
from wordlabs.errors import WordlabsError

HINT = "These are base-10 logarithms. Use `log`."
WRONG = {
    "score": 1.5,
    "mistake": "base 10",
    "hint": HINT,
    "explanation": """share: 1 of 2 checks passed

  ✓ has every word
  ✗ gives the right shares

  For         share([1])
  expected    [[0.693],
               [1.0]]
  you gave    0.301

  These are base-
  10 logarithms. Use `log`.""",
}


def scores(page):
    return [words(score) for score in page.select(".exercise .score")]


def test_a_page_gives_each_mark_and_why(room):
    room.graded("student01", share=WRONG, rank={"score": 0, "attempted": False})
    page = room.page("student01")
    assert words(page.h1) == "Counting words"
    assert words(page.select_one(".total")) == "5.5 / 15 so far, with 5 more to be marked"
    assert scores(page) == ["4 / 4", "1.5 / 6", "0 / 5", "– / 5"]
    _, share, rank, essay = page.select(".exercise")
    assert words(share.h3) == "Exercise 2: share"
    assert [words(part) for part in share("li")] == ["✓ has every word", "✗ gives the right shares"]
    assert [value.text for value in share("dd")] == ["share([1])", "[[0.693],\n [1.0]]", "0.301"]
    assert [words(p) for p in share("p")] == [HINT.replace("`", "")]
    assert "def share" in page.select_one(share.a["href"]).text
    assert "not attempted" in rank.text
    assert "waiting for your marker" in essay.text
    assert page.select_one("#cell-essay math msup")


def test_the_markers_marks_and_comments_and_the_late_penalty(room):
    room.configure(timezone="America/New_York", due={LAB: "2026-09-18 23:59"}, percent_per_day=10)
    room.graded("student01", share=WRONG, files={"timestamp.txt": "2026-09-20 12:00:00 UTC"})
    room.mark("student01", "essay", 3, extra=1, comment="Say why.")
    room.mark("student01", "share-check", 2, comment="Nearly: see __init__.")
    page = room.page("student01")
    assert words(page.select_one(".total")) == "12 / 20 60%"
    late = "2 days late: 20% off. You earned 15 marks, less 3 for lateness."
    assert words(page.select_one(".notice")) == late
    assert "Handed in 2026-09-20 08:00 EDT" in page.text
    _, share, _, essay = map(words, page.select(".exercise"))
    assert "The checks gave 1.5, and your marker changed it to 2." in share
    assert "Nearly: see __init__." in share
    assert "1 mark of extra credit" in essay
    assert "Say why." in essay


def test_a_mark_in_doubt_is_not_given_until_a_person_settles_it(room):
    room.graded("student01", share={"score": 6, "doubt": "FOR THE INSTRUCTOR"}, essay=5)
    page = room.page("student01")
    assert words(page.select_one(".total")) == "14 / 14 so far, with 6 more to be marked"
    assert "FOR THE INSTRUCTOR" not in page.text
    room.mark("student01", "share-check", 3)
    assert words(room.page("student01").select_one(".total")) == "17 / 20 85%"


def test_work_that_could_not_be_graded_has_a_cause_and_no_mark(room):
    room.graded("student01", problem="counting.ipynb is a PDF")
    assert "student01: counting.ipynb is a PDF" in room.run("feedback")
    page = room.page("student01")
    assert "counting.ipynb is a PDF" in words(page.select_one(".notice"))
    assert not page.select(".total, .score")


def test_nothing_that_is_kept_from_students_is_on_the_page(room):
    def printed(text):
        return [{"output_type": "stream", "name": "stdout", "text": text}]

    hidden = "shown = 1\n### BEGIN HIDDEN TESTS\nassert SECRET\n### END HIDDEN TESTS"
    scheme = "Explain.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="
    cells = [
        cell("code", hidden, "count-check", printed("assert SECRET")),
        cell("markdown", scheme, "task", task=True),
        cell("code", "spy()", outputs=printed("SECRET"), ours={"withheld": True}),
        cell(
            "code",
            "plot()",
            outputs=printed("[note]") + printed("as it was"),
            ours={"as_submitted": True},
        ),
    ]
    room.graded("student01", cells, essay={"score": None, "set_aside": ["SECRET"]})
    page = room.page("student01")
    assert "SECRET" not in str(page)
    assert "MODEL ANSWER" not in str(page)
    assert [words(shown) for shown in page.select(".cell")] == [
        "shown = 1 Exercise 1: count 4 / 4",
        "Explain.",
        "spy() The output is left out, as this cell ran after a hidden test.",
        "plot() as it was As you saved it: this cell was not run again.",
    ]


def test_each_output_is_shown_in_its_best_form(room):
    data = [
        {"text/plain": "a  b", "text/html": "<table><tr><td>in a table</td></tr></table>"},
        {"text/plain": "interactive(children=(IntSlider(value=2), Output()))"},
        {"text/plain": ["[1,\n", " 2]"], "text/html": "<script>draw()</script>"},
    ]
    outputs = [{"output_type": "execute_result", "data": forms} for forms in data]
    outputs.append({"output_type": "stream", "text": "\x1b[32mdone\x1b[0m"})
    room.graded("student01", [cell("code", "look()", outputs=outputs)])
    assert [words(output) for output in room.page("student01").select(".outputs > *")] == [
        "in a table",
        "An interactive widget was here. Open your notebook to use it.",
        "[1, 2]",
        "done",
    ]


def test_stale_pages_go_and_the_instructors_files_stay(room):
    for student in ("again", "gone", "noted"):
        room.graded(student)
    room.run("feedback")
    renamed = shutil.copy(room.page_file("again"), room.page_file("again", "old-name"))
    own = room.page_file("noted", "by-hand")
    own.write_text("<p>See me.</p>")
    room.hand_in("again", {"more.txt": "new"})
    with open_gradebook(room.course) as gradebook:
        for student in ("gone", "noted"):
            shutil.rmtree(room.root / "submitted" / student)
            gradebook.remove_submission(LAB, student)

    page = room.page("again")
    assert "not been graded yet" in page.text
    assert not page.select(".score")
    assert not renamed.exists()
    assert room.page_file("gone").exists(), "--student must touch no one else's"
    room.run("feedback")
    assert not (room.root / "feedback" / "gone").exists()
    assert list(own.parent.glob("*.html")) == [own]


def test_a_lost_notebook_costs_neither_its_marks_nor_the_class_its_pages(room):
    room.graded("student01")
    room.graded("student02")
    (room.root / "autograded" / "student01" / LAB / f"{LAB}.ipynb").write_text("{")
    assert "is not a readable notebook" in room.run("feedback")
    assert "def count" in room.page("student02").text
    assert scores(room.page("student01")) == ["4 / 4", "6 / 6", "5 / 5", "– / 5"]


def test_each_notebook_of_a_lab_has_a_page_with_all_the_marks(tmp_path):
    room = Classroom.make(tmp_path, ["first", "second"])
    room.graded("student01", essay=5)
    page = room.page("student01", "second")
    assert words(page.select_one(".total")) == "40 / 40 100%"
    assert [bool(row.a) for row in page.select(".exercise")] == [False] * 4 + [True] * 4
    assert room.page_file("student01", "first").exists()


def test_the_exchanges_files_are_beside_each_page_and_no_time_is_invented(room):
    files = {"timestamp.txt": "2026-09-18 12:00:00.1 UTC", "submission_secret.txt": "abc"}
    room.graded("collected", files=files)
    room.graded("imported")
    (room.hand_in("linked") / "timestamp.txt").symlink_to(room.root / "nbgrader_config.py")

    def beside(student):
        room.run("feedback")
        return {name: room.page_file(student).with_name(name).read_text() for name in files}

    assert beside("collected") == files
    first = beside("imported")
    assert first == beside("imported")
    assert first["timestamp.txt"] == beside("linked")["timestamp.txt"] == ""
    assert first["submission_secret.txt"] != beside("linked")["submission_secret.txt"]


def test_asking_for_what_is_not_there_names_the_cause(room):
    for command in ("feedback", "report"):
        with pytest.raises(WordlabsError, match="Nothing has been handed in for counting"):
            room.run(command)
    room.graded("student01")
    with pytest.raises(WordlabsError, match="'student1' has handed in nothing"):
        room.run("feedback", "--student", "student1")


def packed(room):
    said = room.run("feedback", LAB, "--pack", "pack.zip")
    with zipfile.ZipFile(room.root / "pack.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, said


@pytest.mark.parametrize(
    ("lms", "prefix", "start"),
    [
        ("canvas", "doejane_LATE_1001_50002_", None),
        ("moodle", "Jane Doé_2001_assignsubmission_file_/", None),
        ("blackboard", "", "jdoe/"),
    ],
)
def test_a_pack_names_each_page_as_its_lms_needs(room, lms, prefix, start):
    Receipt(lms, reply_prefix=prefix).write(room.hand_in("jdoe"))
    room.graded("jdoe")
    files, _ = packed(room)
    assert files == {f"{start or prefix}feedback-{LAB}.html": room.page_file("jdoe").read_bytes()}


def test_a_pack_leaves_out_and_lists_pages_that_might_go_astray(room):
    prefixes = {"fine": "a_1_5_", "twin1": "b_2_6_", "twin2": "b_2_6_", "anon": "", "up": "../c/"}
    for student, prefix in prefixes.items():
        Receipt("canvas", reply_prefix=prefix).write(room.hand_in(student))
        room.graded(student, lab_cells())
    Receipt("canvas", reply_prefix="d_4_8_").write(room.hand_in("ungraded"))
    files, said = packed(room)
    assert list(files) == [f"a_1_5_feedback-{LAB}.html"]
    left_out = said.partition("Left out")[2]
    assert all(student in left_out for student in ("twin1", "twin2", "anon", "up:", "ungraded"))


def test_a_pack_replaces_only_an_earlier_pack_and_holds_one_lab(room):
    room.graded("student01")
    assert packed(room) == packed(room)
    download = room.root / "submissions.zip"
    zipfile.ZipFile(download, "w").close()
    before = download.read_bytes()
    with pytest.raises(WordlabsError, match="is not a feedback pack"):
        room.run("feedback", "--pack", download.name)
    assert download.read_bytes() == before
    shutil.copytree(room.root / "source" / LAB, room.root / "source" / "other")
    with pytest.raises(WordlabsError, match="one lab at a time"):
        room.run("feedback", "--pack", "pack.zip")
