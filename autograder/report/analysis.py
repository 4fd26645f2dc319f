"""How a class did on one lab, as figures."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from autograder.record.marks import CellMark, Marks
from autograder.report.outline import Outline, Place, place

# With fewer students, a correlation says more about chance than about the exercise.
FEWEST_FOR_DISCRIMINATION = 10
# A trouble is the class's when this share of it has the trouble, and two students at least.
SHARED = 0.1
OFTEN_BLANK = 0.25
TOPICS = 3
BANDS = 10


def outcome(mark: CellMark) -> str:
    if mark.score >= mark.result.points:
        return "full"
    if mark.score > 0:
        return "part"
    return "none" if mark.result.attempted else "blank"


@dataclass
class Mistake:
    name: str
    hint: str
    students: list[str] = field(default_factory=list)


@dataclass
class Exercise:
    number: int
    name: str
    points: float
    # By student, where the mark is settled.
    marks: dict[str, CellMark] = field(default_factory=dict)
    # Students whose answer still waits for a marker.
    unmarked: list[str] = field(default_factory=list)
    discrimination: float | None = None

    def who(self, *outcomes: str) -> list[str]:
        return [student for student, mark in self.marks.items() if outcome(mark) in outcomes]

    def earned(self, student: str) -> float:
        """Extra credit aside."""
        mark = self.marks[student]
        return min(mark.score - mark.extra_credit, self.points)

    @property
    def counts(self) -> bool:
        """Only once all are marked: blank answers get their 0 first, and would skew the rest."""
        return bool(self.marks) and not self.unmarked

    @property
    def difficulty(self) -> float:
        """The share of its marks that the class lost."""
        return 1 - statistics.fmean(map(self.earned, self.marks)) / self.points

    @property
    def is_written(self) -> bool:
        return any(m.result.score is None and not m.result.doubt for m in self.marks.values())

    @property
    def went_wrong(self) -> list[str]:
        """Those who tried and lost marks. Sound prose often loses a few, so there it takes half."""
        most = self.points / 2 if self.is_written else self.points
        return [student for student in self.who("part", "none") if self.earned(student) <= most]

    @property
    def mistakes(self) -> list[Mistake]:
        """The known ones, commonest first."""
        found: dict[str, Mistake] = {}
        for student in self.went_wrong:
            result = self.marks[student].result
            if name := result.mistake:
                found.setdefault(name, Mistake(name, result.hint)).students.append(student)
        return sorted(found.values(), key=lambda mistake: (-len(mistake.students), mistake.name))

    @property
    def unexplained(self) -> list[str]:
        """Those who went wrong in a way that the catalogue does not know."""
        return [student for student in self.went_wrong if not self.marks[student].result.mistake]

    @property
    def reading(self) -> str:
        """The discrimination in a word."""
        if self.discrimination is None:
            return ""
        if self.discrimination < -2 / math.sqrt(len(self.marks)):
            return "backwards"
        shown = round(self.discrimination, 2)
        return "strong" if shown >= 0.4 else "fair" if shown >= 0.2 else "weak"


class Analysis:
    def __init__(self, everyone: list[Marks], outline: Outline) -> None:
        # A mark in doubt is left out with its student, so that all figures are of the same people.
        sure = [m for m in everyone if not m.problem and not any(c.doubt for c in m.cells)]
        self.students = [marks.student for marks in sure]
        self.exercises = _exercises(sure, outline)
        self.counted = [exercise for exercise in self.exercises if exercise.counts]
        self.points = sum(exercise.points for exercise in self.counted)
        self.totals = {s: sum(e.earned(s) for e in self.counted) for s in self.students}
        for exercise in self.counted:
            exercise.discrimination = self._discrimination(exercise)

    def _discrimination(self, exercise: Exercise) -> float | None:
        """The correlation of its marks with the marks on the rest of the lab."""
        own = [exercise.earned(student) for student in self.students]
        # Rounded, so that what is left of a subtraction is not taken for a difference.
        rest = [round(self.totals[s] - exercise.earned(s), 6) for s in self.students]
        if len(own) < FEWEST_FOR_DISCRIMINATION or len(set(own)) == 1 or len(set(rest)) == 1:
            return None
        return statistics.correlation(own, rest)

    @property
    def to_teach_again(self) -> list[Exercise]:
        """Those that most students tried and got wrong; at a tie, the one with a common cause."""

        def urgency(exercise: Exercise) -> tuple[int, int, float]:
            alike = max((len(mistake.students) for mistake in exercise.mistakes), default=1)
            return len(exercise.went_wrong), alike, exercise.difficulty

        enough = max(2, SHARED * len(self.students))
        shared = [exercise for exercise in self.counted if len(exercise.went_wrong) >= enough]
        return sorted(shared, key=urgency, reverse=True)[:TOPICS]

    @property
    def often_blank(self) -> list[Exercise]:
        enough = max(2, OFTEN_BLANK * len(self.students))
        return [exercise for exercise in self.exercises if len(exercise.who("blank")) >= enough]

    @property
    def quartiles(self) -> list[float]:
        totals = list(self.totals.values())
        return statistics.quantiles(totals, method="inclusive") if totals[1:] else totals * 3

    @property
    def bands(self) -> list[int]:
        """How many students are in each tenth of the marks. Full marks are in the last."""
        counts = [0] * BANDS
        for total in self.totals.values():
            band = int(round(BANDS * total / self.points, 6))
            counts[min(max(band, 0), BANDS - 1)] += 1
        return counts


def _exercises(sure: list[Marks], outline: Outline) -> list[Exercise]:
    found: dict[Place, list[tuple[str, CellMark]]] = defaultdict(list)
    for marks in sure:
        for mark in marks.cells:
            if mark.result.points > 0:
                found[place(mark.result)].append((marks.student, mark))
    exercises = []
    for number, answers in enumerate(found.values(), 1):
        result = answers[0][1].result
        settled = {student: mark for student, mark in answers if not mark.unmarked}
        # Marks kept for work that has left submitted/ may be from before this cell was added.
        unmarked = [marks.student for marks in sure if marks.student not in settled]
        exercises.append(Exercise(number, outline.name(result), result.points, settled, unmarked))
    return exercises
