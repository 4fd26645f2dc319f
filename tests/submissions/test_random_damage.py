"""However a solved notebook is knocked about, no mark is lost without a word."""

from copy import deepcopy
from random import Random

import pytest
from class_of_cases import Case, grade_class, graded_file

from autograder.record.result import Status
from support.courses import find, read_notebook
from support.tiny_lab import POINTS, RIGHT, WRITTEN

pytestmark = pytest.mark.xdist_group("random damage")

SEEDS = range(120)
ESSAY = "Word order."


def damage(cells, rng):
    index = rng.randrange(len(cells))
    cell = cells[index]
    match rng.choice(["copy", "delete", "move", "retype", "strip", "strip all", "swap", "merge"]):
        case "copy":
            cells.insert(rng.randrange(len(cells) + 1), deepcopy(cell))
        case "delete":
            del cells[index]
        case "move":
            cells.insert(rng.randrange(len(cells)), cells.pop(index))
        case "retype":
            cell["cell_type"] = rng.choice(["code", "markdown", "raw"])
        case "strip":
            cell.update(metadata={}, id="new")
        case "strip all":
            for each in cells:
                each.update(metadata={}, id=rng.choice([each["id"], "new"]))
        case "swap":
            other = rng.choice(cells)
            cell["metadata"], other["metadata"] = other["metadata"], cell["metadata"]
        case "merge" if index:
            source = f"{cells[index - 1]['source']}\n\n{cell['source']}"
            cells[index - 1 : index + 1] = [
                rng.choice([cell, cells[index - 1]]) | {"source": source}
            ]


def damaged(notebook, seed):
    rng = Random(seed)
    for _ in range(rng.randint(1, 6)):
        damage(notebook["cells"], rng)
    return notebook


def test_every_answer_that_is_left_keeps_its_marks_or_a_person_is_asked(new_course):
    course = new_course()
    notebooks = {f"seed{seed}": damaged(course.solved(), seed) for seed in SEEDS}
    cases = {name: Case(lambda d, nb=nb: d.set(**nb)) for name, nb in notebooks.items()}
    _, everyone, _ = grade_class(course, cases)

    for student, notebook in notebooks.items():
        marks = {mark.result.title: mark for mark in everyone[student].cells}
        left = "\n".join(cell["source"] for cell in notebook["cells"])
        for name, points in POINTS.items():
            expected = points if RIGHT[name] in left else 0
            assert marks[name].score == expected or (expected and marks[name].doubt), student
        if ESSAY in left:
            essay = find(read_notebook(graded_file(course, student)), WRITTEN)["source"]
            assert marks[WRITTEN].unmarked, student
            assert ESSAY in essay or marks[WRITTEN].doubt, student
    # Asking a person about everything would be no repair.
    asked = sum(marks.status is Status.NEEDS_A_PERSON for marks in everyone.values())
    assert asked <= len(SEEDS) / 10
