"""An instructor's commands in a course folder, run in this process to save starting Python."""

import contextlib
import io
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from lms_files import read_csv, write_zip

from autograder.cli import main


@dataclass
class Desk:
    root: Path
    lab: str

    def run(self, *arguments, fails=False):
        """What the command printed, on one line."""
        said, code = io.StringIO(), 0
        with (
            contextlib.chdir(self.root),
            contextlib.redirect_stdout(said),
            contextlib.redirect_stderr(said),
            mock.patch.object(sys, "argv", ["wordlabs", *map(str, arguments)]),
        ):
            try:
                main()
            except SystemExit as stop:
                code = stop.code
                print(code if isinstance(code, str) else "")
        assert bool(code) == fails, said.getvalue()
        return " ".join(said.getvalue().split())

    def configure(self, section="Deadlines", **settings):
        with (self.root / "nbgrader_config.py").open("a") as file:
            file.writelines(f"c.{section}.{name} = {value!r}\n" for name, value in settings.items())

    def save(self, name, content):
        (self.root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def take(self, files, roster=None, lab=None, fails=False):
        archive = write_zip(self.root / "download.zip", files)
        options = ["--roster", self.save("roster.csv", roster)] if roster else []
        return self.run("import", lab or self.lab, archive, *options, fails=fails)

    def fill(self, form, template, *options, fails=False):
        """The LMS's sheet as it was filled in, if it was, and what was said."""
        output = self.root / "upload.csv"
        output.unlink(missing_ok=True)
        files = ["--template", self.save("sheet.csv", template), "--output", output]
        said = self.run("export", "--format", form, *files, *options, fails=fails)
        return output.read_bytes() if output.exists() else None, said

    def rows(self, *options):
        self.run("export", self.lab, "--format", "csv", "--output", "marks.csv", *options)
        return {row["student_id"]: row for row in read_csv(self.root / "marks.csv")}

    def placed(self, lab=None):
        folders = (self.root / "submitted").glob(f"*/{lab or self.lab}")
        return {f.parent.name: n.read_text() for f in folders for n in f.rglob("*.ipynb")}

    def earlier(self):
        return [n.read_text() for n in sorted(self.root.glob("submitted/*/.attempts/**/*.ipynb"))]

    def snapshot(self):
        files = [*(self.root / "submitted").rglob("*"), *self.root.glob("gradebook.db")]
        return {file: (file.stat().st_mtime_ns, file.stat().st_size) for file in files}
