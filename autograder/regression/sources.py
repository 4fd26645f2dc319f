"""The sources store their outputs, and nbval compares a new run with them, strictly."""

import subprocess
import sys
from pathlib import Path

from autograder import cells
from autograder.course import Course
from autograder.storage import write_whole
from wordlabs.errors import WordlabsError

CELL_SECONDS = 120
_WIDGET = "application/vnd.jupyter.widget-view+json"


def nbval_command(*arguments: str | Path) -> list[str]:
    return [
        *(sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider"),
        *("--nbval-current-env", f"--nbval-cell-timeout={CELL_SECONDS}"),
        *map(str, arguments),
    ]


def compare_outputs(course: Course, notebooks: list[Path]) -> int:
    """Returns pytest's exit code."""
    for file in notebooks:
        # nbval passes over a cell that has never been run, whatever it shows now.
        code = [c for c in cells.read_notebook(file)["cells"] if c["cell_type"] == "code"]
        if any(cell["source"].strip() and cell["execution_count"] is None for cell in code):
            raise WordlabsError(
                f"{file.name} has cells with no stored output to compare: "
                f"run `wordlabs nbval {file.parent.name} --refresh`."
            )
    sanitize = Path(__file__).with_name("sanitize.cfg")
    command = nbval_command("--nbval", f"--nbval-sanitize-with={sanitize}", *notebooks)
    return subprocess.run(command, cwd=course.root, check=False).returncode


def refresh_outputs(file: Path) -> None:
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook = nbformat.read(file, as_version=4)
    metadata = dict(notebook.metadata)
    client = NotebookClient(
        notebook,
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": file.parent}},
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise WordlabsError(f"{file.name} does not run. {error}") from error
    notebook.metadata = nbformat.from_dict(metadata)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # It names a widget in a kernel that has gone, and differs on every run.
        output.get("data", {}).pop(_WIDGET, None)
    write_whole(file, (nbformat.writes(notebook) + "\n").encode())
