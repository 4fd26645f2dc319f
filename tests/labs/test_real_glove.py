"""Labs 04 and 05 in a new course that is given Stanford's real GloVe 6B 50d as a path."""

import json
import shutil

import pytest

from autograder.cells import grade_id, is_answer
from autograder.course import Course
from autograder.record.marks import read_marks
from benchmarks import real_glove
from solutions import analogies
from support.courses import CourseFolder, find, read_notebook
from wordlabs import vectors
from wordlabs.labs.analogies import puzzles, words

KERAS, ANALOGIES = LABS = "04-keras-embeddings", "05-glove-analogies"


def hand_in(folder, student, lab, **answers):
    """The released notebook, with the reference answers but for those given."""
    source, notebook = (
        read_notebook(folder.root / "source" / lab / f"{lab}.ipynb"),
        folder.release(lab),
    )
    for cell in filter(is_answer, notebook["cells"]):
        cell["source"] = answers.get(grade_id(cell), find(source, grade_id(cell))["source"])
    folder.submit(student, notebook, lab=lab)


def pair(name, word1, word2):
    return {name: f"def {name}():\n    return {word1!r}, {word2!r}"}


@pytest.fixture(scope="module")
def glove_course(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("glove")
    folder = CourseFolder(scratch / "course")
    folder.run("init", folder.root, cwd=scratch)
    folder.run("vectors", "use", real_glove.write_text(scratch))
    folder.run("build", *LABS)
    for lab in LABS:
        hand_in(folder, "reference", lab)
    # The first pair works with `starter`, so these marks show which set did the judging.
    by_hand = pair("capital_pair", "france", "paris") | pair("genre_pair", "madonna", "pop")
    hand_in(folder, "student01", ANALOGIES, **by_hand)
    folder.run("grade", *LABS)
    yield Course.open(folder.root)
    shutil.rmtree(scratch)


@pytest.fixture(scope="module")
def glove(glove_course):
    return vectors.load(glove_course.settings.vectors, glove_course.data)


def automatic_results(course, lab, student):
    [marks] = [marks for marks in read_marks(course, lab) if marks.student == student]
    assert marks.status == "graded"
    return [cell.result for cell in marks.cells if not cell.unmarked]


@pytest.mark.parametrize("lab", LABS)
def test_the_release_records_the_set_and_the_reference_gets_full_marks(glove_course, lab):
    record = json.loads((glove_course.data / "labs" / f"{lab}.json").read_bytes())
    assert record["vectors"].startswith("glove.6B.50d")
    results = automatic_results(glove_course, lab, "reference")
    assert {result.title for result in results} == record["exercises"].keys()
    assert all(result.score == result.points for result in results)


def test_a_students_own_pairs_are_judged_with_glove(glove_course):
    results = automatic_results(glove_course, ANALOGIES, "student01")
    [short] = [result for result in results if result.score < result.points]
    assert (short.title, short.score) == ("capital_pair", short.points / 2)
    assert "melbourne, london" in " ".join(short.explanation.split())


def test_the_lab_asks_about_the_well_known_words(glove_course, glove, monkeypatch):
    monkeypatch.setenv("WORDLABS_COURSE_DATA", str(glove_course.data))
    assert words.countries(glove) == ["korea", "india"]
    assert words.ambiguous(glove) == "jaguar"
    assert str(puzzles.genre(glove.name)) == "? : ? :: eminem : rap or hip-hop"


def test_the_famous_analogies(glove):
    assert glove.vectors.shape == (400_000, 50)
    [(word, distance)] = analogies.analogy(glove, "man", "king", "woman", 1)
    assert (word, round(distance, 4)) == ("queen", 2.8391)
    assert analogies.analogy(glove, "man", "actor", "woman")[0][0] == "actress"
    answers = analogies.analogy(glove, "france", "paris", "england", 2)
    assert list(dict(answers)) == ["melbourne", "london"]
    king, man, woman = (analogies.get_vector(glove, word) for word in ("king", "man", "woman"))
    assert analogies.closest_words(glove, king - man + woman, 1)[0][0] == "king"


def test_the_published_accuracy_on_googles_analogies(glove):
    questions = real_glove.questions()
    score = vectors.score_analogies(glove, questions)
    assert (score.right, score.asked, f"{score.accuracy:.1%}") == (9_033, 19_544, "46.2%")
    # The lab's own answer scores every word for every question, so it is tried on a sample.
    sample = [tuple(question[:3]) for question in questions[::200]]
    assert analogies.solve_analogies(glove, sample) == vectors.solve_analogies(glove, sample)
