import itertools
import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from planner.core.week.checks import breaches, unsafe_plates
from planner.core.week.plan import Leanings
from planner.core.week.rules import MealRules, Rules, Standing
from planner.core.week.solver.assignment import cheapest_assignment
from planner.core.week.solver.propose import propose
from planner.core.week.traits import STAND_IN, mainstay
from tests.core.builders import MONDAY, context, dish, eater, library, starter_dishes
from tests.core.week.households import after_approving, changed, codes, household, with_dinners

DINNER_EFFORT = {0: (3, 5), 1: (3, 6), 2: (3, 6), 3: (3, 6), 5: (4, 8), 6: (4, 10)}


def ids(week, meal_type="dinner"):
    return [slot.meal_id for slot in week.slots if slot.meal_type == meal_type and slot.meal_id]


def red_meat_is_fine(days):
    return len(days) <= 2 and all(later - earlier > 1 for earlier, later in itertools.pairwise(days))


def test_a_hundred_weeks_from_the_starter_library_keep_every_rule_and_show_its_variety():
    home, seen = context(starter_dishes(), [eater(kcal=2200)]), set()
    for seed in range(100):
        week = propose(home, seed)
        held = {slot.key: week.dishes[slot.meal_id] for slot in week.slots if slot.meal_id}
        assert week.slot((4, "dinner")).eating_out and len({d.id for d in held.values()}) == 20
        for (day, meal), each in held.items():
            least, most = DINNER_EFFORT[day] if meal == "dinner" else (1, 2)
            assert each.meal_type == meal and least <= each.effort <= most
        assert red_meat_is_fine([day for (day, meal), d in held.items() if meal == "dinner" and d.red_meat])
        seen.update(each.id for each in held.values())
    efforts = {"breakfast": (1, 2), "lunch": (1, 2), "dinner": range(3, 11)}
    assert len(seen) >= 0.8 * sum(d.effort in efforts.get(d.meal_type, ()) for d in starter_dishes())


def test_meat_eaters_get_few_stand_ins_and_not_beans_every_day():
    home = context(starter_dishes(), [eater(kcal=2500)])
    weeks = [propose(home, seed) for seed in range(10)]

    served = Counter(mainstay(week.dishes[s.meal_id]) for week in weeks for s in week.slots if s.meal_id)

    assert served[STAND_IN] <= 1.5 * len(weeks)
    assert max(count for name, count in served.items() if name) <= 6 * len(weeks)


def test_the_dishes_and_extras_of_a_week_share_their_foods():
    weeks = [propose(household(seed), seed) for seed in range(10)]
    foods = [{food for each in week.dishes.values() for food in each.composition.foods} for week in weeks]
    assert sum(map(len, foods)) <= 78 * len(weeks)


def test_random_households_get_safe_full_weeks_on_target():
    days = []
    for seed in range(30):
        home = household(seed)
        week = propose(home, seed)
        assert unsafe_plates(week, home) == [] and sum(bool(slot.plates) for slot in week.slots) == 20
        days += week.days
    assert sum(day.on_target for day in days) >= 0.95 * len(days)


def test_four_approved_weeks_in_a_row_repeat_no_dish():
    home, eaten = context(starter_dishes(), [eater(kcal=1800), eater(kcal=2600)]), []
    for seed in range(4):
        week = propose(home, seed)
        eaten += [slot.meal_id for slot in week.slots if slot.meal_id]
        home = after_approving(week, home)
    assert len(set(eaten)) == 80


def test_a_seed_gives_the_same_week_in_any_process():
    script = (
        "from tests.core.week.households import household, propose;"
        "print(propose(household(3, size=3), 7).model_dump_json())"
    )
    environment, root = os.environ | {"PYTHONHASHSEED": "123"}, Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], env=environment, cwd=root)
    home = household(3, size=3)
    assert printed.decode().strip() == propose(home, 7).model_dump_json()
    assert ids(propose(home, 7)) != ids(propose(home, 8))


def test_the_assignment_is_the_cheapest_there_is():
    for chance in map(random.Random, range(100)):
        costs = [[chance.randrange(9) for _ in range(5)] for _ in range(4)]

        def total(columns, costs=costs):
            return sum(row[column] for row, column in zip(costs, columns, strict=True))

        found = cheapest_assignment(costs)
        assert len(set(found)) == 4 and total(found) == min(map(total, itertools.permutations(range(5), 4)))


def test_a_week_that_keeps_all_rules_is_found_whenever_brute_force_finds_one():
    outcomes = Counter()
    for seed, chance in enumerate(map(random.Random, range(120))):
        dinners = [
            dish(effort=chance.choice([3, 4, 5, 6, 6, 8, 10]), red_meat=chance.random() < 0.4)
            for _ in range(chance.randint(6, 8))
        ]
        fitting = [
            [d for d in dinners if least <= d.effort <= most] for least, most in DINNER_EFFORT.values()
        ]
        exists = any(
            red_meat_is_fine([day for day, d in zip(DINNER_EFFORT, menu, strict=True) if d.red_meat])
            for menu in itertools.product(*fitting)
            if len({d.id for d in menu}) == 6
        )
        week = propose(with_dinners(dinners), seed)
        assert (not week.notices) == exists and "red_meat_relaxed" not in codes(week)
        outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) >= 20


@pytest.mark.parametrize("flaw", ["recency", "effort", "dislike", "repeat"])
def test_rules_bend_in_the_stated_order_and_say_what_to_add(flaw):
    spares = {
        "recency": dish(),
        "effort": dish(effort=1),
        "dislike": dish(families=("olive",)),
        "repeat": None,
    }
    left = [spares[name] for name in list(spares)[list(spares).index(flaw) : -1]]
    planned_on = {spares["recency"].id: [MONDAY - timedelta(days=1)]}
    home = with_dinners([dish() for _ in range(5)] + left, [eater(dislikes=["olive"])], planned_on=planned_on)
    (notice,) = propose(home, 1).notices
    assert notice.code == f"{flaw}_relaxed" and "Add dinners" in notice.message


def test_recency_bends_for_what_was_eaten_longest_ago():
    dinners = [dish() for _ in range(12)]
    planned_on = {d.id: [MONDAY - timedelta(days=age)] for age, d in enumerate(dinners, 1)}
    assert set(ids(propose(with_dinners(dinners, planned_on=planned_on), 1))) == {d.id for d in dinners[6:]}


@pytest.mark.parametrize(
    ("dinners", "rules", "filled", "reason"),
    [
        ([dish() for _ in range(4)], Rules(bend=False), 4, "bending them is turned off"),
        ([dish(red_meat=True) for _ in range(9)], Rules(), 2, "red-meat rule"),
        ([dish(allergens=("milk",)), dish(macros=None)], Rules(), 0, "allergies and diets"),
        ([dish(hidden=True)], Rules(), 0, "no dish for this meal"),
    ],
)
def test_a_slot_that_cannot_be_filled_stays_empty_and_says_why(dinners, rules, filled, reason):
    week = propose(with_dinners(dinners, [eater(allergies=["milk"])], rules=rules), 1)
    assert (len(ids(week)), codes(week)) == (filled, {"slot_empty"})
    assert sum(reason in slot.empty_because for slot in week.slots) == 6 - filled


def test_a_standing_dish_is_exempt_from_rules_of_taste_but_withheld_when_unsafe():
    pizza = dish("Pizza", effort=1, allergens=("milk",))
    rules = Rules(standing=[Standing(day_index=5, meal_type="dinner", meal_id=pizza.id)])
    home = context([*library(), pizza], rules=rules, planned_on={pizza.id: [MONDAY - timedelta(days=2)]})
    week = propose(home, 1)
    assert (week.slot((5, "dinner")).meal_id, week.notices) == (pizza.id, ())
    week = propose(replace(home, eaters=[eater(allergies=["milk"])]), 1)
    assert pizza.id not in week.dishes
    assert [n.message for n in week.notices] == ["Saturday dinner: Pizza is left out, as it contains milk."]


def test_proposing_again_keeps_locks_attendance_guests_and_leanings():
    home = context(eaters=[eater(id=1), eater(id=2)])
    first = changed(propose(home, 1), (0, "dinner"), locked=True)
    first = changed(first, (2, "lunch"), absent=(2,), guests=3).replace(leanings=Leanings(lighter=(3,)))
    again = propose(home, 2, first)
    assert again.slot((0, "dinner")) == first.slot((0, "dinner")) and len(set(ids(again))) == 6
    lunch = again.slot((2, "lunch"))
    assert ([p.member_id for p in lunch.plates], lunch.guests, again.leanings) == ([1], 3, first.leanings)


def test_a_lock_does_not_keep_a_dish_that_has_become_unsafe():
    satay = dish(allergens=("peanuts",))
    home = context([*library(), satay], [eater(allergies=["peanuts"])])
    again = propose(home, 2, changed(propose(home, 1), (0, "dinner"), locked=True, meal_id=satay.id))
    assert satay.id not in again.dishes and codes(again) == {"withheld"}


@pytest.mark.parametrize("locked", [False, True])
def test_keeping_it_simple_rotates_three_breakfasts(locked):
    home = context(rules=Rules().kept_simple(leftovers=False), week_start=date(2027, 3, 10))
    week = propose(home, 2, changed(propose(home, 1), (3, "breakfast"), locked=locked))
    breakfasts = ids(week, "breakfast")
    assert len(set(breakfasts)) == 3 and breakfasts == (breakfasts[:3] * 3)[:7] and week.notices == ()
    assert week.slots[0].day_index == 2


def test_dinners_that_keep_make_up_for_too_few_lunches():
    others = [d for d in library() if d.meal_type != "lunch"]
    dishes = others + [dish(meal_type="lunch") for _ in range(2)] + [dish(keeps=True) for _ in range(5)]
    week = propose(context(dishes, rules=Rules(leftovers=True)), 1)
    assert [slot.day_index for slot in week.slots if slot.leftovers] == [1, 2, 3, 4, 6] and week.notices == ()
    assert week.slot((1, "lunch")).meal_id == week.slot((0, "dinner")).meal_id


def test_a_meal_that_nobody_eats_is_not_planned():
    week = propose(context(eaters=[eater(kcal=2000, meals_per_day=2)]), 1)
    assert (ids(week, "breakfast"), len(ids(week, "lunch"))) == ([], 7) and "slot_empty" not in codes(week)


@pytest.mark.parametrize("liked", [{"own": True}, {"favourite": True}, {"foods": {"leek": 50}}])
def test_own_recipes_favourites_and_foods_to_use_up_come_more_often(liked):
    special, usual = [dish(**liked) for _ in range(20)], [dish(foods={"kale": 50}) for _ in range(20)]
    home = with_dinners(special + usual, use_up=frozenset({"leek"}))
    picked = [meal_id for seed in range(10) for meal_id in ids(propose(home, seed))]
    assert sum(each.id == meal_id for each in special for meal_id in picked) > 0.7 * len(picked)


def test_any_rules_give_a_week_whose_only_breaches_are_announced():
    for seed, chance in enumerate(map(random.Random, range(60))):
        meals = {
            meal: MealRules(
                effort=[(1, chance.randint(2, 6))] * 7,
                max_repeats=chance.randint(1, 3),
                rotation=chance.choice([None, 2, 4]),
            )
            for meal in ("breakfast", "lunch", "dinner")
        }
        rules = Rules(**meals, leftovers=seed % 2, bend=seed % 3 > 0, red_meat_dinners=chance.randint(0, 4))
        dishes = [
            d.replace(keeps=chance.random() < 0.5, red_meat=chance.random() < 0.4) for d in library(seed % 9)
        ]
        home = context(dishes, rules=rules, week_start=MONDAY + timedelta(days=seed))
        week = propose(home, seed)
        found = {
            notice.code
            for slot in week.slots
            if slot.meal_id
            for notice in breaches(home.dishes[slot.meal_id], slot.key, week.slots, home)
        }
        assert found <= ({"effort", "repeat"} if rules.bend else set())
        assert {f"{code}_relaxed" for code in found} == codes(week) - {"slot_empty"}


def test_a_breakfast_that_holds_up_the_morning_waits_for_the_weekend():
    home = context(starter_dishes(), [eater()])
    weeks = [propose(home, seed) for seed in range(15)]
    breakfasts = [
        (day, week.dishes[week.slot((day, "breakfast")).meal_id]) for week in weeks for day in range(7)
    ]
    assert {day for day, each in breakfasts if 20 < each.total_minutes <= 90} in ({5}, {6}, {5, 6})


def test_a_dinner_that_takes_hours_waits_for_the_weekend():
    dinners = [dish(effort=4, total_minutes=200 if number % 2 else 30) for number in range(20)]
    weeks = [propose(context(dinners), seed) for seed in range(8)]

    slow = {s.day_index for week in weeks for s in week.slots if s.meal_id and week.dishes[s.meal_id].is_slow}
    assert slow == {5, 6}
