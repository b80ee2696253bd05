from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest

from planner.core.nutrients import Nutrients
from planner.core.targets import compute_targets
from planner.core.week.plan import Leanings, Week
from planner.core.week.portions.refit import refit
from planner.core.week.rules import Rules
from planner.core.week.solver.propose import propose
from planner.core.week.traits import has_powder, is_starchy, suits_keto
from tests.core.builders import MONDAY, context, dish, eater, library, profile, starter_dishes
from tests.core.week.households import changed, codes, household, with_dinners

TUESDAY = (1, "dinner")


def planned_for(*eaters, **fields):
    home = context(starter_dishes(), eaters, **fields)
    return propose(home, 1), home


def day_of(week, day_index, member_id=1):
    return next(day for day in week.days if (day.day_index, day.member_id) == (day_index, member_id))


def mains(week, member_id):
    plates = [(slot, plate) for slot in week.slots for plate in slot.plates]
    return [
        (slot, week.dishes[p.meal_id]) for slot, p in plates if (p.member_id, p.role) == (member_id, "main")
    ]


def apart_from(week, day_index):
    return [each for each in (*week.slots, *week.extras, *week.days) if each.day_index != day_index]


@pytest.mark.parametrize("seed", range(6))
def test_a_day_is_the_sum_of_plates_in_quarters_and_a_few_extras(seed):
    week = propose(household(seed), seed)
    for day in week.days:
        plates = [plate for slot in week.slots if slot.day_index == day.day_index for plate in slot.plates]
        extras = [extra for extra in week.extras if extra.day_index == day.day_index]
        plates, extras = ([p for p in found if p.member_id == day.member_id] for found in (plates, extras))
        eaten = [week.dishes[p.meal_id].composition.per_serving * p.servings for p in extras + plates]
        assert all(0.5 <= p.servings <= 3 and p.servings % 0.25 == 0 for p in plates + extras)
        assert len(extras) <= 3 and sum(eaten[: len(extras)], Nutrients()).kcal <= 0.3 * day.target.kcal
        assert day.planned == pytest.approx(sum(eaten, day.reserved), abs=0.01)
        assert not day.on_target or abs(day.planned.kcal / day.target.kcal - 1) <= 0.02


def test_refitting_a_stored_week_changes_nothing():
    week, home = planned_for(
        eater(kcal=1700, keto=True), eater(kcal=2500), eater(diet="vegan", own_dish=True)
    )
    assert refit(Week.model_validate(week.stored()), home) == week


def test_an_edit_refits_its_own_day_and_no_other():
    home = household(1, size=4)
    week = propose(home, 1)
    new = next(
        d
        for d in home.dishes.values()
        if d.meal_type == "dinner" and d.id not in week.dishes and home.shared.allows(d.composition)
    )
    after = refit(changed(week, TUESDAY, meal_id=new.id, sides=()), home)
    assert apart_from(after, 1) == apart_from(week, 1)
    assert {plate.meal_id for plate in after.slot(TUESDAY).plates} == {new.id}
    assert new.id in after.dishes and week.slot(TUESDAY).meal_id not in after.dishes


def test_new_targets_refit_every_day():
    week, home = planned_for(eater(id=1, kcal=1800))
    after = refit(week, replace(home, eaters=[eater(id=1, kcal=2600)]))
    assert all(day.planned.kcal == pytest.approx(2600, rel=0.02) for day in after.days)


def test_meals_eaten_elsewhere_or_of_unknown_nutrition_reserve_their_share():
    week, home = planned_for(eater(id=1, kcal=2000, misses=frozenset({(0, "lunch")})), eater())
    named = dish(macros=None)
    week = changed(changed(week, (2, "breakfast"), absent=(1,)), TUESDAY, meal_id=named.id)
    week = refit(week, replace(home, dishes=home.dishes | {named.id: named}))
    assert [day.reserved.kcal for day in week.days] == [680, 800, 520, 0, 800, 0, 0]
    assert len(mains(week, 1)) == 18 and all(
        day.planned.kcal == pytest.approx(2000, rel=0.02) for day in week.days
    )


def test_a_child_gets_a_portion_and_no_targets():
    week, _ = planned_for(eater(portion=0.75))
    assert ({p.servings for slot in week.slots for p in slot.plates}, week.days, week.extras) == (
        {0.75},
        (),
        (),
    )


@pytest.mark.parametrize("kcal", [None, 2400])
def test_more_than_three_meals_a_day_adds_snacks(kcal):
    week, _ = planned_for(eater(kcal=kcal, meals_per_day=5))
    counts = Counter(extra.day_index for extra in week.extras)
    assert all(counts[day] >= 2 for day in range(7))


def test_a_day_off_target_says_by_how_much_and_what_would_help():
    dishes = [
        dish(meal_type=d.meal_type, macros=(10, 82.5, 15.5)) for d in library() if d.meal_type != "snack"
    ]
    week = propose(context(dishes, [eater(id=1, kcal=2040)]), 1)
    assert day_of(week, 0).advice.startswith("Protein is 62 g under.")
    assert day_of(week, 0).advice.endswith("more protein would help.")
    assert codes(week) == {"off_target"} and not any(c.isdigit() for c in week.notices[0].message)


def test_someone_with_their_own_dish_gets_an_easy_one_where_the_shared_does_not_suit():
    week, _ = planned_for(eater(id=1, kcal=2000, diet="vegan", own_dish=True), eater(id=2, kcal=2400))
    own = [each for slot, each in mains(week, 1) if each.id != slot.meal_id]
    assert len(mains(week, 1)) == 20 and all(each.composition.diet == "vegan" for _, each in mains(week, 1))
    assert own and all(each.effort <= 3 for each in own) and "vitamin_b12" in codes(week)


def test_without_a_dish_that_suits_there_is_no_plate_and_a_notice():
    meaty = [dish(meal_type=d.meal_type) for d in library()]
    week = propose(context(meaty, [eater(id=1, diet="vegetarian", own_dish=True), eater()]), 1)
    assert (mains(week, 1), codes(week)) == ([], {"no_own_dish"})


def test_keto_binds_nobody_else_and_the_others_get_a_starchy_side():
    week, _ = planned_for(eater(id=1, kcal=2000, keto=True), eater(id=2, kcal=2400))
    assert all(day_of(week, day).planned.net_carbs_g <= 40 for day in range(7))
    assert sum(each.id == slot.meal_id for slot, each in mains(week, 1)) >= 10
    sides = [plate for slot in week.slots for plate in slot.plates if plate.role == "side"]
    assert {side.member_id for side in sides if is_starchy(week.dishes[side.meal_id])} == {2}


def test_someone_alone_on_keto_gets_a_keto_menu():
    week, _ = planned_for(eater(id=1, kcal=2000, keto=True))
    assert all(each.id == slot.meal_id and suits_keto(each) for slot, each in mains(week, 1))


def test_a_side_for_everyone_is_served_and_counted():
    week, home = planned_for(eater(id=1, kcal=2000), eater(id=2))
    side = next(d for d in starter_dishes() if d.meal_type == "side" and d.id not in week.dishes)
    after = refit(changed(week, TUESDAY, sides=(side.id,)), home)
    assert [p.member_id for p in after.slot(TUESDAY).plates if p.meal_id == side.id] == [1, 2]
    assert day_of(after, 1).planned != day_of(week, 1).planned


@pytest.mark.parametrize(("switched_on", "refused", "served"), [(0, 0, False), (1, 0, True), (1, 1, False)])
def test_protein_powder_is_only_for_those_who_want_it(switched_on, refused, served):
    shake = dish(meal_type="snack", macros=(30, 2, 1), families=("protein-powder",))
    dishes = [dish(meal_type=d.meal_type, macros=(15, 70, 17)) for d in library()] + [shake]
    home = context(dishes, [eater(kcal=2000, protein_powder=switched_on)])
    week = refit(propose(home, 1).replace(leanings=Leanings(no_protein_powder=refused)), home)
    assert any(map(has_powder, week.dishes.values())) == served


def test_leanings_move_the_days_that_they_name():
    week, home = planned_for(eater(id=1, kcal=2400))
    after = refit(week.replace(leanings=Leanings(lighter=(3,), more_protein=(0,))), home)
    assert day_of(after, 3).planned.kcal == pytest.approx(2160, rel=0.02)
    assert day_of(after, 0).planned.protein_g > day_of(week, 0).planned.protein_g
    assert day_of(after, 1) == day_of(week, 1)


def test_a_lighter_day_makes_no_deficit_where_one_is_ruled_out():
    week, home = planned_for(eater(targets=compute_targets(profile(conditions=["eating_disorder"]))))
    after = refit(week.replace(leanings=Leanings(lighter=(3,))), home)
    assert (after.days, codes(after)) == (week.days, {"targets_kept"})


def test_a_new_allergy_takes_the_dish_off_every_plate():
    week, home = planned_for(eater(id=1, kcal=2000), eater(id=2))
    after = refit(week, replace(home, eaters=[home.eaters[0], eater(id=2, allergies=["gluten"])]))
    served = [*after.extras, *(plate for slot in after.slots for plate in slot.plates)]
    assert not any("gluten" in after.dishes[each.meal_id].composition.allergens for each in served)
    assert [s.meal_id for s in after.slots] == [s.meal_id for s in week.slots] and "unsafe" in codes(after)


def test_leftovers_follow_their_dinner_and_give_way_to_a_lunch_if_it_does_not_keep():
    stew, fish = dish(keeps=True, hidden=True), dish(hidden=True)
    home = with_dinners([stew, fish, *(dish(keeps=True) for _ in range(6))], rules=Rules(leftovers=True))
    week = propose(home, 1)
    lunch = refit(changed(week, TUESDAY, meal_id=stew.id), home).slot((2, "lunch"))
    assert (lunch.meal_id, lunch.leftovers) == (stew.id, True)
    lunch = refit(changed(week, TUESDAY, meal_id=fish.id), home).slot((2, "lunch"))
    assert (home.dishes[lunch.meal_id].meal_type, lunch.leftovers) == ("lunch", False)


def test_a_notice_goes_when_an_edit_removes_its_reason():
    dinners = [dish() for _ in range(6)]
    home = with_dinners(dinners, planned_on={dinners[0].id: [MONDAY - timedelta(days=3)]})
    week = propose(home, 1)
    key = next(slot.key for slot in week.slots if slot.meal_id == dinners[0].id)
    assert (codes(week), codes(refit(changed(week, key, meal_id=None), home))) == ({"recency_relaxed"}, set())


@pytest.mark.parametrize(
    "differs", [{"hazards": frozenset({"whole_nuts"})}, {"dislikes": ["nut"]}, {"protein_powder": False}]
)
def test_an_extra_that_suits_one_person_is_not_passed_to_another(differs):
    made_of = {"families": ("nut", "protein-powder"), "hazards": {"whole_nuts": ("almonds",)}}
    snack = dish("Nut shake", "snack", macros=(10, 15, 5), **made_of)
    alike = {"kcal": 2200, "meals_per_day": 4, "protein_powder": True}
    first, second = eater("First", **alike), eater("Second", **alike | differs)
    mains = [each for each in library() if each.meal_type != "snack"]
    week = propose(context([*mains, snack], [first, second]), 1)
    assert {extra.member_id for extra in week.extras} == {first.id}
