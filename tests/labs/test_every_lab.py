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


# Each once lost marks in the later exercise, which is right.
PAIRS = {
    "numpy_counts": (
        "03-tf-idf",
        {
            "count_vectorize": "import numpy as np\ndef count_vectorize(song, vocab=None):\n"
            "    return {w: np.int64(song.count(w)) for w in vocab or song}",
            "search": "def search(query, vectors, idf):\n"
            "    q = {w: n * idf[w] for w, n in count_vectorize(query, list(idf)).items()}\n"
            "    def cosine(v):\n"
            "        size = sum(x * x for x in q.values()) * sum(x * x for x in v.values())\n"
            "        try:\n            return sum(q[w] * v[w] for w in q) / size**0.5\n"
            "        except ZeroDivisionError:\n            return 0\n"
            "    return list(map(cosine, vectors))",
        },
    ),
    "real_vectors": (
        "05-glove-analogies",
        {
            "capital_pair": "def capital_pair():\n"
            "    assert analogy(table, 'france', 'paris', 'england')[0][0] == 'london'\n"
            "    return 'france', 'paris'"
        },
    ),
    "counted_steps": (
        "05-glove-analogies",
        {
            "solve_analogies": "def solve_analogies(embeddings, questions):\n"
            "    unit = lambda word: normalize(get_vector(embeddings, word), dim=0)\n"
            "    points = [unit(b) - unit(a) + unit(c) for a, b, c in questions]\n"
            "    if not points:\n        return []\n"
            "    scores = torch.stack(points) @ normalize(embeddings.vectors, dim=1).T\n"
            "    for row, question in zip(scores, questions):\n"
            "        row[[embeddings.stoi[word] for word in question]] = -9\n"
            "    return [embeddings.itos[row] for row in scores.argmax(dim=1)]"
        },
    ),
}


def test_a_right_answer_keeps_its_marks_whatever_its_helpers_do(built, tmp_path):
    left_out = shutil.ignore_patterns("submitted", "autograded", "gradebook.db")
    course = CourseFolder(shutil.copytree(built.root, tmp_path / "course", ignore=left_out))
    for student, (lab, answers) in PAIRS.items():
        notebook = course.release(lab)
        for name, text in answers.items():
            find(notebook, name)["source"] = text
        course.submit(student, notebook, lab=lab)
    course.run("grade")
    for student, (lab, answers) in PAIRS.items():
        cells = [c.result for c in course.marks(lab)[student].cells]
        assert {c.title for c in cells if c.score == c.points} == answers.keys()
