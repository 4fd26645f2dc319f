"""Commands for making a course and its labs: init, build, nbval and audit."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import print_table, progress_bar, say
from wordlabs.errors import WordlabsError


def register(app: typer.Typer) -> None:
    for command in (init, build, nbval, audit):
        app.command()(command)


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a course folder, with all the labs."""
    from autograder.build.course_folder import make_course

    make_course(folder)
    print(f"Made a course in {folder}. Next: change to it, and run `wordlabs build`.")


def build(labs: Labs = None) -> None:
    """Make the students' notebooks and their handout from the sources."""
    from autograder.build.handout import HANDOUT
    from autograder.build.lab import build_labs
    from autograder.course import Course
    from autograder.grading import course_lock
    from autograder.run.launcher import Launcher

    course = Course.open()
    chosen = course.labs(labs)
    with (
        course_lock(course),
        Launcher.for_course(course) as launcher,
        progress_bar("Building", len(chosen)) as advance,
    ):
        built = build_labs(course, chosen, launcher, advance)
    rows = []
    for one in built:
        slots = [slot for blueprint in one.plan.blueprints for slot in blueprint.slots]
        automatic = sum(slot.points or 0 for slot in slots if slot.test)
        by_hand = sum(slot.points or 0 for slot in slots if not slot.test)
        state = "built" if one.changed else "unchanged"
        rows.append((one.plan.lab, f"{automatic:g}", f"{by_hand:g}", state))
    print_table(("Lab", "Automatic marks", "Marks by hand", "Release"), rows)
    print(f"Give students {HANDOUT}. It holds every lab that has been built.")


def nbval(
    labs: Labs = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Store new outputs.")] = False,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Run the hidden tests on this student's work.")
    ] = None,
) -> None:
    """Run the sources, and compare their outputs with those stored.

    With --student it is a second opinion, which sets no marks. Exits with 1 if a test fails.
    """
    if student is not None:
        if refresh:
            raise typer.BadParameter("--refresh is for the sources, not for a student's work.")
        raise typer.Exit(0 if _nbval_student(labs, student) else 1)

    from autograder.course import Course
    from autograder.regression.sources import compare_outputs, refresh_outputs

    course = Course.open()
    notebooks = [file for lab in course.labs(labs) for file in course.notebooks(lab)]
    if not refresh:
        raise typer.Exit(compare_outputs(course, notebooks))
    with progress_bar("Running", len(notebooks)) as advance:
        for file in notebooks:
            refresh_outputs(file)
            advance()
    print(f"Stored the outputs of {', '.join(file.name for file in notebooks)}.")


def _nbval_student(labs: list[str] | None, student: str) -> bool:
    from autograder.course import Course
    from autograder.run.launcher import Launcher, require_confinement

    course = Course.open()
    chosen = course.labs(labs)
    handed_in = [lab for lab in chosen if student in course.students(lab)]
    if not handed_in:
        raise WordlabsError(f"{student!r} has handed in nothing for {', '.join(chosen)}.")
    require_confinement()

    from autograder.regression.student import second_opinion

    with Launcher.for_course(course, confined=True) as launcher:
        found = [
            (lab, f) for lab in handed_in for f in second_opinion(course, lab, student, launcher)
        ]
    failed = [(lab, finding) for lab, finding in found if finding.failure]
    for lab, finding in failed:
        say(f"{lab}, {finding.test}:", *(f"  {line}" for line in finding.failure.split("\n")), "")
    rows = [(lab, f.test, "failed" if f.failure else "passed") for lab, f in found]
    print_table(("Lab", "Test", "nbval"), rows)
    return not failed


def audit(
    labs: Labs = None,
    seeds: Annotated[
        int, typer.Option(min=1, help="The course's seed, and more to this many.")
    ] = 1,
) -> None:
    """Measure how well the checks tell right answers from wrong ones.

    Exits with 1 if a check falls short.
    """
    from autograder.audit.labs import audit_labs
    from autograder.audit.summary import HEADINGS, faults, rows, survivors
    from autograder.course import Course

    course = Course.open()
    chosen = course.labs(labs)
    with progress_bar("Auditing", len(chosen)) as advance:
        audits = audit_labs(course, chosen, seeds, advance)
    print_table(HEADINGS, rows(audits))
    found = faults(audits)
    for paragraph in (*survivors(audits), *found):
        print(paragraph, end="\n\n")
    if found:
        raise typer.Exit(1)
