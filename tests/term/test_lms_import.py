"""`wordlabs import`: whose work is whose, which attempt counts, and what is refused."""

import stat
import zipfile

import pytest
from lms_files import (
    Person,
    Work,
    as_csv,
    blackboard_files,
    canvas_files,
    canvas_rows,
    moodle_files,
    moodle_rows,
    person,
    write_zip,
)

# Two people with one name, which has an accent and an underscore.
ONE, TWO = person(1, "Zoë", "de_Same"), person(2, "Zoë", "de_Same")
WORKS = [Work(ONE, "one's"), Work(TWO, "two's")]
CANVAS, MOODLE = as_csv(canvas_rows([ONE, TWO])), as_csv(moodle_rows([ONE, TWO], WORKS))
BY_LOGIN = {"student01": "one's", "student02": "two's"}
BY_EMAIL = {ONE.email: "one's", TWO.email: "two's"}


def renamed(files, old, new):
    return {name.replace(old, new): content for name, content in files.items()}


DOWNLOADS = {
    "canvas": (canvas_files(WORKS), CANVAS, BY_LOGIN),
    "canvas, no roster": (canvas_files(WORKS), None, {"1001": "one's", "1002": "two's"}),
    "canvas, zipped again on a Mac": (
        {f"submissions/{name}": text for name, text in canvas_files(WORKS).items()}
        | {"__MACOSX/submissions/._x.ipynb": "", "submissions/.DS_Store": ""},
        CANVAS,
        BY_LOGIN,
    ),
    "moodle": (moodle_files(WORKS), MOODLE, BY_EMAIL),
    "moodle, older": (renamed(moodle_files(WORKS), "file/", "file_/"), MOODLE, BY_EMAIL),
    "moodle, flat": (renamed(moodle_files(WORKS), "file/", "file_"), MOODLE, BY_EMAIL),
    "blackboard": (blackboard_files(WORKS), None, BY_LOGIN),
    "blackboard, odd logins": (
        blackboard_files([Work(Person(f"a_{n}@example.edu", n, "A", "B"), "x") for n in (1, 2)]),
        None,
        {"a_1@example.edu": "x", "a_2@example.edu": "x"},
    ),
    "files": ({"student01.ipynb": "one's", "student02.ipynb": "two's"}, None, BY_LOGIN),
    "folders, in a folder": (
        {"class/student01/first.ipynb": "one's", "class\\student02\\x\\first.ipynb": "two's"},
        None,
        BY_LOGIN,
    ),
    "one student's folder": ({"student01/first.ipynb": "one's"}, None, {"student01": "one's"}),
    "any id in the roster": (
        {"S1001.ipynb": "one's", "1002/first.ipynb": "two's"},
        CANVAS,
        BY_LOGIN,
    ),
}


@pytest.mark.parametrize("files, roster, expected", DOWNLOADS.values(), ids=DOWNLOADS)
def test_work_is_placed_by_id_and_only_once(desk, files, roster, expected):
    assert "Not placed" not in desk.take(files, roster)
    assert desk.placed() == expected
    before = desk.snapshot()
    assert f"{len(expected)} unchanged" in desk.take(files, roster)
    assert desk.snapshot() == before


def test_a_folder_is_read_as_its_zip_is(desk, tmp_path):
    zipfile.ZipFile(write_zip(tmp_path / "a.zip", canvas_files(WORKS))).extractall(tmp_path / "a")
    desk.run("import", "first", tmp_path / "a")
    assert desk.placed() == {"1001": "one's", "1002": "two's"}
    assert "2 unchanged" in desk.take(canvas_files(WORKS))


def test_canvas_people_keep_their_ids_when_a_name_changes_or_the_roster_is_left_out(desk):
    desk.take(canvas_files(WORKS), CANVAS)
    desk.take(canvas_files([Work(person(1, last="Changed"), "next")]), lab="second")
    assert desk.placed("second") == {"student01": "next"}


def test_moodle_people_keep_their_ids_though_their_numbers_change(desk):
    desk.take(moodle_files(WORKS), MOODLE)
    worksheet = as_csv(moodle_rows([TWO, ONE], WORKS, assignment=3))
    desk.take(moodle_files(WORKS, assignment=3), worksheet, lab="second")
    assert desk.placed("second") == BY_EMAIL


def test_moodle_needs_the_assignments_own_worksheet(desk):
    assert "Download grading worksheet" in desk.take(moodle_files(WORKS), fails=True)
    said = desk.take(moodle_files(WORKS, assignment=3), MOODLE, fails=True)
    assert "is that this assignment's worksheet?" in said
    others = as_csv(moodle_rows([person(1), person(2)], []))
    assert "is someone else in roster.csv" in desk.take(moodle_files(WORKS), others, fails=True)
    assert desk.placed() == {}


EARLY, LATER = Work(ONE, "early", "2026-09-17 09:00"), Work(ONE, "later", "2026-09-18 09:00")
LMS = {
    "canvas": lambda works: (canvas_files(works), CANVAS),
    "moodle": lambda works: (moodle_files(works), as_csv(moodle_rows([ONE], works))),
    "blackboard": lambda works: (blackboard_files(works), None),
}


@pytest.mark.parametrize("order", [(EARLY, LATER), (LATER, EARLY), (EARLY, LATER, EARLY)])
@pytest.mark.parametrize("lms", LMS)
def test_the_last_attempt_counts_in_whatever_order_downloads_come(desk, lms, order):
    for work in order:
        desk.take(*LMS[lms]([work]))
    assert list(desk.placed().values()) == ["later"]
    assert desk.earlier() == ["early"]


def test_a_plain_download_from_before_does_not_undo_a_newer_one(desk):
    for content in ("early", "later", "early"):
        said = desk.take({"student01.ipynb": content})
    assert "student01: older than the attempt in place" in said
    assert (desk.placed(), desk.earlier()) == ({"student01": "later"}, ["early"])


@pytest.mark.parametrize("lms", ["canvas", "blackboard"])
def test_two_attempts_in_one_download(desk, lms):
    desk.take(*LMS[lms]([Work(ONE, "later", LATER.when, name="work-1.ipynb"), EARLY]))
    assert (desk.placed(), desk.earlier()) == ({"student01": "later"}, ["early"])


def test_a_name_that_was_not_the_students_choice_is_put_back(desk):
    desk.take(canvas_files([Work(ONE, "x", name="first-2.ipynb")]), CANVAS)
    desk.take({"student02.ipynb": "y"})
    assert [file.name for file in desk.root.glob("submitted/*/first/*nb")] == ["first.ipynb"] * 2


def test_a_repair_by_hand_survives_importing_again(desk):
    desk.take(canvas_files(WORKS), CANVAS)
    (desk.root / "submitted/student01/first/work.ipynb").write_text("mended")
    desk.take(canvas_files(WORKS), CANVAS)
    assert desk.placed()["student01"] == "mended"


def test_what_has_no_owner_is_listed(desk):
    files = canvas_files([*WORKS, Work(person(3), "dropped")]) | {"stray.ipynb": "?"}
    said = desk.take(files, CANVAS)
    assert "1003 is not in roster.csv" in said
    assert "stray.ipynb: its name does not say whose it is" in said
    assert desk.placed() == BY_LOGIN


def test_a_name_is_not_an_id(desk):
    said = desk.take({"Zoë de_Same.ipynb": "?", "student02.ipynb": "two's"}, CANVAS)
    assert "Zoë de_Same is not in roster.csv" in said
    assert desk.placed() == {"student02": "two's"}
    assert "never matched by name" in desk.take({"a.ipynb": ""}, "Name\nZoë\n", fails=True)


def test_a_student_cannot_supply_the_time_or_the_receipt(desk):
    forged = {"timestamp.txt": "2001-01-01 00:00", "submission_secret.txt": "s", ".import.json": ""}
    files = moodle_files([Work(ONE, text, name=name) for name, text in forged.items()] + WORKS)
    desk.configure(timezone="UTC")
    desk.take(files, MOODLE)
    assert desk.rows()[ONE.email]["handed_in"] == "2026-09-18T12:00:00+00:00"


@pytest.mark.parametrize("name", ["../out.ipynb", "a/../../out.ipynb", "..\\out.ipynb", "C:\\out"])
def test_a_path_that_leads_out_refuses_the_whole_zip(desk, name):
    assert "leads out of it" in desk.take({"student01.ipynb": "fine", name: "x"}, fails=True)
    assert not (desk.root / "submitted").exists()


def test_links_are_refused(desk, tmp_path):
    link = zipfile.ZipInfo("student01.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in desk.take({link: "../../source/first/first.ipynb"}, fails=True)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/student01").symlink_to(desk.root / "source/first")
    assert "is a link" in desk.run("import", "first", tmp_path / "class", fails=True)
    assert desk.placed() == {}


def test_an_absurd_size_is_refused(desk):
    desk.configure("Limits", file_megabytes=1)
    assert "times its own size" in desk.take({"student01.ipynb": "0" * 5_000_000}, fails=True)
    assert desk.placed() == {}


def test_an_attempt_past_the_limits_is_refused_alone_and_can_be_taken_later(desk):
    desk.take(canvas_files([EARLY]), CANVAS)
    files = canvas_files([Work(ONE, "x" * 2000, LATER.when), WORKS[1]])
    desk.configure("Limits", file_megabytes=0.001)
    assert "student01: it is over 0.001 MB" in desk.take(files, CANVAS)
    assert (desk.placed(), desk.earlier()) == ({"student02": "two's"}, ["early"])
    desk.configure("Limits", file_megabytes=1)
    desk.take(files, CANVAS)
    assert desk.placed()["student01"] == "x" * 2000


def test_a_refused_attempt_is_exported_as_not_graded_with_its_cause(term):
    term.configure("Limits", files=1)
    term.take({"student01/a.ipynb": "", "student01/b.txt": "", "student02.ipynb": ""})
    term.run("grade", fails=True)
    row = term.rows()["student01"]
    assert (row["score"], row["status"]) == ("", "not graded")
    assert "c.Limits.files" in row["waiting_for"]


def test_real_work_is_not_mixed_with_a_made_up_class(term):
    term.run("simulate", "--students", "1")
    assert "made-up class" in term.take({"student01.ipynb": "real"}, fails=True)


def test_a_damaged_download_does_not_displace_a_good_one(desk, tmp_path):
    desk.take(canvas_files(WORKS), CANVAS)
    with zipfile.ZipFile(damaged := tmp_path / "damaged.zip", "w") as archive:
        for name, content in canvas_files(WORKS).items():
            archive.writestr(name, content)
    damaged.write_bytes(damaged.read_bytes().replace(b"one's", b"xxxxx"))
    assert "student01: work.ipynb is damaged" in desk.run("import", "first", damaged)
    damaged.write_bytes(damaged.read_bytes()[:100])
    assert "cut short" in desk.run("import", "first", damaged, fails=True)
    assert desk.placed() == BY_LOGIN
