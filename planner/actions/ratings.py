"""What people say of a dish after eating it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.core.errors import Refused
from planner.core.kitchen.taste import LONGEST_NOTE, VERDICTS
from planner.core.week.plan import SlotKey, Week
from planner.models import Household, PlanSession, Swap
from planner.queries.tastes import is_eaten, rated_plates
from planner.queries.weeks import week_of


@transaction.atomic
def rate(
    session: PlanSession, key: SlotKey, member_id: int | None, meal_id: int | None, verdict: str
) -> None:
    """`meal_id` is the dish that the person saw named. An empty verdict takes the rating back."""
    household = session.household
    lock_and_reload(household)
    week = week_of(session)
    if not session.approved_at or not is_eaten(week, week.slot(key), household):
        raise Refused(_("A meal can be rated once it has been eaten."), "not_eaten")
    plates = {(plate.member.pk, plate.dish.id) for plate in rated_plates(household, week, week.slot(key))}
    if (member_id, meal_id) not in plates or (verdict and verdict not in VERDICTS):
        raise Refused(_("This meal has changed. Load the page again."), "invalid")
    _refuse_unless_in_library(household, meal_id)
    plate: dict[str, Any] = {"member_id": member_id, "meal_id": meal_id, "date": week.date_of(key[0])}
    if verdict:
        household.ratings.update_or_create(**plate, defaults={"verdict": verdict})
    else:
        household.ratings.filter(**plate).delete()


@transaction.atomic
def set_note(household: Household, meal_id: int | None, text: str) -> None:
    lock_and_reload(household)
    _refuse_unless_in_library(household, meal_id)
    if len(text := " ".join(text.split())) > LONGEST_NOTE:
        raise Refused(_("A note can have %(most)s characters.") % {"most": LONGEST_NOTE}, "invalid")
    if text:
        household.dish_notes.update_or_create(meal_id=meal_id, defaults={"text": text})
    else:
        household.dish_notes.filter(meal_id=meal_id or 0).delete()


def forget_ratings(household: Household, meal_id: int) -> None:
    """A dish that someone refused is hardly proposed again, so it could not be rated anew."""
    household.ratings.filter(meal=meal_id).delete()


def record_swaps(household: Household, week: Week) -> None:
    """At approval, so that nothing is learnt from an edit that was undone or a proposal that was dropped."""
    meals = household.meals.filter(pk__in={*week.swapped_out} - week.dishes.keys())
    swaps = (Swap(household=household, meal=meal, week_start=week.week_start) for meal in meals.only("pk"))
    Swap.objects.bulk_create(swaps, ignore_conflicts=True)


def _refuse_unless_in_library(household: Household, meal_id: int | None) -> None:
    if not household.meals.filter(pk=meal_id or 0).exists():
        raise Refused(_("That dish is not in your library."), "unknown_meal")
