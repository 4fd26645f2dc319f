"""Makes a course folder from the installed package."""

import re
import secrets
import shutil
from pathlib import Path

from autograder.course import CONFIG_FILE, GUARD_FILE
from autograder.library import INSTALLED
from wordlabs import course_data
from wordlabs.errors import WordlabsError

# A wheel carries a copy of what a checkout has at its top.
_TEMPLATE = INSTALLED / "autograder" / "template"
PROJECT = _TEMPLATE if _TEMPLATE.is_dir() else INSTALLED
_FROM_PACKAGES = ("solutions", "autograder/checks", "autograder/catalogue", course_data.LOCATION)
# Without __init__.py these folders can't hide the installed packages from Python.
_LEFT_OUT = shutil.ignore_patterns(".*", "__*", "py.typed", "vectors")
_GITIGNORE = """\
# Students' work and marks, and what can be made again.
.ipynb_checkpoints/
/.wordlabs/
/autograded/
/feedback/
/gradebook.db*
/handout.zip
/reports/
/submitted/
/wordlabs/course-data/vectors/
"""


def make_course(root: Path, seed: int | None = None) -> None:
    if root.exists() and (not root.is_dir() or any(p.name != ".git" for p in root.iterdir())):
        raise WordlabsError(f"{root} already holds something. Choose a new or empty folder.")
    shutil.copytree(PROJECT / "source", root / "source", ignore=_LEFT_OUT)
    for folder in _FROM_PACKAGES:
        shutil.copytree(INSTALLED / folder, root / folder, ignore=_LEFT_OUT)
    # A seed of its own gives the course hidden cases that no other course has.
    seed = secrets.randbelow(10**12) if seed is None else seed
    config = re.sub(
        r"(?<=c.Wordlabs.seed = )\d+", str(seed), (PROJECT / CONFIG_FILE).read_text("utf-8")
    )
    (root / CONFIG_FILE).write_text(config, "utf-8")
    shutil.copyfile(PROJECT / GUARD_FILE, root / GUARD_FILE)
    (root / ".gitignore").write_text(_GITIGNORE)
