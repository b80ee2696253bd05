from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import pairwise

import pytest

from planner.core.week import traits
from planner.core.week.checks import minutes_of, unsafe_plates
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.plan import FRIDGE_DAYS, Leanings, Week
from planner.core.week.portions.refit import refit
from planner.core.week.rules import Rules
from planner.core.week.serving_sizes import servings_needed
from planner.core.week.solver.propose import propose
from planner.core.week.solver.scoring import appeal
from planner.core.week.styles import rules_of
from planner.core.week.summary import summary_of
from tests.core.builders import MONDAY, context, dish, eater, library
from tests.core.week.households import (
    after_approving,
    child,
    couple,
    family,
    family_dinners,
    in_style,
    lifter,
    with_own_dinners,
)


@cache
def weeks_of(people, style, region="GB"):
    home = in_style(people(), style, region)
    return [(propose(home, seed), home) for seed in range(6)]


def cooked(week, meal="dinner"):
    return [week.dishes[c.meal_id] for c in week.cooks if c.role == "main" and c.slot[1] == meal]


def test_something_new_every_meal_is_the_released_default():
    assert rules_of("variety", "ES") == Rules()


@pytest.mark.parametrize("region", ["US", "GB"])
def test_an_everyday_week_has_a_few_cooks_and_a_short_list(region):
    for week, home in weeks_of(family, "everyday", region):
        summary = summary_of(week, home.shop, home.staples)
        assert [slot.key for slot in week.slots if not slot.plates] == [(4, "dinner")]
        assert len(cooked(week)) == 5 and len({each.id for each in cooked(week, "breakfast")}) == 2
        assert len({cook.meal_id for cook in week.cooks if cook.role != "side"}) <= 11
        assert summary.active_minutes <= 210 and summary.foods <= 42
        assert not unsafe_plates(week, home) and not any(slot.marks for slot in week.slots)


def test_a_weeknight_dinner_is_on_the_table_in_time_with_its_sides():
    for week, home in weeks_of(family, "everyday"):
        for slot in (week.slot((day, "dinner")) for day in range(4)):
            assert slot.source or minutes_of(week.dishes[slot.meal_id], home)[1] <= 30
            assert all(week.dishes[side].minutes_to_table <= 30 for side in slot.sides if not slot.source)


def test_a_slow_cooker_is_judged_by_its_hands_on_time():
    slow = dish(active_minutes=10, total_minutes=480, favourite=True)
    roast = dish(active_minutes=10, total_minutes=80, favourite=True)
    weekend_out = [{"day_index": day, "meal_type": "dinner"} for day in (4, 5, 6)]
    rules = Rules.model_validate(rules_of("everyday", "GB").stored() | {"standing": weekend_out})
    week = propose(context([slow, roast, *library()], rules=rules), 1)
    assert slow in cooked(week) and roast not in cooked(week)


def test_leftovers_come_from_a_pot_that_keeps_and_is_made_large_enough():
    for week, _home in weeks_of(family, "everyday"):
        assert any(slot.source for slot in week.slots)
        taken = Counter()
        for slot, plate in [(each, plate) for each in week.slots for plate in each.plates]:
            cook = week.cook_of(slot, plate)
            days = (week.date_of(slot.day_index) - cook.date).days
            assert 0 <= days <= FRIDGE_DAYS and (not days or week.dishes[cook.meal_id].keeps)
            taken[cook] += plate.servings
        assert all(cook.servings >= taken[cook] == cook.eaten for cook in week.cooks)


def test_relaxed_plates_are_on_target_of_an_ordinary_size_and_with_few_extras():
    for week, home in weeks_of(family, "everyday"):
        for adult in home.eaters[:2]:
            days, target = [d for d in week.days if d.member_id == adult.id], adult.targets.nutrients
            assert all(day.planned.kcal == pytest.approx(target.kcal, rel=0.05) for day in days)
            assert sum(day.planned.kcal for day in days) == pytest.approx(7 * target.kcal, rel=0.02)
            assert min(day.planned.protein_g for day in days) >= 0.85 * target.protein_g
            assert sum(day.planned.protein_g for day in days) >= 0.9 * 7 * target.protein_g
            extras = Counter(extra.meal_id for extra in week.extras if extra.member_id == adult.id)
            assert extras.total() <= 7 and max(extras.values(), default=0) <= 3
            assert all(week.dishes[extra].regions for extra in extras)
            for slot in (slot for slot in week.slots if slot.plates):
                plates = [
                    (week.dishes[p.meal_id], p.servings) for p in slot.plates if p.member_id == adult.id
                ]
                grams = sum(each.composition.served_g * servings for each, servings in plates)
                assert grams <= (900 if plates[0][0].kind == "soup" else 750)


def test_one_person_can_have_exact_plates_at_a_relaxed_table():
    home = in_style(couple(), "everyday")
    week = propose(replace(home, eaters=[replace(home.eaters[0], precision="exact"), home.eaters[1]]), 1)
    assert {(day.member_id, day.exact) for day in week.days} == {(1, True), (2, False)}
    for day in (day for day in week.days if day.exact):
        assert day.planned.fat_g == pytest.approx(day.target.fat_g, rel=0.1)


def test_ketos_limit_holds_on_a_relaxed_plate():
    home = in_style(replace(couple(), eaters=[eater(kcal=1900, keto=True)]), "everyday")
    assert all(day.planned.net_carbs_g <= day.target.carbs_g for day in propose(home, 1).days)


def test_dinners_only_plans_and_buys_nothing_else_and_reserves_the_rest_of_the_day():
    week, _home = weeks_of(family, "dinners")[0]
    assert week.meals == ("dinner",) and not week.notices
    assert {need.meal_type for need in servings_needed(week)} == {"dinner"}
    for day in week.days:
        plates = [p for p in week.slot((day.day_index, "dinner")).plates if p.member_id == day.member_id]
        kcal = sum(week.dishes[p.meal_id].composition.per_serving.kcal * p.servings for p in plates)
        assert (
            day.reserved.kcal == pytest.approx(day.target.kcal - kcal, abs=1) and kcal < day.target.kcal / 2
        )


def test_in_spain_lunch_is_the_main_meal():
    week, _home = weeks_of(couple, "everyday", "ES")[0]
    assert {each.meal_type for each in cooked(week, "lunch")} == {"dinner"}
    assert {each.meal_type for each in cooked(week, "dinner")} == {"lunch"}


def test_meal_prep_cooks_on_two_days_and_freezes_what_would_not_keep():
    for week, home in weeks_of(lifter, "meal_prep"):
        dates = {cook.date for cook in week.cooks if cook.role == "main"}
        assert dates == {MONDAY - timedelta(days=1), MONDAY + timedelta(days=3)}
        assert summary_of(week, home.shop, home.staples).foods <= 35
        frozen = [
            (s, c)
            for s in week.slots
            for p in s.plates
            if week.is_frozen(c := week.cook_of(s, p), s.day_index)
        ]
        assert frozen and all(week.dishes[cook.meal_id].freezes for _slot, cook in frozen)


def test_meal_prep_that_starts_today_does_not_cook_yesterday():
    week = propose(replace(in_style(lifter(), "meal_prep"), today=MONDAY), 1)
    assert min(cook.date for cook in week.cooks) == MONDAY


@pytest.mark.parametrize("style", ["everyday", "dinners", "meal_prep"])
def test_refitting_a_stored_week_changes_nothing(style):
    week, home = weeks_of(lifter if style == "meal_prep" else family, style)[0]
    assert refit(Week.model_validate(week.stored()), home) == week


@pytest.mark.parametrize("style", ["everyday", "variety"])
def test_a_familys_twelve_dinners_are_most_of_what_it_cooks(style):
    home = with_own_dinners(in_style(family(), style))
    dinners = [each for seed in range(4) for each in cooked(propose(home, seed))]
    assert sum(each.own for each in dinners) >= 0.6 * len(dinners)


def test_a_loved_dish_returns_after_a_weeks_gap_and_others_after_three():
    home, served = with_own_dinners(in_style(family(), "everyday")), []
    for seed in range(4):
        week = propose(home, seed)
        served.append({each.id for each in cooked(week)})
        home = after_approving(week, home)
    own = {each.id for each in family_dinners()}
    assert not any(one & following for one, following in pairwise(served))
    assert served[0] & served[2] and (served[0] & served[2]) | (served[0] & served[3]) <= own


def test_a_least_effort_excludes_neither_a_favourite_nor_a_guess():
    easy = [
        dish(effort=1, favourite=True),
        dish(effort=1, own=True, effort_guessed=True),
        dish(effort=1, own=True),
    ]
    week = propose(context([*easy, *library()]), 1)
    assert [each in cooked(week) for each in easy] == [True, True, False] and not week.notices


def test_children_tilt_the_menu_to_what_they_like():
    def share(people):
        dinners = [each for week, _ in weeks_of(people, "everyday") for each in cooked(week)]
        return sum(each.kid_friendly for each in dinners) / len(dinners)

    assert share(family) >= 0.75 and share(family) > share(couple)


def test_a_child_can_have_a_lunchbox_and_snacks():
    home = in_style(family(), "everyday")
    apple = next(each for each in home.dishes.values() if each.name == "Apple")
    leo = child(9, 8, lunchbox=True, meals_per_day=5, snack_id=apple.id)
    week = propose(replace(home, eaters=[*home.eaters[:2], leo]), 2)
    for day in range(5):
        box = next(p for p in week.slot((day, "lunch")).plates if (p.member_id, p.role) == (leo.id, "main"))
        assert traits.is_packable(week.dishes[box.meal_id])
    snacks = Counter(extra.meal_id for extra in week.extras if extra.member_id == leo.id)
    assert snacks.pop(apple.id) == 7 and snacks.total() == 7 and max(snacks.values()) <= 3


@cache
def month_of(people, style, region):
    home, weeks = in_style(people(), style, region), []
    for seed in range(5):
        weeks.append(propose(home, seed))
        home = after_approving(weeks[-1], home)
    return weeks


def shared(week, meal):
    return [week.dishes[slot.meal_id] for slot in week.slots if slot.meal_type == meal and slot.meal_id]


@pytest.mark.parametrize("style", ["everyday", "meal_prep"])
@pytest.mark.parametrize("region", ["GB", "US"])
def test_meat_eaters_get_no_meat_substitutes_unasked(style, region):
    weeks = month_of(family, style, region) + month_of(couple, style, region)
    assert [each.name for week in weeks for each in week.dishes.values() if traits.replaces_meat(each)] == []


@pytest.mark.parametrize(
    "reason",
    [
        {"eaters": [eater(), eater(diet="vegetarian", own_dish=True)]},
        {"leanings": Leanings(diet="vegetarian")},
        {"use_up": frozenset({"firm-tofu"})},
    ],
)
def test_meat_substitutes_are_as_welcome_as_other_dishes_where_there_is_a_use_for_them(reason):
    home = in_style(context(), "everyday")
    tofu, beans = dish(families=("tofu",)), dish(families=("bean",))
    assert appeal(tofu, home) > appeal(beans, home)
    assert appeal(tofu, replace(home, **reason)) == appeal(beans, replace(home, **reason))


def test_breakfasts_change_from_one_week_to_the_next():
    home = in_style(context(), "everyday")
    for seed in range(8):
        first = propose(home, seed)
        second = propose(after_approving(first, home), seed)
        assert {each.id for each in shared(second, "breakfast")} != {e.id for e in shared(first, "breakfast")}


def test_a_costly_lunch_is_not_eaten_three_times():
    cheap = [dish(None, "lunch", foods={"chickpeas": 150}) for _ in range(4)]
    prawns = dish("Prawn cocktail", "lunch", foods={"cooked-prawns": 100})
    others = [each for each in library() if each.meal_type != "lunch"]
    home = in_style(context([*others, *cheap, prawns]), "everyday")
    for seed in range(20):
        assert shared(propose(home, seed), "lunch").count(prawns) < 3


def test_lunch_and_dinner_are_not_two_dals():
    sorts = [("stew", "red-lentils"), ("pasta", "spaghetti"), ("salad", "quinoa"), ("rice", "chickpeas")]
    mains = [
        dish(None, meal, 2, kind=kind, foods={food: 60}, keeps=True, freezes=True)
        for meal in ("lunch", "dinner")
        for kind, food in sorts * 4
    ]
    others = [each for each in library() if each.meal_type not in ("lunch", "dinner")]
    home = in_style(context([*others, *mains]), "everyday")
    for seed in range(10):
        week = propose(home, seed)
        for day in range(7):
            lunch, dinner = (week.dishes.get(week.slot((day, meal)).meal_id) for meal in ("lunch", "dinner"))
            assert not dinner or lunch.kind != dinner.kind, (seed, day)


@pytest.mark.parametrize("style", ["everyday", "dinners", "meal_prep", "variety"])
@pytest.mark.parametrize("days_gone", [1, 2, 4, 6])
def test_a_week_asked_for_midweek_counts_on_nothing_from_the_days_gone_by(style, days_gone):
    today = MONDAY + timedelta(days_gone)
    home = replace(in_style(family(), style, "GB"), today=today)
    week = propose(home, days_gone)
    for each in (week, refit(week, replace(home, settled_before=today))):
        coming = [slot for slot in each.slots if each.date_of(slot.day_index) >= today]
        assert all(slot.plates or slot.eating_out for slot in coming if slot.meal_type in each.meals)
        assert min(each.cook_of(slot, plate).date for slot in coming for plate in slot.plates) >= today


def test_a_week_asked_for_midweek_keeps_the_freezer_for_the_days_to_come():
    stew = dish(freezes=True)
    home = context([stew, *library()], freezer={stew.id: 4}, today=MONDAY + timedelta(5))
    days = [slot.day_index for slot in propose(home, 1).slots if slot.from_freezer]
    assert days and min(days) >= 5


@pytest.mark.parametrize(("days_ahead", "is_offered"), [(0, False), (1, True)])
def test_a_dish_that_takes_hours_is_not_proposed_for_today(days_ahead, is_offered):
    slow = [dish(effort=4, active_minutes=15, total_minutes=480) for _ in range(30)]
    home = context([*slow, *library()], today=MONDAY - timedelta(days_ahead))
    another = Changes(operations=[Operation(action="fill", day_index=0, meal_type="dinner")])
    proposed = [propose(home, seed) for seed in range(8)]
    edited = [apply_operations(week, another, home, week.seed).week for week in proposed]
    for weeks in (proposed, edited):
        assert any(w.dishes[w.slot((0, "dinner")).meal_id].is_unattended for w in weeks) == is_offered
