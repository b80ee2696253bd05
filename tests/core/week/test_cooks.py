from collections import Counter
from dataclasses import replace

import pytest

from planner.core.dishes import Recipe
from planner.core.foods.analysis import analyse
from planner.core.language.readers.week import read_week
from planner.core.shopping import batches_of, summed
from planner.core.week.edits.apply import apply_operations, changed_slots
from planner.core.week.edits.fulfilment import fulfil
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.plan import Leanings
from planner.core.week.portions.cook_amounts import amount_to_make
from planner.core.week.portions.refit import refit
from planner.core.week.serving_sizes import servings_needed
from planner.core.week.solver.propose import propose
from planner.core.week.solver.scoring import plenty_g
from planner.core.week.summary import summary_of
from tests.core.builders import MONDAY, context, dish, eater, library, week
from tests.core.week.households import couple, family, in_style, lifter, with_own_dinners

STEW = dish(keeps=True, freezes=True)
HOME = context([STEW, *library()], [eater(), eater()])
FIRST = (0, "dinner")


def edited(before, *operations, home=HOME):
    return apply_operations(before, Changes(operations=operations), home, 1)


def at(day, meal, action, **fields):
    return Operation(action=action, day_index=day, meal_type=meal, asked=True, **fields)


@pytest.fixture
def one_stew():
    return refit(week({FIRST: STEW}), HOME)


def test_one_cook_feeds_four_lunches_and_the_last_waits_in_the_freezer(one_stew):
    after = edited(one_stew, *(at(day, "lunch", "leftovers", source=FIRST) for day in range(1, 5))).week
    (cook,) = after.cooks
    assert servings_needed(after) == [(MONDAY, "dinner", STEW.id, 10)]
    assert [after.is_frozen(cook, day) for day in range(1, 5)] == [False, False, False, True]


def test_extra_for_the_freezer_is_bought_and_can_be_taken_back(one_stew):
    more = edited(one_stew, at(*FIRST, "freeze", servings=4)).week
    assert [(cook.servings, cook.eaten, cook.frozen) for cook in more.cooks] == [(6, 2, 4)]
    assert edited(more, at(*FIRST, "freeze")).week.cooks == one_stew.cooks


@pytest.mark.parametrize(
    "operation",
    [
        at(0, "lunch", "leftovers", source=FIRST),
        at(2, "lunch", "leftovers", source=(1, "dinner")),
        at(2, "lunch", "leftovers"),
        at(1, "dinner", "freeze", servings=2),
        at(*FIRST, "freeze", servings=25),
    ],
)
def test_nothing_is_taken_from_a_pot_that_is_not_there(one_stew, operation):
    outcome = edited(one_stew, operation)
    assert [error.code for error in outcome.errors] == ["bad_slot"] and outcome.week == one_stew


def test_a_dinner_whose_pot_is_gone_is_cooked_on_its_own_day(one_stew):
    twice = edited(one_stew, at(2, "dinner", "leftovers", source=FIRST)).week
    after = edited(twice, at(*FIRST, "eat_out")).week
    assert [(cook.slot, cook.servings) for cook in after.cooks] == [((2, "dinner"), 2)]


@pytest.mark.parametrize(("wanted", "made"), [(1, 4), (4.75, 4.75), (5, 8), (8, 8)])
def test_a_bird_or_a_packet_is_made_whole(wanted, made):
    assert amount_to_make(dish(keeps=True, whole_servings=4), wanted) == made


@pytest.mark.parametrize(
    ("line", "made"),
    [("1 whole chicken", 4), ("4 lb whole chicken", 4), ("1 packet taco seasoning", 4), ("1 can tuna", 1)],
)
def test_a_dish_that_does_not_keep_still_takes_a_whole_bird_or_sachet(line, made):
    assert amount_to_make(dish().replace(composition=analyse([line], 4).composition), 1) == made


def test_the_summary_counts_every_line_of_the_list_but_staples():
    lines, made_of = analyse(["1 lb spaghetti", "1 jar zorblax", "Parmesan, to serve", "syrup", "salt"], 4)
    supper = dish().replace(composition=made_of)
    home = context([supper], [eater()])
    planned = refit(week({FIRST: supper}), home)
    listed = summed(batches_of(planned, {supper.id: Recipe(id=supper.id, name="", servings=4, lines=lines)}))
    assert summary_of(planned, home.shop, {"salt"}).foods == len(listed.items) - 1 == 4


def servings_of(supper, *eaters):
    home = in_style(context([supper], list(eaters)), "everyday")
    return [plate.servings for plate in refit(week({FIRST: supper}), home).slot(FIRST).plates]


def test_a_dish_with_an_uncounted_line_still_follows_appetites():
    assert servings_of(dish(complete=False), eater(kcal=1500), eater(kcal=2500)) == [1, 1.5]


def test_a_child_gets_a_whole_sandwich():
    assert servings_of(dish(pieces=1, piece_name="sandwich"), eater(portion=0.75), eater(portion=0.5)) == [
        1,
        0.5,
    ]


def test_no_relaxed_plate_has_a_quarter_of_a_piece():
    fillets, eaters = dish(pieces=1, piece_name="fillet"), [eater(kcal=k) for k in range(1500, 3000, 200)]
    assert {servings % 0.5 for servings in servings_of(fillets, *eaters)} == {0}


def test_a_wish_that_changes_no_meal_says_that_it_now_holds(one_stew):
    outcome = fulfil(one_stew, read_week("No fish this week", one_stew, HOME).requests, HOME, 1).outcome
    assert outcome.explanation.startswith("No meal had to change. No fish. That holds for the whole week")


def test_what_was_asked_holds_through_another_week_until_it_is_released():
    home = in_style(family(), "everyday")
    chilli = next(each for each in home.dishes.values() if each.name == "Chilli con carne")
    asked = edited(
        propose(home, 1), at(6, "dinner", "eat_out"), at(1, "dinner", "set", meal_id=chilli.id), home=home
    )
    again = propose(home, 2, asked.week.replace(leanings=Leanings(without_words=("fish",))))
    assert again.slot((6, "dinner")).eating_out and again.slot((1, "dinner")).meal_id == chilli.id
    assert not any("fish" in each.composition.allergens for each in again.dishes.values())
    assert not any(slot.marks for slot in again.slots)
    released = edited(again, at(6, "dinner", "release"), home=home).week
    assert propose(home, 3, released).slot((6, "dinner")).meal_id


def test_a_budget_is_kept_or_the_week_says_by_how_much_it_is_not():
    home = in_style(family(), "everyday", "US")

    def cost(planned):
        return summary_of(planned, home.shop, home.staples).cost

    budget = 0.85 * cost(propose(home, 1))
    kept, missed = (propose(replace(home, budget=amount), 1) for amount in (budget, 40))
    assert cost(kept) <= budget and "over_budget" not in {notice.code for notice in kept.notices}
    (said,) = (notice.message for notice in missed.notices if notice.code == "over_budget")
    assert f"${cost(missed) - 40:.0f} over your budget of $40" in said


def test_a_tight_budget_outweighs_the_liking_for_own_recipes():
    home = replace(with_own_dinners(in_style(family(), "everyday", "US")), budget=150)
    assert max(summary_of(propose(home, seed), home.shop, home.staples).cost for seed in range(3)) <= 150


def pick_of_two(one, other, **fields):
    """How often each is the week's only dinner."""
    out = [{"day_index": day, "meal_type": "dinner"} for day in range(6)]
    home = in_style(context([one, other], **fields), "dinners")
    home = replace(home, rules=home.rules.model_validate(home.rules.stored() | {"standing": out}))
    picks = [propose(home, seed).slot((6, "dinner")).meal_id for seed in range(60)]
    return picks.count(one.id), picks.count(other.id)


def test_what_is_in_season_comes_up_more_often():
    one, other = dish(foods={"asparagus": 100}), dish(foods={"mushrooms": 100})
    december, may = (
        pick_of_two(one, other, week_start=MONDAY.replace(month=m, day=d)) for m, d in ((12, 6), (5, 3))
    )
    assert december[0] < may[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_familys_december_list_has_no_summer_berries_and_no_glut(seed):
    home = replace(in_style(family(), "everyday"), week_start=MONDAY.replace(month=12, day=6))
    week, grams = propose(home, seed), Counter()
    for made in (*week.cooks, *week.extras):
        foods = week.dishes[made.meal_id].composition.foods
        grams.update({key: g * made.servings for key, g in foods.items()})
    assert not [key for key in grams if home.shop.offer(key).is_scarce(12)]
    assert grams["canned-tuna"] < 1200 and grams["banana"] < 2200
    # Too much of a food is weighed against protein and the bill, so it is dear rather than forbidden.
    assert [key for key, g in grams.items() if g > 2 * plenty_g(key) * len(home.eaters)] == []


def test_what_spoils_first_is_cooked_early():
    fish, beans = dish(foods={"cod": 150}), dish(foods={"spaghetti": 100})
    out = [{"day_index": day, "meal_type": "dinner"} for day in range(1, 6)]
    home = in_style(context([fish, beans]), "dinners")
    home = replace(home, rules=home.rules.model_validate(home.rules.stored() | {"standing": out}))
    assert {propose(home, seed).slot(FIRST).meal_id for seed in range(12)} == {fish.id}


def said(text, before, home):
    return fulfil(before, read_week(text, before, home).requests, home, 1).outcome.week


@pytest.mark.parametrize(("people", "style"), [(family, "everyday"), (lifter, "meal_prep")])
def test_a_wish_for_the_whole_week_adds_no_cooks(people, style):
    home = in_style(people(), style)
    before = propose(home, 3)
    after = said("vegetarian all week", before, home)
    mains = [{slot.meal_id for slot in each.slots} for each in (before, after)]
    assert mains[0] != mains[1] and len(mains[1]) <= len(mains[0]) + 1
    assert {each.composition.diet for each in after.dishes.values()} <= {"vegetarian", "vegan"}


@pytest.mark.parametrize("text", ["paella on Sunday", "something else on Sunday", "swap Saturday and Sunday"])
def test_a_day_without_a_meal_means_its_main_meal(text):
    home = in_style(couple(), "everyday", "ES")
    before = propose(home, 3)
    assert {meal for _day, meal in changed_slots(before, said(text, before, home))} == {"lunch"}


def test_a_soup_that_comes_again_within_three_days_is_made_once():
    soup = dish(meal_type="lunch", keeps=True, active_minutes=10, total_minutes=25)
    held = week({(day, "lunch"): soup for day in (0, 2, 4)})
    after = refit(held, in_style(context([soup]), "everyday"))
    assert [(cook.slot[0], cook.servings) for cook in after.cooks] == [(0, 2), (4, 1)]
