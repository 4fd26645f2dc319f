"""python -m benchmarks.term: `import` and `export` as the class grows.

One submission of lab 03 is graded, and its result is recorded for everyone.
"""

import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from autograder.build.course_folder import make_course
from autograder.course import Course
from autograder.record.gradebook import transaction
from autograder.record.marks import read_results
from autograder.record.write import Recorder
from benchmarks.commands import print_headings, print_row, wordlabs

LAB = "03-tf-idf"
SIZES = (200, 2000)
IMPORT = ("import", LAB, "class.zip", "--roster", "grades.csv")
EXPORT = ("export", "--provisional", "--output", "out.csv")


def write_canvas_downloads(course: Course, size: int) -> None:
    notebook = (course.release / LAB / f"{LAB}.ipynb").read_bytes()
    rows = ["Student,ID,SIS Login ID,Section,Lab 3 (7001)", "Points Possible,,,,20.00"]
    with zipfile.ZipFile(course.root / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(1, size + 1):
            archive.writestr(f"name_{number}_{size + number}_{LAB}.ipynb", notebook)
            rows.append(f"Name,{number},student{number},NLP 101,")
    (course.root / "grades.csv").write_text("\n".join(rows))


def grade_everyone_alike(course: Course) -> None:
    wordlabs(course, "grade", LAB, "--student", "student1")
    result = read_results(course, LAB)["student1"]
    with transaction(course) as connection:
        recorder = Recorder(connection, LAB)
        for student in course.students(LAB):
            recorder.record(replace(result, student=student))


def measure(root: Path, size: int) -> list[float]:
    make_course(root, seed=0)
    course = Course.open(root)
    wordlabs(course, "build", LAB)
    write_canvas_downloads(course, size)
    times = [wordlabs(course, *IMPORT), wordlabs(course, *IMPORT)]
    grade_everyone_alike(course)
    times.append(wordlabs(course, *EXPORT, "--format", "csv"))
    times.append(wordlabs(course, *EXPORT, "--format", "canvas", "--template", "grades.csv"))
    return times


def main() -> None:
    print_headings("Students", "Import", "Import again", "Export CSV", "Export Canvas")
    for size in map(int, sys.argv[1:] or SIZES):
        with tempfile.TemporaryDirectory() as folder:
            times = measure(Path(folder), size)
        print_row(f"{size:,}", *(f"{seconds:.1f} s" for seconds in times))


if __name__ == "__main__":
    main()
