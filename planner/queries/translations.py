"""A starter meal as its household reads it."""

from copy import copy
from typing import Any

from planner.core.translations.locales import ORIGINAL
from planner.core.translations.recipes import reworded, starter_of, translated, translation_of
from planner.models import Meal


def translated_fields(meal: Meal) -> dict[str, Any]:
    """What is shown in place of the stored original. Nothing for what someone has edited."""
    if not meal.starter_key or (locale := meal.household.locale) == ORIGINAL:
        return {}
    fields: dict[str, Any] = {}
    if (starter := starter_of(meal.starter_key)) and meal.piece_name == starter.piece_name:
        fields["piece_name"] = translated(starter.key, locale).piece_name
    if found := translation_of(meal.ingredients, meal.steps, locale):
        fields |= {"ingredients": list(found.ingredients), "steps": list(found.steps)}
    return fields


def localised(meal: Meal) -> Meal:
    """A copy to show or to edit. Saving it unchanged stores the original again."""
    if not (fields := translated_fields(meal)):
        return meal
    shown = copy(meal)
    for name, value in fields.items():
        setattr(shown, name, value)
    if "ingredients" in fields and "stored_lines" not in meal.get_deferred_fields():
        # A correction is kept under the line's name, and must meet the original.
        lines = zip(meal.lines, shown.ingredients, strict=True)
        shown.stored_lines = [
            reworded(line, text).replace(name=line.name).model_dump(mode="json", exclude_defaults=True)
            for line, text in lines
        ]
    return shown
