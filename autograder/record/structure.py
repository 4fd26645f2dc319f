"""Tells nbgrader's gradebook what cells a lab has, also when it already holds marks."""

import json
from typing import TYPE_CHECKING, Any

from autograder import cells
from autograder.repair.blueprint import Blueprint, Role
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from nbgrader.api import Gradebook


def register(gradebook: "Gradebook", lab: str, blueprints: list[Blueprint]) -> None:
    """Makes the changes, and leaves it to the caller to commit them."""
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
        notebook.kernelspec = json.dumps(blueprint.metadata.get("kernelspec", {}), sort_keys=True)
        db.flush()
        _update_cells(db, notebook, _wanted(blueprint))
    for notebook in notebooks.values():
        _update_cells(db, notebook, {})
        db.query(api.SubmittedNotebook).filter_by(notebook_id=notebook.id).delete()
        db.query(api.Notebook).filter_by(id=notebook.id).delete()
    db.flush()


def _wanted(blueprint: Blueprint) -> dict[tuple[Any, str], dict[str, Any]]:
    """The columns of each row, by its table and the cell's grade id."""
    from nbformat import from_dict
    from nbgrader import api, utils

    wanted: dict[tuple[Any, str], dict[str, Any]] = {}
    for slot in blueprint.slots:
        if slot.role is Role.FREE:
            continue
        cell = from_dict(slot.cell | {"source": slot.test or slot.cell["source"]})
        if slot.points is not None:
            cell.metadata.nbgrader.points = slot.points
            table = api.TaskCell if cells.flag(cell, "task") else api.GradeCell
            wanted[table, slot.id] = {"max_score": slot.points, "cell_type": cell.cell_type}
        if slot.role is Role.ANSWER:
            wanted[api.SolutionCell, slot.id] = {}
        wanted[api.SourceCell, slot.id] = {
            "cell_type": cell.cell_type,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": utils.compute_checksum(cell),
        }
    return wanted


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
