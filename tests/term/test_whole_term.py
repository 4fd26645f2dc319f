"""One lab's life, from the first download to the last upload, for each LMS."""

import pytest
from lms_files import (
    Work,
    as_csv,
    blackboard_files,
    canvas_files,
    canvas_rows,
    moodle_files,
    moodle_rows,
    person,
)
from term_lab import HALF_RIGHT, RIGHT, answered, mark, write_source

CLASS = PROMPT, LATE, EXTENDED, AGAIN, WRONGED, BROKEN, ABSENT = [person(n) for n in range(1, 8)]
# It is right, but the first version of the second test insists on an int.
FLOAT = "def double(x):\n    return 2.0 * x"


class Canvas:
    def id(self, who):
        return who.login

    def take(self, term, works):
        term.take(canvas_files(works), as_csv(canvas_rows(CLASS)))

    def check(self, term, works, out_of_ten):
        filled, said = term.fill("canvas", as_csv(canvas_rows(CLASS)))
        assert filled.decode() == as_csv(canvas_rows(CLASS, out_of_twenty(out_of_ten)))
        return said


class Moodle:
    def id(self, who):
        return who.email

    def take(self, term, works):
        term.take(moodle_files(works), as_csv(moodle_rows(CLASS, works)))

    def check(self, term, works, out_of_ten):
        filled, said = term.fill("moodle", as_csv(moodle_rows(CLASS, works)))
        assert filled.decode() == as_csv(moodle_rows(CLASS, works, out_of_twenty(out_of_ten)))
        return said


class Blackboard:
    def id(self, who):
        return who.login

    def take(self, term, works):
        term.take(blackboard_files(works))

    def check(self, term, works, out_of_ten):
        scores = {student: (row["score"], row["max_score"]) for student, row in term.rows().items()}
        assert scores == {w.who.login: (str(out_of_ten.get(w.who, "")), "10") for w in works}
        return term.run("export", "--output", "marks.csv")


def out_of_twenty(scores):
    return {who: f"{2 * score:.2f}" for who, score in scores.items()}


@pytest.mark.parametrize("lms", [Canvas(), Moodle(), Blackboard()], ids=lambda x: type(x).__name__)
def test_a_term(term, lms):
    root, lab = term.root, term.lab
    write_source(root, "assert repr(double(3)) == '6'")
    term.run("build")
    term.configure(timezone="America/New_York", due={lab: "2026-09-18 23:59"}, percent_per_day=10)
    good = answered(root, RIGHT, "It adds x to itself.")
    works = {
        PROMPT: Work(PROMPT, good, "2026-09-18 23:59"),
        LATE: Work(LATE, good, "2026-09-20 09:00", late=True),
        EXTENDED: Work(EXTENDED, good, "2026-09-20 09:00", late=True),
        AGAIN: Work(AGAIN, answered(root, HALF_RIGHT, "It is twice x.")),
        WRONGED: Work(WRONGED, answered(root, FLOAT, "Times two.")),
        BROKEN: Work(BROKEN, good[:200]),
    }

    def check(scores):
        return lms.check(term, works.values(), scores)

    lms.take(term, works.values())
    assert "waiting for `wordlabs grade`" in check({})
    term.run("grade", fails=True)
    assert "1 written answer to mark" in check({})

    for who, score in {PROMPT: 4, LATE: 3, EXTENDED: 2, AGAIN: 1, WRONGED: 4}.items():
        mark(root, lms.id(who), score)
    scores = {PROMPT: 10, AGAIN: 4, WRONGED: 7}
    if isinstance(lms, Canvas):
        assert "student02, student03: late, but the LMS does not say by how much" in check(scores)
        times = {who.login: works[who].when for who in (LATE, EXTENDED)}
        term.configure(handed_in={lab: times})
    # Two days late costs a fifth, of the manual marks too.
    scores |= {LATE: 7.2, EXTENDED: 6.4}
    assert f"1 held back. Held back: {lms.id(BROKEN)}: " in check(scores)

    term.configure(extensions={lab: {lms.id(EXTENDED): "2026-09-21 23:59"}})
    scores[EXTENDED] = 8
    check(scores)

    # The code is mended, and the written answer, which keeps its mark, is the same.
    works[AGAIN] = Work(AGAIN, answered(root, RIGHT, "It is twice x."), "2026-09-18 20:00")
    lms.take(term, works.values())
    del scores[AGAIN]
    assert "handed in again since grading" in check(scores)
    term.run("grade", fails=True)
    scores[AGAIN] = 7
    check(scores)

    write_source(root, "assert double(3) == 6")
    term.run("build")
    assert "the lab has changed since grading" in check({})
    term.run("grade", fails=True)
    scores[WRONGED] = 10
    check(scores)

    term.configure(due={lab: "2026-09-19 23:59"})
    check(scores | {LATE: 8.1})
