from dataclasses import replace
from datetime import timedelta

import pytest

from planner.core.kitchen import freezer
from planner.core.kitchen.freezer import Box
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.lived.events import Event, after_event
from planner.core.week.plan import Cook
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose
from tests.core.builders import MONDAY, context, dish, eater, library
from tests.core.week.households import family, in_style

CHILI = dish("Chili", freezes=True, keeps=True, families=("bean",), serving_g=400)


def home(servings=4, eaters=None, **fields):
    eaters = eaters or [eater(kcal=2000), eater()]
    return context([*library(), CHILI], eaters, freezer={CHILI.id: servings}, **fields)


def thawed(week):
    return [slot for slot in week.slots if slot.from_freezer]


def box(days_ago, servings, **fields):
    return Box(meal_id=CHILI.id, frozen_on=MONDAY - timedelta(days=days_ago), servings=servings, **fields)


def test_a_batch_is_eaten_on_the_busiest_night_and_is_neither_cooked_nor_too_recent():
    week = propose(home(planned_on={CHILI.id: [MONDAY - timedelta(days=2)]}), 1)

    (slot,) = thawed(week)
    assert (slot.key, slot.meal_id) == ((0, "dinner"), CHILI.id)  # Monday allows the least effort.
    assert [plate.from_freezer for plate in slot.plates] == [True, True]
    assert CHILI.id not in {cook.meal_id for cook in week.cooks}
    assert not [notice for notice in week.notices if notice.code.endswith("_relaxed")]


@pytest.mark.parametrize("servings", [1, 2.5, 3.5, 4, 5, 9])
@pytest.mark.parametrize("style", ["everyday", "meal_prep", "variety"])
def test_no_week_takes_more_than_is_frozen(style, servings):
    people = in_style(family(), style)
    batches = [each for each in people.dishes.values() if each.freezes and each.meal_type == "dinner"]
    people = replace(people, freezer={each.id: servings for each in batches[:4]})

    week = propose(people, 2)

    assert all(taken <= servings for taken in freezer.taken_out(week).values())
    assert thawed(week) or servings < 5
    assert not any(slot.source and week.slot(slot.source).from_freezer for slot in week.slots)
    assert thawed(refit(week, people)) == thawed(week)


@pytest.mark.parametrize("fields", [{"allergies": ["bean"]}, {"dislikes": ["bean"]}, {"diet": "vegan"}])
def test_what_does_not_suit_stays_in_the_freezer(fields):
    assert not thawed(propose(home(eaters=[eater(**fields)]), 1))


def test_a_meal_is_cooked_after_all_when_guests_come_or_the_batch_is_gone():
    people = home()
    week = propose(people, 1)
    guests = Operation(action="attendance", day_index=0, meal_type="dinner", guests=6)

    outcome = apply_operations(week, Changes(operations=(guests,)), people, 1)

    assert "cooked afresh" in outcome.explanation
    for changed in outcome.week, refit(week, replace(people, freezer={})):
        assert not any(plate.from_freezer for slot in changed.slots for plate in slot.plates)
        assert CHILI.id in {cook.meal_id for cook in changed.cooks}


def test_a_postponed_meal_is_still_from_the_freezer_and_a_skipped_one_takes_nothing():
    people = home()
    week, tonight = propose(people, 1), {"day_index": 0, "meal_type": "dinner"}

    later = after_event(week, Event(kind="postponed", **tonight), people, 1)
    skipped = after_event(week, Event(kind="skipped", **tonight), people, 1)

    assert [slot.day_index > 0 for slot in thawed(later)] == [True]
    assert freezer.after_week([box(9, 4)], skipped) == [box(9, 4)]


def test_the_oldest_box_that_can_be_planned_goes_first():
    week = propose(home(eaters=[eater(), eater()]), 1)
    ancient, with_nuts = box(100, 2), box(40, 2, contents=("peanuts",))
    boxes = [box(5, 3), ancient, with_nuts, box(20, 1)]

    assert freezer.free_servings(boxes, [], {CHILI.id: CHILI}, MONDAY) == {CHILI.id: 4}
    assert freezer.free_servings(boxes, [week], {CHILI.id: CHILI}, MONDAY) == {CHILI.id: 2}
    assert freezer.after_week(boxes, week) == [ancient, with_nuts, box(5, 2)]


@pytest.mark.parametrize(("spare", "batch", "frozen"), [(0.325, 0, 0), (0.5, 0, 0), (1, 0, 1), (0.5, 2, 0.5)])
def test_only_a_real_portion_is_worth_a_box(spare, batch, frozen):
    made = {"servings": 3 + batch + spare, "eaten": 3, "frozen": batch}
    cook = Cook(meal_id=CHILI.id, slot=(0, "dinner"), date=MONDAY, role="main", **made)

    assert freezer.frozen_spare(CHILI, cook) == frozen
