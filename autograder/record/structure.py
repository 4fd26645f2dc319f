"""Tells nbgrader's gradebook what cells a lab has, also when it already holds marks."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from autograder import cells
from autograder.course import Course
from autograder.record.gradebook import open_gradebook, query
from autograder.repair.blueprint import Blueprint, Role, Slot
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from nbgrader.api import Gradebook


_REGISTERED = """
SELECT n.name, kind, cell, text, points FROM assignment a
JOIN notebook n ON n.assignment_id = a.id
JOIN (
    SELECT notebook_id, type AS kind, name AS cell, NULL AS text,
        coalesce(g.max_score, t.max_score) AS points
    FROM base_cell LEFT JOIN grade_cells g USING (id) LEFT JOIN task_cells t USING (id)
    UNION ALL SELECT notebook_id, 'SourceCell', name, cell_type || source, NULL FROM source_cell
    UNION ALL SELECT id, 'Notebook', NULL, kernelspec, NULL FROM notebook
) ON notebook_id = n.id WHERE a.name = ?"""


def is_registered(course: Course, lab: str, blueprints: list[Blueprint]) -> bool:
    """Whether `register` would find nothing to do. This much is told without nbgrader."""
    wanted: set[tuple[Any, ...]] = set()
    for blueprint in blueprints:
        wanted.add((blueprint.name, "Notebook", None, _kernelspec(blueprint), None))
        for table, slot in _rows(blueprint):
            text = slot.cell["cell_type"] + _source(slot) if table == "SourceCell" else None
            points = slot.points if table in ("GradeCell", "TaskCell") else None
            wanted.add((blueprint.name, table, slot.id, text, points))
    return set(map(tuple, query(course, _REGISTERED, lab))) == wanted


def register(course: Course, labs: dict[str, list[Blueprint]]) -> None:
    """All of the labs, or none."""
    with open_gradebook(course) as gradebook:
        for lab, blueprints in labs.items():
            _register_lab(gradebook, lab, blueprints)
        gradebook.db.commit()


def _register_lab(gradebook: "Gradebook", lab: str, blueprints: list[Blueprint]) -> None:
    from nbgrader import api

    db = gradebook.db
    assignment = db.query(api.Assignment).filter_by(name=lab).one_or_none()
    if assignment is None:
        db.add(assignment := api.Assignment(name=lab, course_id=gradebook.course_id))
    notebooks = {notebook.name: notebook for notebook in assignment.notebooks}
    for blueprint in blueprints:
        notebook = notebooks.pop(blueprint.name, None)
        if notebook is None:
            db.add(notebook := api.Notebook(name=blueprint.name, assignment=assignment))
        notebook.kernelspec = _kernelspec(blueprint)
        db.flush()
        _update_cells(db, notebook, _wanted(blueprint))
    for notebook in notebooks.values():
        _update_cells(db, notebook, {})
        db.query(api.SubmittedNotebook).filter_by(notebook_id=notebook.id).delete()
        db.query(api.Notebook).filter_by(id=notebook.id).delete()
    db.flush()


def _kernelspec(blueprint: Blueprint) -> str:
    return json.dumps(blueprint.metadata.get("kernelspec", {}), sort_keys=True)


def _source(slot: Slot) -> str:
    return slot.test or slot.cell["source"]


def _rows(blueprint: Blueprint) -> Iterator[tuple[str, Slot]]:
    """Each cell with each of nbgrader's tables that has a row for it."""
    for slot in blueprint.slots:
        if slot.points is not None:
            yield "TaskCell" if cells.flag(slot.cell, "task") else "GradeCell", slot
        if slot.role is Role.ANSWER:
            yield "SolutionCell", slot
        if slot.role is not Role.FREE:
            yield "SourceCell", slot


def _wanted(blueprint: Blueprint) -> dict[tuple[Any, str], dict[str, Any]]:
    """The columns of each row, by its table and the cell's grade id."""
    from nbformat import from_dict
    from nbgrader import api, utils

    def columns(table: str, slot: Slot) -> dict[str, Any]:
        if table == "SolutionCell":
            return {}
        if table != "SourceCell":
            return {"max_score": slot.points, "cell_type": slot.cell["cell_type"]}
        cell = from_dict(slot.cell | {"source": _source(slot)})
        if slot.points is not None:
            cell.metadata.nbgrader.points = slot.points
        return {
            "cell_type": cell.cell_type,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": utils.compute_checksum(cell),
        }

    return {
        (getattr(api, table), slot.id): columns(table, slot) for table, slot in _rows(blueprint)
    }


def _update_cells(db: Any, notebook: Any, wanted: dict[tuple[Any, str], dict[str, Any]]) -> None:
    from nbgrader import api

    tables = (api.GradeCell, api.TaskCell, api.SolutionCell, api.SourceCell)
    present = {
        (table, row.name): row
        for table in tables
        for row in db.query(table).filter_by(notebook_id=notebook.id)
    }
    for key in present.keys() - wanted.keys():
        row = present[key]
        grades = db.query(api.Grade).filter_by(cell_id=row.id)
        comments = db.query(api.Comment).filter_by(cell_id=row.id)
        by_hand = api.Grade.manual_score.isnot(None) | api.Grade.extra_credit.isnot(None)
        marked = grades.filter(by_hand).count()
        if count := marked + comments.filter(api.Comment.manual_comment != "").count():
            raise WordlabsError(
                f"The cell {row.name!r} is gone from {notebook.name}, but has {count} manual marks "
                "or comments, which would be lost. Give a cell that grade id again (it may be "
                "worth 0 points), or clear them in formgrader first."
            )
        grades.delete()
        comments.delete()
        db.delete(row)
    db.flush()
    for (table, name), columns in wanted.items():
        if (table, name) not in present:
            db.add(table(name=name, notebook_id=notebook.id, **columns))
            continue
        for column, value in columns.items():
            setattr(present[table, name], column, value)
