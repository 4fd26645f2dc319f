"""Turns a source notebook into the student's, with nbgrader's own preprocessors."""

import ast
import hashlib
import json
from copy import deepcopy

import nbformat
from nbgrader import preprocessors
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError
from nbgrader.nbgraderformat.common import ValidationError

from autograder import cells
from autograder.cells import Notebook
from autograder.course import Course
from autograder.digests import digest
from autograder.repair import code
from wordlabs.errors import WordlabsError

_STEPS = (
    preprocessors.IncludeHeaderFooter,
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.ComputeChecksums,
)


def make_release(course: Course, source: Notebook) -> Notebook:
    notebook = nbformat.from_dict(deepcopy(source))
    try:
        MetadataValidator().validate_nb(notebook)
        _check_tests(source)
        for step in _STEPS:
            notebook, _ = step(config=course.config).preprocess(notebook, {})
    except (SchemaTooNewError, SchemaTooOldError) as error:
        raise WordlabsError(
            f"{error}. `nbgrader update` brings old metadata up to date."
        ) from error
    except (OSError, RuntimeError, ValidationError) as error:
        raise WordlabsError(str(getattr(error, "message", error))) from error
    kept = {name: notebook.metadata[name] for name in ("kernelspec",) if name in notebook.metadata}
    notebook.metadata = nbformat.from_dict(kept | {"language_info": {"name": "python"}})
    for number, cell in enumerate(notebook.cells):
        for name in ("wordlabs", "execution"):
            cell.metadata.pop(name, None)
        if tags := [tag for tag in cell.metadata.pop("tags", []) if not tag.startswith("nbval")]:
            cell.metadata["tags"] = tags
        # Made up at random, as nbformat would, ids would differ from build to build.
        cell.setdefault("id", f"cell-{number}")
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    return notebook


def to_bytes(notebook: Notebook) -> bytes:
    """Laid out as Jupyter saves it."""
    return (nbformat.v4.writes(nbformat.from_dict(notebook)) + "\n").encode()


def work_digest(name: str, content: bytes) -> str:
    """Running a notebook and saving it is not an edit."""
    try:
        if name.endswith(".ipynb"):
            texts = ("".join(cell["source"]) for cell in json.loads(content)["cells"])
            return digest(list(filter(None, texts)))
    except (KeyError, TypeError, ValueError):
        pass
    # Git may have changed the line ends.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def _check_tests(source: Notebook) -> None:
    """Refuses tests that `grade` would not run as they are written."""
    marked = set()
    for cell in filter(cells.is_test, source["cells"]):
        name = cells.grade_id(cell)
        if "AUTOTEST" in cell["source"]:
            raise WordlabsError(f"The test {name!r} uses AUTOTEST: write out its asserts instead.")
        if not (exercise := cells.marked_exercise(cell)):
            if "autograder.hidden" in cell["source"]:
                raise WordlabsError(f'The test {name!r} needs the line mark("module.function").')
            continue
        if exercise[1] in marked:
            raise WordlabsError(f"{exercise[1]} is marked by two cells. Keep one.")
        marked.add(exercise[1])
        found = code.statements(cell["source"])
        others = [text for node, text in found if not isinstance(node, ast.ImportFrom)]
        if len([text for text in others if not text.startswith("wordlabs.check(")]) > 1:
            raise WordlabsError(
                f"The test {name!r} has other code beside mark(...), which would not count. "
                "Give that code a test cell of its own."
            )
