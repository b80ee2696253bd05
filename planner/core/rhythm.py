"""When a weekly moment last came round, and which week it is for."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo


def last_moment(now: datetime, zone: tzinfo, weekday: int, hour: int) -> datetime:
    """An hour that the clocks skip comes an hour later, and one that they repeat counts the first time."""
    today = now.astimezone(zone).date()
    day = today - timedelta(days=(today.weekday() - weekday) % 7)
    moments = (datetime.combine(day - timedelta(weeks=back), time(hour), zone) for back in (0, 1))
    return next(moment for moment in moments if moment.astimezone(UTC) <= now)


def week_after(day: date, first_day: int) -> date:
    """The start of the first week that begins after this day."""
    return day + timedelta(days=(first_day - day.weekday() - 1) % 7 + 1)
