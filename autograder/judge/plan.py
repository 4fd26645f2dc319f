"""All that is needed to grade one lab, gathered once. It can be sent to another machine."""

from dataclasses import dataclass, replace

from autograder import cells, library
from autograder.cells import Notebook
from autograder.course import Course
from autograder.intake.choose import Likeness
from autograder.judge.keys import load_keys
from autograder.repair.blueprint import Blueprint
from autograder.repair.code import imported_modules
from autograder.run.ahead import Surroundings, top_level
from autograder.run.launcher import Launcher
from autograder.settings import Limits
from wordlabs.checking.key import Key
from wordlabs.errors import WordlabsError

_NEVER_AHEAD = ("autograder", "solutions", "__main__", "__mp_main__")


@dataclass
class Plan:
    lab: str
    blueprints: list[Blueprint]
    keys: dict[str, Key]
    solutions: list[str]
    surroundings: Surroundings
    data_files: dict[str, bytes]
    limits: Limits
    # Of every notebook in the course, to tell when another lab was handed in.
    likenesses: list[Likeness]

    def surroundings_for(self, sources: list[str]) -> Surroundings:
        named = top_level(module for source in sources for module in imported_modules(source))
        return replace(self.surroundings, libraries=named)


def read_blueprints(course: Course, lab: str) -> list[Blueprint]:
    blueprints = []
    for source in course.notebooks(lab):
        release = course.release / lab / source.name
        if not release.exists():
            raise WordlabsError(f"{lab} has no release yet: run `wordlabs build {lab}`.")
        blueprints.append(Blueprint.of(source.stem, *map(cells.read_notebook, (source, release))))
    return blueprints


def likenesses(course: Course) -> list[Likeness]:
    releases: dict[tuple[str, str], Notebook] = {
        (file.parent.name, file.stem): cells.read_notebook(file)
        for file in sorted(course.release.glob("[!.]*/[!.]*.ipynb"))
    }
    return [Likeness.of(lab, Blueprint.of(name, nb, nb)) for (lab, name), nb in releases.items()]


def released_plan(course: Course, lab: str, launcher: Launcher, seed: int | None = None) -> Plan:
    vectors = library.released_vectors(course, lab)
    return make_plan(course, lab, read_blueprints(course, lab), vectors, launcher, seed)


def make_plan(
    course: Course,
    lab: str,
    blueprints: list[Blueprint],
    vectors: str,
    launcher: Launcher,
    seed: int | None = None,
) -> Plan:
    exercises = {name: module for b in blueprints for name, module in b.exercises.items()}
    modules = {
        module: load_keys(course, module, vectors, launcher, seed)
        for module in dict.fromkeys(exercises.values())
    }
    for name, module in exercises.items():
        if name not in modules[module].keys:
            raise WordlabsError(f"{library.checks_file(course, module)} has no check of {name}.")
    always_run = [s for b in blueprints for s in b.slots if s.is_code and not s.display_only]
    imports = [name for keys in modules.values() for name in keys.imports]
    imports += [name for slot in always_run for name in imported_modules(slot.text)]
    ahead = tuple(m for m in dict.fromkeys(imports) if m.partition(".")[0] not in _NEVER_AHEAD)
    return Plan(
        lab,
        blueprints,
        {name: modules[module].keys[name] for name, module in exercises.items()},
        [keys.solutions for keys in modules.values()],
        Surroundings(vectors, ahead),
        {name: file.read_bytes() for name, file in library.data_files(course, lab).items()},
        course.limits,
        [Likeness.of(lab, blueprint) for blueprint in blueprints],
    )
