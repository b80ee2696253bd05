"""Writes to the library. Whatever saves a meal derives its nutrition and flags here."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Max
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload, update_rules
from planner.actions.library.translations import INDEX_FIELDS, index, open_translation, restore_original
from planner.actions.reloading import reload
from planner.actions.validation import refusing_invalid
from planner.actions.week.weeks import refit_open_weeks
from planner.core import limits
from planner.core.addresses import with_scheme
from planner.core.errors import Refused, TooLarge
from planner.core.foods.analysis import analyse, declared
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Composition, Line
from planner.core.formats.timing import estimate_times
from planner.core.i18n import figure
from planner.core.labels import check_diet
from planner.core.symbols import kind_by_name
from planner.core.tags import check_tags, tidy_tags
from planner.core.text import stems
from planner.models import Household, Meal, OwnFood
from planner.queries.foods import book_of
from planner.queries.meals import sides_for
from planner.queries.weeks import open_weeks, week_of

DERIVED_FIELDS = [
    *INDEX_FIELDS, "stored_lines", "stored_composition", "has_red_meat", "needs_attention", "active_minutes",
    "total_minutes",
]  # fmt: skip
STEPS_CHARACTERS = 100_000
_BATCH = 50


def derive(meal: Meal, book: FoodBook) -> None:
    """Fill `DERIVED_FIELDS` from the recipe, and a symbol and times where there are none, without saving."""
    name, steps, settled = meal.original_name or meal.name, meal.prose, meal.settlements
    analysis = analyse(meal.ingredients, meal.servings, book, name, steps, settled)
    composition = _with_own_words(analysis.composition, book)
    if not composition.known and (given := meal.given_contents):
        red_meat = bool(meal.given_red_meat)
        composition = declared(name, given["contains"], given["diet"], red_meat, book, steps, settled)
    meal.kind = meal.kind or kind_by_name(name)
    meal.active_minutes, meal.total_minutes = estimate_times(
        meal.steps, len(meal.ingredients), meal.effort, meal.active_minutes, meal.total_minutes
    )
    index(meal)
    meal.stored_lines = [_stored(line, book) for line in analysis.lines]
    meal.stored_composition = composition.model_dump(mode="json", exclude_defaults=True)
    meal.has_red_meat = composition.red_meat if meal.given_red_meat is None else meal.given_red_meat
    is_weighed = composition.complete and not any(line.is_implausible for line in analysis.lines)
    meal.needs_attention = not composition.known or bool(
        meal.ingredients and (composition.unidentified or not is_weighed or composition.has_unlisted_risk)
    )


def _stored(line: Line, book: FoodBook) -> dict[str, Any]:
    """The food goes under its English name, whoever happened to save the meal."""
    food = book.food(line.food_key) if line.food_key else None
    return line.model_dump(mode="json", exclude_defaults=True) | ({"food": food.name} if food else {})


def _with_own_words(composition: Composition, book: FoodBook) -> Composition:
    """An allergy that is only matched as text must also meet what an own food is said to contain."""
    foods = filter(
        None, (book.food(key) for key in composition.families if key.startswith(OwnFood.KEY_PREFIX))
    )
    texts = [text for food in foods for text in (food.name, *sorted(food.families))]
    return composition.replace(
        stems=composition.stems + "".join(f"{stem} " for stem in stems(" ".join(texts)))
    )


def check_room(household: Household, adding: int = 1) -> None:
    if household.meals.count() + adding > limits.MEALS:
        raise TooLarge(_("A library can hold %(limit)s meals.") % {"limit": figure(limits.MEALS)})


def prepare(meal: Meal, book: FoodBook) -> None:
    """Tidy, check and derive a meal, without saving it."""
    meal.name, meal.url = " ".join(meal.name.split()), with_scheme(meal.url)
    restore_original(meal)
    if meal.pk is None:
        check_room(meal.household)
    else:
        _forget_estimated_times(meal)
    if sum(len(text) + 1 for text in meal.prose) + len(meal.description) > STEPS_CHARACTERS:
        raise TooLarge(
            _("A recipe’s steps can have %(limit)s characters.") % {"limit": figure(STEPS_CHARACTERS)}
        )
    meal.tags = tidy_tags(meal.tags)
    check_tags(meal.tags)
    with refusing_invalid():
        meal.clean_fields(exclude=["household"])
    if (given := meal.given_contents) and not meal.ingredients:
        check_diet(given["contains"], given["diet"], bool(meal.given_red_meat))
    derive(meal, book)


def _forget_estimated_times(meal: Meal) -> None:
    """Times that nobody has typed follow the recipe."""
    saved = Meal.objects.filter(pk=meal.pk).defer("stored_lines", "stored_composition").first()
    if saved and saved.has_estimated_times and saved.times == meal.times:
        meal.active_minutes = meal.total_minutes = None


def check_sides(meal: Meal, side_ids: Collection[int]) -> None:
    if len(set(side_ids)) > limits.SIDES:
        raise Refused(_("A meal can have %(limit)s usual sides.") % {"limit": limits.SIDES})
    if side_ids and sides_for(meal).filter(pk__in=side_ids).count() < len(set(side_ids)):
        raise Refused(_("A usual side must be another meal of your library, of the type Side."))


@transaction.atomic
def save_meal(meal: Meal, sides: Collection[int] | None = None) -> None:
    """`sides` are the ids of its usual sides, where they are to change."""
    lock_and_reload(meal.household)
    is_new = meal.pk is None
    prepare(meal, book_of(meal.household))
    check_sides(meal, sides or ())
    approved = None if is_new else meal.plannings.aggregate(last=Max("planned_date__date"))["last"]
    meal.last_planned = _latest(approved, meal.given_last_planned)
    meal.version += 1
    meal.save()
    if sides is not None:
        meal.sides.set(sides)
    if not is_new:
        refit_weeks_with(meal.household, [meal.pk])


@transaction.atomic
def update_meal(meal: Meal, *, sides: Collection[int] | None = None, **fields: Any) -> None:
    """Change just these fields, on the meal as it is now."""
    lock_and_reload(meal.household)
    reload(meal)
    open_translation(meal)
    for name, value in fields.items():
        setattr(meal, name, value)
    save_meal(meal, sides)


@transaction.atomic
def mark_meals(household: Household, meal_ids: Collection[int], **marks: Any) -> int:
    """Set fields that nothing is derived from, such as `favourite` or `meal_type`, and count the meals."""
    lock_and_reload(household)
    if marks.get("never_again"):
        marks |= {"favourite": False, "every_week": False}
    elif marks.get("favourite") or marks.get("every_week"):
        marks |= {"never_again": False}
    count = household.meals.filter(pk__in=meal_ids).update(version=F("version") + 1, **marks)
    if marks.keys() & {"meal_type", "effort"}:
        refit_weeks_with(household, meal_ids)
    return count


@transaction.atomic
def delete_meals(household: Household, meal_ids: Collection[int]) -> None:
    """Approved weeks keep their frozen recipes. A standing rule that names one of the meals goes too."""
    lock_and_reload(household)
    household.meals.filter(pk__in=meal_ids).only("pk").delete()
    standing = [entry for entry in household.rules.standing if entry.meal_id not in meal_ids]
    if len(standing) < len(household.rules.standing):
        update_rules(household, {"standing": [entry.stored() for entry in standing]})
    refit_weeks_with(household, meal_ids)


def derive_again(
    household: Household, meal_ids: list[int], renew: Callable[[Meal], list[str]] = lambda meal: []
) -> None:
    """In short transactions. `renew` may first change a meal's recipe, and then names the fields it set."""
    changed = []
    for start in range(0, len(meal_ids), _BATCH):
        with transaction.atomic():
            lock_and_reload(household)
            book = book_of(household)
            for meal in household.meals.filter(pk__in=meal_ids[start : start + _BATCH]):
                before, served = [getattr(meal, name) for name in DERIVED_FIELDS], _as_served(meal)
                renewed = renew(meal)
                derive(meal, book)
                if renewed or before != [getattr(meal, name) for name in DERIVED_FIELDS]:
                    meal.save(update_fields=DERIVED_FIELDS + renewed)
                if renewed or served != _as_served(meal):
                    changed.append(meal.pk)
    with transaction.atomic():
        lock_and_reload(household)
        refit_weeks_with(household, changed)


def _as_served(meal: Meal) -> list[Any]:
    """What a proposal shows of it. The rest is for the judge, which reads the library anew."""
    shown = ("per_serving", "allergens", "diet")
    return [meal.stored_lines, meal.has_red_meat, *map(meal.stored_composition.get, shown)]


def refit_weeks_with(household: Household, meal_ids: Collection[int]) -> None:
    """Only where a proposal holds one of the meals, since a new revision outdates its mailed link."""
    if meal_ids and any(week_of(session).dishes.keys() & meal_ids for session in open_weeks(household)):
        refit_open_weeks(household)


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
