"""A week as those who must eat it read it: neighbouring dinners, sides and extras."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from planner.core.foods.avoid import read_avoid
from planner.core.week import traits
from planner.core.week.dish_filter import Wish
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.solver.propose import propose
from planner.core.week.solver.scoring import tiresome_sides
from tests.core import builders
from tests.core.builders import context, dish, eater, library, starter_dishes
from tests.core.week.households import changed, child, family, in_style, with_dinners

TUESDAY, WEDNESDAY = (1, "dinner"), (2, "dinner")


def starter(name):
    return next(each for each in starter_dishes() if each.name.startswith(name))


def after(week, home, seed=0, **fields):
    operation = Operation(day_index=2, meal_type="dinner", **{"action": "fill"} | fields)
    return apply_operations(week, Changes(operations=[operation]), home, seed).week


@cache
def family_weeks():
    home = family()
    home = replace(home, eaters=(*home.eaters, child(5, 7, allergies=(read_avoid("nuts"),))))
    return [
        propose(in_style(home, "everyday", region), seed) for seed in range(10) for region in ("US", "GB")
    ]


def dinners_of(week):
    return [slot for slot in week.slots if slot.meal_type == "dinner"]


@pytest.mark.parametrize(
    ("name", "is_alike"),
    [
        ("Filetes empanados", True),
        ("Fish fingers", True),
        ("Salmon fishcakes", True),
        ("Mini meatloaves", False),
        ("Pork chops with fried apples", False),
    ],
)
def test_breaded_dishes_are_of_one_sort_whatever_is_inside(name, is_alike):
    for cutlet in ("Turkey schnitzel", "Chicken Parmesan"):
        assert bool(traits.sorts(starter(name)) & traits.sorts(starter(cutlet))) is is_alike


def test_dinners_on_neighbouring_nights_differ_in_sort():
    for week in family_weeks():
        for one, other in pairwise(week.dishes.get(slot.meal_id) for slot in dinners_of(week)):
            if one and other and one != other:
                assert not traits.sorts(one) & traits.sorts(other)


def test_no_side_comes_three_nights_running():
    for week in family_weeks():
        sides = [set(slot.sides) for slot in dinners_of(week)]
        assert not any(set.intersection(*sides[day : day + 3]) for day in range(len(sides) - 2))


@pytest.mark.parametrize(
    ("days_with_it", "day", "is_tiresome"),
    [((0, 1), 2, True), ((1, 3), 2, True), ((3, 4), 2, True), ((0, 3), 2, False), ((5, 6), 0, False)],
)
def test_a_side_is_tiresome_on_any_of_three_days_running(days_with_it, day, is_tiresome):
    week = builders.week()
    for each in days_with_it:
        week = changed(week, (each, "dinner"), sides=(7,))
    assert (7 in tiresome_sides([(day, "dinner")], week.slots, context())) is is_tiresome


def test_another_one_is_unlike_what_it_replaces_and_the_night_before():
    stews, pastas = ([dish(kind=kind) for _ in range(8)] for kind in ("stew", "pasta"))
    home = with_dinners([*stews, *pastas, *(dish(kind="fish") for _ in range(8))])
    week = builders.week({TUESDAY: stews[0], WEDNESDAY: pastas[0]})

    weeks = [after(week, home, seed) for seed in range(10)]

    assert {each.dishes[each.slot(WEDNESDAY).meal_id].kind for each in weeks} == {"fish"}


def test_another_one_is_alike_where_nothing_else_is_left():
    first, second = dish(kind="pasta"), dish(kind="pasta")
    week = after(builders.week({WEDNESDAY: first}), with_dinners([first, second]))
    assert week.slot(WEDNESDAY).meal_id == second.id


@pytest.mark.parametrize("region", ["US", "GB", "ES"])
def test_a_large_appetite_gets_several_ordinary_snacks_and_no_huge_one(region):
    home = in_style(context(starter_dishes(), [eater(kcal=3500)]), "everyday", region)
    weeks = [propose(home, seed) for seed in range(3)]
    for week in weeks:
        assert all(day.on_target for day in week.days)
        for extra in week.extras:
            snack = week.dishes[extra.meal_id]
            assert extra.servings * snack.composition.per_serving.kcal <= 400 and region in snack.regions
    assert any(max(Counter(extra.day_index for extra in week.extras).values()) > 1 for week in weeks)


def test_a_large_helping_still_comes_where_nothing_else_reaches_the_target():
    snacks = [dish(None, "snack", macros=(15, 40, 15), regions=("GB",), serving_g=100) for _ in range(3)]
    meals = [dish(None, meal, serving_g=500) for meal in ("breakfast", "lunch", "dinner") for _ in range(7)]
    # They are of one food, so only one of them is served on a day.
    snacks = [each.replace(composition=each.composition.replace(foods={"almonds": 50})) for each in snacks]

    week = propose(in_style(context([*meals, *snacks], [eater(kcal=2850)]), "everyday"), 0)

    assert all(day.on_target for day in week.days)
    assert max(extra.servings for extra in week.extras) > 1


def with_lupin(allergy):
    """A library in which the household's favourite dinner, side and snack all have lupin."""
    made_of = {"allergens": ("lupin",), "families": ("lupin",), "favourite": True}
    side, snack = (dish(None, each, macros=(15, 10, 3), **made_of) for each in ("side", "snack"))
    dinner = dish("Lupin stew", **made_of)
    others = [each.replace(sides=(side.id,)) if each.meal_type == "dinner" else each for each in library()]
    people = [eater(kcal=2400, meals_per_day=5), child(9, 7, allergies=(read_avoid(allergy),))]
    return context([*others, dinner, side, snack], people), dinner


def lupin_in(week):
    return {each.meal_type for each in week.dishes.values() if "lupin" in each.composition.allergens}


@pytest.mark.parametrize("allergy", ["peanuts", "nuts", "peanut butter"])
def test_lupin_is_never_chosen_unasked_beside_a_peanut_allergy(allergy):
    home, _ = with_lupin(allergy)
    for seed in range(4):
        week = propose(home, seed)
        assert not lupin_in(week) and not lupin_in(after(week, home, seed))


def test_lupin_is_chosen_beside_another_allergy():
    home, _ = with_lupin("sesame")
    assert set().union(*(lupin_in(propose(home, seed)) for seed in range(4))) == {"dinner", "side", "snack"}


def test_a_dish_with_lupin_can_be_asked_for():
    home, dinner = with_lupin("peanuts")
    for fields in ({"action": "set", "meal_id": dinner.id}, {"wish": Wish(with_words=("lupin",))}):
        assert after(builders.week(), home, asked=True, **fields).slot(WEDNESDAY).meal_id == dinner.id
