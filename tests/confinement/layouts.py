"""The ways in which wordlabs is installed, each with a course in its hardest place."""

import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

from support.courses import PROJECT, CourseFolder


@dataclass
class Layout:
    course: CourseFolder
    prefix: Path
    # Holds the three packages.
    installed: Path
    temporary: Path
    wordlabs: list


def _environment(prefix, *first):
    """A virtual environment that borrows our libraries. Returns its site-packages."""
    venv.create(prefix, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    (packages / "borrowed.pth").write_text("\n".join(map(str, [*first, *site.getsitepackages()])))
    return packages


def checkout(folder, course):
    """As `make` leaves it: the checkout is the course, and holds .venv."""
    root = shutil.copytree(course.root, folder / "checkout")
    for package in ("autograder", "solutions", "wordlabs"):
        shutil.copytree(PROJECT / package, root / package, dirs_exist_ok=True)
    _environment(root / ".venv", root)
    command = [root / ".venv/bin/python", "-P", "-c", "from autograder.cli import main; main()"]
    return Layout(CourseFolder(root), root / ".venv", root, folder / "tmp", command)


def wheel(folder, course, built):
    """The course and the temporary folder lie in lib/, which students' code may read."""
    prefix = folder / "prefix"
    packages = _environment(prefix)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin/python", "install"]
    options = ["--no-deps", "--no-index", "--no-compile", "--ignore-installed", "--quiet"]
    subprocess.run([*pip, *options, built], check=True)
    root = shutil.copytree(course.root, prefix / "lib" / "course")
    return Layout(
        CourseFolder(root), prefix, packages, prefix / "lib/tmp", [prefix / "bin/wordlabs"]
    )


def build_wheel(folder):
    command = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", folder]
    subprocess.run([*command, PROJECT], check=True, capture_output=True, cwd=folder)
    return next(folder.glob("*.whl"))
