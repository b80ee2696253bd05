"""Ratings, notes, skips and swaps."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from planner.core.dishes import Dish
from planner.core.i18n import listed
from planner.core.kitchen.taste import LONGEST_NOTE, VERDICTS, Taste
from planner.core.week.plan import Slot, Week
from planner.core.week.timing import meal_time
from planner.models import Household, MealEvent, Member, PlanSession
from planner.queries.kitchen import week_in
from planner.queries.members import members_of
from planner.queries.plans import current
from planner.queries.request_cache import read_once

REMEMBERED = timedelta(weeks=12)
"""For a skip or a swap. A rating stands until the person rates the dish again."""


@dataclass(frozen=True)
class RatedPlate:
    member: Member
    dish: Dish
    verdict: str


@read_once
def tastes_of(household: Household) -> dict[int, Taste]:
    since = household.today() - REMEMBERED
    ratings = household.ratings.order_by("date").values_list("meal_id", "member_id", "verdict")
    verdicts: dict[int, dict[int, str]] = defaultdict(dict)
    for meal_id, member_id, verdict in ratings:
        verdicts[meal_id][member_id] = verdict
    skipped = household.meal_events.filter(kind=MealEvent.Kind.SKIPPED, date__gte=since).exclude(meal=None)
    skips = Counter(skipped.values_list("meal_id", flat=True))
    swaps = Counter(household.swaps.filter(week_start__gte=since).values_list("meal_id", flat=True))

    def taste(meal_id: int) -> Taste:
        loved, fine, not_again = (
            tuple(member_id for member_id, verdict in verdicts[meal_id].items() if verdict == wanted)
            for wanted in ("loved", "fine", "not_again")
        )
        return Taste(loved, fine, not_again, skips[meal_id], swaps[meal_id])

    return {meal_id: taste(meal_id) for meal_id in {*verdicts, *skips, *swaps} if meal_id}


@read_once
def note_on(household: Household, meal_id: int) -> str:
    return household.dish_notes.filter(meal=meal_id).values_list("text", flat=True).first() or ""


def is_eaten(week: Week, slot: Slot, household: Household) -> bool:
    """Or is today's, since nobody has to say that they have cooked it."""
    return slot.meal_id is not None and (
        slot.status == "cooked" or week.date_of(slot.day_index) <= household.today()
    )


def rated_plates(household: Household, week: Week, slot: Slot) -> list[RatedPlate]:
    """Each person rates the main dish that they had."""
    mains = {plate.member_id: plate.meal_id for plate in slot.plates if plate.role == "main"}
    rows = household.ratings.filter(date=week.date_of(slot.day_index))
    verdicts = {(row.member_id, row.meal_id): row.verdict for row in rows}
    return [
        RatedPlate(member, week.dishes[mains[member.pk]], verdicts.get((member.pk, mains[member.pk]), ""))
        for member in members_of(household)
        if member.pk in mains
    ]


def rating_card(session: PlanSession, week: Week, slot: Slot) -> dict[str, Any]:
    """The context of `kitchen/rate.html`. It has no dish while the meal cannot be rated."""
    household = session.household
    if not (session.approved_at and slot.meal_id and is_eaten(week, slot, household)):
        return {}
    return {
        "session": session,
        "slot": slot,
        "dish": week.dishes[slot.meal_id],
        "plates": rated_plates(household, week, slot),
        "verdicts": [(verdict, _(label)) for verdict, label in VERDICTS.items()],
        "note": note_on(household, slot.meal_id),
        "longest_note": LONGEST_NOTE,
    }


def last_main_meal(household: Household) -> tuple[PlanSession, Week, Slot] | None:
    """Today's once it is cooked or its hour has come, and until then yesterday's."""
    now = timezone.localtime(timezone=ZoneInfo(household.time_zone))
    today, meal_type = now.date(), household.rules.main_meal
    for day in (today, today - timedelta(days=1)):
        for session in current(household, PlanSession.Kind.WEEK, PlanSession.State.APPROVED):
            if 0 <= (day - session.starts_on).days < 7:
                week = week_in(session)
                slot = week.slot((day.weekday(), meal_type))
                if slot.plates and (
                    day < today or slot.status == "cooked" or now.time() >= meal_time(meal_type)
                ):
                    return session, week, slot
    return None


def latest_verdicts(household: Household, meal_id: int) -> dict[int, str]:
    """By member."""
    return dict(household.ratings.filter(meal=meal_id).order_by("date").values_list("member_id", "verdict"))


def verdicts_on(household: Household, meal_id: int) -> list[tuple[str, str]]:
    """Each verdict that someone holds, with their names."""
    latest = latest_verdicts(household, meal_id)
    return [
        (_(label), listed(names))
        for verdict, label in VERDICTS.items()
        if latest and (names := [m.name for m in members_of(household) if latest.get(m.pk) == verdict])
    ]
