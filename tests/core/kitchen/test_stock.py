from dataclasses import replace
from datetime import timedelta

from planner.core.foods.shop import Shop
from planner.core.kitchen import stock
from planner.core.kitchen.cookable import cookable
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.stock import Shopped
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose
from tests.core.builders import MONDAY, context, dish, eater, week
from tests.core.week.households import family, in_style

SHOP = Shop("GB")


def day(number):
    return MONDAY + timedelta(days=number)


def cooking(**by_day):
    """`_5={"spinach": 100}` is a Saturday dinner for one."""
    held = {(int(name[1:]), "dinner"): dish(foods=foods) for name, foods in by_day.items()}
    return refit(week(held), context(held.values()))


def left(shopped, lots=()):
    return stock.after_week(lots, shopped, SHOP, {"salt"})


def test_half_a_bag_lasts_from_its_opening_and_a_staple_is_not_counted():
    assert left(Shopped(cooking(_5={"spinach": 125, "salt": 2}))) == [Lot("spinach", 125, day(5), day(10))]


def test_stock_is_used_before_anything_is_bought_but_not_once_it_has_spoilt():
    lot = Lot("spinach", 125, day(-2), day(3))

    assert stock.bought_for([lot], Shopped(cooking(_3={"spinach": 130})), SHOP, ()) == {}
    assert left(Shopped(cooking(_3={"spinach": 130})), [lot]) == []
    assert stock.bought_for([lot], Shopped(cooking(_4={"spinach": 130})), SHOP, ()) == {"spinach": 250}


def test_a_skipped_dinner_leaves_its_can_in_the_cupboard_and_its_chicken_in_the_freezer():
    planned = cooking(_4={"coconut-milk": 200, "chicken-breast": 300})

    lots = left(Shopped(cooking(), planned))

    assert {lot.food_key: lot.good_until for lot in lots} == {
        "coconut-milk": day(90),
        "chicken-breast": day(60),
    }


def test_raw_chicken_that_nobody_was_told_to_freeze_lasts_two_days_from_the_shop():
    lots = left(Shopped(cooking(_5={"chicken-breast": 300}), ticked={"chicken-breast": 900}))

    assert {lot.good_until for lot in lots} == {day(2)}


def test_ticks_add_to_what_is_left_and_a_person_can_say_that_none_is():
    saturday = cooking(_5={"spinach": 125})

    assert sum(lot.grams for lot in left(Shopped(saturday, ticked={"spinach": 500}))) == 375
    assert left(Shopped(saturday, gone={"spinach"})) == []


def test_proposals_use_up_half_a_bag_of_spinach_in_time():
    plain = in_style(family(), "everyday")
    stocked = replace(plain, stock=[Lot("spinach", 125, day(-2), day(3))])

    def weeks_that_use_it(home):
        needs = (stock.needs_of(propose(home, seed)).get("spinach", {}) for seed in range(6))
        return sum(sum(grams for on, grams in each.items() if on <= day(3)) >= 60 for each in needs)

    assert weeks_that_use_it(stocked) >= 5 > weeks_that_use_it(plain)


def test_what_can_be_cooked_is_safe_and_says_what_is_missing():
    omelette = dish(foods={"egg": 120, "spinach": 40, "salt": 1})
    curry = dish(foods={"chicken-breast": 150, "spinach": 100})
    satay = dish(foods={"spinach": 10}, allergens=("peanuts",))
    home = context([curry, satay, omelette], [eater(allergies=["peanuts"])])

    assert cookable("dinner", {"egg": 300, "spinach": 100}, 2, home) == [
        (omelette, ["egg", "spinach"], []),
        (curry, [], ["chicken-breast", "spinach"]),
    ]
