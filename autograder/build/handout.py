"""Packs all that a student needs: the built labs, the kit as a wheel, and a read-me."""

import base64
import hashlib
import io
import json
import re
import tomllib
import zipfile
from pathlib import Path

from autograder import library
from autograder.build.course_folder import PROJECT
from autograder.build.release import to_bytes, work_digest
from autograder.course import Course
from autograder.digests import digest
from autograder.storage import write_whole
from wordlabs import course_data
from wordlabs.errors import WordlabsError

HANDOUT = "handout.zip"
# The kit has a name and a folder of its own, and a .pth file puts it late on the path. So pip
# replaces nothing of an instructor's wordlabs, and Python still finds theirs first.
_KIT = "wordlabs_kit"
_NOT_WORTH_COMPRESSING = (".npz", ".vectors", ".whl")

Files = dict[str, bytes]


def check_other_labs(course: Course, building: list[str]) -> None:
    """Raises now what `write_handout` would raise about labs that were built before."""
    others = [lab for lab in _built_labs(course) if lab not in building]
    library.kit_data(course, others)
    for lab in others:
        _released(course, lab)


def write_handout(course: Course) -> None:
    labs = _built_labs(course)
    name, wheel = _wheel(_kit(course, labs))
    files = {
        "README.md": (PROJECT / "docs" / "students.md").read_bytes(),
        "requirements.txt": f"./{name}\n".encode(),
        name: wheel,
    }
    for lab in labs:
        files |= _released(course, lab)
    # Unpacked beside an older handout, a newer one must not overwrite the student's work.
    top = f"handout-{_fingerprint(files)}"
    write_whole(course.root / HANDOUT, _zip({f"{top}/{n}": files[n] for n in files}))


def _built_labs(course: Course) -> list[str]:
    return [
        lab
        for lab in course.labs()
        if library.record_file(course, lab).exists() and (course.release / lab).is_dir()
    ]


def _released(course: Course, lab: str) -> Files:
    """Only what `build` wrote: an instructor may have solved the lab in release/ since."""
    record = json.loads(library.record_file(course, lab).read_bytes())
    files = {}
    for name, built in record["released"].items():
        file = course.release / lab / name
        content = file.read_bytes() if file.is_file() else None
        if content is None or work_digest(name, content) != built:
            raise WordlabsError(
                f"{file.relative_to(course.root)} is not as it was built, so it can't go into the "
                f"handout. Build {lab} too, or move its folder out of {course.release.name}/ to "
                "leave it out.\nNothing was changed."
            )
        is_lab = course.source / lab / name in course.notebooks(lab)
        files[f"{lab}/{name}"] = _without_outputs(content) if is_lab else content
    return files


def _without_outputs(content: bytes) -> bytes:
    notebook = json.loads(content)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return to_bytes(notebook)


def _kit(course: Course, labs: list[str]) -> Files:
    """The installed package, with this course's data in place of its own."""
    package, data = library.INSTALLED / "wordlabs", course_data.LOCATION
    files = {data / name: file for name, file in library.kit_data(course, labs).items()}
    for file in package.rglob("*"):
        name = file.relative_to(library.INSTALLED)
        is_litter = any(part[0] == "." or part == "__pycache__" for part in name.parts)
        if file.is_file() and not is_litter and not name.is_relative_to(data):
            files[name] = file
    return {Path(_KIT, name).as_posix(): file.read_bytes() for name, file in files.items()}


def _wheel(kit: Files) -> tuple[str, bytes]:
    """The wheel's file name and content."""
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))
    project, needed = settings["project"], settings["tool"]["wordlabs"]["kit-dependencies"]
    needs = [f"Requires-Python: {project['requires-python']}"] + [
        f"Requires-Dist: {line}"
        for line in project["dependencies"]
        if re.split(r"[^\w.-]", line)[0] in needed
    ]
    # pip passes over a wheel whose version it already has.
    version = f"{project['version']}+kit{_fingerprint(kit, *needs)}"
    info = f"{_KIT}-{version}.dist-info"
    files = kit | {
        f"{_KIT}.pth": _lines(_KIT),
        f"{info}/METADATA": _lines(
            "Metadata-Version: 2.1", f"Name: {_KIT}", f"Version: {version}", *needs
        ),
        f"{info}/WHEEL": _lines("Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"),
        f"{info}/LICENSE": (PROJECT / "LICENSE").read_bytes(),
        # It credits the texts that the starter vectors were trained on.
        f"{info}/starter.md": (PROJECT / "docs" / "starter.md").read_bytes(),
    }
    record = [_record_line(name, files[name]) for name in sorted(files)]
    files[f"{info}/RECORD"] = _lines(*record, f"{info}/RECORD,,")
    return f"{_KIT}-{version}-py3-none-any.whl", _zip(files)


def _record_line(name: str, content: bytes) -> str:
    hashed = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    quoted = name.replace('"', '""')
    return f'"{quoted}",sha256={hashed},{len(content)}'


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _fingerprint(files: Files, *more: str) -> str:
    return digest({name: hashlib.sha256(files[name]).hexdigest() for name in files}, more)[:8]


def _zip(files: Files) -> bytes:
    """With no dates and in order of name, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            if not name.endswith(_NOT_WORTH_COMPRESSING):
                entry.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(entry, files[name])
    return packed.getvalue()
