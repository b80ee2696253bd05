from datetime import date, timedelta

import pytest

from planner.core.week.checks import breaches, unsafe_plates
from planner.core.week.plan import Extra
from planner.core.week.rules import Rules, Standing
from tests.core.builders import MONDAY, context, dish, eater, week

TUESDAY = (1, "dinner")


def broken(candidate, key=TUESDAY, held=None, **fields):
    home = context([candidate, *(held or {}).values()], **fields)
    return [notice.code for notice in breaches(candidate, key, week(held, home.week_start).slots, home)]


@pytest.mark.parametrize(
    ("fields", "codes"),
    [
        ({}, []),
        ({"meal_type": "lunch", "effort": 3}, ["meal_type"]),
        ({"effort": 2}, ["effort"]),
        ({"effort": 7}, ["effort"]),
        ({"families": ("mushroom",)}, ["dislike"]),
        ({"hidden": True}, ["hidden"]),
        ({"families": ("protein-powder",)}, ["hidden"]),
    ],
)
def test_a_dish_is_judged_by_its_slot_and_the_household(fields, codes):
    assert broken(dish(**fields), eaters=[eater(dislikes=["mushroom"])]) == codes


@pytest.mark.parametrize(("days", "codes"), [(-22, []), (-21, ["recency"]), (27, ["recency"]), (28, [])])
def test_recency_reaches_three_weeks_either_side_of_the_week(days, codes):
    stew = dish()
    planned_on = {stew.id: [MONDAY + timedelta(days=days)]}
    assert broken(stew, planned_on=planned_on) == codes
    assert broken(stew.replace(every_week=True), planned_on=planned_on) == []


@pytest.mark.parametrize(
    ("days", "codes"), [([3], []), ([1], []), ([2], ["red_meat"]), ([3, 5], ["red_meat"])]
)
def test_red_meat_comes_twice_at_most_and_not_on_consecutive_days(days, codes):
    assert broken(dish(red_meat=True), held={(day, "dinner"): dish(red_meat=True) for day in days}) == codes


def test_sunday_and_monday_are_consecutive_only_inside_a_week():
    held = {(6, "dinner"): dish(red_meat=True)}
    assert broken(dish(red_meat=True), (0, "dinner"), held) == []
    assert broken(dish(red_meat=True), (0, "dinner"), held, week_start=date(2027, 3, 10)) == ["red_meat"]


def test_a_repeat_is_a_breach_unless_the_dish_is_standing():
    stew = dish()
    held, rules = (
        {(3, "dinner"): stew},
        Rules(standing=[Standing(day_index=1, meal_type="dinner", meal_id=stew.id)]),
    )
    assert (broken(stew, held=held), broken(stew, held=held, rules=rules)) == (["repeat"], [])


def test_safety_is_judged_on_todays_recipe_or_on_the_copy_of_a_deleted_one():
    changed, deleted = dish("Curry"), dish("Satay", allergens=("peanuts",))
    today = context([dish("Curry", id=changed.id, allergens=("peanuts",))], [eater(allergies=["peanuts"])])
    found = unsafe_plates(week({(0, "dinner"): changed, TUESDAY: deleted}), today)
    assert [notice.message for notice in found] == [
        "Monday dinner: Curry contains peanuts.",
        "Tuesday dinner: Satay contains peanuts.",
    ]


def test_an_extra_is_judged_by_the_diet_of_whoever_eats_it():
    ham, vegan, other = dish("Ham", "snack"), eater(diet="vegan"), eater()
    extras = [
        Extra(day_index=day, member_id=who.id, meal_id=ham.id, servings=1)
        for day, who in enumerate([other, vegan])
    ]
    found = unsafe_plates(week().replace(extras=extras), context([ham], [vegan, other]))
    assert [notice.message for notice in found] == ["Tuesday: Ham is not vegan."]
