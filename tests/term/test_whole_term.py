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
from term_lab import WITH_8, WITH_10, answered, mark

CLASS = PROMPT, LATE, EXTENDED, AGAIN, WRONGED, BROKEN, ABSENT = [person(n) for n in range(1, 8)]
# Loses 2 points to a hidden case that the instructor later thinks unfair.
GENTLE = "def longest_word(words):\n    return max(words, key=len, default=None)"


class Canvas:
    def id(self, who):
        return who.login

    def take(self, term, works):
        term.take(canvas_files(works), as_csv(canvas_rows(CLASS)))

    def check(self, term, works, scores):
        filled, said = term.fill("canvas", as_csv(canvas_rows(CLASS)))
        assert filled.decode() == as_csv(canvas_rows(CLASS, out_of_thirty(scores)))
        return said


class Moodle:
    def id(self, who):
        return who.email

    def take(self, term, works):
        term.take(moodle_files(works), as_csv(moodle_rows(CLASS, works)))

    def check(self, term, works, scores):
        filled, said = term.fill("moodle", as_csv(moodle_rows(CLASS, works)))
        assert filled.decode() == as_csv(moodle_rows(CLASS, works, out_of_thirty(scores)))
        return said


class Blackboard:
    def id(self, who):
        return who.login

    def take(self, term, works):
        term.take(blackboard_files(works))

    def check(self, term, works, scores):
        rows = {student: (row["score"], row["max_score"]) for student, row in term.rows().items()}
        assert rows == {w.who.login: (str(scores.get(w.who, "")), "15") for w in works}
        return term.run("export", "--output", "marks.csv")


def out_of_thirty(scores):
    return {who: f"{2 * score:.2f}" for who, score in scores.items()}


@pytest.mark.parametrize("lms", [Canvas(), Moodle(), Blackboard()], ids=lambda x: type(x).__name__)
def test_a_term(term, lms):
    root, lab = term.root, term.lab
    term.configure(timezone="America/New_York", due={lab: "2026-09-18 23:59"}, percent_per_day=10)
    good = answered(root, WITH_10, "The order of the words.")
    works = {
        PROMPT: Work(PROMPT, good, "2026-09-18 23:59"),
        LATE: Work(LATE, good, "2026-09-20 09:00", late=True),
        EXTENDED: Work(EXTENDED, good, "2026-09-20 09:00", late=True),
        AGAIN: Work(AGAIN, answered(root, WITH_8, "Grammar.")),
        WRONGED: Work(WRONGED, answered(root, GENTLE, "Their order.")),
        BROKEN: Work(BROKEN, good[:200]),
    }

    def check(scores):
        return lms.check(term, works.values(), scores)

    lms.take(term, works.values())
    assert "waiting for `wordlabs grade`" in check({})
    term.run("grade", fails=True)
    assert "1 written answer to mark" in check({})

    for who, score in {PROMPT: 5, LATE: 4, EXTENDED: 2, AGAIN: 1, WRONGED: 5}.items():
        mark(root, lms.id(who), score)
    scores = {PROMPT: 15, AGAIN: 9, WRONGED: 13}
    if isinstance(lms, Canvas):
        assert "student02, student03: late, but the LMS does not say by how much" in check(scores)
        times = {who.login: works[who].when for who in (LATE, EXTENDED)}
        term.configure(handed_in={lab: times})
    # Two days late costs a fifth, of the manual marks too.
    scores |= {LATE: 11.2, EXTENDED: 9.6}
    assert f"1 held back. Held back: {lms.id(BROKEN)}: " in check(scores)

    term.configure(extensions={lab: {lms.id(EXTENDED): "2026-09-21 23:59"}})
    scores[EXTENDED] = 12
    check(scores)

    # The code is mended, and the written answer, which keeps its mark, is the same.
    works[AGAIN] = Work(AGAIN, answered(root, WITH_10, "Grammar."), "2026-09-18 20:00")
    lms.take(term, works.values())
    del scores[AGAIN]
    assert "handed in again since grading" in check(scores)
    term.run("grade", fails=True)
    scores[AGAIN] = 11
    check(scores)

    checks = root / "autograder/checks/tiny.py"
    checks.write_text(checks.read_text().replace(", call([]).raises()", ""))
    term.run("build")
    assert "the lab has changed since grading" in check({})
    term.run("grade", fails=True)
    scores[WRONGED] = 15
    check(scores)

    term.configure(due={lab: "2026-09-19 23:59"})
    check(scores | {LATE: 12.6})
