"""A lab of ten points: two tests of one function, 3 each, and a written answer, 4."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

LAB = "01-double"
RIGHT = "def double(x):\n    return 2 * x"
# Passes the test on 2, and fails the one on 3.
HALF_RIGHT = "def double(x):\n    return x * x"
GUIDE = "names the distributive law"


def _cell(make, grade_id, source, points=None, solution=False):
    flags = {"grade": points is not None, "solution": solution, "locked": not solution}
    flags |= {"grade_id": grade_id, "schema_version": 3, "task": False}
    flags |= {"points": points} if points else {}
    return make(source, id=grade_id, metadata={"nbgrader": flags})


def _hidden(test):
    return f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"


def write_source(root, second_test="assert double(3) == 6"):
    code = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    model = f"It is x + x.\n\n**Marking guide**\n\n- 4 points: {GUIDE}."
    cells = [
        _cell(new_code_cell, "double", code, solution=True),
        _cell(new_code_cell, "double-first", _hidden("assert double(2) == 4"), 3),
        _cell(new_code_cell, "double-second", _hidden(second_test), 3),
        new_markdown_cell("Why does it work?", id="question"),
        _cell(new_markdown_cell, "why", f"### BEGIN SOLUTION\n{model}\n### END SOLUTION", 4, True),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (root / "source" / LAB).mkdir(parents=True, exist_ok=True)
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, root / "source" / LAB / f"{LAB}.ipynb")


def answered(root, code=RIGHT, why=None):
    """The released notebook with answers. With no `why`, nothing is left for a person to mark."""
    notebook = nbformat.read(root / "release" / LAB / f"{LAB}.ipynb", 4)
    for cell in notebook.cells:
        answers = {"double": code, "why": why}
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id")) or cell.source
    return nbformat.writes(notebook)


def mark(root, student, score, extra_credit=None):
    """Marks the written answer, with the calls that formgrader makes."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root}/gradebook.db", "wordlabs") as gradebook:
        grade = gradebook.find_grade("why", LAB, LAB, student)
        grade.manual_score, grade.extra_credit = score, extra_credit
        grade.needs_manual_grade = False
        gradebook.db.commit()
