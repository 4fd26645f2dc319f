"""python -m benchmarks.floor LAB, in a course: the processor time of the code that must run.

Each submission's cells are compiled and run, and its answers probed, in this one warm process:
no fork, shell, confinement, repair, judging or recording is counted. Run it on made-up work only.
"""

import contextlib
import gc
import io
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.course import Course
from autograder.hidden import LocalProber
from autograder.intake.files import Files
from autograder.intake.notebooks import read_notebooks
from autograder.judge.assess import Assessor, Probed
from autograder.judge.plan import Plan, released_plan
from autograder.repair.rebuild import rebuild
from autograder.run.launcher import Launcher
from autograder.run.selection import to_run
from wordlabs import course_data
from wordlabs.checking.key import Case


class Stopwatch:
    seconds = 0.0

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        started = time.process_time()
        yield
        self.seconds += time.process_time() - started


def run_submission(plan: Plan, folder: Path, stopwatch: Stopwatch) -> None:
    [handed], _ = read_notebooks(Files.read(folder, plan.limits))
    local = LocalProber({"__name__": "__main__"}, plan.solutions[0])
    for source in to_run(rebuild(plan.blueprints[0], handed.pieces)).values():
        with (
            contextlib.redirect_stdout(io.StringIO()),
            stopwatch.running(),
            contextlib.suppress(Exception),
        ):
            exec(source, local.names)

    def prober(
        name: str, cases: Sequence[Case], earlier: Sequence[str], stand_ins: Sequence[str]
    ) -> Probed:
        with stopwatch.running():
            return local(name, cases, earlier, stand_ins)

    assessor = Assessor(prober)
    for key in plan.keys.values():
        assessor.assess(key)


def main(lab: str, result: Path) -> None:
    course = Course.open()
    with Launcher.for_course(course) as launcher:
        plan = released_plan(course, lab, launcher)
    # The first pass imports what the class uses, and is not counted.
    for students in (course.students(lab)[:20], course.students(lab)):
        gc.freeze()
        stopwatch = Stopwatch()
        for student in students:
            with course_data.using(course.data, plan.surroundings.vectors):
                run_submission(plan, course.submitted / student / lab, stopwatch)
    result.write_text(str(stopwatch.seconds))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
