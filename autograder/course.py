"""A course folder: its settings, and where things are in it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from traitlets import TraitError
from traitlets.config import Config, Configurable, PyFileConfigLoader

from autograder.settings import Limits, Wordlabs
from wordlabs import course_data
from wordlabs.errors import WordlabsError

CONFIG_FILE = "nbgrader_config.py"
# nbgrader reads this one even when it can't read that.
GUARD_FILE = "nbgrader_config.json"
Section = TypeVar("Section", bound=Configurable)


@dataclass(frozen=True)
class Course:
    root: Path
    config: Config

    @classmethod
    def open(cls, root: Path | None = None) -> "Course":
        root = (root or Path.cwd()).resolve()
        config = Config()
        if (root / CONFIG_FILE).is_file():
            try:
                config = PyFileConfigLoader(CONFIG_FILE, path=str(root)).load_config()
            except Exception as error:
                raise WordlabsError(f"{CONFIG_FILE}: {type(error).__name__}: {error}") from error
        course = cls(root, config)
        if not course.source.is_dir():
            raise WordlabsError(
                f"{root} is not a course folder: it has no {course.source.name}/. "
                "Change to your course's folder, or make one with `wordlabs init DIR`."
            )
        return course

    def section(self, kind: type[Section]) -> Section:
        """The settings `c.<kind>.*`. A misspelt one is an error, not a default."""
        known = kind.class_trait_names(config=True)
        for name in self.config[kind.__name__].keys() - set(known):
            raise WordlabsError(
                f"{CONFIG_FILE}: there is no setting c.{kind.__name__}.{name}. "
                f"There are: {', '.join(known)}."
            )
        try:
            # It is sent to workers, and the rest of the config may hold functions or passwords.
            return kind(config=Config({kind.__name__: self.config[kind.__name__]}))
        except TraitError as error:
            raise WordlabsError(f"{CONFIG_FILE}: {error}") from error

    @property
    def settings(self) -> Wordlabs:
        return self.section(Wordlabs)

    @property
    def limits(self) -> Limits:
        return self.section(Limits)

    @property
    def id(self) -> str:
        return self.config.CourseDirectory.get("course_id", "")

    @property
    def config_file(self) -> Path:
        return self.root / CONFIG_FILE

    @property
    def data(self) -> Path:
        """Files that go to students inside the kit."""
        return self.root / course_data.LOCATION

    @property
    def work(self) -> Path:
        """Caches and locks. Deleting it loses nothing."""
        return self.root / ".wordlabs"

    @property
    def gradebook(self) -> Path:
        url = self.config.CourseDirectory.get("db_url") or "sqlite:///gradebook.db"
        if not url.startswith("sqlite:///"):
            raise WordlabsError(f"{CONFIG_FILE}: the gradebook must be a sqlite:/// file.")
        return self.root / url.removeprefix("sqlite:///")

    def _step(self, name: str) -> Path:
        return self.root / self.config.CourseDirectory.get(f"{name}_directory", name)

    @property
    def source(self) -> Path:
        return self._step("source")

    @property
    def release(self) -> Path:
        return self._step("release")

    @property
    def submitted(self) -> Path:
        return self._step("submitted")

    @property
    def autograded(self) -> Path:
        return self._step("autograded")

    @property
    def feedback(self) -> Path:
        return self._step("feedback")

    def labs(self, chosen: list[str] | None = None) -> list[str]:
        """The labs named, or all of them."""
        labs = [lab for lab in _folders(self.source) if self.notebooks(lab)]
        # A shell's completion offers source/03-tf-idf/.
        wanted = [Path(name).name for name in chosen or []]
        for name in wanted:
            if name not in labs:
                raise WordlabsError(f"There is no lab {name!r}. There are: {', '.join(labs)}.")
        return [lab for lab in labs if not wanted or lab in wanted]

    def notebooks(self, lab: str) -> list[Path]:
        return sorted((self.source / lab).glob("[!.]*.ipynb"))

    def students(self, lab: str) -> list[str]:
        """Those who have a folder for `lab` in submitted/."""
        return [s for s in _folders(self.submitted) if (self.submitted / s / lab).exists()]


def _folders(parent: Path) -> list[str]:
    return sorted(path.name for path in parent.glob("[!.]*") if path.is_dir())
