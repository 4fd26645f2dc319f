"""Timing whole processes, as a user would start them."""

import os
import subprocess
import sys
import time
from pathlib import Path

from autograder.build.course_folder import make_course
from autograder.course import Course

BIN = Path(sys.executable).parent


def start(folder: Path, program: Path, *arguments: object, **variables: str) -> subprocess.Popen:
    # Kernels are started as plain `python`.
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    with (folder / "benchmark.log").open("ab") as log:
        return subprocess.Popen(
            [program, *map(str, arguments)],
            cwd=folder,
            env=os.environ | variables | {"PATH": path},
            stdout=log,
            stderr=log,
        )


def finish(folder: Path, *processes: subprocess.Popen) -> None:
    for process in processes:
        if process.wait():
            log = (folder / "benchmark.log").read_text(errors="replace")
            sys.exit(f"{process.args!r} failed:\n{log[-3000:]}")


def timed(folder: Path, program: Path, *arguments: object, **variables: str) -> float:
    started = time.perf_counter()
    finish(folder, start(folder, program, *arguments, **variables))
    return time.perf_counter() - started


def wordlabs(course: Course, *arguments: object) -> float:
    return timed(course.root, BIN / "wordlabs", *arguments)


def simulated_course(folder: Path, labs: list[str], students: int, seed: int = 0) -> Course:
    make_course(folder, seed=0)
    course = Course.open(folder)
    wordlabs(course, "build", *labs)
    wordlabs(course, "simulate", *labs, "--students", students, "--seed", seed)
    return course


def print_row(*values: object) -> None:
    print(f"| {' | '.join(map(str, values))} |", flush=True)


def print_headings(*headings: str) -> None:
    print()
    print_row(*headings)
    print("|---" * len(headings) + "|")
