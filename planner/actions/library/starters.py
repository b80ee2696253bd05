"""Each household's own copy of the starter library, kept in step with releases."""

import hashlib
import json
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import DERIVED_FIELDS, check_room, derive, derive_again
from planner.actions.library.translations import index
from planner.core import foods, labels, limits, starters, text
from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.starters import Starter
from planner.core.translations.locales import ORIGINAL
from planner.models import Household, Meal
from planner.queries.foods import book_of
from planner.queries.starters import missing_starters, offered_starters
from planner.queries.weeks import coming_weeks, open_weeks, week_of

_ALWAYS_DIGESTED = [
    "name", "meal_type", "kind", "effort", "active_minutes", "total_minutes", "servings", "keeps", "pieces",
    "piece_name", "ingredients", "steps",
]  # fmt: skip
# Stored digests must go on matching, so a field that is added later counts only once it is set.
_DIGESTED_IF_SET = ["freezes", "kid_friendly", "regions"]
RECIPE_FIELDS = _ALWAYS_DIGESTED + _DIGESTED_IF_SET


@cache
def data_version() -> str:
    """A digest of all that derived fields depend on: the recipes, the food data and the parser."""
    data = starters.FOLDER.parent
    parser = [*Path(foods.__file__).parent.rglob("*.py"), Path(text.__file__), Path(labels.__file__)]
    files = [*data.rglob("*.toml"), *data.glob("*.gz"), *parser]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:16]


def _digest(meal: Meal, side_keys: Iterable[str]) -> str:
    recipe = {name: getattr(meal, name) for name in _ALWAYS_DIGESTED} | {"servings": float(meal.servings)}
    recipe["name"] = meal.original_name or meal.name
    optional = {name: getattr(meal, name) for name in _DIGESTED_IF_SET} | {"sides": sorted(side_keys)}
    recipe |= {name: value for name, value in optional.items() if value}
    return hashlib.sha256(json.dumps(recipe).encode()).hexdigest()[:16]


@cache
def _copies() -> dict[str, dict[str, Any]]:
    """The fields of a fresh copy of each starter dish, worked out once."""
    copies = {}
    for starter in starters.starter_meals():
        meal = Meal(**starter.model_dump(mode="json", include=set(RECIPE_FIELDS)))
        derive(meal, STANDARD_BOOK)
        fields = {name: getattr(meal, name) for name in RECIPE_FIELDS + DERIVED_FIELDS}
        digest = _digest(meal, starter.sides)
        copies[starter.key] = fields | {"starter_key": starter.key, "starter_digest": digest}
    return copies


def copy_starters(household: Household) -> None:
    """Give a new household the whole library."""
    _add(household, starters.starter_meals())
    household.data_version, household.starter_edition = data_version(), starters.newest_edition()
    household.save(update_fields=["data_version", "starter_edition"])


@transaction.atomic
def take_starters(household: Household, keys: Collection[str]) -> int:
    """Add those of these dishes that it lacks, with their sides, and count them. The rest are declined."""
    lock_and_reload(household)
    missing = missing_starters(household)
    wanted = {key for dish in missing if dish.key in keys for key in (dish.key, *dish.sides)}
    dishes = [dish for dish in missing if dish.key in wanted]
    check_room(household, len(dishes))
    _add(household, dishes, book_of(household))
    household.starter_edition = starters.newest_edition()
    household.save(update_fields=["starter_edition"])
    return len(dishes)


def _add(household: Household, dishes: Collection[Starter], book: FoodBook | None = None) -> None:
    """Copy the dishes and link them to their sides. `book` has the household's foods and corrections."""
    copies = _copies()
    meals = [Meal(household=household, **copies[dish.key]) for dish in dishes]
    for meal in meals:
        if book:
            derive(meal, book)
        elif household.locale != ORIGINAL:
            index(meal)
    Meal.objects.bulk_create(meals)
    side_ids = _side_ids(household)
    Meal.sides.through.objects.bulk_create(
        Meal.sides.through(from_meal_id=meal.pk, to_meal_id=side_ids[key])
        for meal, dish in zip(meals, dishes, strict=True)
        for key in dish.sides
        if key in side_ids
    )


def _side_ids(household: Household) -> dict[str, int]:
    sides = household.meals.filter(meal_type="side", never_again=False).exclude(starter_key="")
    return dict(sides.order_by("-id").values_list("starter_key", "id"))


def refresh_library(household: Household) -> None:
    """Derive every meal again, after updating the starter copies that nobody has edited."""
    renewal = _Renewal(household)
    derive_again(household, list(household.meals.values_list("pk", flat=True)), renewal.renew)
    if not renewal.has_put_off:
        household.data_version = data_version()
        household.save(update_fields=["data_version"])


class _Renewal:
    """A stored recipe may hold the rice that the new one leaves to a side. No plate may lose its rice so."""

    def __init__(self, household: Household) -> None:
        self._household = household
        self._dishes = {dish.key: dish for dish in starters.starter_meals()}
        self._approved = {
            meal_id for session in coming_weeks(household) for meal_id in week_of(session).dishes
        }
        self._proposed = {meal_id for session in open_weeks(household) for meal_id in week_of(session).dishes}
        """These wait too, since a new revision would outdate the proposal's mailed link."""
        self.has_put_off = False
        """Some dish waits for its week to end, so the next start must look again."""

    def renew(self, meal: Meal) -> list[str]:
        """Returns the fields that it set."""
        copy = _copies().get(meal.starter_key) if meal.starter_key else None
        if not copy or meal.starter_digest == copy["starter_digest"]:
            return []
        had, needed = (
            set(meal.sides.values_list("starter_key", flat=True)),
            self._dishes[meal.starter_key].sides,
        )
        if _digest(meal, had) != meal.starter_digest:
            return []
        if meal.pk in self._proposed or (meal.pk in self._approved and not had.issuperset(needed)):
            self.has_put_off = True
            return []
        if (side_ids := self._provide(needed)) is None:
            return []
        meal.sides.set(side_ids)
        for name in (renewed := [*RECIPE_FIELDS, "original_name", "starter_digest"]):
            setattr(meal, name, copy[name])
        meal.version += 1
        return [*renewed, "version"]

    def _provide(self, keys: Collection[str]) -> list[int] | None:
        """The sides' ids, after adding those that are new to the household. None if it turned one down."""
        household = self._household
        side_ids = _side_ids(household) if keys else {}
        if missing := [key for key in keys if key not in side_ids]:
            offered = {dish.key for dish in offered_starters(household)}
            if len(missing) > limits.MEALS - household.meals.count() or not offered.issuperset(missing):
                return None
            _add(household, [self._dishes[key] for key in missing], book_of(household))
            side_ids = _side_ids(household)
        return [side_ids[key] for key in keys]
