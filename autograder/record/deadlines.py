"""Who was late, and what it costs. Worked out afresh each time that marks are read."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from autograder.course import CONFIG_FILE, Course
from autograder.intake.lms.receipt import Receipt
from autograder.record.due_dates import WHOLE_CLASS, DueDates
from autograder.record.times import (
    course_zone,
    in_utc,
    local,
    read_clock,
    read_deadline,
    read_handed_in,
)
from autograder.settings import Deadlines
from wordlabs.errors import WordlabsError

if TYPE_CHECKING:
    from autograder.record.marks import Marks

WAIVED = "waived"


@dataclass
class Lateness:
    handed_in: datetime | None = None
    # This student's own, with any extension.
    due: datetime | None = None
    # Of the marks earned, automatic and manual alike.
    percent: float = 0
    # For the student, such as "2 days late: 20% off". Empty for work that is on time.
    note: str = ""
    # For the instructor: why the penalty can't be worked out.
    doubt: str = ""


class Schedule:
    """One lab's deadline, extensions and late policy."""

    def __init__(self, course: Course, lab: str) -> None:
        self.course, self.lab = course, lab
        self.policy = course.section(Deadlines)
        self.zone = course_zone(course)
        _check_settings(course, self.policy)
        self.stored = DueDates(course, lab)

        self.due = self.stored.given_due
        if lab in self.policy.due:
            self.due = self._deadline(self.policy.due[lab], f"due[{lab!r}]", self.due)

        self.extended = {s: self.due + by for s, by in self.stored.given_extensions if self.due}
        self.waived = set()
        for student, text in self.policy.extensions.get(lab, {}).items():
            student = str(student)
            if text == WAIVED:
                self.waived.add(student)
            else:
                setting = f"extensions[{lab!r}][{student!r}]"
                self.extended[student] = self._deadline(text, setting, self.extended.get(student))
        self.told = {
            str(student): in_utc(
                read_clock(str(text), self.zone, _named(f"handed_in[{lab!r}]")), self.zone
            )
            for student, text in self.policy.handed_in.get(lab, {}).items()
        }

    def _deadline(self, text: object, setting: str, in_nbgrader: datetime | None) -> datetime:
        moment = read_deadline(str(text), self.zone, _named(setting))
        if in_nbgrader and abs(in_nbgrader - moment) >= timedelta(minutes=1):
            raise WordlabsError(
                f"{_named(setting)} is {local(moment, self.zone)}, but "
                f"{local(in_nbgrader, self.zone)} was set through nbgrader. "
                "Make the two agree, or remove one."
            )
        return moment

    @property
    def students_named(self) -> set[str]:
        return self.waived | self.extended.keys() | self.told.keys()

    def record(self, everyone: list["Marks"]) -> None:
        """Brings nbgrader's fields into line, for formgrader and `nbgrader export`."""
        configured = set(map(str, self.policy.extensions.get(self.lab, {})))
        if self.lab in self.policy.due:
            configured.add(WHOLE_CLASS)
        self.stored.update(self.due, everyone, configured)

    def lateness(self, student: str) -> Lateness:
        # Moving the deadline past an extension must not leave that student worse off.
        due = max(filter(None, (self.due, self.extended.get(student))), default=None)
        folder = self.course.submitted / student / self.lab
        try:
            receipt = Receipt.read(folder)
            handed_in = self.told.get(student) or read_handed_in(folder, receipt, self.zone)
        except WordlabsError as error:
            matters = due and self.policy.percent_per_day and student not in self.waived
            return Lateness(None, due, doubt=str(error) if matters else "")
        if student in self.waived:
            return Lateness(handed_in, max(due, handed_in) if due and handed_in else due)
        if handed_in and due:
            return self._timed(handed_in, due)
        if receipt and receipt.late:
            return self._only_late(student, Lateness(handed_in, due, note="late"))
        return Lateness(handed_in, due)

    def _timed(self, handed_in: datetime, due: datetime) -> Lateness:
        if handed_in <= due + timedelta(minutes=self.policy.grace_minutes):
            return Lateness(handed_in, due)
        # By the wall clock, so that the day on which the clocks change is still one day.
        overdue = handed_in.astimezone(self.zone or UTC) - due.astimezone(self.zone or UTC)
        days = max(1, math.ceil(overdue / timedelta(days=1)))
        percent = min(days * self.policy.percent_per_day, self.policy.most_percent)
        note = f"{days} day{'s' * (days > 1)} late"
        return Lateness(handed_in, due, percent, _with_cost(note, percent))

    def _only_late(self, student: str, lateness: Lateness) -> Lateness:
        flat = self.policy.percent_if_only_late
        if not (flat or self.policy.percent_per_day):
            return lateness
        if lateness.handed_in:
            lateness.doubt = "late by the LMS's word, but c.Deadlines.due has no deadline for it"
        elif student in self.extended:
            lateness.doubt = (
                "late by the LMS's word, but perhaps within the extension: "
                f'give the time in c.Deadlines.handed_in, or make the extension "{WAIVED}"'
            )
        elif flat is None:
            lateness.doubt = (
                "late, but the LMS does not say by how much: give the time in "
                "c.Deadlines.handed_in, or set c.Deadlines.percent_if_only_late"
            )
        else:
            lateness.percent, lateness.note = flat, _with_cost("late", flat)
        return lateness


def _with_cost(note: str, percent: float) -> str:
    return f"{note}: {percent:g}% off" if percent else note


def _named(setting: str) -> str:
    return f"{CONFIG_FILE}: c.Deadlines.{setting}"


def _check_settings(course: Course, policy: Deadlines) -> None:
    for name in ("due", "extensions", "handed_in"):
        for lab in getattr(policy, name):
            if not course.notebooks(str(lab)):
                raise WordlabsError(
                    f"{_named(name)} names {lab!r}, which is not a lab. "
                    f"There are: {', '.join(course.labs())}."
                )
    method = course.config.LateSubmissionPlugin.get("penalty_method", "none")
    if method != "none" or "plugin_class" in course.config.AssignLatePenalties:
        raise WordlabsError(
            f"{CONFIG_FILE}: nbgrader's late penalty plugin is not used, as it misses manual "
            "marks. Set c.Deadlines.percent_per_day in its place: 100 gives late work 0."
        )
