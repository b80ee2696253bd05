from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.library.translations import index_starters
from planner.actions.reloading import reload
from planner.actions.validation import refusing_invalid
from planner.core.errors import Refused
from planner.core.vocabulary import AISLES
from planner.core.week.rules import Rules, Standing
from planner.models import Household


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def lock(household_id: int | None) -> None:
    """Inside a transaction: wait for the household's other writers. It comes before any other lock."""
    list(Household.objects.select_for_update(no_key=True).filter(pk=household_id or 0).values_list("pk"))


def lock_and_reload(household: Household) -> None:
    """As `lock`, and then see the household as it is now."""
    reload(household, Household.objects.select_for_update(no_key=True))


@transaction.atomic
def update_household(household: Household, **fields: Any) -> None:
    """A `style` sets the rules. So does another region, while they are still those of the style."""
    lock_and_reload(household)
    locale = household.locale
    follows_region = fields.get("region", household.region) != household.region and household.follows_style
    for name, value in fields.items():
        setattr(household, name, value)
    if household.time_zone not in time_zones():
        raise Refused(
            _("“%(zone)s” is not a time zone. Write it like Europe/Madrid.") % {"zone": household.time_zone},
            "invalid",
        )
    if unknown := [aisle for aisle in fields.get("aisle_order", ()) if aisle not in AISLES]:
        raise Refused(_("“%(name)s” is not an aisle.") % {"name": unknown[0]}, "invalid")
    household.aisle_order = list(dict.fromkeys(household.aisle_order))
    with refusing_invalid():
        household.clean_fields(exclude=[f.name for f in household._meta.fields if f.name not in fields])
    if "style" in fields:
        household.stored_rules = household.style_rules.stored()
    elif follows_region:
        minutes = household.rules.weeknight_minutes
        household.stored_rules = household.style_rules.replace(weeknight_minutes=minutes).stored()
    household.save()
    if household.locale != locale:
        index_starters(household)


def choose_style(household: Household, style: str) -> None:
    update_household(household, style=style, style_asked=True)


@transaction.atomic
def update_rules(household: Household, changes: dict[str, Any]) -> None:
    """Change the rules that are given, however deep, and keep the others."""
    lock_and_reload(household)
    with refusing_invalid():
        rules = Rules.model_validate(_merged(household.rules.stored(), changes))
    meal_ids = {standing.meal_id for standing in rules.standing if standing.meal_id is not None}
    if "standing" in changes and household.meals.filter(pk__in=meal_ids).count() != len(meal_ids):
        raise Refused(_("A standing dish is not in your library."), "unknown_meal")
    household.stored_rules = rules.stored()
    household.save(update_fields=["stored_rules"])


@transaction.atomic
def set_standing(household: Household, entry: Standing, keep: bool = True) -> None:
    """Give a slot a standing dish, or with `keep` off, free that slot."""
    lock_and_reload(household)
    slot = (entry.day_index, entry.meal_type)
    others = [s for s in household.rules.standing if (s.day_index, s.meal_type) != slot]
    # An entry whose dish was deleted has lapsed, and must not block this one.
    meals = {None, *household.meals.filter(pk__in=[s.meal_id for s in others]).values_list("pk", flat=True)}
    entries = [s for s in others if s.meal_id in meals] + [entry] * keep
    update_rules(household, {"standing": [s.stored() for s in entries]})


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return old | {
        key: _merged(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
    }
