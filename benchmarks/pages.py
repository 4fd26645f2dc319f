"""python -m benchmarks.pages [STUDENTS]...: `feedback` beside nbgrader's, and `report`.

Each class is simulated and graded on lab 03. nbgrader is timed on the first class only.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.build.course_folder import make_course
from autograder.course import Course
from benchmarks.term import LAB, seconds

SIZES = (200, 2000)
TARGET = 5


def nbgrader_seconds(course: Course) -> float:
    """With no settings, on the same graded notebooks and gradebook."""
    course.config_file.write_text("")
    command = [str(Path(sys.executable).with_name("nbgrader")), "generate_feedback", LAB]
    started = time.perf_counter()
    subprocess.run(command, cwd=course.root, check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def take_pages(course: Course, size: int) -> None:
    """Leaves no page that the next writer could pass over."""
    written = len(list(course.feedback.glob(f"*/{LAB}/*.html")))
    if written != size:
        sys.exit(f"{written} pages were written for {size} students.")
    shutil.rmtree(course.feedback)


def main() -> None:
    print("| Students | `report` | `feedback` | `nbgrader generate_feedback` |\n|--:|--:|--:|--:|")
    ratio = None
    for size in map(int, sys.argv[1:] or SIZES):
        with tempfile.TemporaryDirectory() as folder:
            make_course(Path(folder), seed=0)
            course = Course.open(Path(folder))
            for step in (["build"], ["simulate", "--students", str(size)], ["grade"]):
                seconds(course, *step, LAB)
            report, feedback = (seconds(course, step, LAB) for step in ("report", "feedback"))
            take_pages(course, size)
            theirs = ""
            if ratio is None:
                elapsed = nbgrader_seconds(course)
                take_pages(course, size)
                ratio = elapsed / feedback
                theirs = f"{elapsed:.1f} s, {ratio:.0f} times as long"
        print(f"| {size:,} | {report:.1f} s | {feedback:.1f} s | {theirs} |", flush=True)
    if ratio is not None and ratio < TARGET:
        sys.exit(f"Missed: `feedback` should be {TARGET} times faster.")


if __name__ == "__main__":
    main()
