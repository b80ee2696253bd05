from dataclasses import replace

import pytest

from planner.core.kitchen.lots import Lot
from planner.core.kitchen.taste import Taste
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.reasons import why_chosen
from planner.core.week.rules import Rules
from planner.core.week.solver.propose import propose
from tests.core.builders import MONDAY, context, dish, eater, library, week

HOME = context(library(30), [eater(id=1)])
RATED = [each.id for each in HOME.dishes.values() if each.meal_type == "dinner"][:10]


def times_planned(taste):
    home = replace(HOME, tastes=dict.fromkeys(RATED, taste))
    return sum(slot.meal_id in RATED for seed in range(8) for slot in propose(home, seed).slots)


def test_ratings_skips_and_swaps_steer_proposals():
    usual = times_planned(Taste(fine=(1,)))

    assert times_planned(Taste(loved=(1,))) > 1.5 * usual
    assert times_planned(Taste(skips=2)) < usual / 1.5
    assert times_planned(Taste(swaps=1)) < usual / 1.5
    assert times_planned(Taste(loved=(2,), not_again=(1,))) == 0


@pytest.mark.parametrize(("days", "is_noted"), [([0], True), ([0, 1, 2, 3], False)])
def test_a_dish_that_is_sent_away_by_itself_is_noted(days, is_noted):
    before = propose(HOME, 1)
    fills = tuple(Operation(action="fill", day_index=day, meal_type="dinner") for day in days)

    after = apply_operations(before, Changes(operations=fills), HOME, 1).week

    assert propose(HOME, 2, after).swapped_out == (before.slot((0, "dinner")).meal_id,) * is_noted


def test_a_meal_says_why_it_was_chosen():
    curry = dish(foods={"spinach": 60})
    planned, lot = week({(0, "dinner"): curry}), Lot("spinach", 100, MONDAY, MONDAY)
    home = context([curry], [eater("Ana", id=1)], tastes={curry.id: Taste(loved=(1,))}, stock=[lot])
    slot = planned.slot((0, "dinner"))

    assert why_chosen(planned, slot, home, str) == [
        "Loved last time by Ana.",
        "It uses what you have: spinach.",
    ]
    assert why_chosen(planned, slot.replace(asked=True), home, str) == ["You chose it."]


@pytest.mark.parametrize(("minutes", "reason"), [(25, "on the table within"), (480, "started early")])
def test_only_a_quick_dish_is_said_to_be_on_the_table_in_time(minutes, reason):
    stew = dish(active_minutes=15, total_minutes=minutes)
    planned, home = week({(0, "dinner"): stew}), context([stew], rules=Rules(weeknight_minutes=30))

    [said] = why_chosen(planned, planned.slot((0, "dinner")), home, str)

    assert reason in said
