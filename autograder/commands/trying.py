"""Commands that work on a made-up class: simulate and demo."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import progress_bar
from wordlabs.errors import WordlabsError

Students = Annotated[int, typer.Option(min=1, max=100_000, help="The size of the class.")]
_DEMO_SIGN = ".wordlabs-demo"


def register(app: typer.Typer) -> None:
    for command in (simulate, demo):
        app.command()(command)


def simulate(
    labs: Labs = None,
    students: Students = 30,
    seed: Annotated[int, typer.Option(help="The same seed makes the same class.")] = 0,
) -> None:
    """Fill submitted/ with a made-up class. It refuses to mix with real submissions."""
    from autograder.audit.simulate import simulate
    from autograder.course import Course
    from autograder.intake.lms.receipt import SIMULATED

    course = Course.open()
    simulate(course, course.labs(labs), students, seed)
    where = (course.submitted / SIMULATED).relative_to(course.root)
    print(f"Made a class of {students}. The automatic marks that each should get are in {where}.")


def demo(
    labs: Labs = None,
    students: Students = 12,
    folder: Annotated[Path, typer.Option(help="Where to work.")] = Path("wordlabs-demo"),
) -> None:
    """Build a course, grade a made-up class, and write its feedback and reports."""
    import shutil

    from autograder.audit.simulate import expected_marks, refuse_real_submissions, simulate
    from autograder.build.course_folder import make_course
    from autograder.build.handout import HANDOUT
    from autograder.build.lab import build_labs
    from autograder.commands.marking import grade_class, summarise
    from autograder.course import Course
    from autograder.record.marks import read_results
    from autograder.report.class_report import write_reports
    from autograder.report.feedback import write_feedback
    from autograder.run.launcher import Launcher

    if (folder / _DEMO_SIGN).exists():
        refuse_real_submissions(Course.open(folder))
        shutil.rmtree(folder)
    make_course(folder, seed=0)
    (folder / _DEMO_SIGN).write_text("`wordlabs demo` deletes this folder and makes it anew.\n")
    course = Course.open(folder)
    chosen = course.labs(labs)
    print(f"Building the course in {folder}/ ...")
    # The class is our own code, so it is graded also where it can't be confined.
    with Launcher.for_course(course) as launcher:
        with progress_bar("Building", len(chosen)) as advance:
            build_labs(course, chosen, launcher, advance)
        print(f"Grading a made-up class of {students} ...")
        simulate(course, chosen, students, seed=0)
        grade_class(course, chosen, launcher)
    summarise(course, chosen[:1])
    if chosen[1:]:
        summarise(course, chosen[1:], everyone_up_to=0)
    for lab, marks in expected_marks(course).items():
        for student, result in read_results(course, lab).items():
            if round(result.score, 2) != marks[student]:
                raise WordlabsError(
                    f"{student} got {result.score:g} in {lab}, not {marks[student]}."
                )
    print("Every student got the automatic marks expected. Written answers wait for a marker.")
    pages, reports = write_feedback(course, chosen), write_reports(course, chosen)
    print(f"\nAll that students get:  {folder / HANDOUT}")
    print(f"Feedback, {len(pages)} pages such as:  {folder / pages[0].relative_to(course.root)}")
    print(f"Class reports such as:  {folder / reports[0].relative_to(course.root)}")
