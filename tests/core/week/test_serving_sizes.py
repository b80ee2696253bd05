from datetime import timedelta

import pytest

from planner.core.week.plan import Extra
from planner.core.week.portions.refit import refit
from planner.core.week.pots import pot_to_share
from planner.core.week.serving_sizes import say_plate, servings_needed, servings_to_cook, without_days
from tests.core.builders import MONDAY, context, dish, eater, week
from tests.core.week.households import changed

STEW, SALAD = dish(kind="stew", keeps=True), dish(meal_type="side")
PANCAKES = dish(pieces=2, piece_name="pancake/pancakes")


@pytest.fixture
def with_leftovers():
    held = changed(week({(0, "dinner"): STEW, (1, "lunch"): STEW}), (0, "dinner"), guests=2)
    held = changed(held, (1, "lunch"), source=(0, "dinner"), sides=(SALAD.id,), guests=1)
    return refit(held, context([STEW, SALAD], [eater(id=1), eater(portion=0.5)]))


def test_a_dinner_is_cooked_for_guests_and_tomorrows_lunch_too(with_leftovers):
    assert servings_to_cook(with_leftovers, (0, "dinner")) == {STEW.id: 6}
    assert servings_to_cook(with_leftovers, (1, "lunch")) == {SALAD.id: 2.5}


def test_leftovers_are_needed_once_on_the_day_they_are_cooked(with_leftovers):
    planned = with_leftovers.replace(extras=(Extra(day_index=1, member_id=1, meal_id=SALAD.id, servings=1),))
    tuesday = MONDAY + timedelta(days=1)
    needs = [
        (MONDAY, "dinner", STEW.id, 6),
        (tuesday, "lunch", SALAD.id, 2.5),
        (tuesday, "extra", SALAD.id, 1),
    ]
    assert (servings_needed(planned), servings_needed(planned, [tuesday])) == (needs, needs[1:])


@pytest.mark.parametrize(
    ("served", "servings", "pot", "said"),
    [
        (PANCAKES, 1.5, 4, "3 pancakes"),
        (PANCAKES, 0.5, 4, "1 pancake"),
        (PANCAKES, 1.25, 4, "2½ pancakes"),
        (PANCAKES, 2.75, 4, "5–6 pancakes"),
        (STEW, 1.25, 3.75, "⅓ of the pot, about 520 g"),
        (dish(kind="bake"), 1, 4, "¼ of the dish, about 420 g"),
        (dish(kind="stew", serving_g=400), 1.75, 4, "about 700 g"),
        (dish(kind="stew", serving_g=400), 1, 1, "about 400 g"),
        (dish(macros=None), 0.75, 2, "¾ serving"),
        (dish(macros=None), 1.5, 2, "1½ servings"),
    ],
)
def test_a_plate_is_said_as_people_serve_it(served, servings, pot, said):
    assert say_plate(served, servings, pot) == said


@pytest.mark.parametrize(("portions", "pot"), [((1, 1, 2), 4), ((0.5, 1.75, 1.75), 0)])
def test_a_pot_is_shared_in_fractions_for_everyone_or_for_nobody(portions, pot):
    people = [eater(portion=portion) for portion in portions]
    planned = refit(week({(0, "dinner"): STEW}), context([STEW], people))
    assert pot_to_share(planned, planned.cooks[0]) == pot


def test_no_leftovers_are_cooked_for_someone_who_has_a_day_of_their_own(with_leftovers):
    def pot(*apart):
        return servings_to_cook(without_days(with_leftovers, apart), (0, "dinner"))[STEW.id]

    assert pot((MONDAY + timedelta(days=1), 1)) == pot() - 1
    assert pot((MONDAY + timedelta(days=8), 1)) == pot()
