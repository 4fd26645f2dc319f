"""The files behind a lab: its solutions, checks, catalogue and data.

A course folder's own copy of a file comes before the one that was installed.
"""

import importlib.util
import json
import sys
from pathlib import Path

import autograder.checks
from autograder.authoring import Check
from autograder.course import Course
from wordlabs.errors import WordlabsError

INSTALLED = Path(__file__).parent.parent


def _find(course: Course, relative: str) -> Path:
    own = course.root / relative
    return own if own.exists() or not (INSTALLED / relative).exists() else INSTALLED / relative


def solutions_file(course: Course, module: str) -> Path:
    return _find(course, f"solutions/{module}.py")


def checks_file(course: Course, module: str) -> Path:
    return _find(course, f"autograder/checks/{module}.py")


def catalogue_file(course: Course, module: str) -> Path:
    return _find(course, f"autograder/catalogue/{module}.toml")


def files(course: Course, module: str) -> list[Path]:
    main = [find(course, module) for find in (solutions_file, checks_file, catalogue_file)]
    # A long check module may keep its cases in another, such as tfidf_cases.py.
    return [*main, *checks_file(course, module).parent.glob(f"{module}_*.py")]


def read(file: Path) -> str:
    if not file.is_file():
        raise WordlabsError(f"{file} is named by a notebook, but does not exist.")
    return file.read_text("utf-8-sig")


def checks(course: Course, module: str) -> dict[str, Check]:
    """The checks in a module, in the order written."""
    file = checks_file(course, module)
    # So that its imports of other check modules find the course's copies too.
    autograder.checks.__path__.insert(0, str(file.parent))
    spec = importlib.util.spec_from_file_location(f"autograder.checks.{module}", file)
    assert spec is not None
    loaded = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        exec(compile(read(file), file, "exec"), vars(loaded))
    except (ImportError, NameError, SyntaxError) as error:
        raise WordlabsError(f"{file}: {type(error).__name__}: {error}") from error
    return {name: value for name, value in vars(loaded).items() if isinstance(value, Check)}


def data_files(course: Course, lab: str) -> dict[str, Path]:
    """The files beside a lab's source notebooks, by their names within its folder."""
    folder = course.source / lab
    notebooks = course.notebooks(lab)
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if path.is_file()
        and path not in notebooks
        and not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def record_file(course: Course, lab: str) -> Path:
    """Where `build` puts what the kit must know of a lab."""
    return course.data / "labs" / f"{lab}.json"


def released_vectors(course: Course, lab: str) -> str:
    record = record_file(course, lab)
    return json.loads(record.read_bytes())["vectors"] if record.exists() else "starter"


def kit_data(course: Course, labs: list[str]) -> dict[str, Path]:
    """The course's data that these labs need, by name within its folder."""
    from wordlabs import vectors

    found = [record_file(course, lab) for lab in labs] + own_kit_files(course)
    for name in {released_vectors(course, lab) for lab in labs}:
        found += vectors.files(name, course.data)
    return {file.relative_to(course.data).as_posix(): file for file in sorted(found)}


def own_kit_files(course: Course) -> list[Path]:
    """What the instructor has put in the kit, as against what commands have."""
    found = (file.relative_to(course.data) for file in course.data.rglob("*") if file.is_file())
    return [
        course.data / name
        for name in found
        if name.parts[0] not in ("labs", "vectors") and not any(p[0] == "." for p in name.parts)
    ]
