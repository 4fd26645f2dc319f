"""The six labs as they are committed, through the commands."""

import json
import shutil

import pytest

from support import plain_nbgrader
from support.courses import PROJECT, CourseFolder, find, read_notebook

LABS = sorted(folder.name for folder in (PROJECT / "source").iterdir())
STUDENTS = 8


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = CourseFolder(tmp_path_factory.mktemp("labs"))
    course.run("init", ".")
    # With the project's own seed, as a new one would make failures come and go.
    shutil.copy(PROJECT / "nbgrader_config.py", course.root)
    course.run("build")
    return course


@pytest.fixture(scope="module")
def graded(built):
    built.run("simulate", "--students", STUDENTS)
    for lab in LABS:
        built.submit("blank", built.release(lab), lab=lab)
        solved = built.release(lab)
        for cell in read_notebook(built.root / "source" / lab / f"{lab}.ipynb")["cells"]:
            if (flags := cell["metadata"].get("nbgrader", {})).get("solution"):
                find(solved, flags["grade_id"])["source"] = cell["source"]
        built.submit("reference", solved, lab=lab)
    built.run("grade")
    return built


@pytest.mark.parametrize("folder", ["source", "release", "wordlabs/course-data/labs"])
def test_what_is_committed_is_what_build_makes(built, folder):
    def files(root):
        found = (root / folder).rglob("[!.]*.*")
        return {f.relative_to(root): f.read_bytes() for f in found if "checkpoints" not in str(f)}

    committed, made = files(PROJECT), files(built.root)
    stale = [
        name for name in made.keys() | committed.keys() if made.get(name) != committed.get(name)
    ]
    assert not stale, "run `wordlabs build`"


@pytest.mark.parametrize("lab", LABS)
def test_everyone_gets_the_marks_expected(graded, lab):
    expected = json.loads((graded.root / "submitted/.simulated.json").read_text())[lab]
    marks = graded.marks(lab)
    available = sum(c.result.points for c in marks["reference"].cells if not c.unmarked)
    assert available >= 80
    assert {student: round(m.score, 2) for student, m in marks.items()} == expected | {
        "reference": available,
        "blank": 0,
    }
    assert {m.status for m in marks.values()} == {"graded"}
    assert len(set(expected.values())) >= 3


@pytest.mark.parametrize("lab", LABS)
def test_plain_nbgrader_gives_the_same_marks(graded, lab, tmp_path):
    """Each kernel takes seconds, so one notebook mixes right, wrong and blank answers."""

    def kinds(marks):
        results = [c.result for c in marks.cells if c.result.cell != c.result.answer]
        return len({(r.attempted, r.score == r.points, r.score > 0) for r in results})

    mixed = max(graded.marks(lab).values(), key=kinds)
    assert kinds(mixed) >= 3
    plain = plain_nbgrader.plain_copy(graded, tmp_path / "plain")
    theirs = plain_nbgrader.autograde(plain, lab, "--student", mixed.student)
    ours = plain_nbgrader.gradebook_scores(graded, lab)
    assert theirs == {place: score for place, score in ours.items() if place[0] == mixed.student}


@pytest.mark.parametrize("lab", LABS)
def test_stored_outputs_hold(built, lab):
    assert " passed" in built.run("nbval", lab).stdout
    cells = read_notebook(built.root / "source" / lab / f"{lab}.ipynb")["cells"]
    assert not [o for cell in cells for o in cell.get("outputs", []) if o.get("name") == "stderr"]


def test_audit(built):
    rows = [line.split() for line in built.run("audit").stdout.splitlines()]
    exercises = [row for row in rows if row and row[0] in LABS]
    assert len(exercises) >= 7 * len(LABS)
    for _, name, _, _, right, _, _, mistakes, *_ in exercises:
        assert min(int(right), int(mistakes)) >= 3, name
