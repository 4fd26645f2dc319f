"""python -m benchmarks.term: `import` and `export` as the class grows.

One submission of lab 03 is graded, and its result is recorded for everyone.
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import replace
from pathlib import Path

from autograder.build.course_folder import make_course
from autograder.course import Course
from autograder.record.gradebook import open_gradebook
from autograder.record.marks import read_results
from autograder.record.write import Recorder

LAB = "03-tf-idf"
SIZES = (500, 2000, 8000)
IMPORT = ("import", LAB, "class.zip", "--roster", "grades.csv")
EXPORT = ("export", "--provisional", "--output", "out.csv")


def seconds(course: Course, *arguments: str) -> float:
    command = [str(Path(sys.executable).with_name("wordlabs")), *arguments]
    started = time.perf_counter()
    subprocess.run(command, cwd=course.root, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def write_canvas_downloads(course: Course, size: int) -> None:
    notebook = (course.release / LAB / f"{LAB}.ipynb").read_bytes()
    rows = ["Student,ID,SIS Login ID,Section,Lab 3 (7001)", "Points Possible,,,,20.00"]
    with zipfile.ZipFile(course.root / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, size + 1):
            archive.writestr(f"name_{number}_{size + number}_{LAB}.ipynb", notebook)
            rows.append(f"Name,{number},student{number},NLP 101,")
    (course.root / "grades.csv").write_text("\n".join(rows))


def grade_everyone_alike(course: Course) -> None:
    seconds(course, "grade", LAB, "--student", "student1")
    result = read_results(course, LAB)["student1"]
    with open_gradebook(course) as gradebook:
        recorder = Recorder(gradebook, LAB)
        for student in course.students(LAB):
            recorder.record(replace(result, student=student))
        gradebook.db.commit()


def measure(root: Path, size: int) -> list[float]:
    make_course(root, seed=0)
    course = Course.open(root)
    seconds(course, "build", LAB)
    write_canvas_downloads(course, size)
    times = [seconds(course, *IMPORT), seconds(course, *IMPORT)]
    grade_everyone_alike(course)
    times.append(seconds(course, *EXPORT, "--format", "csv"))
    times.append(seconds(course, *EXPORT, "--format", "canvas", "--template", "grades.csv"))
    return times


def main() -> None:
    print(
        "| Students | Import | Import again | Export CSV | Export Canvas |\n|---|---|---|---|---|"
    )
    for size in map(int, sys.argv[1:] or SIZES):
        with tempfile.TemporaryDirectory() as folder:
            times = measure(Path(folder), size)
        print(f"| {size:,} | {' | '.join(f'{t:.1f} s' for t in times)} |", flush=True)


if __name__ == "__main__":
    main()
