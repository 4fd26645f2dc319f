"""How long a student waits: `python -m benchmarks.student [LAB]...` in a built course.

Each lab runs in a real kernel, with the reference answers. Times in brackets are processor time.
"""

import ast
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autograder import cells
from autograder.cells import Notebook
from autograder.course import Course
from benchmarks.commands import print_headings, print_row

# Seconds by the clock, and of processor time.
Timing = tuple[float, float]

_STOPWATCH = """
import json as _json, time as _time
_timings = {"cell": [], "widget": []}

def _now():
    return _time.perf_counter(), _time.process_time()

def _start(*_):
    global _started
    _started = _now()

def _stop(kind):
    _timings[kind].append([now - then for now, then in zip(_now(), _started)])

_start()
get_ipython().events.register("pre_run_cell", _start)
get_ipython().events.register("post_run_cell", lambda _: _stop("cell"))
"""
# Before any later cell, as a student would. The widget is the result of the cell before.
_MOVE_CONTROLS = """
for _control in _.children[:-1]:
    _was = _control.value
    if hasattr(_control, "options"):
        _others = _control._options_values[:3]
    elif isinstance(_was, str):
        _others = ["rain", "woman", "a splendid day for a dance"]
    else:
        _others = [_control.min, (_control.min + _control.max) // 2, _control.max]
    for _value in [*_others, _was]:
        _start()
        _control.value = _value
        _stop("widget")
"""
_IMPORT = """
import time, ipykernel.kernelapp
clock, processor = time.perf_counter(), time.process_time()
import wordlabs
print((time.perf_counter() - clock, time.process_time() - processor))
"""


def solved_lab(course: Course, lab: str) -> Notebook:
    """The release, with the reference answers typed in."""
    [source] = course.notebooks(lab)
    answers = filter(cells.is_answer, cells.read_notebook(source)["cells"])
    texts = {cells.grade_id(cell): cell["source"] for cell in answers}
    notebook = cells.read_notebook(course.release / lab / source.name)
    for cell in notebook["cells"]:
        cell["source"] = texts.get(cells.grade_id(cell), cell["source"])
    return notebook


def shows_widget(cell: cells.Cell) -> bool:
    return cell["cell_type"] == "code" and ".widget import" in cell["source"]


def time_import(folder: str) -> Timing:
    """The median of five, each in a new process that has what a kernel has."""
    command = [sys.executable, "-c", _IMPORT]
    runs = [subprocess.check_output(command, cwd=folder, text=True) for _ in range(5)]
    clock, processor = zip(*map(ast.literal_eval, runs), strict=True)
    return statistics.median(clock), statistics.median(processor)


def time_lab(course: Course, lab: str) -> tuple[str, str, str]:
    """The slowest check, the slowest move of a control, and the whole lab with its kernel."""
    code = [cell for cell in solved_lab(course, lab)["cells"] if cell["cell_type"] == "code"]
    sources = [_STOPWATCH]
    for cell in code:
        sources += [cell["source"], *[_MOVE_CONTROLS] * shows_widget(cell)]
    started = time.perf_counter()
    timings = _run(sources, course.release / lab)
    moving = sum(clock for clock, _ in timings["widget"])
    whole = time.perf_counter() - started - moving, sum(used for _, used in timings["cell"])
    checks = {
        source.split('"')[1]: timing
        for source, timing in zip(sources, timings["cell"], strict=True)
        if source.startswith("wordlabs.check(")
    }
    slowest = max(checks, key=checks.__getitem__)
    return f"{_shown(checks[slowest])} `{slowest}`", _shown(max(timings["widget"])), _shown(whole)


def _run(sources: list[str], folder: Path) -> dict[str, list[Timing]]:
    import nbformat
    from nbclient import NotebookClient

    new_cell: Callable[[str], Any] = nbformat.v4.new_code_cell
    notebook = nbformat.v4.new_notebook(
        cells=[*map(new_cell, sources), new_cell("print(_json.dumps(_timings))")]
    )
    NotebookClient(
        notebook, extra_arguments=["--log-level=ERROR"], resources={"metadata": {"path": folder}}
    ).execute()
    return json.loads("".join(output.text for output in notebook.cells[-1].outputs))


def _shown(timing: Timing) -> str:
    return "{:.3f} ({:.3f})".format(*timing)


def main() -> None:
    course = Course.open()
    with TemporaryDirectory() as folder:
        print(f"Importing the kit adds {_shown(time_import(folder))} s. The target is 0.2 s.")
    print_headings("Lab", "Slowest check, s", "Slowest widget move, s", "Top to bottom, s")
    print_row("Target", "0.3; 2 if it trains", "0.2", "30")
    for lab in course.labs(sys.argv[1:]):
        print_row(lab, *time_lab(course, lab))


if __name__ == "__main__":
    main()
