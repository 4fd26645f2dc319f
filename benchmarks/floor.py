"""python -m benchmarks.floor LAB, in a course: the processor time of the code that must run.

Each submission's cells are compiled and run, and its answers probed, in this one warm process: no
shell, confinement, repair, judging or recording is counted. That is the floor. Then the same is
done again in a fork for each, which is the least that keeps students apart. Use made-up work only.
"""

import contextlib
import gc
import io
import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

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


@dataclass
class Work:
    """The code that must run for one submission."""

    cells: list[str]
    solutions: str
    probes: list[tuple[Any, ...]] = field(default_factory=list)

    @classmethod
    def of(cls, plan: Plan, folder: Path) -> "Work":
        """Found by running it, which also imports what it uses."""
        [handed], _ = read_notebooks(Files.read(folder, plan.limits))
        cells = to_run(rebuild(plan.blueprints[0], handed.pieces)).values()
        work = cls(list(cells), plan.solutions[0])
        prober = work.run_cells()

        def noting(*probe: Any, **_: Any) -> Probed:
            work.probes.append(probe)
            return prober(*probe)

        assessor = Assessor(noting)
        for key in plan.keys.values():
            assessor.assess(key)
        return work

    def run_cells(self) -> LocalProber:
        prober = LocalProber({"__name__": "__main__"}, self.solutions)
        with contextlib.redirect_stdout(io.StringIO()):
            for source in self.cells:
                with contextlib.suppress(Exception):
                    exec(source, prober.names)
        return prober

    def run(self) -> None:
        prober = self.run_cells()
        for probe in self.probes:
            prober(*probe)

    def run_in_a_fork(self) -> None:
        if (pid := os.fork()) == 0:
            self.run()
            os._exit(0)
        if os.waitpid(pid, 0)[1]:
            sys.exit("A fork failed.")


def main(lab: str, result: Path) -> None:
    course = Course.open()
    with Launcher.for_course(course) as launcher:
        plan = released_plan(course, lab, launcher)
    measured: dict[str, Any] = {"modules": plan.surroundings.modules}
    with course_data.using(course.data, plan.surroundings.vectors):
        works = [Work.of(plan, course.submitted / s / lab) for s in course.students(lab)]
        for name, run in (("floor", Work.run), ("forked", Work.run_in_a_fork)):
            gc.collect()
            gc.freeze()
            started = sum(os.times()[:4])
            for work in works:
                run(work)
            measured[name] = sum(os.times()[:4]) - started
    result.write_text(json.dumps(measured))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
