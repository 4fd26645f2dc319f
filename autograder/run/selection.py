"""Which code of a rebuilt notebook is run, and what is saved from a cell that breaks down."""

import ast

from autograder.repair import code
from autograder.repair.rebuild import Rebuilt, Step

_MAX_SALVAGED = 100
_UNPARSED = ("SyntaxError", "IndentationError", "TabError")
_FROM_NO_INPUT = ("EOFError", "ValueError")
# UsageError is IPython's, for a magic that it does not have. NLTK raises LookupError for its data.
_FROM_SURROUNDINGS = (
    *("ModuleNotFoundError", "FileNotFoundError", "PermissionError"),
    *("URLError", "ConnectionError", "UsageError", "LookupError"),
)


def to_run(rebuilt: Rebuilt) -> dict[Step, str]:
    """The code for each step that runs. A display-only cell runs only if other code needs it."""
    chosen: dict[Step, str] = {}
    displays = []
    needed: set[str] = set()
    imported: set[str] = set()
    for step in rebuilt.steps:
        if not step.is_code or (step.slot and step.slot.exercise):
            continue
        if step.slot and step.slot.display_only:
            displays.append((step, step.slot))
            continue
        chosen[step] = step.runnable
        needed |= step.names.needs - imported
        imported |= step.names.imports
    for step, slot in reversed(displays):
        wanted = needed & slot.names.binds
        if wanted - slot.imports.keys():
            chosen[step] = step.runnable
            needed |= slot.names.needs - imported
        elif wanted:
            chosen[step] = "\n".join(sorted({slot.imports[name] for name in wanted}))
    return chosen


def fails_only_here(step: Step, error: str | None) -> bool:
    """Whether the error may come of the grader having no user, network or Google Drive."""
    return error in _FROM_SURROUNDINGS or (error in _FROM_NO_INPUT and "input(" in step.source)


def salvage(step: Step, answer_names: set[str], error: str | None) -> list[str]:
    """The statements of a broken cell that other exercises may rely on.

    The cell's own exercise is among them only if the cell tries an exercise out, as the fault may
    then lie in another one, or if the cell may have run well for the student.
    """
    found = code.statements(step.runnable)
    tries_out = error not in _UNPARSED and any(
        not isinstance(node, code.Definition) and code.mentions(node, answer_names)
        for node, _ in found
    )
    is_excused = tries_out or fails_only_here(step, error)
    own = step.slot.defines if step.slot and not is_excused else set()

    def keeps(node: ast.stmt, text: str) -> bool:
        if code.defined_names(text) & own:
            return False
        if isinstance(node, code.Assignment):
            return not code.mentions(node, answer_names)
        return isinstance(node, code.Import | code.Definition)

    return [text for node, text in found if keeps(node, text)][:_MAX_SALVAGED]
