from datetime import timedelta

import pytest

from planner.actions.library import starters
from planner.actions.library.meals import mark_meals, update_meal
from planner.actions.planning.approval import approve_plan
from planner.actions.week.weeks import propose_week
from planner.core.starters import Starter, starter_meals
from planner.queries.starters import offered_starters
from planner.queries.weeks import week_of
from tests.factories import HouseholdFactory, MealFactory


@pytest.fixture
def release(monkeypatch):
    """Call it with the starter dishes of a release."""
    monkeypatch.setattr(starters, "_copies", starters._copies.__wrapped__)
    return lambda dishes: monkeypatch.setattr(starters.starters, "starter_meals", lambda: dishes)


def test_a_release_updates_unedited_copies_and_keeps_edited_and_deleted_ones(db, release):
    dishes = [dish.replace(name="Breakfast", steps=()) for dish in starter_meals()[:4]]
    household = HouseholdFactory()
    release(dishes)
    starters.copy_starters(household)
    _untouched, loved, edited, deleted = household.meals.order_by("id")
    update_meal(loved, url="example.org/notes")
    mark_meals(household, [loved.pk], favourite=True)
    update_meal(edited, ingredients=["2 eggs"])
    deleted.delete()

    release([dish.replace(ingredients=("50 g peanuts",)) for dish in dishes])
    starters.refresh_library(household)

    after = [(meal.composition.allergens, meal.favourite) for meal in household.meals.order_by("id")]
    assert after == [(("peanuts",), False), (("peanuts",), True), (("eggs",), False)]
    assert household.meals.get(pk=loved.pk).version == loved.version + 2


def test_a_library_from_older_food_data_is_derived_again(db):
    meal = MealFactory(household=HouseholdFactory(data_version="older"), ingredients=["2 eggs"])
    meal.household.meals.update(stored_composition={})
    starters.refresh_library(meal.household)
    meal.refresh_from_db()
    meal.household.refresh_from_db()
    assert (meal.composition.allergens, meal.household.data_version) == (("eggs",), starters.data_version())


def dish(key, meal_type="dinner", **fields):
    recipe = {
        "name": key,
        "kind": "plate",
        "effort": 3,
        "active_minutes": 10,
        "total_minutes": 20,
        "servings": 2,
    }
    recipe |= {"ingredients": ("200 g chickpeas",), "steps": ("Simmer.",)}
    return Starter(key=key, meal_type=meal_type, **recipe | fields)


RICE, NAAN = dish("rice", "side"), dish("naan", "side", edition=2)
WHOLE_CURRY = dish("curry", ingredients=("200 g chickpeas", "150 g rice"))
CURRY = dish("curry", sides=("rice", "naan"), freezes=True, kid_friendly=True, regions=("GB",))
STEW = dish("stew", sides=("rice", "naan"), edition=2)


def library(household):
    return {
        meal.starter_key: sorted(meal.sides.filter(household=household).values_list("name", flat=True))
        for meal in household.meals.all()
    }


@pytest.fixture
def older(db, release):
    """A household from before the curry was split from its sides, beside one from after."""
    release([WHOLE_CURRY, RICE])
    starters.copy_starters(household := HouseholdFactory())
    release([CURRY, STEW, RICE, NAAN])
    starters.copy_starters(HouseholdFactory())
    return household


def test_a_new_household_gets_every_edition_with_its_marks_and_sides(db, release):
    release([CURRY, STEW, RICE, NAAN])
    starters.copy_starters(household := HouseholdFactory())
    curry = household.meals.get(name="curry")
    assert (curry.freezes, curry.kid_friendly, curry.regions) == (True, True, ["GB"])
    assert library(household) == {"curry": ["naan", "rice"], "stew": ["naan", "rice"], "rice": [], "naan": []}
    assert offered_starters(household) == []


def test_renewing_a_dish_adds_the_sides_that_it_now_needs_and_nothing_else(older):
    starters.refresh_library(older)
    starters.refresh_library(older)
    curry = older.meals.get(name="curry")
    assert (curry.ingredients, curry.freezes, curry.version) == (["200 g chickpeas"], True, 1)
    assert library(older) == {"curry": ["naan", "rice"], "rice": [], "naan": []}


def test_a_digest_stored_before_there_were_sides_still_marks_a_copy_as_untouched(older):
    older.meals.filter(name="curry").update(starter_digest="1fa592cbb0f72104")
    starters.refresh_library(older)
    assert library(older)["curry"] == ["naan", "rice"]


@pytest.mark.parametrize(
    "change",
    [
        lambda meals: update_meal(meals.get(name="curry"), kid_friendly=True),
        lambda meals: meals.get(name="curry").sides.add(meals.get(name="rice")),
        lambda meals: meals.get(name="rice").delete(),
        lambda meals: update_meal(meals.get(name="rice"), never_again=True),
    ],
    ids=["marked", "given a side", "side deleted", "side refused"],
)
def test_a_dish_keeps_its_whole_recipe_where_the_household_changed_it_or_its_side(older, change):
    change(older.meals)
    before = library(older)
    starters.refresh_library(older)
    assert older.meals.get(name="curry").ingredients == list(WHOLE_CURRY.ingredients)
    assert library(older) == before


@pytest.mark.parametrize("state", ["proposed", "approved"])
def test_a_planned_dish_keeps_its_rice_until_its_week_is_over(bare_account, release, state):
    household = bare_account.household
    release([WHOLE_CURRY, RICE])
    starters.copy_starters(household)
    session = propose_week(household, household.today())
    if state == "approved":
        approve_plan(session, bare_account)
    assert "curry" in [dish.name for dish in week_of(session).dishes.values()]
    release([CURRY, RICE, NAAN])
    household.data_version = "older"
    household.save()

    starters.refresh_library(household)
    assert household.meals.get(name="curry").ingredients == list(WHOLE_CURRY.ingredients)
    assert household.data_version != starters.data_version()

    household.plans.update(starts_on=household.today() - timedelta(weeks=1))
    starters.refresh_library(household)
    assert library(household)["curry"] == ["naan", "rice"]
    assert household.data_version == starters.data_version()


def test_the_new_starters_are_added_once(older):
    starters.refresh_library(older)
    assert [dish.key for dish in offered_starters(older)] == ["stew"]
    assert [starters.take_starters(older, ["stew"]), starters.take_starters(older, ["stew"])] == [1, 0]
    assert library(older) == {"curry": ["naan", "rice"], "stew": ["naan", "rice"], "rice": [], "naan": []}


def test_a_deleted_starter_comes_back_only_when_it_or_its_main_is_chosen(older):
    older.meals.all().delete()
    starters.take_starters(older, ["stew"])
    assert library(older) == {"stew": ["naan", "rice"], "naan": [], "rice": []}
    older.meals.all().delete()
    starters.refresh_library(older)
    assert (offered_starters(older), library(older)) == ([], {})
