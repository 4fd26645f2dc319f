"""Lateness, as `wordlabs export` reports it for work that `wordlabs import` brought in."""

import pytest
from lms_files import Work, blackboard_files, canvas_files, person

ONE = person(1)
NEW_YORK = "America/New_York"


def lateness(desk, student="student01"):
    return desk.rows()[student]["lateness"]


# New York's clocks go forward on 8 March 2026, and back on 1 November.
@pytest.mark.parametrize(
    "day, midnight",
    [
        ("2026-03-07", "2026-03-08 05"),
        ("2026-03-08", "2026-03-09 04"),
        ("2026-10-31", "2026-11-01 04"),
        ("2026-11-01", "2026-11-02 05"),
    ],
)
def test_2359_in_new_york_on_both_sides_of_a_clock_change(desk, day, midnight):
    desk.configure(timezone=NEW_YORK, due={"first": f"{day} 23:59"}, percent_per_day=10)
    desk.take({"in-time.ipynb": "", "late.ipynb": ""})
    hour_before = f"{midnight[:-1]}{int(midnight[-1]) - 1}"
    for student, utc in (("in-time", f"{hour_before}:59:59"), ("late", f"{midnight}:00:00")):
        (desk.root / f"submitted/{student}/first/timestamp.txt").write_text(f"{utc}.000000 UTC")
    assert (lateness(desk, "in-time"), lateness(desk, "late")) == ("", "1 day late: 10% off")


@pytest.mark.parametrize("due, day", [("03-07", "03-08"), ("10-31", "11-01")])
def test_a_day_of_23_or_25_hours_is_one_day(desk, due, day):
    desk.configure(timezone=NEW_YORK, due={"first": f"2026-{due} 23:59"}, percent_per_day=10)
    next_day = f"{day[:-1]}{int(day[-1]) + 1}"
    works = [Work(ONE, "", f"2026-{day} 23:59:59"), Work(person(2), "", f"2026-{next_day} 00:00")]
    desk.take(blackboard_files(works))
    assert lateness(desk) == "1 day late: 10% off"
    assert lateness(desk, "student02") == "2 days late: 20% off"


@pytest.mark.parametrize(
    "settings, expected",
    [
        ({}, "3 days late: 30% off"),
        ({"most_percent": 25}, "3 days late: 25% off"),
        ({"percent_per_day": 0}, "3 days late"),
        ({"due": {"first": "20 September 2026"}}, "1 day late: 10% off"),
        ({"due": {"first": "2026-09-20 23:59"}, "grace_minutes": 10}, ""),
        ({"extensions": {"first": {"student01": "2026-09-19 23:59"}}}, "2 days late: 20% off"),
        ({"extensions": {"first": {"student01": "2026-09-01 23:59"}}}, "3 days late: 30% off"),
        ({"extensions": {"first": {"student01": "waived"}}}, ""),
        ({"extensions": {"second": {"student01": "waived"}}}, "3 days late: 30% off"),
        ({"handed_in": {"first": {"student01": "2026-09-18 20:00"}}}, ""),
    ],
)
def test_the_policy_is_applied_afresh(desk, settings, expected):
    desk.configure(timezone=NEW_YORK, due={"first": "2026-09-18 23:59"}, percent_per_day=10)
    desk.take(blackboard_files([Work(ONE, "", "2026-09-21 00:05")]))
    assert lateness(desk) == "3 days late: 30% off"
    desk.configure(**settings)
    assert lateness(desk) == expected


@pytest.mark.parametrize("at_import", ["", "Asia/Tokyo"])
def test_the_time_zone_can_be_set_or_corrected_after_importing(desk, at_import):
    desk.configure(timezone=at_import)
    desk.take(blackboard_files([Work(ONE, "", "2026-09-19 00:30")]))
    desk.configure(timezone=NEW_YORK, due={"first": "2026-09-18 23:59"})
    row = desk.rows()["student01"]
    assert (row["handed_in"], row["lateness"]) == ("2026-09-19T04:30:00+00:00", "1 day late")


def test_no_time_is_invented_for_canvas(desk):
    desk.configure(timezone=NEW_YORK, due={"first": "2026-09-18 23:59"}, percent_per_day=10)
    desk.take(canvas_files([Work(ONE, "", late=True)]))
    row = desk.rows()["1001"]
    assert (row["handed_in"], row["lateness"]) == ("", "late")
    assert not list(desk.root.rglob("timestamp.txt"))
    desk.configure(percent_if_only_late=15)
    assert lateness(desk, "1001") == "late: 15% off"
    # The deadline was moved in Canvas, whose next download no longer says so.
    desk.take(canvas_files([Work(ONE, "")]))
    assert lateness(desk, "1001") == ""


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"timezone": ""}, "need the course's time zone"),
        ({"timezone": "New York"}, "not a time zone"),
        ({"due": {"first": "03/04/2026 23:59"}}, "either way round"),
        ({"due": {"first": "18 September"}}, "lacks a year"),
        ({"due": {"first": "2026-11-01 01:30"}}, "the clocks change"),
        ({"due": {"first": "2026-03-08 02:30"}}, "the clocks change"),
        ({"due": {"third": "2026-09-18"}}, "not a lab"),
        ({"percent_a_day": 10}, "no setting c.Deadlines.percent_a_day"),
    ],
)
def test_a_deadline_that_could_be_misread_is_refused(desk, settings, cause):
    desk.take({"student01.ipynb": ""})
    desk.configure(**{"timezone": NEW_YORK, "due": {"first": "2026-09-18 23:59"}} | settings)
    assert cause in desk.run("export", "--output", "marks.csv", fails=True)


def test_an_extension_for_no_one_is_pointed_out(desk):
    desk.take({"student01.ipynb": ""})
    desk.configure(extensions={"first": {"studnet01": "waived"}})
    assert "studnet01: named in c.Deadlines" in desk.run("export", "--output", "marks.csv")
