"""python -m benchmarks.grading: one class, graded by wordlabs, nbgrader and Otter."""

import json
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from autograder.audit.simulate import expected_marks
from autograder.course import Course
from autograder.pool import cores
from autograder.record.marks import read_results
from autograder.run.launcher import ONE_THREAD
from benchmarks.commands import BIN, print_headings, print_row, simulated_course, timed, wordlabs
from benchmarks.peers import Sample, install_otter

_PROJECT = Path(__file__).parent.parent
_ALL = "All, in one call"
_IMPORT_ALL = """\
import contextlib, gc, importlib, os, sys
gc.disable()
for name in sys.argv[1:]:
    with contextlib.suppress(Exception):
        importlib.import_module(name)
os._exit(0)
"""


@dataclass
class Floor:
    """Processor time, divided by the cores."""

    seconds: float
    forked: float
    modules: list[str]

    @classmethod
    def of(cls, course: Course, lab: str) -> "Floor":
        result = course.root / "floor.txt"
        arguments = ("-P", "-m", "benchmarks.floor", lab, result)
        timed(course.root, Path(sys.executable), *arguments, PYTHONPATH=str(_PROJECT), **ONE_THREAD)
        found = json.loads(result.read_text())
        return cls(found["floor"] / cores(), found["forked"] / cores(), found["modules"])


def print_floors(course: Course, label: str, ours: float, floors: list[Floor]) -> None:
    least, forked = sum(f.seconds for f in floors), sum(f.forked for f in floors)
    modules = dict.fromkeys(name for floor in floors for name in floor.modules)
    started = sum(os.times()[2:4])
    arguments = ("-P", "-c", _IMPORT_ALL, *modules)
    timed(course.root, Path(sys.executable), *arguments, KERAS_BACKEND="torch", **ONE_THREAD)
    imports = (sum(os.times()[2:4]) - started) / cores()
    compared = (f"{time:.1f} ({time / least:.2f}×)" for time in (forked, forked + imports, ours))
    print_row(label, f"{least:.1f}", *compared)


def check_marks(course: Course) -> None:
    for lab, expected in expected_marks(course).items():
        if {s: round(r.score, 2) for s, r in read_results(course, lab).items()} != expected:
            sys.exit(f"The marks for {lab} are not those expected.")


def main(
    labs: Annotated[list[str] | None, typer.Argument()] = None,
    students: int = 200,
    seed: int = 0,
    sample: Annotated[int, typer.Option(help="Students for nbgrader. 0 leaves the peers out.")] = 4,
    otter_sample: Annotated[int, typer.Option(help="0 leaves Otter out.")] = 2,
) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        otter = install_otter(scratch / "otter") if sample and otter_sample else None
        course = simulated_course(scratch / "course", labs or [], students, seed)
        labs = course.labs(labs)
        together = wordlabs(course, "grade")
        check_marks(course)
        nothing_new = wordlabs(course, "grade")
        alone = {lab: wordlabs(course, "grade", lab, "--force") for lab in labs}
        check_marks(course)

        print(f"{students} students, {cores()} cores. Seconds, and times the floor.")
        print_headings("Lab", "Floor", "With a fork each", "And the imports", "wordlabs")
        floors = {lab: Floor.of(course, lab) for lab in labs}
        for lab, floor in floors.items():
            print_floors(course, lab, alone[lab], [floor])
        print_floors(course, _ALL, together, list(floors.values()))
        print(f"\n`grade` with nothing new: {nothing_new:.2f} s.")
        print(f"`--help`: {sorted(wordlabs(course, '--help') for _ in range(5))[2]:.2f} s.")
        if not sample:
            return

        print("\nSeconds, and times as long as wordlabs.")
        peers = ("nbgrader", "nbgrader, a process a core", "nbgrader, no display cells", "Otter")
        print_headings("Lab", "wordlabs", *peers)
        columns, singles = [], []
        for lab in labs:
            (folder := scratch / lab).mkdir()
            some, one = (Sample(course, lab, size, folder) for size in (sample, 1))
            row = [some.nbgrader(), some.nbgrader(processes=min(cores(), sample))]
            row.append(some.nbgrader(displays=False))
            row.append(Sample(course, lab, otter_sample, folder).otter(otter) if otter else 0)
            columns.append(row)
            _print_times(lab, alone[lab], *row)
            plain = one.plain_course(one.students, displays=True)
            theirs = timed(plain, BIN / "nbgrader", "autograde", lab)
            mine = wordlabs(course, "grade", lab, "--force", "--student", one.students[0])
            singles.append((lab, f"{mine:.1f}", f"{theirs:.1f}"))
        _print_times(_ALL, together, *map(sum, zip(*columns, strict=True)))

        print_headings("One student", "wordlabs", "nbgrader")
        for single in singles:
            print_row(*single)


def _print_times(label: str, ours: float, *peers: float) -> None:
    compared = (f"{peer:,.0f} ({peer / ours:.0f}×)" if peer else "-" for peer in peers)
    print_row(label, f"{ours:.1f}", *compared)


if __name__ == "__main__":
    typer.run(main)
