"""Commands for making a course and its labs: init, build, nbval and audit."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.common import Labs
from autograder.commands.printing import print_table, progress_bar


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


def nbval(
    labs: Labs = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Store new outputs.")] = False,
) -> None:
    """Run the sources, and compare their outputs with those stored."""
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
