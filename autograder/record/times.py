"""Reading times as people and LMSs write them, without guessing."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

from dateutil import parser

from autograder.course import CONFIG_FILE, Course
from autograder.intake.lms.receipt import TIMESTAMP, Receipt
from autograder.settings import Deadlines
from wordlabs.errors import WordlabsError

_ALL_FIGURES = re.compile(r"(?<![\d:./-])(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}")
# What a time leaves out is filled from these, so two readings that differ show a gap.
_EARLY, _LATE = datetime(2000, 1, 1), datetime(2004, 3, 2, 23, 59, 59)


def course_zone(course: Course) -> ZoneInfo | None:
    name = course.section(Deadlines).timezone
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, OSError, ValueError) as error:
        raise WordlabsError(
            f"{CONFIG_FILE}: c.Deadlines.timezone is {name!r}, "
            'which is not a time zone such as "America/New_York".'
        ) from error


def _span(text: str, zone: tzinfo | None) -> tuple[datetime, datetime]:
    """The first and last second that `text` could mean. Naive unless it names its zone."""

    def named_zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        if name is None:
            return None
        for month in (1, 7):
            moment = datetime.now(zone or UTC).replace(month=month, day=1)
            if moment.tzname() == name:
                return timezone(moment.utcoffset() or timedelta())
        raise ValueError(f"{name} is not the course's time zone")

    if found := _ALL_FIGURES.search(text):
        smaller, larger = sorted(map(int, found.groups()))
        if smaller < larger <= 12:
            raise ValueError("its day and month could be either way round")
    try:
        first, last = (parser.parse(text, default=d, tzinfos=named_zone) for d in (_EARLY, _LATE))
    except (OverflowError, parser.ParserError) as error:
        raise ValueError("it can't be read as a time") from error
    if first.date() != last.date():
        raise ValueError("it lacks a year, a month or a day")
    return first.replace(microsecond=0), last.replace(microsecond=0)


def _placed(moment: datetime, zone: tzinfo | None) -> datetime:
    if moment.tzinfo is None and zone is None:
        raise WordlabsError(
            f"Times such as {moment:%Y-%m-%d %H:%M} need the course's time zone. Set it in "
            f'{CONFIG_FILE}, for example: c.Deadlines.timezone = "America/New_York"'
        )
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _unreadable(where: str, text: str, error: ValueError) -> WordlabsError:
    return WordlabsError(f"{where}: {text!r}: {error}. Write it as 2026-09-18 23:59.")


def read_clock(text: str, zone: tzinfo | None, where: str) -> datetime:
    """When something was handed in. Naive unless `text` names its zone."""
    try:
        first, last = _span(text, zone)
        if first.hour != last.hour:
            raise ValueError("it has no time of day")
    except ValueError as error:
        raise _unreadable(where, text, error) from error
    return first


def in_utc(clock: datetime, zone: tzinfo | None) -> datetime:
    """In an hour that came twice, it is the first."""
    return _placed(clock, zone).astimezone(UTC)


def read_deadline(text: str, zone: tzinfo | None, where: str) -> datetime:
    """The last second that is on time, in UTC: 23:59 runs to 23:59:59, and so does a bare date."""
    try:
        first, last = _span(text, zone)
        if first.hour == last.hour:
            # "5 pm" ends at 17:00:59, not at 17:59:59.
            last = last.replace(minute=first.minute)
        last = _placed(last, zone)
        if last.utcoffset() != last.replace(fold=1).utcoffset():
            raise ValueError("the clocks change then, so add its offset, such as -04:00")
    except ValueError as error:
        raise _unreadable(where, text, error) from error
    return last.astimezone(UTC)


def read_timestamp(folder: Path, zone: tzinfo | None) -> datetime | None:
    """The time in a submission's timestamp.txt. With no zone it is in UTC, as for nbgrader."""
    file = folder / TIMESTAMP
    if file.is_symlink() or not file.is_file():
        return None
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        text = stream.read(100).strip()
    if not text:
        return None
    with suppress(ValueError):
        # The usual form, at a hundredth of the cost.
        return datetime.fromisoformat(text.replace(" UTC", "") + "Z").replace(microsecond=0)
    try:
        return _placed(_span(text, zone)[0], UTC).astimezone(UTC)
    except ValueError as error:
        raise _unreadable(TIMESTAMP, text, error) from error


def read_handed_in(folder: Path, receipt: Receipt | None, zone: tzinfo | None) -> datetime | None:
    """The LMS's time in the zone that the course has now, unless timestamp.txt was edited."""
    stamp = read_timestamp(folder, zone)
    if receipt and receipt.clock and (stamp is None or as_timestamp(stamp) == receipt.timestamp):
        return in_utc(datetime.fromisoformat(receipt.clock), zone)
    return stamp


def as_timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC"


def local(moment: datetime, zone: tzinfo | None) -> str:
    return f"{moment.astimezone(zone or UTC):%Y-%m-%d %H:%M %Z}"
