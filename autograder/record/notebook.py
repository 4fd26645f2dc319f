"""The notebook that a marker sees: rebuilt, with its outputs, and cleaned."""

from typing import Any

import orjson

from autograder.cells import Cell
from autograder.record.result import CellResult
from autograder.repair.blueprint import Role
from autograder.repair.clean import OutputCleaner, clean_markdown, text_of
from autograder.repair.rebuild import Step
from autograder.run.notebook import NotebookRun

AS_SUBMITTED = "[Not run for marking. This output is as it was handed in.]\n"
WITHHELD = "[Output left out: this cell ran after a hidden test.]\n"


def graded_notebook(run: NotebookRun, results: list[CellResult]) -> bytes:
    cleaner = run.cleaner
    explanations = {result.cell: result.explanation for result in results}
    cells = []
    for number, step in enumerate(run.rebuilt.steps):
        cell = _cell(step, number, cleaner)
        if step.slot and step.slot.role is Role.TEST:
            cell["outputs"] = [_said(explanations[step.slot.id])]
        elif step.is_code:
            cell["outputs"], note = _outputs(step, run, cleaner)
            if note:
                cell["metadata"] = cell["metadata"] | {"wordlabs": {note: True}}
        cells.append(cell)
    metadata = run.rebuilt.blueprint.metadata
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return orjson.dumps(notebook)


def _cell(step: Step, number: int, cleaner: OutputCleaner) -> Cell:
    given = step.slot.cell if step.slot else {}
    cell = {
        "cell_type": "code" if step.is_code else "markdown",
        "id": given.get("id", f"added-{number}"),
        "metadata": given.get("metadata", {}),
        "source": step.source,
    }
    if step.is_code:
        return cell | {"execution_count": None}
    if not step.is_students:
        return cell | given
    cell["source"] = clean_markdown(step.source)
    if step.piece and (attachments := cleaner.attachments(step.piece.attachments)):
        cell["attachments"] = attachments
    return cell


def _outputs(step: Step, run: NotebookRun, cleaner: OutputCleaner) -> tuple[list[Any], str]:
    if step.slot and step.slot.display_only and run.code.get(step) != step.runnable:
        outputs = cleaner.outputs(step.piece.outputs) if step.piece else []
        return ([_said(AS_SUBMITTED), *outputs], "as_submitted") if outputs else ([], "")
    if step in run.stopped:
        return [_said(f"[This cell had to be stopped: {run.stopped[step]}.]\n")], ""
    outputs = run.runs[step].outputs if step in run.runs else []
    # nbgrader's own feedback is made from this notebook, so what is withheld must not be in it.
    return ([_said(WITHHELD)], "withheld") if outputs and step in run.withheld else (outputs, "")


def _said(text: str) -> dict[str, str]:
    return {"output_type": "stream", "name": "stdout", "text": text_of(text)}
