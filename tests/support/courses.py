"""A course folder, worked through the commands as an instructor would."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course
from autograder.record.marks import read_marks
from support import tiny_lab

PROJECT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
# Kernels are started as plain `python`.
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


def read_notebook(file):
    notebook = json.loads(file.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def find(notebook, grade_id):
    cells = notebook["cells"]
    return next(c for c in cells if c["metadata"].get("nbgrader", {}).get("grade_id") == grade_id)


@dataclass
class CourseFolder:
    root: Path
    lab: str = tiny_lab.LAB

    def run(self, *arguments, expect=0, program="wordlabs", **options):
        """Runs a command in the course, and insists on its exit code unless `expect` is None."""
        options = {"env": ENVIRONMENT, "cwd": self.root, "timeout": 600} | options
        command = [BIN / program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert expect in (None, done.returncode), done.stdout + done.stderr
        return done

    def configure(self, *lines):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.write("\n".join(["", *lines, ""]))

    def replace_in(self, name, old, new):
        file = self.root / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def release(self, lab=None):
        lab = lab or self.lab
        return read_notebook(self.root / "release" / lab / f"{lab}.ipynb")

    def solved(self, **answers):
        """The tiny lab with right answers, but for those given. None leaves one blank."""
        notebook = self.release()
        for name, text in (tiny_lab.RIGHT | {tiny_lab.WRITTEN: "Word order."} | answers).items():
            if text is not None:
                find(notebook, name)["source"] = text
        return notebook

    def submit(self, student, content, name=None, lab=None):
        """`content` is a notebook, or a file's text or bytes. Returns the file."""
        lab = lab or self.lab
        file = self.root / "submitted" / student / lab / (name or f"{lab}.ipynb")
        file.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content, indent=1) if isinstance(content, dict) else content
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def marks(self, lab=None):
        """Each student's Marks."""
        return {m.student: m for m in read_marks(Course.open(self.root), lab or self.lab)}

    def scores(self, lab=None):
        """Each student's automatic marks by exercise."""
        return {
            student: {
                c.result.title: c.result.score for c in m.cells if c.result.answer != c.result.cell
            }
            for student, m in self.marks(lab).items()
        }
