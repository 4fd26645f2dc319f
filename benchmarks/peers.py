"""nbgrader and Otter on the first few students of a class, with the time scaled to all of it."""

import json
import shutil
import site
import sqlite3
import sys
import time
import venv
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from autograder import cells
from autograder.course import CONFIG_FILE, GUARD_FILE, Course
from autograder.pool import cores
from autograder.record.marks import read_results
from benchmarks.commands import BIN, finish, start, timed

OTTER = "otter-grader==7.0.0"
_SCORES = """
SELECT sa.student_id, cell.name, g.auto_score FROM grade g
JOIN base_cell cell ON cell.id = g.cell_id
JOIN submitted_notebook sn ON sn.id = g.notebook_id
JOIN submitted_assignment sa ON sa.id = sn.assignment_id"""


@dataclass
class Sample:
    course: Course
    lab: str
    size: int
    scratch: Path

    def __post_init__(self) -> None:
        everyone = self.course.students(self.lab)
        self.students, self.scale = everyone[: self.size], len(everyone) / self.size
        self.results = read_results(self.course, self.lab)

    def notebook(self, root: Path, student: str) -> Path:
        return root / "submitted" / student / self.lab / f"{self.lab}.ipynb"

    def plain_course(self, students: list[str], displays: bool) -> Path:
        """With an empty config. It keeps the cached keys, so nbgrader need not make them."""
        root = self.scratch / f"plain-{len(list(self.scratch.iterdir()))}"
        left_out = shutil.ignore_patterns(
            "submitted", "autograded", "gradebook.db", "release", GUARD_FILE
        )
        shutil.copytree(self.course.root, root, ignore=left_out)
        (root / CONFIG_FILE).write_text("")
        files = [self.notebook(root, student) for student in students]
        for student, file in zip(students, files, strict=True):
            shutil.copytree(self.notebook(self.course.root, student).parent, file.parent)
        for file in [] if displays else [*files, root / "source" / self.lab / files[0].name]:
            notebook = cells.read_notebook(file)
            notebook["cells"] = [c for c in notebook["cells"] if not cells.is_display_only(c)]
            file.write_text(json.dumps(notebook))
        timed(root, BIN / "nbgrader", "generate_assignment", self.lab)
        return root

    def nbgrader(self, processes: int = 1, displays: bool = True) -> float:
        roots = [self.plain_course(self.students[n::processes], displays) for n in range(processes)]
        # Each process would otherwise start a thread for every core.
        threads = {"OMP_NUM_THREADS": str(cores() // processes)} if processes > 1 else {}

        def autograde() -> float:
            started = time.perf_counter()
            running = [start(r, BIN / "nbgrader", "autograde", self.lab, **threads) for r in roots]
            for root, process in zip(roots, running, strict=True):
                finish(root, process)
            return time.perf_counter() - started

        # The second call finds nothing to do. Its time is paid once, not for each student.
        whole, start_up = autograde(), autograde()
        theirs: dict[tuple[str, str], float | None] = {}
        for root in roots:
            with closing(sqlite3.connect(root / "gradebook.db")) as connection:
                theirs |= {(s, cell): score for s, cell, score in connection.execute(_SCORES)}
        ours = {(s, c.cell): c.score for s in self.students for c in self.results[s].cells}
        if theirs != ours:
            sys.exit(f"nbgrader's marks differ in {self.lab}: {theirs.items() ^ ours.items()}")
        return start_up + (whole - start_up) * self.scale

    def otter(self, program: Path) -> float:
        """Otter's tests pass or fail, so it is checked on which exercises get full marks."""
        folder = self.scratch / "otter"
        (folder / "tests").mkdir(parents=True)
        source = cells.read_notebook(self.course.notebooks(self.lab)[0])
        exercises = list(filter(None, map(cells.marked_exercise, source["cells"])))
        tests = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'lab'\n"
        for module, name in exercises:
            hidden = f"from autograder.hidden import mark; mark('{module}.{name}')"
            tests += f"@test_case(name={name!r}, points=1)\ndef test_{name}(env):\n"
            tests += f"    exec({hidden!r}, env)\n"
        (folder / "tests" / "lab.py").write_text(tests)
        timed(folder, program, "generate", "--no-requirements", "--output-path", "autograder.zip")
        seconds = 0.0
        for student in self.students:
            seconds += timed(
                *(folder, program, "run", "--no-logo", self.notebook(self.course.root, student)),
                WORDLABS_COURSE_DATA=str(self.course.data),
            )
            report = json.loads((folder / "results.json").read_bytes())["tests"][-1]
            full = sum(
                c.score == c.points for c in self.results[student].cells if c.cell != c.answer
            )
            if report["score"] != full:
                sys.exit(f"Otter passes {report['score']} of {student}'s {self.lab}, not {full}")
        return seconds * self.scale


def install_otter(folder: Path) -> Path:
    """In an environment of its own, which finds the labs' libraries in ours."""
    venv.create(folder, with_pip=True)
    timed(folder, folder / "bin" / "pip", "install", OTTER)
    [packages] = folder.glob("lib/python*/site-packages")
    ours = site.getsitepackages()[0]
    (packages / "wordlabs.pth").write_text(f"import site; site.addsitedir({ours!r})\n")
    return folder / "bin" / "otter"
