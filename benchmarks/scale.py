"""python -m benchmarks.scale [STUDENTS]...: `grade`, `feedback` and `report` as a class grows."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from autograder.course import Course
from benchmarks.commands import (
    BIN,
    finish,
    print_headings,
    print_row,
    simulated_course,
    start,
    timed,
    wordlabs,
)
from benchmarks.grading import check_marks

LAB = "03-tf-idf"
SIZES = (200, 2000)


def grade(course: Course) -> tuple[float, int]:
    """The seconds, and the most memory that all its processes held, shared pages counted once."""
    started, peak = time.perf_counter(), 0
    process = start(course.root, BIN / "wordlabs", "grade")
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        # Looking costs time too, so it is done seldom.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
    finish(course.root, process)
    return time.perf_counter() - started, peak


def take_pages(course: Course, size: int) -> None:
    """Leaves no page that the next writer could pass over."""
    written = len(list(course.feedback.glob(f"*/{LAB}/*.html")))
    if written != size:
        sys.exit(f"{written} pages were written for {size} students.")
    shutil.rmtree(course.feedback)


def main(sizes: list[int]) -> None:
    grading = ("`grade`", "A notebook", "Peak memory")
    print_headings("Students", *grading, "`report`", "`feedback`", "`nbgrader generate_feedback`")
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            course = simulated_course(Path(folder), [LAB], size)
            seconds, peak = grade(course)
            check_marks(course)
            report, feedback = (wordlabs(course, step, LAB) for step in ("report", "feedback"))
            take_pages(course, size)
            theirs = ""
            if size == sizes[0]:
                course.config_file.write_text("")
                elapsed = timed(course.root, BIN / "nbgrader", "generate_feedback", LAB)
                take_pages(course, size)
                theirs = f"{elapsed:.1f} s ({elapsed / feedback:.0f}×)"
        figures = (f"{seconds:.1f} s", f"{seconds / size * 1000:.0f} ms", f"{peak / 1e6:.0f} MB")
        print_row(f"{size:,}", *figures, f"{report:.1f} s", f"{feedback:.1f} s", theirs)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:] or SIZES)))
