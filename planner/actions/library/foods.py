"""What a household teaches the food table. Its meals follow at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import derive_again, update_meal
from planner.actions.reloading import reload
from planner.actions.week.weeks import refit_open_weeks
from planner.core.errors import Refused, Stale, TooLarge
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.line import Line
from planner.core.foods.names import Name, name_of
from planner.core.i18n import figure
from planner.core.labels import check_diet
from planner.core.vocabulary import ALLERGENS, DIETS
from planner.models import FoodCorrection, Household, Meal, OwnFood
from planner.queries.foods import book_of, takes_weight
from planner.queries.labels import labels_to_check
from planner.queries.meals import meals_naming

MOST_OWN_FOODS = 1000


@contextmanager
def _teaching(household: Household, names: Iterable[Name]) -> Iterator[None]:
    """Write in one transaction, then derive again the meals that have one of these names."""
    with transaction.atomic():
        lock_and_reload(household)
        yield
        # Should the process die before the meals have followed, the next start derives them all.
        version = household.data_version
        Household.objects.filter(pk=household.pk).update(data_version="")
    derive_again(household, meals_naming(household, names))
    Household.objects.filter(pk=household.pk, data_version="").update(data_version=version)


def correct_food(household: Household, name: str, food_key: str) -> None:
    """Lines that name this mean that food, in all the household's recipes."""
    with _teaching(household, [name_of(name)]):
        _check_food(household, food_key)
        _correct(household, name, food_key=food_key)


def correct_weight(meal: Meal, index: int, grams: float) -> None:
    """Weigh one of the line's unit for all recipes. A line with no amount has the grams written into it."""
    line = meal.lines[index]
    if not takes_weight(line):
        raise Refused(_("To change this line’s weight, edit the recipe."), "invalid")
    if line.quantity is None and line.unit is None:
        _write_weight(meal, index, line, grams)
        return
    with _teaching(meal.household, [name_of(line.name)]):
        _correct(meal.household, line.name, unit=line.unit or "piece", grams=grams)


@transaction.atomic
def _write_weight(meal: Meal, index: int, line: Line, grams: float) -> None:
    lock_and_reload(meal.household)
    reload(meal)
    texts = [
        f"{grams:g} g {text}" if (place, text) == (index, line.text) else text
        for place, text in enumerate(meal.ingredients)
    ]
    update_meal(meal, ingredients=texts)


def _correct(
    household: Household, name: str, food_key: str = "", unit: str = "", grams: float | None = None
) -> None:
    if not (key := name_of(name)):
        raise Refused(_("This line names no food. Edit the recipe instead."), "invalid")
    rivals = household.food_corrections.filter(unit=unit)
    rivals.filter(pk__in=[rival.pk for rival in rivals if name_of(rival.name) == key]).delete()
    household.food_corrections.create(name=name, food_key=food_key, unit=unit, grams=grams)


def remove_correction(correction: FoodCorrection) -> None:
    with _teaching(correction.household, [name_of(correction.name)]):
        correction.delete()


def save_own_food(food: OwnFood, stands_for: str = "") -> None:
    """`stands_for` is the name in a line that is to mean this food."""
    household = food.household
    check_diet(food.contains, food.diet, food.red_meat)  # type: ignore[arg-type]
    with _teaching(household, [*_names_of(food), name_of(stands_for)]):
        others = list(household.own_foods.exclude(pk=food.pk).values_list("name", flat=True))
        if len(others) >= MOST_OWN_FOODS:
            raise TooLarge(_("A household can add %(limit)s foods.") % {"limit": figure(MOST_OWN_FOODS)})
        if not name_of(food.name):
            raise Refused(_("Give the food a name that a recipe could use."), "invalid")
        if name_of(food.name) in map(name_of, others):
            raise Refused(_("You already have a food called “%(name)s”.") % {"name": food.name}, "invalid")
        food.save()
        if name_of(stands_for):
            _correct(household, stands_for, food_key=food.key)


def delete_own_food(food: OwnFood) -> None:
    household = food.household
    with _teaching(household, _names_of(food)):
        household.food_corrections.filter(food_key=food.key).delete()
        household.safe_products.filter(food_key=food.key).delete()
        household.own_prices.filter(food_key=food.key).delete()
        food.delete()


def _names_of(food: OwnFood) -> list[Name]:
    """Each word of its old and new names, since any may sway a match, and the names corrected to it."""
    household = food.household
    names = [food.name, *household.own_foods.filter(pk=food.pk).values_list("name", flat=True)]
    corrected = household.food_corrections.filter(food_key=food.key).values_list("name", flat=True)
    return [*((word,) for name in names for word in name_of(name)), *map(name_of, corrected)]


@transaction.atomic
def confirm_safe_product(household: Household, food_key: str, doubt: str) -> None:
    lock_and_reload(household)
    _check_food(household, food_key)
    if not any(doubt in known for known in (ALLERGENS, DIETS, families(), kitchen_foods())):
        raise Refused(_("That is not an allergen, a food or a diet."), "invalid")
    household.safe_products.get_or_create(food_key=food_key, doubt=doubt)
    refit_open_weeks(household)


@transaction.atomic
def withdraw_safe_product(household: Household, food_key: str, doubt: str) -> None:
    lock_and_reload(household)
    household.safe_products.filter(food_key=food_key, doubt=doubt).delete()
    refit_open_weeks(household)


@transaction.atomic
def check_label(meal: Meal, seen: str) -> None:
    """Only for the product and the allergies that the person was shown."""
    household = meal.household
    lock_and_reload(household)
    reload(meal)
    label = next((label for label in labels_to_check(meal).values() if label.seen == seen), None)
    if label is None:
        raise Stale(_("The recipe or an allergy has changed since you saw it. This is how it stands now."))
    for doubt in label.doubts:
        household.safe_products.get_or_create(food_key=label.key, doubt=doubt)
    household.safe_products.filter(food_key=label.key).update(name=label.name[:200])
    refit_open_weeks(household)


@transaction.atomic
def withdraw_label(household: Household, key: str) -> None:
    lock_and_reload(household)
    household.safe_products.filter(food_key=key).delete()
    refit_open_weeks(household)


def _check_food(household: Household, food_key: str) -> None:
    """A bare USDA row will not do, because its allergens are not known."""
    is_own = food_key.startswith(OwnFood.KEY_PREFIX) and book_of(household).food(food_key)
    if not (is_own or food_key in kitchen_foods()):
        raise Refused(_("This food is not known. Pick one, or add your own."), "unknown_food")
