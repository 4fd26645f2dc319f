"""Copies reference solutions into a source notebook's answer cells, never over an edit."""

from autograder import cells
from autograder.answers import Solutions
from autograder.cells import Notebook
from autograder.course import Course
from autograder.digests import digest
from wordlabs.errors import WordlabsError


def link_solutions(course: Course, notebook: Notebook) -> bool:
    """Whether any cell changed."""
    marked = {found[1]: found[0] for c in notebook["cells"] if (found := cells.marked_exercise(c))}
    modules: dict[str, Solutions] = {}
    changed = False
    for cell in filter(cells.is_answer, notebook["cells"]):
        name, present = cells.grade_id(cell), cell["source"].strip()
        link = cell["metadata"].get("wordlabs", {})
        # An empty answer cell that a check marks can only be meant for its solution.
        implied = f"{marked[name]}.{name}" if name in marked and not present else ""
        if not (target := link.get("solution", implied)):
            continue
        module, _, function = target.partition(".")
        if module not in modules:
            modules[module] = Solutions.read(course, module)
        text = modules[module].definition(function)
        if "### BEGIN SOLUTION" not in text:
            raise WordlabsError(
                f"{function} in solutions/{module}.py needs ### BEGIN SOLUTION and "
                "### END SOLUTION around its body."
            )
        if present not in ("", text) and digest(present) != link.get("copied"):
            raise WordlabsError(
                f"The answer cell {name!r} has been edited, and building would overwrite it with "
                f"solutions/{module}.py. Make the same change there, or empty the cell to drop it."
            )
        new_link = {"solution": target, "copied": digest(text)}
        changed |= (cell["source"], link) != (text, new_link)
        cell["source"], cell["metadata"]["wordlabs"] = text, new_link
    return changed
