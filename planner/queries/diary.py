"""A member's diary, which fills itself from their approved plans."""

from collections import defaultdict
from datetime import date, timedelta

from django.db.models import F, Q

from planner.core.day.plan import Day
from planner.core.progress.diary import (
    DiaryDay,
    Eaten,
    Meal,
    Planned,
    planned_in_day,
    planned_in_week,
    unplanned,
)
from planner.core.translations.recipes import localised_dish
from planner.core.week.plan import Week
from planner.models import Member, PlanSession, Revision
from planner.queries.weeks import SIX_DAYS

MOST_RECENT = 6
_SEARCHED_FOR_RECENT = 60
Kind = PlanSession.Kind


def diary_of(member: Member, first: date, last: date) -> list[DiaryDay]:
    """In two queries, for any number of days."""
    entries: dict[date, dict[int, Eaten]] = defaultdict(dict)
    for row in member.diary_entries.filter(date__range=(first, last)).order_by("pk"):
        entries[row.date][row.pk] = row.eaten
    plans, usual = _plans(member, first, last), unplanned(member.meals_per_day)
    dates = (first + timedelta(days=n) for n in range((last - first).days + 1))
    return [DiaryDay(day, usual | plans.get(day, {}), entries[day]) for day in dates]


def diary_day(member: Member, day: date) -> DiaryDay:
    return diary_of(member, day, day)[0]


def differences_on(member: Member | None, day: date) -> DiaryDay:
    """The plans are read only if something differed, which on most days nothing does."""
    if member and member.diary_entries.filter(date=day).exists():
        return diary_day(member, day)
    return DiaryDay(day, {})


def recent_entries(member: Member) -> dict[int, Eaten]:
    """Foods that they entered lately, newest first and each once, by the id of the row."""
    found: dict[tuple[str, float], tuple[int, Eaten]] = {}
    for row in member.diary_entries.order_by("-pk")[:_SEARCHED_FOR_RECENT]:
        if (eaten := row.eaten).text and eaten.kcal is not None:
            found.setdefault((eaten.text.casefold(), eaten.kcal), (row.pk, eaten))
    return dict(list(found.values())[:MOST_RECENT])


def _plans(member: Member, first: date, last: date) -> dict[date, dict[Meal, Planned]]:
    weeks = Q(session__kind=Kind.WEEK, session__starts_on__range=(first - SIX_DAYS, last))
    days = Q(session__kind=Kind.DAY, session__member=member, session__starts_on__range=(first, last))
    revisions = Revision.objects.filter(
        weeks | days,
        session__household=member.household_id,
        session__state=PlanSession.State.APPROVED,
        number=F("session__revision"),
    )
    shared: dict[date, dict[Meal, Planned]] = {}
    own, locale = {}, member.household.locale
    for kind, starts_on, document in revisions.values_list("session__kind", "session__starts_on", "document"):
        if kind == Kind.DAY:
            own[starts_on] = planned_in_day(Day.model_validate(document))
            continue
        week = Week.model_validate(document)
        week = week.replace(dishes={key: localised_dish(dish, locale) for key, dish in week.dishes.items()})
        shared |= {week.date_of(day): planned_in_week(week, member.pk, day) for day in week.day_order}
    return shared | own
