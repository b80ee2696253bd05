from dataclasses import replace
from datetime import timedelta

import pytest

from planner.core.errors import Refused
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.lived.events import Event, after_event
from planner.core.week.lived.explanation import tell
from planner.core.week.portions.refit import refit
from planner.core.week.rules import Rules
from tests.core import builders
from tests.core.week.household import changed

FISH = builders.dish("Fish", foods={"cod": 150})
CHICKEN = builders.dish("Chicken", foods={"chicken-breast": 150})
PASTA = builders.dish("Pasta", foods={"pasta": 100})
STEW = builders.dish("Stew", foods={"lentils": 80}, keeps=True, freezes=True)
ROAST = builders.dish("Roast", foods={"potato": 300}, total_minutes=80)
SANDWICH = builders.dish("Sandwich", "lunch", foods={"bread": 80})
HOME = builders.context([FISH, CHICKEN, PASTA, STEW, ROAST, SANDWICH], rules=Rules(standing=()))


def week_of(*dinners, leftovers=None, **lunches):
    """From Monday. None is a free evening, and those after the last are eaten out."""
    held = {(day, "dinner"): dish for day, dish in enumerate(dinners) if dish}
    week = builders.week(held | {(int(day[-1]), "lunch"): dish for day, dish in lunches.items()})
    for day in range(len(dinners), 7):
        week = changed(week, (day, "dinner"), eating_out=True)
    for key, source in (leftovers or {}).items():
        week = changed(week, key, meal_id=week.slot(source).meal_id, source=source)
    return refit(week, HOME)


def on(day, home=HOME):
    today = builders.MONDAY + timedelta(days=day)
    return replace(home, today=today, settled_before=today, keeps_plates=True)


def after(week, kind, day=0, home=HOME, **fields):
    return after_event(week, Event(kind=kind, day_index=day, meal_type="dinner", **fields), on(day, home), 1)


def names(week, meal_type="dinner"):
    held = [week.dishes.get(slot.meal_id) for slot in week.slots if slot.meal_type == meal_type]
    return " ".join(dish.name if dish else "-" for dish in held).rstrip("- ")


def test_a_free_evening_is_used_and_nothing_else_moves():
    week = after(week_of(STEW, PASTA, None), "postponed")

    assert (names(week), week.carried) == ("- Pasta Stew", ())


def test_fish_is_cooked_tomorrow_and_what_keeps_takes_the_free_evening():
    assert names(after(week_of(FISH, PASTA, STEW, ROAST, None), "postponed")) == "- Fish Stew Roast Pasta"


def test_in_a_full_week_it_is_the_dish_that_keeps_which_is_carried():
    week = after(week_of(STEW, CHICKEN, PASTA, FISH), "postponed")

    assert (names(week), [each.name for each in week.carried]) == ("- Chicken Stew Fish", ["Pasta"])


def test_a_carried_dish_that_is_given_a_day_after_all_is_carried_no_more():
    week = after(week_of(PASTA), "postponed")
    again = Operation(action="set", day_index=3, meal_type="dinner", meal_id=PASTA.id, asked=True)

    assert week.carried and not after(week, "edited", operations=(again,)).carried


def test_a_slow_dish_passes_over_a_weeknight_without_the_time():
    home = replace(HOME, rules=HOME.rules.replace(weeknight_minutes=30))

    assert names(after(week_of(ROAST, None, None, None, None), "postponed", home=home)) == "- - - - Roast"


@pytest.mark.parametrize("fixed", [{"locked": True}, {"guests": 2}, {"status": "cooked"}])
def test_a_meal_that_is_promised_stays(fixed):
    week = after(changed(week_of(FISH, PASTA), (1, "dinner"), **fixed), "postponed")

    assert (names(week), [each.name for each in week.carried]) == ("- Pasta", ["Fish"])


def test_leftovers_follow_and_the_lunch_in_their_way_takes_their_place():
    before = week_of(STEW, None, leftovers={(1, "lunch"): (0, "dinner")}, day2=SANDWICH)

    week = after(before, "postponed")

    assert (names(week), names(week, "lunch")) == ("- Stew", "- Sandwich Stew")
    assert tell("postponed", (0, "dinner"), before, week, HOME) == [
        "Stew moves to Tuesday dinner.",
        "Wednesday lunch is now leftovers of Stew.",
        "Sandwich moves to Tuesday lunch.",
    ]


def test_servings_that_have_no_night_left_are_frozen():
    week = after(week_of(STEW, None, leftovers={(1, "dinner"): (0, "dinner")}), "postponed")

    assert [(cook.slot, cook.eaten, cook.frozen) for cook in week.cooks] == [((1, "dinner"), 1, 1)]


@pytest.mark.parametrize(("day", "dinners", "spare"), [(2, "Stew - - Stew", 0), (3, "Stew", 1)])
def test_leftovers_wait_three_days_at_most(day, dinners, spare):
    before = week_of(STEW, None, None, None, None, leftovers={(day, "dinner"): (0, "dinner")})

    week = after(before, "postponed", day)

    assert (names(week), week.cooks[0].spare, week.carried) == (dinners, spare, ())


def test_after_a_skip_the_night_of_its_leftovers_is_when_it_is_cooked():
    week = after(week_of(STEW, PASTA, None, leftovers={(2, "dinner"): (0, "dinner")}), "skipped")

    assert [(cook.slot[0], cook.servings) for cook in week.cooks if cook.meal_id == STEW.id] == [(2, 1)]


def test_leftovers_cannot_be_moved_before_their_pot():
    week = week_of(None, STEW, leftovers={(2, "lunch"): (1, "dinner")})

    with pytest.raises(Refused, match="after it is cooked"):
        after_event(week, Event(kind="moved", day_index=2, meal_type="lunch", to=(0, "lunch")), on(0), 1)


def edited(week, *changes):
    operations = [
        Operation(action=a, day_index=d, meal_type="dinner", meal_id=m, asked=True) for a, d, m in changes
    ]
    return apply_operations(week, Changes(operations=tuple(operations)), on(1), 1)


def test_a_wish_for_several_days_passes_over_the_settled_ones_in_silence():
    outcome = edited(week_of(FISH, PASTA), ("eat_out", 0, None), ("eat_out", 1, None))

    assert (names(outcome.week), outcome.errors) == ("Fish", ())


def test_a_change_to_a_settled_day_alone_or_an_exchange_with_it_says_why_not():
    week = week_of(FISH, PASTA)

    for changes in ([("eat_out", 0, None)], [("set", 0, PASTA.id), ("set", 1, FISH.id)]):
        outcome = edited(week, *changes)
        assert (outcome.week, {error.code for error in outcome.errors}) == (week, {"settled"})
