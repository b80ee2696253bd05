from datetime import timedelta

import pytest

from planner.core.week.checks import breaches
from planner.core.week.dish_filter import Wish
from planner.core.week.edits.apply import apply_operations, changed_slots, choices
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.plan import Leanings
from planner.core.week.rules import Rules
from tests.core import builders
from tests.core.week.household import DISHES, WEEK, changed, context, named

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = ((day, "dinner") for day in range(5))
LAST_WEEK = [builders.MONDAY - timedelta(days=3)]
HOME = context()


def op(action, key=MONDAY, name=None, **fields):
    fields |= {"meal_id": named(name).id} if name else {}
    return Operation(action=action, day_index=key[0], meal_type=key[1], **fields)


def apply(*operations, week=WEEK, home=HOME, seed=1):
    return apply_operations(week, Changes(operations=operations), home, seed)


def name_in(outcome, key=MONDAY):
    return outcome.week.dishes[outcome.week.slot(key).meal_id].name


def codes(notices):
    return [notice.code for notice in notices]


def library_with(*names):
    return [dish for dish in DISHES if dish.id in WEEK.dishes or dish.name in names]


BREAKING = [
    ("meal_type", op("set", name="Couscous bowl"), HOME),
    ("effort", op("set", name="Seafood paella"), HOME),
    ("recency", op("set", name="Bean chilli"), context(planned_on={named("Bean chilli").id: LAST_WEEK})),
    ("red_meat", op("set", name="Pork chops"), HOME),
]
NEVER = [
    ("unknown_meal", op("set", meal_id=999, asked=True), HOME),
    ("unknown_meal", op("set"), HOME),
    ("bad_slot", op("empty", (7, "dinner")), HOME),
    ("bad_slot", op("empty", (0, "brunch")), HOME),
    ("bad_slot", op("attendance", guests=51), HOME),
    ("unsafe", op("set", name="Peanut noodles", asked=True), context(allergies=["peanuts"])),
    ("unsafe", op("side", name="Satay dip", asked=True), context(allergies=["peanuts"])),
    ("unsafe", op("fill", wish=Wish(with_words=("noodles",)), asked=True), context(allergies=["peanuts"])),
    ("repeat", op("set", name="Baked salmon", asked=True), HOME),
    ("no_match", op("fill", wish=Wish(with_words=("haggis",))), HOME),
]


@pytest.mark.parametrize(("code", "operation", "home"), BREAKING + NEVER)
def test_a_skipped_operation_changes_nothing_and_says_why(code, operation, home):
    outcome = apply(operation, home=home)
    assert (outcome.week, outcome.applied, codes(outcome.errors)) == (WEEK, (), [code])
    assert outcome.explanation == f"Not changed. {outcome.errors[0].message}"


@pytest.mark.parametrize(("code", "operation", "home"), BREAKING)
def test_what_was_asked_for_applies_with_a_notice(code, operation, home):
    outcome = apply(operation.replace(asked=True), home=home)
    assert (outcome.week.slot(MONDAY).meal_id, outcome.errors) == (operation.meal_id, ())
    assert f"{code}_relaxed" in codes(outcome.week.notices)


@pytest.mark.parametrize("operation", [op("fill"), op("empty"), op("eat_out"), op("set", name="Bean chilli")])
def test_a_locked_slot_holds_until_it_is_unlocked(operation):
    week = changed(WEEK, MONDAY, locked=True)
    assert codes(apply(operation, week=week).errors) == ["locked"]
    assert apply(op("unlock"), operation, week=week).week.slot(MONDAY).meal_id != WEEK.slot(MONDAY).meal_id


def test_an_exchange_is_no_repeat():
    outcome = apply(op("set", name="Baked salmon"), op("set", WEDNESDAY, "Chicken curry"))
    assert outcome.explanation == "Monday dinner is now Baked salmon. Wednesday dinner is now Chicken curry."
    assert changed_slots(WEEK, outcome.week) == {MONDAY, WEDNESDAY}


def test_skipping_half_of_an_exchange_leaves_no_duplicate():
    outcome = apply(
        op("set", FRIDAY, "Beef tacos"), op("set", name="Baked salmon"), op("set", WEDNESDAY, "Lasagne")
    )
    assert (outcome.week, codes(outcome.errors)) == (WEEK, ["red_meat", "repeat", "effort"])


def test_red_meat_is_judged_once_all_operations_are_applied():
    outcome = apply(op("set", name="Pork chops"), op("set", TUESDAY, "Bean chilli"))
    assert (name_in(outcome), outcome.errors) == ("Pork chops", ())


def test_another_one_keeps_the_rules_and_is_never_the_present_dish():
    found = {name_in(apply(op("fill"), seed=seed)) for seed in range(12)}
    assert len(found) > 2
    assert found <= {dish.name for dish, breaches in choices(WEEK, MONDAY, HOME) if not breaches} - {
        "Chicken curry"
    }
    assert apply(op("fill"), seed=3) == apply(op("fill"), seed=3)


def test_another_one_bends_recency_first_and_longest_ago_first():
    dates = {
        named("Bean chilli").id: LAST_WEEK,
        named("Chickpea stew").id: [builders.MONDAY - timedelta(days=15)],
    }
    dishes = library_with("Bean chilli", "Chickpea stew", "Seafood paella")
    outcome = apply(op("fill"), home=context(dishes, planned_on=dates))
    assert (name_in(outcome), "recency_relaxed" in codes(outcome.week.notices)) == ("Chickpea stew", True)
    strict = context(dishes, planned_on=dates, rules=Rules(bend=False))
    assert codes(apply(op("fill"), home=strict).errors) == ["no_match"]


def test_a_favourite_comes_up_more_often():
    twins = [builders.dish("Usual"), builders.dish("Loved", favourite=True)]
    home = builders.context([*library_with(), *twins])
    names = [name_in(apply(op("fill"), home=home, seed=seed)) for seed in range(40)]
    assert names.count("Loved") > 1.5 * names.count("Usual") > 0


def test_a_dish_that_suits_the_targets_comes_up_more_often():
    twins = [builders.dish("Balanced", macros=(45, 90, 15)), builders.dish("Greasy", macros=(2, 5, 90))]
    week = builders.week({(0, meal): builders.dish(None, meal) for meal in ("breakfast", "lunch", "dinner")})
    home = context([*week.dishes.values(), *twins])
    names = [name_in(apply(op("fill"), week=week, home=home, seed=seed)) for seed in range(8)]
    assert names.count("Balanced") >= 7


def test_a_hidden_dish_comes_only_when_it_is_asked_for():
    home = context([*library_with(), named("Bean chilli").replace(hidden=True)], rules=Rules(bend=False))
    assert codes(apply(op("fill"), op("set", name="Bean chilli"), home=home).errors) == [
        "no_match",
        "unknown_meal",
    ]
    assert name_in(apply(op("set", name="Bean chilli", asked=True), home=home)) == "Bean chilli"


def test_easier_goes_below_the_minimum_only_when_nothing_else_is_easier():
    easier = op("fill", wish=Wish(easier=True), asked=True)
    assert (
        name_in(apply(easier, home=context(library_with("Beans on toast", "Bean chilli")))) == "Bean chilli"
    )
    outcome = apply(easier, home=context(library_with("Beans on toast")))
    assert (name_in(outcome), "effort_relaxed" in codes(outcome.week.notices)) == ("Beans on toast", True)


def test_easier_excuses_no_other_rule():
    home = context(planned_on={named("Bean chilli").id: LAST_WEEK})
    assert codes(
        apply(op("set", name="Bean chilli", wish=Wish(easier=True), asked=True), home=home).errors
    ) == ["recency"]


def test_an_exclusion_that_is_met_leaves_the_dish_and_says_so():
    outcome = apply(op("fill", wish=Wish(no_red_meat=True)), op("fill", FRIDAY, wish=Wish(no_red_meat=True)))
    assert (outcome.week, outcome.errors) == (WEEK, ())
    assert outcome.explanation == "Already as you ask, so left alone: Monday dinner and Friday dinner."


def test_a_dash_of_fish_sauce_is_no_fish_dish_but_is_excluded_with_fish():
    sauced = builders.dish("Larb", allergens=("fish",))
    home = context([*library_with("Cod with peas"), sauced])
    wanted = op("fill", wish=Wish(with_words=("pescado",)))
    assert {name_in(apply(wanted, home=home, seed=seed)) for seed in range(5)} == {"Cod with peas"}
    assert codes(apply(op("fill", WEDNESDAY, wish=Wish(without_words=("fish",))), home=home).errors) == [
        "no_match"
    ]


def test_a_fill_leaves_room_for_a_dish_that_is_named_later():
    home = context(library_with("Bean chilli", "Chickpea stew"))
    for seed in range(4):
        outcome = apply(op("fill"), op("set", THURSDAY, "Bean chilli"), home=home, seed=seed)
        assert (name_in(outcome), name_in(outcome, THURSDAY)) == ("Chickpea stew", "Bean chilli")
        assert outcome.applied[0].meal_id == named("Chickpea stew").id


def test_every_kind_of_change_is_explained_and_the_plates_follow():
    operations = (
        *(op("empty", (0, meal)) for meal in ("breakfast", "lunch", "dinner")),
        op("eat_out", TUESDAY),
        op("side", WEDNESDAY, "Steamed rice"),
        op("attendance", THURSDAY, absent=(2,), guests=3),
        op("lock", THURSDAY),
    )
    reading = Changes(operations=operations, leanings=Leanings(lighter=(3,)), remark="That is all.")
    outcome = apply_operations(WEEK, reading, HOME, 1)
    assert outcome.explanation == (
        "Cleared: Monday. Eating out: Tuesday dinner. With Steamed rice on the side: Wednesday dinner. "
        "Locked: Thursday dinner. Without Ana: Thursday dinner. 3 guests: Thursday dinner. "
        "Lighter portions: Thursday. That is all."
    )
    assert {plate.member_id for plate in outcome.week.slot(THURSDAY).plates} == {1}
    assert changed_slots(WEEK, outcome.week) == {(each.day_index, each.meal_type) for each in operations}


def test_a_picker_lists_safe_dishes_with_those_that_keep_the_rules_first():
    found = choices(WEEK, MONDAY, context(allergies=["peanuts"]))
    are_bent = [bool(breaches) for _dish, breaches in found]
    assert are_bent == sorted(are_bent)
    assert not {"Peanut noodles", "Chicken curry", "Steamed rice"} & {dish.name for dish, _breaches in found}
    assert {dish.name: codes(breaches) for dish, breaches in found}["Lasagne"] == [
        "effort",
        "red_meat",
        "repeat",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_large_library_is_searched_whole_when_its_sample_has_nothing(monkeypatch, seed):
    monkeypatch.setattr("planner.core.week.edits.choose_dish.SAMPLE", 3)

    wished = apply(op("fill", wish=Wish(with_words=("paella",)), asked=True), seed=seed)
    any_dish = apply(op("fill"), seed=seed)

    assert name_in(wished) == "Seafood paella"
    assert not any_dish.errors
    assert not breaches(named(name_in(any_dish)), MONDAY, any_dish.week.slots, HOME)
