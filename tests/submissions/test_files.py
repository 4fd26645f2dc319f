"""Files saved, named and packed in other ways, and those that can't be graded."""

import csv
import json
import os
import zipfile

import pytest
from class_of_cases import FILE, Case, assert_fair, each_case, grade_class, zipped

from support.tiny_lab import WRONG, cell

pytestmark = pytest.mark.xdist_group("files")

PICTURE = "![](data:image/png;base64," + "iVBO" * 200_000 + ")"
OTHER_LAB = {"cells": [cell("code", "def pad(rows):\n    return rows", "pad", solution=True)]}


def text(draft, **options):
    return json.dumps(draft.notebook, **{"indent": 1, "ensure_ascii": False} | options)


def took(name):
    return f"took {name} as {FILE}"


def named(name, shown=None):
    return Case(lambda d: {name: d}, took(shown or name))


def accented(draft, encoding):
    return text(draft.write("why", "Naïve order.")).encode(encoding)


def link_to(target):
    return lambda path: path.symlink_to(path.parents[3] / target)


def released(path):
    path.write_bytes((path.parents[3] / "release/tiny" / FILE).read_bytes())


def sparse(size):
    return lambda path: (path.touch(), os.truncate(path, size))


def deep_folder(path):
    for _ in range(8):
        (path := path.with_name("d" * 200)).mkdir()
        path /= "inside"


def with_output(draft, output):
    draft["show"]["outputs"] = [output]
    return draft


def refused(content, problem):
    return Case(lambda d: content(d) if callable(content) else content, problem=problem)


CASES = {
    "downloaded-twice": named("tiny (1).ipynb"),
    "json": named("tiny.ipynb.json"),
    "txt": named("tiny.ipynb.txt"),
    "no-extension": named("my work"),
    "capitals": named("TINY.IPYNB"),
    "in-a-folder": named("lab/final/tiny.ipynb"),
    "accents": named("Übung №1 [red]'$(x)'.ipynb"),
    "control-characters": named("a\n\x1b[2J.ipynb", "a??[2J.ipynb"),
    "name-is-no-text": named(os.fsdecode(b"caf\xe9.ipynb"), "caf?.ipynb"),
    "zip": Case(lambda d: {"a.zip": zipped({FILE: text(d)})}, took("a.zip/tiny.ipynb")),
    "zip-named-ipynb": Case(lambda d: zipped({FILE: text(d)}), took("tiny.ipynb/tiny.ipynb")),
    "zip-in-zip": Case(lambda d: {"a.zip": zipped({"b.zip": zipped({FILE: text(d)})})},
                       took("a.zip/b.zip/tiny.ipynb")),
    "zip-from-windows": Case(lambda d: {"a.zip": zipped({"lab\\": "", "lab\\tiny.ipynb": text(d)})},
                             took("a.zip/lab/tiny.ipynb")),
    "zip-from-a-mac": Case(
        lambda d: {"a.zip": zipped({
            FILE: text(d), "__MACOSX/._tiny.ipynb": b"\0\5", ".DS_Store": "",
            ".ipynb_checkpoints/tiny-checkpoint.ipynb": text(d.write("why", "Older.")),
        })},
        took("a.zip/tiny.ipynb"), written="Word order.",
    ),
    "zip-with-a-long-name": Case(
        lambda d: {"a.zip": zipped({FILE: text(d), "x" * 300: ""})},
        ["x" * 80 + " in a.zip has too long a name, and was not read", took("a.zip/tiny.ipynb")],
    ),
    "zip-with-file-as-folder": Case(
        lambda d: {"a.zip": zipped({FILE: text(d), "a": "", "a/b": "", "stop_words.txt/c": ""})},
        took("a.zip/tiny.ipynb"),
    ),
    "zip-that-climbs-out": Case(
        lambda d: {FILE: d, "a.zip": zipped({"../../x": ""})},
        "../../x in a.zip points elsewhere, and was not read",
    ),
    "clutter": Case(lambda d: {
        FILE: text(d), "__MACOSX/._tiny.ipynb": "", "tiny.html": "<html>", "data.json": "{}",
        ".ipynb_checkpoints/tiny-checkpoint.ipynb": d.write("count_words", WRONG["count_words"]),
    }),
    "very-deep-folder": Case(lambda d: {FILE: d, "x": deep_folder},
                             f"the folder {'d' * 80} could not be opened"),
    "with-the-blank-release": Case(
        lambda d: {FILE: released, "mine.ipynb": d},
        [took("mine.ipynb"), "tiny.ipynb adds nothing to it: left aside"],
    ),
    "with-a-copy": Case(lambda d: {FILE: d, "copy.ipynb": d},
                        "copy.ipynb adds nothing to it: left aside"),
    "with-scratch": Case(lambda d: {FILE: d, "Untitled.ipynb": OTHER_LAB},
                         "Untitled.ipynb does not have the exercises of tiny: left aside"),
    "byte-order-mark": Case(lambda d: accented(d, "utf-8-sig"), written="Naïve order."),
    "utf-16": Case(lambda d: accented(d, "utf-16"), written="Naïve order."),
    "crlf": Case(lambda d: text(d).replace("\n", "\r\n")),
    "cr": Case(lambda d: text(d).replace("\n", "\r")),
    "numbers-spoilt": Case(lambda d: text(d).replace('"points": 4', '"points": NaN')),
    "one-line": Case(lambda d: "\n\n" + text(d, indent=None) + "\n\n"),
    "half-a-character": Case(lambda d: json.dumps(d.write("why", "Order \ud83d").notebook),
                             written="Order ?"),
    "pasted-picture": Case(lambda d: d.add(PICTURE, "why", "markdown")),
    "saved-200-megabytes": Case(lambda d: text(with_output(d, {
        "output_type": "stream", "name": "stdout", "text": "@"
    })).encode().replace(b"@", b"[x]" * 10**6 + b"x" * 197 * 10**6)),
    # Long, but within the limits. Quadratic work on any of these would take minutes.
    "many-statements": Case(lambda d: d.add("a=1;" * 30_000 + "1/0", "setup")),
    "many-names": Case(lambda d: d.add("".join(f"v{n}=1;v{n}\n" for n in range(9_000)), "setup")),
    "many-cells": Case(lambda d: d.set(cells=d.cells + [cell("markdown", "a")] * 1_900)),
    "deep-markup": Case(lambda d: d.add("<div>" * 95_000, "why", "markdown")),
    "deep-markup-in-output": Case(lambda d: with_output(d, {
        "output_type": "display_data", "data": {"text/html": "<div>" * 390_000}
    })),
    "deep-code": Case(lambda d: d.add("(" * 9_000, "setup").add("-" * 9_000 + "1", "setup")),
    "null-byte": Case(lambda d: d.add("x = 1\0", "setup")),
    # Not graded
    "no-file": refused({}, "no file was handed in"),
    "empty": refused({FILE: ""}, "tiny.ipynb is empty"),
    "cut-off": refused(lambda d: text(d)[:-200], "tiny.ipynb is cut off or damaged"),
    "conflict-markers": refused(lambda d: text(d).replace("\n", "\n<<<<<<< HEAD\n", 1), "damaged"),
    "cut-off-in-a-letter": refused(lambda d: accented(d, "utf-8").partition(b"\xaf")[0], "cut off"),
    "pasted-with-a-fence": refused(lambda d: f"```json\n{text(d)}\n```", "damaged (Expecting"),
    "comma-too-many": refused(lambda d: text(d)[:-2] + ",}", "damaged ("),
    "html": refused("<!DOCTYPE html><html></html>", "is a web page, not a notebook"),
    "pdf": refused(b"%PDF-1.7\n\xe2\xe3", "is a PDF, not a notebook"),
    "script": refused("def split_words(text):\n    pass", "is a script or plain text"),
    "only-a-script": refused({"tiny.py": "pass"}, "there is no notebook, only tiny.py"),
    "other-json": refused('{"url": "https://drive.example/x"}', "is JSON, but not a notebook"),
    "version-3": refused('{"worksheets": []}', "older than version 4"),
    "windows-1252": refused(lambda d: accented(d, "cp1252"), "is not UTF-8 text"),
    "no-cells": refused('{"cells": []}', "does not have the exercises of tiny"),
    "unknown-notebook": refused({FILE: OTHER_LAB}, "does not have the exercises of tiny"),
    "another-lab": refused(
        {FILE: {"cells": [cell("code", "def stem(word): ...", "stem", solution=True)]}},
        "tiny.ipynb is the notebook of stems, not of tiny",
    ),
    "two-notebooks": refused(lambda d: {FILE: text(d), "v2.ipynb": d.write("why", "Other.")},
                             "tiny.ipynb and v2.ipynb differ"),
    "cut-off-beside-another": refused(lambda d: {FILE: text(d)[:-200], "old.ipynb": d},
                                      "old.ipynb may be an older copy"),
    "cut-off-beside-release": refused(lambda d: {"mine.ipynb": text(d)[:-200], FILE: released},
                                      "tiny.ipynb has no answers, and mine.ipynb is cut off"),
    "cut-off-zip": refused(lambda d: {"a.zip": zipped({FILE: text(d)})[:-50]},
                           "a.zip could not be unzipped"),
    "bzip2": refused(lambda d: {"a.zip": zipped({FILE: text(d)}, zipfile.ZIP_BZIP2)},
                     "not compressed the usual way"),
    "link": refused({FILE: link_to("source/tiny/tiny.ipynb")}, "is a link or a special file"),
    "link-to-folder": refused({"work": link_to("source/tiny")}, "is a link or a special file"),
    "pipe": refused({FILE: os.mkfifo}, "is a link or a special file"),
    "too-large": refused({FILE: sparse(10**11)}, "c.Limits.file_megabytes"),
    "too-large-unzipped": refused(
        lambda d: {"a.zip": zipped({"a": bytes(9 * 10**6)}), FILE: sparse(295 * 10**6)},
        "c.Limits.file_megabytes",
    ),
    "too-many-files": refused(lambda d: {"a.zip": zipped({str(n): "" for n in range(2_001)})},
                              "c.Limits.files"),
    "too-many-cells": refused(lambda d: d.set(cells=d.cells * 150), "c.Limits.cells"),
    "too-long-a-cell": refused(lambda d: d.add("#" * 500_001), "c.Limits.cell_characters"),
    "too-much-text": refused(lambda d: d.set(cells=d.cells + [cell("code", "#" * 450_000)] * 5),
                             "c.Limits.notebook_characters"),
    "too-deep": refused(lambda d: '{"cells": ' + "[" * 100_000, "nested too deeply"),
    "too-many-parts": refused(lambda d: '{"cells": [' + "[]," * 2_000_001 + "0]}", "parts"),
}  # fmt: skip
ODD_IDS = ["=1+1", 'o\'brien "x"', "José Núñez", "007", "a%b*[c]", "<b>x", "-rf", "x" * 200]
CASES |= dict.fromkeys(ODD_IDS, Case(lambda d: d))


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    stems = course.root / "release/stems/stems.ipynb"
    stems.parent.mkdir()
    stem = cell("code", "def stem(word): pass", "stem", solution=True)
    stems.write_text(json.dumps({"cells": [stem], "metadata": {}}))
    (course.root / "submitted/lab-is-a-link").mkdir(parents=True)
    (course.root / "submitted/lab-is-a-link/tiny").symlink_to(course.root / "source/tiny")
    (course.root / "submitted/student-is-a-link").symlink_to(course.root / "source")
    course.submit(os.fsdecode(b"caf\xe9"), course.solved())
    return grade_class(course, CASES)


@each_case(CASES)
def test_the_result_is_fair(graded, student):
    assert_fair(graded, student, CASES[student])


@pytest.mark.parametrize("student", ["lab-is-a-link", "student-is-a-link"])
def test_a_folder_that_is_a_link_is_not_followed(graded, student):
    assert_fair(graded, student, Case(None, problem="is a link"))


def test_a_student_id_that_is_no_text_is_named(graded):
    assert_fair(graded, "caf?", Case(None, problem="can't be read as text"))


def test_what_is_not_graded_is_exported_with_its_cause_and_no_score(graded):
    course = graded[0]
    course.run("export", "--format", "csv", "--output", "marks.csv", "--provisional", expect=None)
    with (course.root / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    for student, case in CASES.items():
        if case.problem:
            assert (rows[student]["score"], rows[student]["status"]) == ("", "not graded")
            assert case.problem in rows[student]["waiting_for"]
    assert rows["'=1+1"]["score"] == "10"
