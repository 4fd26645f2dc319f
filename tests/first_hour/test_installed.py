"""The project installed outside the checkout, and docs/writing.md followed with it."""

import csv
import json
import re
import shlex

from environments import Environment, kit_of, unzip_handout

from support import tiny_lab
from support.courses import PROJECT, CourseFolder, find

PACKAGES = ("autograder", "solutions", "wordlabs")
CELL_KINDS = {
    "Read-only": {},
    "Autograded answer": {"solution": True},
    "Autograder tests": {"grade": True},
    "Manually graded answer": {"solution": True, "grade": True},
}


def installed_files(environment):
    files = (f for name in PACKAGES for f in (environment.libraries / name).rglob("*"))
    return {
        file.relative_to(environment.libraries): file.read_bytes()
        for file in files
        if file.is_file() and file.suffix != ".pyc"
    }


def test_demo_runs_from_the_wheel(instructor, tmp_path):
    said = instructor.run("wordlabs", "demo", "03-tf-idf", "--students", "3", cwd=tmp_path)
    assert "Every student got the automatic marks expected" in said
    demo = CourseFolder(tmp_path / "wordlabs-demo")
    assert len(list(demo.root.glob("feedback/*/03-tf-idf/*.html"))) == 3
    handout = unzip_handout(demo, tmp_path)
    assert [file.name for file in handout.glob("*/*.ipynb")] == ["03-tf-idf.ipynb"]
    assert (kit_of(handout) / "wordlabs_kit/wordlabs/course-data/songs").exists()


def test_git_url_installs_what_the_wheel_does(instructor, repository, tmp_path):
    other = Environment.create(tmp_path / "environment")
    other.borrow_everything()
    options = ("--no-deps", "--ignore-installed", "--no-build-isolation", "--no-compile")
    other.pip("install", *options, f"git+{repository.as_uri()}")
    assert installed_files(other) == installed_files(instructor)
    other.run("wordlabs", "init", tmp_path / "course")
    assert len(list(tmp_path.glob("course/source/*/*.ipynb"))) == 6


def follow_the_page(root):
    """Writes the files and the notebook of docs/writing.md, and returns its commands."""
    page = (PROJECT / "docs/writing.md").read_text("utf-8")
    notebook, commands = tiny_lab.notebook() | {"cells": []}, []
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        label, _, body = text.partition("\n")
        if language == "sh":
            commands += map(shlex.split, text.splitlines())
        elif cell := re.fullmatch(r"# Cell: (.+), id (\S+)(?:, (\d+) points|, tag (\S+))?", label):
            kind, grade_id, points, tag = cell.groups()
            flags = CELL_KINDS[kind] | ({"points": int(points)} if points else {})
            cell_type = "code" if language == "python" else language
            made = tiny_lab.cell(cell_type, body.strip(), grade_id, [tag] if tag else [], **flags)
            notebook["cells"].append(made)
        else:
            (root / label.removeprefix("# ")).write_text(body)
    file = root / re.search(r"`(source/\S+\.ipynb)`", page)[1]
    file.parent.mkdir()
    file.write_text(json.dumps(notebook))
    return commands


def test_following_the_manual_adds_an_exercise(instructor, tmp_path):
    before = installed_files(instructor)
    instructor.run("wordlabs", "init", "course", cwd=tmp_path)
    course = CourseFolder(tmp_path / "course", lab="07-phrases")
    *preparing, grade = follow_the_page(course.root)
    said = {step[1]: instructor.run(*step, cwd=course.root) for step in preparing}
    assert re.search(r"word_runs +1 of 1 +1 of 1 +([1-9]\d*) of \1 ", said["audit"])

    # It passes every public example, so only a hidden case can catch it.
    pairs_only = "def word_runs(w, n):\n    assert n > 0\n    return list(zip(w, w[1:]))"
    notebook = course.release()
    find(notebook, "word_runs")["source"] = pairs_only
    course.submit("pairs", notebook)
    instructor.run(*grade, cwd=course.root)
    instructor.run("wordlabs", "export", "--format", "csv", "--output", "m.csv", cwd=course.root)
    with (course.root / "m.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student_id"]: float(row["score_so_far"]) for row in csv.DictReader(file)}
    assert marks.pop("pairs") == 2
    assert (len(marks), max(marks.values())) == (6, 8)

    # Started in the course, Python finds the installed packages and not the course's folders.
    where = f"import {', '.join(PACKAGES)}\nfor p in {', '.join(PACKAGES)}: print(p.__file__)"
    expected = [str(instructor.libraries / name / "__init__.py") for name in PACKAGES]
    assert instructor.run("python", "-c", where, cwd=course.root).splitlines() == expected

    # An instructor who tries the handout keeps their own installation.
    instructor.install_handout(unzip_handout(course, tmp_path))
    assert instructor.run("python", "-c", where).splitlines() == expected
    instructor.pip("uninstall", "-y", "wordlabs_kit")
    assert installed_files(instructor) == before
