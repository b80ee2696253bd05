"""When the weekly mail goes next, and what became of the last one."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from planner.core.weekly_schedule import last_moment, week_to_propose
from planner.models import Household, Rhythm
from planner.queries.week_links import approved_starts

_MOST_ROUNDS = 60


class Round(NamedTuple):
    """One of the weekly moments."""

    moment: datetime
    start: date | None
    """Of the week that is mailed then."""
    outcome: str
    """A `Rhythm.Outcome`."""


def round_at(rhythm: Rhythm, moment: datetime, approved: list[date]) -> Round:
    start = week_to_propose(moment.date(), rhythm.household.first_day, approved)
    if start is None:
        return Round(moment, None, Rhythm.Outcome.PLANNED)
    if rhythm.last_week and start <= rhythm.last_week:
        return Round(moment, None, Rhythm.Outcome.REPEATED)
    return Round(moment, start, Rhythm.Outcome.STARTED)


def starts_of(household: Household) -> list[date]:
    return [week.start for week in approved_starts(household)]


def coming_rounds(rhythm: Rhythm) -> list[Round]:
    """As things stand, up to the first that sends a mail."""
    zone, approved = ZoneInfo(rhythm.household.time_zone), starts_of(rhythm.household)
    last = last_moment(timezone.now(), zone, rhythm.weekday, rhythm.hour)
    rounds = []
    for weeks in range(1, _MOST_ROUNDS):
        rounds.append(round_at(rhythm, last + timedelta(weeks=weeks), approved))
        if rounds[-1].start:
            break
    return rounds
