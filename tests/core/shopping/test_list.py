from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.dishes import Dish, Recipe
from planner.core.foods.analysis import analyse
from planner.core.foods.kitchen import kitchen_foods
from planner.core.people import Eater
from planner.core.shopping import batches_of, purchase, summed
from planner.core.starters import starter_meals
from planner.core.week.context import WeekContext
from planner.core.week.portions.refit import refit
from planner.core.week.rules import Rules
from planner.core.week.solver.propose import propose
from tests.core.builders import batch


def said(*texts, units="metric"):
    return [str(purchase(item, units)) for item in summed(map(batch, texts)).items]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["3 eggs", "2 eggs"], ["5 eggs"]),
        (["1 leek"] * 3, ["3 leeks"]),
        (["1/2 leek"], ["1 leek"]),
        (["2 large tomatoes"], ["2 tomatoes"]),
        (["3-4 carrots"], ["4 carrots"]),
        (["2 tbsp butter", "100 g butter"], ["Butter: 130 g"]),
        (["2 quinoa", "100 g quinoa"], ["Quinoa: 100 g + 2 pieces"]),
        (["1 cup cooked brown rice", "100 g brown rice"], ["Brown rice: 170 g"]),
        (["2 (15 ounce) cans black beans, drained"], ["Black beans, canned, drained: 2 cans"]),
        (["1 (28 ounce) can chopped tomatoes"], ["Tomatoes, canned: 2 cans"]),
        (["juice of 1 lemon", "1 lemon"], ["2 lemons"]),
        (["3 cloves garlic"], ["Garlic: 1 head"]),
        (["4 slices white bread", "2 slices white bread"], ["White bread: 6 slices"]),
        (["1.2 l whole milk"], ["Milk, whole: 1.2 l"]),
        (["1 tsp cinnamon"], ["Cinnamon: 1 tsp"]),
        (["salt to taste"], ["Salt: as needed"]),
        (["2 tbsp zorblax paste", "1 tbsp Zorblax paste"], ["zorblax paste: 3 tbsp"]),
        (["2 tbsp zorblax", "50 g zorblax"], ["zorblax: 2 tbsp", "zorblax: 50 g"]),
    ],
)
def test_amounts_are_what_one_buys(lines, expected):
    assert said(*lines) == expected


def test_the_exact_need_stands_beside_the_amount():
    (butter,) = summed([batch("2 tbsp butter", "100 g butter")]).items
    assert (butter.grams, purchase(butter).need) == (pytest.approx(128, abs=1), "128 g")


def test_a_spoonful_is_not_said_again_in_hundredths_of_an_ounce():
    (cumin,) = summed([batch("1/2 tsp ground cumin")]).items
    assert (purchase(cumin, "imperial").amount, purchase(cumin, "imperial").need) == ("1/2 tsp", "")


def test_amounts_follow_the_households_units():
    assert said("500 g beef mince", "1 cup whole milk", units="imperial") == [
        "Beef mince, 15% fat: 1.25 lb",
        "Milk, whole: 8 fl oz",
    ]


def test_a_recipe_is_scaled_to_the_servings():
    (eggs,) = summed([batch("8 eggs", makes=4, servings=3)]).items
    assert purchase(eggs).quantity == "6 eggs"


def test_nothing_drops_out():
    bare = batch("Topping:")
    needs = summed([batch("2 carrots and 1 parsnip", "1 large jar of zorblax, drained"), bare])
    assert [item.key for item in needs.items[:2]] == ["carrot", "parsnip"]
    assert purchase(needs.items[2]).need == "1 large jar of zorblax, drained"
    assert needs.without_ingredients == [bare]


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_every_food_can_be_bought_and_the_purchase_covers_the_need(units):
    for food in list(kitchen_foods().values())[::5]:
        for item in summed([batch(f"37 g {food.name}", f"2 {food.name}")]).items:
            bought = purchase(item, units)
            assert bought.amount[0].isdigit() or bought.amount == "as needed"
            assert bought.covers >= item.size


@pytest.fixture(scope="module")
def library():
    dishes, recipes = {}, {}
    for number, meal in enumerate(starter_meals()[::3], 1):
        lines, composition = analyse(meal.ingredients, meal.servings)
        shared = {"id": number, "name": meal.name}
        dishes[number] = Dish(
            **shared, meal_type=meal.meal_type, effort=meal.effort, composition=composition, keeps=meal.keeps
        )
        recipes[number] = Recipe(**shared, servings=meal.servings, lines=lines)
    return dishes, recipes


def grams_on_the_plates(week, recipes):
    """Plate by plate, knowing nothing of pots but what whole cans leave spare."""
    served = [(one.meal_id, one.servings) for slot in week.slots for one in slot.plates]
    served += [(cook.meal_id, cook.servings - cook.eaten) for cook in week.cooks]
    served += [(extra.meal_id, extra.servings) for extra in week.extras]
    served += [(dish, slot.guests) for slot in week.slots for dish in (slot.meal_id, *slot.sides) if dish]
    grams = Counter()
    for meal_id, servings in served:
        for line in recipes[meal_id].lines:
            if line.grams and servings:
                key, share = kitchen_foods()[line.food_key].bought_as or (line.food_key, 1)
                grams[key] += (line.shop_grams or line.grams) * share * servings / recipes[meal_id].servings
    return grams


@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    seed=st.integers(0, 1000),
    start=st.dates(date(2027, 3, 1), date(2027, 3, 7)),
    portions=st.lists(st.sampled_from([0.5, 1, 1.5]), min_size=1, max_size=4),
    guests=st.lists(st.integers(0, 2), min_size=21, max_size=21),
    leftovers=st.booleans(),
)
def test_the_list_equals_the_sum_of_the_plates(library, seed, start, portions, guests, leftovers):
    dishes, recipes = library
    eaters = [Eater(id=number, name="Eater", portion=portion) for number, portion in enumerate(portions)]
    context = WeekContext(start, dishes, eaters, Rules(leftovers=leftovers))
    week = propose(context, seed)
    slots = tuple(slot.replace(guests=count) for slot, count in zip(week.slots, guests, strict=True))
    week = refit(week.replace(slots=slots), context)

    def listed(dates=None):
        return Counter({i.key: i.grams for i in summed(batches_of(week, recipes, dates)).items if i.grams})

    assert listed() == pytest.approx(grams_on_the_plates(week, recipes))
    day_by_day = sum((listed([start + timedelta(days)]) for days in range(7)), Counter())
    assert day_by_day == pytest.approx(listed())


def test_an_imperial_list_in_english_has_american_names():
    batches = [batch("2 courgettes", "450 g beef mince", "1 leek")]

    def listed(units):
        return [str(purchase(item, units)) for item in summed(batches, units=units).items]

    assert listed("imperial") == ["1 leek", "2 zucchini", "Ground beef, 85% lean: 1 lb"]
    assert listed("metric") == ["2 courgettes", "1 leek", "Beef mince, 15% fat: 450 g"]
