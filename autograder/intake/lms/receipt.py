"""What `import` leaves beside a student's files: where they came from, and what the LMS said."""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from autograder.course import Course
from wordlabs.errors import WordlabsError

RECEIPT = ".import.json"
# The two files that nbgrader's exchange adds to a submission.
TIMESTAMP = "timestamp.txt"
SECRET = "submission_secret.txt"
# What `simulate` leaves in submitted/.
SIMULATED = ".simulated.json"


@dataclass
class Receipt:
    lms: str
    # What the LMS calls this piece of work, such as "canvas:1001" or "participant:2001".
    keys: list[str] = field(default_factory=list)
    # How a file's name must start for the LMS to give it back to the student.
    reply_prefix: str = ""
    # Greater for a later attempt at the same LMS; None where it does not say.
    order: float | None = None
    # The LMS's own verdict, where it gives one in place of a time.
    late: bool | None = None
    # Of the files as they came, so that a later repair by hand is not taken for a new attempt.
    digest: str = ""
    # The time as the LMS gave it, mostly with no zone, and the timestamp.txt made from it.
    clock: str = ""
    timestamp: str = ""
    # Why the files were not taken.
    refused: str = ""

    @staticmethod
    def order_of(clock: datetime) -> float:
        return clock.replace(tzinfo=clock.tzinfo or UTC).timestamp()

    def at(self, clock: datetime | None) -> "Receipt":
        return replace(self, clock=clock.isoformat(), order=self.order_of(clock)) if clock else self

    def write(self, folder: Path) -> None:
        if self.timestamp:
            (folder / TIMESTAMP).write_text(self.timestamp)
        (folder / RECEIPT).write_text(json.dumps(asdict(self), indent=1) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Receipt | None":
        file = folder / RECEIPT
        # In work that came through the exchange, a receipt would be the student's own.
        if file.is_symlink() or not file.is_file() or (folder / SECRET).exists():
            return None
        try:
            return cls(**json.loads(file.read_bytes()))
        except (TypeError, ValueError) as error:
            raise WordlabsError(f"{file} is damaged: delete it, and import again.") from error


def read_receipts(course: Course, lab: str) -> dict[str, Receipt]:
    found = ((s, Receipt.read(course.submitted / s / lab)) for s in course.students(lab))
    return {student: receipt for student, receipt in found if receipt}
