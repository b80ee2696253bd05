"""When a weekly moment last came round, and which week it is for."""

from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

_WEEK = timedelta(weeks=1)


def last_moment(now: datetime, zone: tzinfo, weekday: int, hour: int) -> datetime:
    """An hour that the clocks skip comes an hour later, and one that they repeat counts the first time."""
    today = now.astimezone(zone).date()
    day = today - timedelta(days=(today.weekday() - weekday) % 7)
    moments = (datetime.combine(day - timedelta(weeks=back), time(hour), zone) for back in (0, 1))
    return next(moment for moment in moments if moment.astimezone(UTC) <= now)


def week_after(day: date, first_day: int) -> date:
    """The start of the first week that begins after this day."""
    return day + timedelta(days=(first_day - day.weekday() - 1) % 7 + 1)


def first_free_week(start: date, approved: Iterable[date]) -> date:
    """The first seven days from this date on that none of the weeks with these starts touches."""
    for other in sorted(approved):
        if abs(other - start) < _WEEK:
            start = other + _WEEK
    return start


def week_to_propose(day: date, first_day: int, approved: Collection[date]) -> date | None:
    """It follows the approved week, whichever day that began on. None if the next mail is soon enough."""
    present = next((start for start in approved if start <= day < start + _WEEK), None)
    start = first_free_week(present + _WEEK if present else week_after(day, first_day), approved)
    return start if start - day <= _WEEK else None
