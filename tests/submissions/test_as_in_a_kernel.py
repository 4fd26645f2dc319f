"""Whatever is done ahead or left out for speed, code meets what it meets in a new kernel."""

import json

import pytest
from class_of_cases import Draft, graded_file

from support import tiny_lab
from support.courses import read_notebook

# Cells, and what the last of them shows.
NOTEBOOKS = {
    "last-value": (["print('a')\n1 + 1\n2 + 2"], ["a\n", "4"]),
    "no-value-from-a-block": (["if True:\n    1 + 1"], []),
    "last-value-is-kept": (["6 * 7", "_"], ["42"]),
    "display": (["display('x')\nget_ipython() is None"], ["'x'", "False"]),
    "error": (["print('a')\n1 / 0\nprint('b')"], ["a\n", "ZeroDivisionError"]),
    "figure": (
        ["from matplotlib import pyplot\n_ = pyplot.plot([1])"],
        ["<Figure size 640x480 with 1 Axes>"],
    ),
    "source": (
        ["def f(): return 1", "import inspect\ninspect.getsource(f)"],
        [r"'def f(): return 1\n'"],
    ),
    "future": (["from __future__ import annotations", "def f(x: Unknown): pass\n1"], ["1"]),
    "runs-until-it-cannot-compile": (["x = 1\nreturn", "x"], ["1"]),
    "await": (["import asyncio\nawait asyncio.sleep(0, 'woke')"], ["'woke'"]),
}
# A cell with this in it is not plain Python, and so goes IPython's whole way.
MAGIC = "%config InteractiveShell.autocall = 0\n"

FRESH = """\
seen = [name for name in globals() if name in ("keras", "layers", "model", "numpy", "torch", "f")]
import json, random, keras, numpy, torch
layer = keras.layers.Embedding(2, 2)
layer.build()
draws = [random.random(), numpy.random.rand(), torch.rand(1).item(), layer.get_weights()[0].sum()]
print(json.dumps({"seen": seen, "name": layer.name, "draws": list(map(float, draws))}))
"""


def hand_in(course, student, cells):
    draft = Draft(course.solved())
    for source in reversed(cells):
        draft.add(source, "setup")
    course.submit(student, draft.notebook)


def shown(course, student):
    cells = read_notebook(graded_file(course, student))["cells"]
    *_, last = (cell for cell in cells if cell["id"].startswith("added"))
    return [o.get("text") or o.get("ename") or o["data"]["text/plain"] for o in last["outputs"]]


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    for name, (cells, _) in NOTEBOOKS.items():
        hand_in(course, f"{name}-plain", cells)
        hand_in(course, f"{name}-magic", [MAGIC + source for source in cells])
    for student in ("first", "second"):
        hand_in(course, student, [FRESH])
    course.run("grade")
    return course


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_plain_cell_shows_what_ipython_would(graded, name):
    assert shown(graded, f"{name}-plain") == shown(graded, f"{name}-magic") == NOTEBOOKS[name][1]


def test_each_student_starts_afresh(graded):
    first, second = (json.loads(shown(graded, student)[0]) for student in ("first", "second"))
    for found in (first, second):
        assert (found["seen"], found["name"]) == ([], "embedding")
    assert not {*first["draws"]} & {*second["draws"]}


def test_a_stand_in_draws_anew_each_time_that_it_is_called(course):
    old = "    return [word.lower() for"
    new = "    if text == 'draw':\n        return __import__('random').random()\n" + old
    course.replace_in("solutions/tiny.py", old, new)
    course.run("build")
    head, body = tiny_lab.RIGHT["count_words"].split("\n", 1)
    draws = f"{head}\n    assert split_words('draw') != split_words('draw')\n{body}"
    for student in ("first", "second"):
        course.submit(student, course.solved(split_words=None, count_words=draws))
    course.run("grade", "--jobs", 1)
    assert [scores["count_words"] for scores in course.scores().values()] == [4, 4]
