"""python -m benchmarks.grading: one class, graded by wordlabs, nbgrader and Otter."""

import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from autograder.audit.simulate import expected_marks
from autograder.course import Course
from autograder.pool import cores
from autograder.record.marks import read_results
from benchmarks.commands import BIN, print_headings, print_row, simulated_course, timed, wordlabs
from benchmarks.peers import Sample, install_otter

_PROJECT = Path(__file__).parent.parent
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def floor(course: Course, lab: str) -> float:
    result = course.root / "floor.txt"
    arguments = ("-P", "-m", "benchmarks.floor", lab, result)
    timed(course.root, Path(sys.executable), *arguments, PYTHONPATH=str(_PROJECT), **_ONE_THREAD)
    return float(result.read_text()) / cores()


def check_marks(course: Course) -> None:
    for lab, expected in expected_marks(course).items():
        if {s: round(r.score, 2) for s, r in read_results(course, lab).items()} != expected:
            sys.exit(f"The marks for {lab} are not those expected.")


def main(
    labs: Annotated[list[str] | None, typer.Argument()] = None,
    students: int = 200,
    seed: int = 0,
    sample: Annotated[int, typer.Option(help="Students that each nbgrader run grades.")] = 4,
    otter_sample: Annotated[int, typer.Option(help="0 leaves Otter out.")] = 2,
) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        otter = install_otter(scratch / "otter") if otter_sample else None
        course = simulated_course(scratch / "course", labs or [], students, seed)
        labs = course.labs(labs)
        together = wordlabs(course, "grade")
        check_marks(course)
        nothing_new = wordlabs(course, "grade")

        print(f"{students} students, {cores()} cores. Seconds, and times as long as wordlabs.")
        peers = ("nbgrader", "nbgrader, a process a core", "nbgrader, no display cells", "Otter")
        print_headings("Lab", "wordlabs", "Floor", "Times the floor", *peers)
        columns, singles = [], []
        for lab in labs:
            (folder := scratch / lab).mkdir()
            ours = wordlabs(course, "grade", lab, "--force")
            some, one = (Sample(course, lab, size, folder) for size in (sample, 1))
            row = [
                floor(course, lab),
                some.nbgrader(),
                some.nbgrader(processes=min(cores(), sample)),
            ]
            row.append(some.nbgrader(displays=False))
            row.append(Sample(course, lab, otter_sample, folder).otter(otter) if otter else 0)
            columns.append(row)
            _print_times(lab, ours, *row)
            plain = one.plain_course(one.students, displays=True)
            theirs = timed(plain, BIN / "nbgrader", "autograde", lab)
            mine = wordlabs(course, "grade", lab, "--force", "--student", one.students[0])
            singles.append((lab, f"{mine:.1f}", f"{theirs:.1f}"))
        _print_times("All, in one call", together, *map(sum, zip(*columns, strict=True)))
        check_marks(course)

        print_headings("One student", "wordlabs", "nbgrader")
        for single in singles:
            print_row(*single)
        print(f"\n`grade` with nothing new: {nothing_new:.2f} s.")
        print(f"`--help`: {sorted(wordlabs(course, '--help') for _ in range(5))[2]:.2f} s.")


def _print_times(label: str, ours: float, least: float, *peers: float) -> None:
    compared = (f"{peer:,.0f} ({peer / ours:.0f}×)" if peer else "-" for peer in peers)
    print_row(label, f"{ours:.1f}", f"{least:.1f}", f"{ours / least:.1f}", *compared)


if __name__ == "__main__":
    typer.run(main)
