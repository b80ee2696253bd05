"""The starter library for a test's household. The product copies it once, and its rows are then reused."""

from functools import cache

from django.db import connection, transaction

from planner.actions.library.starters import copy_starters
from planner.core.starters import newest_edition
from planner.models import Meal
from tests.factories import HouseholdFactory

_TABLE, _SIDES = Meal._meta.db_table, Meal.sides.through
_COLUMNS = [
    connection.ops.quote_name(field.column)
    for field in Meal._meta.concrete_fields
    if field.name not in ("id", "household")
]


@cache
def _copied():
    """The meals as the database holds them, since the ORM takes five times as long to encode them."""
    with transaction.atomic(), connection.cursor() as cursor:
        copy_starters(home := HouseholdFactory())
        cursor.execute(
            f"SELECT {', '.join(_COLUMNS)} FROM {_TABLE} WHERE household_id = %s ORDER BY id", [home.pk]
        )
        meals = cursor.fetchall()
        links = _SIDES.objects.filter(from_meal__household=home).order_by("id")
        sides = list(links.values_list("from_meal__starter_key", "to_meal__starter_key"))
        transaction.set_rollback(True)
    return meals, sides


@transaction.atomic
def household_with_starters(**fields):
    meals, sides = _copied()
    home = HouseholdFactory(starter_edition=newest_edition(), **fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {_TABLE} (household_id, {', '.join(_COLUMNS)}) VALUES (%s{', %s' * len(_COLUMNS)})",
            [(home.pk, *meal) for meal in meals],
        )
    ids = dict(home.meals.values_list("starter_key", "id"))
    _SIDES.objects.bulk_create(_SIDES(from_meal_id=ids[main], to_meal_id=ids[side]) for main, side in sides)
    return home


def keep_few_starters(household):
    """Every side, and a fifth of the other dishes: enough for a week, and quicker to read and to compare."""
    dishes = household.meals.exclude(meal_type="side").exclude(starter_key="").order_by("id")
    dishes.exclude(pk__in=list(dishes.values_list("pk", flat=True))[::5]).delete()
