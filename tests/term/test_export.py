"""`wordlabs export`: what goes out, what is held back, and that a sheet is otherwise untouched."""

import csv
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lms_desk import Desk
from lms_files import (
    Work,
    as_csv,
    canvas_files,
    canvas_rows,
    moodle_files,
    moodle_rows,
    person,
    read_csv,
)
from term_lab import LAB, WITH_8, WITH_10, answered, mark

from autograder.intake.lms.table import Table

CLASS = FULL, HALF, WAITING, BROKEN, ABSENT = [person(n, "Zoë") for n in range(1, 6)]
FILLED = {FULL: "30.00", HALF: "16.00"}


def works(root):
    contents = {
        FULL: answered(root, WITH_10, "The order of the words."),
        HALF: answered(root, WITH_8),
        WAITING: answered(root, WITH_10, "Their order."),
        BROKEN: "",
    }
    return [Work(who, content, name=f"{LAB}.ipynb") for who, content in contents.items()]


@pytest.fixture(scope="module")
def graded_once(new_course):
    term = Desk(new_course().root, LAB)
    # Each student's id is the login, and each is also known by a Canvas ID and an address.
    rows = [["username", "canvas id", "email"], *([p.login, p.canvas_id, p.email] for p in CLASS)]
    term.take(canvas_files(works(term.root)), as_csv(rows))
    term.run("grade", fails=True)
    mark(term.root, FULL.login, 5)
    return term.root


@pytest.fixture
def graded(graded_once, tmp_path):
    return Desk(shutil.copytree(graded_once, tmp_path / "course"), LAB)


def test_the_plain_file_gives_a_score_only_where_it_is_final(graded):
    columns = ("assignment", "score", "max_score", "status", "score_so_far")
    assert {s: tuple(row[c] for c in columns) for s, row in graded.rows().items()} == {
        "student01": (LAB, "15", "15", "graded", "15"),
        "student02": (LAB, "8", "15", "graded", "8"),
        "student03": (LAB, "", "15", "needs a person", "10"),
        "student04": (LAB, "", "15", "not graded", ""),
    }
    assert "empty" in graded.rows()["student04"]["waiting_for"]
    assert [row["score"] for row in graded.rows("--provisional").values()] == ["15", "8", "10", ""]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", " =1", "a;=1+1", 'a;"=1', "a\n=1"])
def test_no_cell_of_the_plain_file_is_a_formula(desk, name):
    (desk.root / "submitted" / name / "first").mkdir(parents=True)
    desk.rows()
    lines = (desk.root / "marks.csv").read_text().splitlines()
    assert len(lines) == 2
    for separator in ",;":
        for cell in next(csv.reader(lines[1:], delimiter=separator)):
            assert not cell.lstrip(' "').startswith(("=", "+", "-", "@"))


def with_commas(rows):
    return [[cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in r] for r in rows]


SAVED_AS = {
    "as downloaded": lambda rows: as_csv(rows).encode(),
    "Excel's UTF-8": lambda rows: as_csv(rows, lineterminator="\r\n").encode("utf-8-sig"),
    "Windows-1252": lambda rows: as_csv(rows, lineterminator="\r\n").encode("cp1252"),
    "UTF-16 with tabs": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "big-endian": lambda rows: ("\ufeff" + as_csv(rows)).encode("utf-16-be"),
    "semicolons": lambda rows: as_csv(with_commas(rows), delimiter=";").encode(),
    "decimal commas": lambda rows: as_csv(with_commas(rows)).encode(),
    "a separator line": lambda rows: b"sep=;\n" + as_csv(rows, delimiter=";").encode(),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).encode(),
    "title and gaps": lambda rows: as_csv([["NLP 101"], [], rows[0], [""] * 5, *rows[1:]]).encode(),
    "no last newline": lambda rows: as_csv(rows, lineterminator="\r").rstrip().encode(),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]).encode(),
    "lower-case headings": lambda rows: as_csv([[c.lower() for c in rows[0]], *rows[1:]]).encode(),
    "notes over two lines": lambda rows: as_csv([[*r, 'a "b",\nc'] for r in rows]).encode(),
    "ids as floats": lambda rows: as_csv(rows).replace(",1001,", ",1001.0,").encode(),
}
SHEETS = {
    "canvas": lambda grades: canvas_rows(CLASS, grades),
    "moodle": lambda grades: moodle_rows(CLASS, [], grades),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("lms", SHEETS)
def test_only_final_grades_change_however_the_sheet_was_saved(graded, lms, save):
    before = {HALF: "1.50", WAITING: "2.50", ABSENT: "3.50"}
    filled, said = graded.fill(lms, save(SHEETS[lms](before)))
    assert filled == save(SHEETS[lms](before | FILLED))
    assert "2 held back" in said
    assert "student02: 1.50 is replaced by 16.00" in said.replace(",", ".")


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_roster_is_read_however_it_was_saved(desk, save):
    desk.take(canvas_files([Work(FULL, "x")]), save(canvas_rows(CLASS)))
    assert desk.placed() == {"student01": "x"}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.text('a1é ,;"\n\r'), min_size=2, max_size=2), max_size=4))
def test_a_table_is_read_as_csv_wrote_it_and_written_back_byte_for_byte(tmp_path_factory, rows):
    file = tmp_path_factory.getbasetemp() / "table.csv"
    file.write_bytes(as_csv([["id", "note"], *rows], lineterminator="\r\n").encode())
    table = Table.read(file, {"id", "note"})
    assert [row.cells for row in table.rows[: len(rows)]] == [[c.strip() for c in r] for r in rows]
    assert table.to_bytes() == file.read_bytes()


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("30.00", '"1,000"', "line 3: '1,000' under 'Homework (7001)' can be read two ways"),
        ("30.00", "0.00", "not a number of points above 0"),
        ("Points Possible", "", "no row 'Points Possible'"),
        (",1002,", ",1001,", "line 5: '1001' is also on line 4"),
        (",1002,", ",1.00E+03,", "line 5: '1.00E+03' is not a Canvas ID"),
        ('"Name2, Zoë"', "Name2, Zoë", "line 5: it has more cells than the header"),
        ("Student,ID", "PK\x03\x04", "not a CSV file"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(graded, old, new, cause):
    filled, said = graded.fill("canvas", as_csv(canvas_rows(CLASS)).replace(old, new), fails=True)
    assert filled is None
    assert cause in said


def test_another_classs_sheet_is_refused(graded):
    sheet = as_csv(canvas_rows([person(77, "Zoë", "Name1")]))
    assert "Is it the download for this course" in graded.fill("canvas", sheet, fails=True)[1]


def two_columns(first, second, grades=None):
    rows = canvas_rows(CLASS, grades, title=second, points="6.25")
    extra = [first, "", "50.00", *["1.00"] * (len(rows) - 3)]
    return as_csv([[*row[:5], cell, *row[5:]] for row, cell in zip(rows, extra, strict=True)])


@pytest.mark.parametrize("column", ["homework", "Homework (7002)", f"{LAB}=7002"])
def test_marks_are_scaled_to_the_column_that_is_named(graded, column):
    titles = ("Exam (7001)", "Homework (7002)")
    filled, _ = graded.fill("canvas", two_columns(*titles), "--column", column)
    assert filled.decode() == two_columns(*titles, {FULL: "6.25", HALF: "3.33"})


@pytest.fixture
def numbered(desk):
    """Two numbered labs, of which 03-tf-idf has been handed in."""
    for old, new in (("first", "02-one-hot"), ("second", "03-tf-idf")):
        (desk.root / "source" / old).rename(desk.root / "source" / new)
    desk.take({"student01.ipynb": ""}, lab="03-tf-idf")
    return desk


@pytest.mark.parametrize("title", ["Lab 3: TF-IDF (2)", "LAB 03 (2)", "tfidf (2)", "03-tf-idf"])
def test_a_labs_column_is_found_by_its_title(numbered, title):
    assert f"under {title!r}" in numbered.fill("canvas", two_columns("Lab 30 (1)", title))[1]


def test_each_lab_gets_its_own_column(numbered):
    numbered.take({"student01.ipynb": ""}, lab="02-one-hot")
    _, said = numbered.fill("canvas", two_columns("Lab 3 (1)", "Lab 2 (2)"))
    assert "02-one-hot: 0 marks under 'Lab 2 (2)'" in said
    assert "03-tf-idf: 0 marks under 'Lab 3 (1)'" in said


@pytest.mark.parametrize(
    "sheet",
    [
        two_columns("TF-IDF quiz (1)", "Exam (2)"),
        two_columns("Lab 3 (1)", "TF-IDF (2)"),
        as_csv(canvas_rows(CLASS, title="Lab 2 (1)")),
    ],
    ids=["none fits", "two fit", "the only one is another lab's"],
)
def test_a_column_is_not_guessed(numbered, sheet):
    filled, said = numbered.fill("canvas", sheet, fails=True)
    assert filled is None
    assert "--column" in said


def test_excused_students_and_those_with_no_row_are_listed(graded):
    sheet = as_csv(canvas_rows([FULL, WAITING], {FULL: "EX"}))
    filled, said = graded.fill("canvas", sheet)
    assert filled.decode() == sheet
    assert "student01: excused" in said
    assert "student02, student04: no row in sheet.csv" in said


def test_extra_credit_is_cut_only_for_moodle(graded):
    mark(graded.root, FULL.login, 5, extra_credit=1)
    filled, _ = graded.fill("canvas", as_csv(SHEETS["canvas"]({})))
    assert filled.decode() == as_csv(SHEETS["canvas"](FILLED | {FULL: "32.00"}))
    filled, said = graded.fill("moodle", as_csv(SHEETS["moodle"]({})))
    assert filled.decode() == as_csv(SHEETS["moodle"](FILLED))
    assert "student01: cut to the maximum" in said


def test_moodle_rows_that_are_locked_or_newer_and_another_labs_worksheet(graded):
    imported = works(graded.root)
    graded.take(moodle_files(imported), as_csv(moodle_rows(CLASS, imported)))
    rows = moodle_rows(CLASS, [*imported, Work(HALF, "", "2026-09-18 12:01")])
    rows[1][6] = "No"
    filled, said = graded.fill("moodle", as_csv(rows))
    assert filled.decode() == as_csv(rows)
    assert "student01: the grade is locked" in said
    assert "student02: Moodle has a later attempt" in said
    other = as_csv(moodle_rows(CLASS, imported, assignment=3))
    assert "another assignment's worksheet" in graded.fill("moodle", other, fails=True)[1]


def test_anonymous_work_gets_its_row_once_the_names_are_imported(term):
    work = Work(HALF, answered(term.root, WITH_8))
    ((name, content),) = canvas_files([work]).items()
    term.take({"anon_aB3xZ_" + name.split("_", 2)[2]: content})
    term.run("grade")
    sheet = as_csv(canvas_rows(CLASS))
    assert "No one who handed in" in term.fill("canvas", sheet, fails=True)[1]
    term.take({name: content}, sheet)
    assert term.fill("canvas", sheet)[0].decode() == as_csv(canvas_rows(CLASS, {HALF: "16.00"}))


def test_two_submissions_for_one_row_are_both_held_back(graded):
    graded.take({"S1001.ipynb": ""})
    filled, said = graded.fill("canvas", as_csv(canvas_rows(CLASS)))
    assert filled.decode() == as_csv(canvas_rows(CLASS, {HALF: "16.00"}))
    assert "fits S1001 and student01 alike" in said


def test_the_template_is_never_overwritten(graded):
    sheet = graded.save("sheet.csv", as_csv(canvas_rows(CLASS)))
    graded.run("export", "--format", "canvas", "--template", sheet, "--output", sheet, fails=True)
    assert [row["Homework (7001)"] for row in read_csv(graded.root / sheet)[2:]] == [""] * 6


def test_dates_are_shared_with_nbgraders_gradebook(graded):
    from nbgrader.api import Gradebook

    (graded.root / f"submitted/student01/{LAB}/timestamp.txt").write_text("2026-09-20 12:00 UTC")
    graded.run("grade", fails=True)
    graded.configure(percent_per_day=10)
    url = f"sqlite:///{graded.root}/gradebook.db"
    with Gradebook(url, "wordlabs") as gradebook:
        gradebook.update_or_create_assignment(LAB, duedate="2026-09-18 23:00 UTC")
    assert graded.rows()["student01"]["score"] == "12"
    with Gradebook(url, "wordlabs") as gradebook:
        assert gradebook.find_submission(LAB, "student01").late_submission_penalty == 3
        gradebook.grant_extension(LAB, "student01", days=1)
    assert graded.rows()["student01"]["score"] == "13.5"
    graded.configure(timezone="UTC", due={LAB: "2026-09-25 23:00"})
    assert "was set through nbgrader" in graded.run("export", "--output", "x.csv", fails=True)
