from datetime import date

import pytest

from planner.core.foods.shop import Listing, Shop, shop_rows
from planner.core.shopping import purchase, summed
from planner.core.shopping.costs import at_the_till
from planner.core.shopping.hints import hint
from planner.core.starters import starter_meals
from planner.core.vocabulary import REGIONS
from tests.core.builders import analysed, batch


def item_of(*texts, on=None):
    (item,) = summed(batch(text)._replace(date=on) for text in texts).items
    return item


@pytest.mark.parametrize(
    ("lines", "amount", "need"),
    [
        (["3 eggs", "2 large eggs"], "1 box of 12", "5"),
        (["12 large eggs"], "1 box of 12", ""),
        (["13 eggs"], "2 boxes of 12", "13"),
        (["38 tomatoes"], "5.2 kg", "38 pieces"),
        (["4 tomatoes"], "4", ""),
        (["20 lemons"], "20", ""),
        (["39 dates"], "2 packs of 250 g", "39"),
        (["1 sprig parsley"] * 4, "1 bunch", "4 g"),
        (["6 slices white bread"], "1 loaf of 800 g", "6 slices"),
        (["2 cans chickpeas, drained"], "2 cans of 400 g", ""),
        (["1/2 can chickpeas, drained"], "1 can of 400 g", "1/2 can"),
        (["1 kg mussels"], "1 bag of 1 kg", ""),
        (["660 g beef mince"], "750 g", "660 g"),
        (["3 salmon fillets"], "3 fillets", ""),
        (["1.5 l whole milk"], "2 bottles of 1.14 l", "1.5 l"),
        (["2 tbsp fish sauce"], "1 bottle of 150 ml", "2 tbsp"),
        (["351 g chicken breast"], "350 g", ""),
        (["251 g ricotta"], "1 tub of 250 g", ""),
        (["130 g havarti"], "130 g", ""),
    ],
)
def test_a_line_is_what_one_would_take_from_the_shelf(lines, amount, need):
    bought = purchase(item_of(*lines), shop=Shop("GB"))
    assert (bought.amount, bought.need, bought.short) == (amount, need, False)


def test_a_pack_that_falls_a_little_short_says_so():
    bought = purchase(item_of("265 g ricotta"), shop=Shop("GB"))
    assert (bought.amount, bought.need, bought.short) == ("1 tub of 250 g", "", True)


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ("1 cup whole milk", "1 bottle of 64 fl oz"),
        ("1 cup rolled oats", "1 pack of 42 oz"),
        ("2 lb potatoes", "1 bag of 5 lb"),
        ("1 can sardines", "1 can of 4.25 oz"),
    ],
)
def test_american_packs_read_as_their_labels_do(line, amount):
    assert purchase(item_of(line), "imperial", Shop("US")).amount == amount


def test_the_households_own_can_decides_how_many():
    shop = Shop("GB", {"canned-tomatoes": Listing("can", 800, "g", 1)})
    assert purchase(item_of("4 cans chopped tomatoes"), shop=shop).amount == "2 cans of 800 g"


def test_the_till_takes_whole_packs_and_no_staples():
    shop = Shop("GB", {"pasta": Listing("pack", 500, "g", 1)})
    assert at_the_till({"pasta": 600, "salt": 5}, shop, {"salt"}) == pytest.approx(2)


@pytest.mark.parametrize(
    ("line", "month", "expected"),
    [
        ("200 g cherries", 12, "Out of season"),
        ("200 g cherries", 7, ""),
        ("2 tomatoes", 12, ""),
        ("2 sprigs dill", 7, "Only a sprig: use dried, or skip it"),
        ("1 bunch dill", 7, ""),
        ("1 tsp dried dill", 7, ""),
    ],
)
def test_a_line_says_what_is_hardly_worth_buying(line, month, expected):
    item = item_of(line, on=date(2027, month, 6))
    assert hint(item, Shop("GB").offer(item.key)) == expected


def test_every_food_of_the_starters_has_a_row_and_a_like_price_in_each_region():
    keys = {key for meal in starter_meals() for key in analysed(meal).composition.foods}
    assert keys - shop_rows().keys() == set()
    shops = [Shop(region) for region in REGIONS]
    per_gram = {key: [shop.offer(key).price / shop.offer(key).pack_g for shop in shops] for key in keys}
    assert {key for key, prices in per_gram.items() if max(prices) > 8 * min(prices)} == set()


@pytest.mark.parametrize(
    ("line", "factor", "times", "amount"),
    [
        ("1 whole chicken", 1.2, 1, "1"),
        ("1 can kidney beans", 1.2, 1, "1 can of 15 oz"),
        ("1 packet chili seasoning", 2, 1, "2 packs of 1 oz"),
        ("1 piece (80 g) baguette", 2, 3, "2"),
        ("1 bagel", 0.75, 8, "2 packs of 6"),
        ("3 eggs", 0.5, 7, "2 boxes of 12"),
    ],
)
def test_the_list_buys_what_the_cooking_pages_say(line, factor, times, amount):
    (item,) = summed([batch(line, servings=factor)] * times).items
    assert purchase(item, "imperial", Shop("US")).amount == amount
    assert item.grams == pytest.approx(item_of(line).grams * factor * times)
