"""New virtual environments. They borrow third-party libraries from this one, never the project."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

OUR_LIBRARIES = Path(sysconfig.get_path("purelib"))


@dataclass
class Environment:
    root: Path

    @classmethod
    def create(cls, root):
        venv.create(root, symlinks=True)
        return cls(root)

    @property
    def libraries(self):
        return self.root / OUR_LIBRARIES.relative_to(sys.prefix)

    @property
    def variables(self):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "WORDLABS"))}
        return kept | {"PATH": f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def run(self, program, *arguments, cwd=None):
        command = [self.root / "bin" / program, *arguments]
        options = {"cwd": cwd or self.root, "env": self.variables, "timeout": 600}
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *arguments, cwd=None):
        """This environment's pip, at work on the new one, with no index to ask."""
        command = [sys.executable, "-m", "pip", "--python", self.root / "bin/python", *arguments]
        variables = self.variables | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        subprocess.run(command, cwd=cwd or self.root, env=variables, check=True)

    def borrow_everything(self):
        """An editable install hangs on a .pth file, which is not read in a borrowed folder."""
        (self.libraries / "borrowed.pth").write_text(f"{OUR_LIBRARIES}\n")

    def borrow(self, requirements):
        """Links in just the libraries named, and those that they need."""
        waiting, seen = [Requirement(line) for line in requirements], set()
        while waiting:
            wanted = waiting.pop()
            if (key := (wanted.name, *sorted(wanted.extras))) in seen:
                continue
            seen.add(key)
            library = metadata.distribution(wanted.name)
            for top in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
                if not (self.libraries / top).exists():
                    (self.libraries / top).symlink_to(OUR_LIBRARIES / top)
            for need in map(Requirement, library.requires or []):
                extras = ["", *wanted.extras]
                if not need.marker or any(need.marker.evaluate({"extra": e}) for e in extras):
                    waiting.append(need)
        # JupyterLab's own pages, and its widgets. nbgrader's extensions are not the kit's.
        for shared in ("lab", "kernels", "labextensions/@jupyter-widgets"):
            link = self.root / "share/jupyter" / shared
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(Path(sys.prefix, "share/jupyter", shared))

    def install_handout(self, folder):
        self.pip("install", "--no-compile", "-r", "requirements.txt", cwd=folder)


def unzip_handout(course, into):
    """Returns the handout's folder."""
    with zipfile.ZipFile(course.root / "handout.zip") as archive:
        archive.extractall(into)
        [top] = {name.split("/")[0] for name in archive.namelist()}
    return into / top


def kit_of(handout):
    [wheel] = handout.glob("*.whl")
    return zipfile.Path(wheel)


def kit_requirements(handout):
    [info] = [entry for entry in kit_of(handout).iterdir() if entry.name.endswith(".dist-info")]
    return metadata.PathDistribution(info).requires
