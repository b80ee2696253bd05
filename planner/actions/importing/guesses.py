"""A person's word on what an import guessed."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import update_meal
from planner.models import Household

CONFIRMED: dict[str, Any] = {"needs_review": False, "servings_in_doubt": False}


@transaction.atomic
def confirm_guesses(household: Household, corrections: Mapping[int, dict[str, Any]]) -> None:
    """By meal: only the fields that the person changed, so that an old page undoes nobody's edit."""
    lock_and_reload(household)
    for meal in household.meals.filter(pk__in=list(corrections)):
        update_meal(meal, **corrections[meal.pk], **CONFIRMED)
