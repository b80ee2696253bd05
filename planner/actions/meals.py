"""Writes to the library. Whatever saves a meal derives its nutrition and flags here."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from planner.actions.validation import refusing_invalid
from planner.core import limits
from planner.core.errors import TooLarge
from planner.core.foods.analysis import analyse, declared
from planner.core.foods.book import FoodBook
from planner.core.text import fold
from planner.models import Household, Meal
from planner.queries.foods import book_of

DERIVED_FIELDS = ["search_text", "stored_lines", "stored_composition", "has_red_meat", "needs_attention"]


def derive(meal: Meal, book: FoodBook) -> None:
    """Fill `DERIVED_FIELDS` from the recipe, without saving."""
    analysis = analyse(meal.ingredients, meal.servings, book, name=meal.name)
    composition = analysis.composition
    if not composition.known and (given := meal.given_contents):
        composition = declared(meal.name, given["contains"], given["diet"], bool(meal.given_red_meat))
    meal.search_text = fold(" ".join([meal.name, *meal.ingredients]))
    meal.stored_lines = [line.model_dump(mode="json", exclude_defaults=True) for line in analysis.lines]
    meal.stored_composition = composition.model_dump(mode="json", exclude_defaults=True)
    meal.has_red_meat = composition.red_meat if meal.given_red_meat is None else meal.given_red_meat
    meal.needs_attention = not composition.known or bool(
        meal.ingredients and (composition.unidentified or not composition.complete)
    )


def check_room(household: Household, adding: int = 1) -> None:
    if household.meals.count() + adding > limits.MEALS:
        raise TooLarge(_("A library can hold %(limit)s meals.") % {"limit": f"{limits.MEALS:,}"})


@transaction.atomic
def save_meal(meal: Meal) -> None:
    if meal.pk is None:
        check_room(meal.household)
    with refusing_invalid():
        meal.clean_fields(exclude=["household"])
    derive(meal, book_of(meal.household))
    approved = meal.plannings.aggregate(last=Max("planned_date__date"))["last"] if meal.pk else None
    meal.last_planned = _latest(approved, meal.given_last_planned)
    meal.version += 1
    meal.save()


def update_last_planned(household: Household, meal_ids: Iterable[int]) -> None:
    meals = list(
        household.meals.filter(pk__in=list(meal_ids))
        .only("household", "given_last_planned")
        .annotate(approved=Max("plannings__planned_date__date"))
    )
    for meal in meals:
        meal.last_planned = _latest(meal.approved, meal.given_last_planned)
    Meal.objects.bulk_update(meals, ["last_planned"])


def _latest(*dates: date | None) -> date | None:
    return max(filter(None, dates), default=None)
