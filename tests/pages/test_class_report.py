import numpy as np
import pytest
from classroom import words
from scipy.stats import pearsonr

from autograder.record.marks import CellMark, Marks
from autograder.record.result import CellResult
from autograder.report.analysis import Analysis
from autograder.report.outline import Outline


def analysed(table, points):
    def marks(row):
        pairs = enumerate(zip(points, row, strict=True))
        return [CellMark(CellResult("nb", str(n), str(n), *map(float, p))) for n, p in pairs]

    everyone = [Marks(str(n), "lab", cells=marks(row)) for n, row in enumerate(table)]
    return Analysis(everyone, Outline("lab"))


@pytest.mark.parametrize("seed", range(10))
def test_the_figures_agree_with_numpy_and_scipy(seed):
    random = np.random.default_rng(seed)
    size, points = random.integers(15, 300), random.integers(1, 12, size=6)
    table = random.binomial(4, random.uniform(0.2, 1, (size, 1)), (size, 6)) * points / 4
    figures, totals = analysed(table, points), table.sum(axis=1)
    for exercise, own, most in zip(figures.exercises, table.T, points, strict=True):
        assert exercise.difficulty == pytest.approx(1 - own.mean() / most)
        assert exercise.discrimination == pytest.approx(pearsonr(own, totals - own).statistic)
    assert figures.quartiles == pytest.approx(np.percentile(totals, [25, 50, 75]))
    assert figures.bands == list(np.histogram(10 * totals, np.arange(11) * points.sum())[0])


def test_discrimination_is_not_given_where_it_means_nothing():
    rising = np.linspace(0, 1, 12)
    table = np.column_stack([rising, rising, rising, 1 - rising, np.ones(12)])
    readings = [exercise.reading for exercise in analysed(table, [1] * 5).exercises]
    assert readings == ["strong", "strong", "strong", "backwards", ""]
    assert not any(exercise.reading for exercise in analysed(table[:9], [1] * 5).exercises)
    alike_elsewhere = np.column_stack([rising, np.full(12, 0.1)])
    assert analysed(alike_elsewhere, [1, 1]).exercises[0].discrimination is None


def made(mistake, score=1):
    return {"score": score, "mistake": mistake, "hint": f"Not {mistake}."}


def entries(report, section):
    return [words(entry) for entry in report.select(f"{section} .entry")]


def test_the_report_opens_with_what_most_of_the_class_got_wrong(room):
    blank = {"score": 0, "attempted": False}
    room.graded("s1", share=made("base 10"), count=made("off by one"), rank=blank)
    room.graded("s2", share=made("base 10"), count=0, rank=blank)
    room.graded("s3", share=made("base 2"), rank=made("reversed"))
    room.graded("s4", share=made("base 10"))
    room.mark("s4", "share-check", 6)
    room.name("s2", "Placeholder")
    report = room.report()
    assert words(report.h2) == "What to teach again"
    assert [words(topic) for topic in report.select(".topic")] == [
        "3 of 4 went wrong Exercise 2: share 2 share one mistake: base 10. "
        "They were told: “Not base 10.”",
        "2 of 4 went wrong Exercise 1: count No known mistake is shared, "
        "so read a few of theirs first.",
    ]
    assert "Often left blank. Exercise 3: rank (2 of 4)." in words(report.select_one("#teach"))
    assert entries(report, "#exercise-2") == [
        "2 base 10 “Not base 10.” s1, Placeholder (s2)",
        "1 base 2 s3",
    ]
    assert [words(row) for row in report.select(".exercises tbody tr")][1::2] == [
        "Exercise 2: share full marks: 1; some marks: 3; tried, no marks: 0; left blank: 0 62%",
        "Question: why? 4 still to mark",
    ]
    assert "Out of 15, the median is 4." in words(report.select_one("#spread"))
    assert report.select_one(".histogram")["aria-label"].endswith("1, 1, 0, 0, 1, 0, 0, 0, 0, 1")


def test_written_answers_count_once_all_are_marked_and_a_lost_mark_is_no_alarm(room):
    for student in ("s1", "s2", "s3"):
        room.graded(student)
    room.mark("s1", "essay", 4)
    room.mark("s2", "essay", 4)
    assert "Out of 15," in room.report().text
    room.mark("s3", "essay", 2)
    report = room.report()
    assert "Out of 20, the median is 19." in words(report)
    assert not report.select(".topic")
    assert entries(report, "#mistakes") == ["1 half marks or less s3"]
    assert "every mark is final" in report.text


def test_what_needs_a_person_is_listed_and_is_no_zero_in_the_figures(room):
    room.graded("cut", problem="the file is cut off")
    room.graded("torn", share={"score": 0, "doubt": "two answers"}, essay=5, repairs=["moved"])
    room.graded("again", essay={"score": None, "set_aside": ["3 marks"]}, repairs=["moved"])
    room.hand_in("new")
    report = room.report()
    assert entries(report, "#to-do") == [
        "1 In doubt Exercise 2: share – two answers torn",
        "1 Not graded the file is cut off cut",
        "1 Not graded waiting for wordlabs grade new",
        "1 Set aside Question: why? – 3 marks again",
        "1 To mark Question: why? again",
    ]
    assert entries(report, "#repairs") == ["2 moved again, torn"]
    spread = words(report.select_one("#spread"))
    assert "Out of 15, the median is 15." in spread
    assert "leave out 3 submissions" in spread


def test_a_class_with_no_marks_yet_has_a_report_that_says_so(room):
    room.hand_in("new")
    report = room.report()
    assert "no marks to go on yet" in report.text
    assert not report.svg
