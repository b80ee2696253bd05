from dataclasses import replace

from planner.core.foods.analysis import analyse
from planner.core.foods.avoid import read_avoid
from planner.core.safety import disliked
from planner.core.week.dislikes import left_off, minded
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose
from planner.core.week.summary import summary_of
from tests.core import builders
from tests.core.builders import starter_dishes
from tests.core.week.households import child, family, in_style

PICKY = tuple(map(read_avoid, ["mushrooms", "onion", "fish", "peppers", "tomato", "beans", "spinach"]))


def named(name):
    return next(dish for dish in starter_dishes() if dish.name == name)


def home_with(leo):
    home = in_style(family(), "everyday")
    return replace(home, eaters=[*home.eaters[:2], leo])


def asked(week, home, action, **fields):
    operation = Operation(action=action, day_index=5, meal_type="dinner", asked=True, **fields)
    return apply_operations(week, Changes(operations=(operation,)), home, 1)


def mains(week):
    return {
        plate.member_id: plate.meal_id for plate in week.slot((5, "dinner")).plates if plate.role == "main"
    }


def test_a_filling_comes_off_a_plate_and_a_sauce_does_not():
    tomato = [read_avoid("tomato")]
    assert left_off(named("Turkey club sandwich"), tomato) == ("tomato",)
    assert left_off(named("Lentil bolognese"), tomato) is None
    assert left_off(named("Cheese and tomato sandwich"), tomato) is None


def test_onions_and_peppers_in_a_seasoning_or_stock_are_not_minded():
    lines = ["1 lb ground beef", "1 packet taco seasoning", "1 cup chicken stock"]
    plain, with_onion = (analyse(each, 4).composition for each in (lines, [*lines, "1 onion"]))
    assert disliked(plain, PICKY) and not minded(plain, PICKY)
    assert [avoid.word for avoid in minded(with_onion, PICKY)] == ["onion"]
    assert minded(plain, [read_avoid("cumin")])


def test_a_lunchbox_takes_the_sandwich_that_is_made_for_the_others_however_long_it_takes():
    home, sandwich = home_with(child(9, 8, lunchbox=True)), named("Coronation chicken sandwich")
    week = refit(builders.week({(0, "lunch"): sandwich}), home)
    assert {plate.meal_id for plate in week.slot((0, "lunch")).plates} == {sandwich.id}


def test_a_childs_seven_dislikes_stay_off_his_plate_without_making_the_house_eat_tofu():
    home, dinners, own = home_with(child(9, 8, dislikes=PICKY)), [], 0
    for week in (propose(home, seed) for seed in range(20)):
        for plate in (plate for slot in week.slots for plate in slot.plates if plate.member_id == 9):
            found = minded(week.dishes[plate.meal_id].composition, PICKY)
            assert {avoid.word for avoid in found} == set(plate.without)
        dinners += [week.dishes[c.meal_id] for c in week.cooks if (c.role, c.slot[1]) == ("main", "dinner")]
        own += sum(cook.role == "own" for cook in week.cooks)
    assert sum("tofu" in dish.composition.families for dish in dinners) <= len(dinners) / 10 and own <= 20


def test_he_has_his_fallback_when_the_others_ask_for_what_he_dislikes_and_it_counts_as_a_cook():
    toastie, chilli = named("Ham and cheese toastie"), named("Chilli con carne")
    home = home_with(child(9, 8, dislikes=PICKY, fallback_id=toastie.id))
    week = asked(propose(home, 1), home, "set", meal_id=chilli.id).week
    assert mains(week) == {1: chilli.id, 2: chilli.id, 9: toastie.id}
    alone = week.replace(
        cooks=tuple(cook for cook in week.cooks if (cook.role, cook.slot) != ("own", (5, "dinner")))
    )
    assert (
        summary_of(week, home.shop, home.staples).cooks
        == summary_of(alone, home.shop, home.staples).cooks + 1
    )


def test_another_one_for_someone_with_an_own_dish_changes_only_theirs():
    home, chilli = home_with(child(9, 8, diet="vegetarian", own_dish=True)), named("Chilli con carne")
    week = asked(propose(home, 1), home, "set", meal_id=chilli.id).week
    after = asked(week, home, "fill", member_id=9).week
    assert mains(after)[1] == chilli.id and mains(after)[9] not in (chilli.id, mains(week)[9])
    assert after.dishes[mains(after)[9]].composition.diet in ("vegetarian", "vegan")


def test_an_own_dish_that_is_named_must_be_safe_for_that_person():
    home = home_with(child(9, 8, diet="vegetarian", own_dish=True))
    week = propose(home, 1)
    outcome = asked(week, home, "set", meal_id=named("Ham sandwich").id, member_id=9)
    assert [error.code for error in outcome.errors] == ["unsafe"] and outcome.week == week


def test_a_fallback_that_keeps_is_cooked_once_for_two_evenings():
    pasta, chilli = named("Pesto pasta with chicken and peas"), named("Chilli con carne")
    home = home_with(child(9, 8, dislikes=PICKY, fallback_id=pasta.id))
    after = refit(builders.week({(0, "dinner"): chilli, (2, "dinner"): named("Lentil bolognese")}), home)
    (cook,) = (cook for cook in after.cooks if cook.role == "own")
    assert (cook.slot, cook.eaten) == ((0, "dinner"), 2 * home.eaters[2].portion)
