"""Ordinary English, and words that the rest of a line explains. All lines are model-written."""

import pytest

from planner.core.foods.analysis import read_line
from planner.core.foods.english import is_english
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.names import ANY_PLAIN, name_of


def flags(text):
    line = read_line(text)
    return {*line.allergens, *line.may_contain}


def test_no_ordinary_word_is_the_name_of_a_food_or_a_family():
    named = [*kitchen_foods().values(), *families().values()]
    names = {name_of(name) for each in named for name in each.names}
    words = {name[0] for name in names if len(name) == 1} - ANY_PLAIN
    assert sorted(filter(is_english, words)) == []


@pytest.mark.parametrize(
    "word",
    [
        "breaded",
        "battered",
        "devilled",
        "smothered",
        "loaded",
        "curried",
        "candied",
        "frosted",
        "trifle",
        "snickers",
        "bounty",
    ],
)
def test_no_ordinary_word_is_a_treatment_a_dish_or_a_brand(word):
    assert not is_english(*name_of(word))


@pytest.mark.parametrize(
    "text",
    [
        "2 onions (my landlord swears that these are indispensable)",
        "1 cup rice, because we ran out last winter",
        "3 carrots, salvaged from the cellar",
        "1 nutmeg, grated with a rasp",
        "a few cranks of black pepper",
        "1 carnival melon",
        "2 Ethiopian red onions",
        "4 fillets of fish of your choice",
    ],
)
def test_ordinary_words_in_a_sentence_a_measure_or_a_variety_cost_nothing(text):
    assert read_line(text).identified


@pytest.mark.parametrize(
    "text",
    [
        "100 g chocolate or wagon wheels",
        "100 g chocolate (I use wagon wheels)",
        "100 g chocolate, wagon wheels",
        "100 g chocolate (we think that Heroes are better)",
        "200 g firecracker chicken",
        "200 g chicken cathedral",
        "2 tbsp oil or prairie butter",
        "200 g chicken in armour",
        "4 firecracker potatoes",
        "2 apple Danish",
        "12 covered strawberries",
        "1 cup rice (jewelled rice is nice)",
        "2 peach wonders",
        "200 g Ethiopian cabbage",
        "Wagon wheels are great if you can find them",
        "6 firecracker skewers",
    ],
)
def test_ordinary_words_do_not_pass_where_a_name_would_stand(text):
    assert not read_line(text).identified


@pytest.mark.parametrize(
    ("text", "allergen"),
    [
        ("1 cup milk, or a mixture of cream and soy milk", "soy"),
        ("200 g tofu, fried in sesame oil", "sesame"),
        ("50 g flour seasoned with mustard powder", "mustard"),
        ("Toppings (dates, peanuts)", "peanuts"),
        ("1 tsp salt and spices", "celery"),
        ("1 tsp hazelnut flavouring", "tree_nuts"),
        ("1 tsp prawn seasoning", "crustaceans"),
        ("1 cup mustard seed croutons", "mustard"),
    ],
)
def test_a_word_that_the_line_explains_passes_and_its_foods_count(text, allergen):
    assert read_line(text).identified
    assert allergen in flags(text)


@pytest.mark.parametrize(
    "text",
    [
        "200 g rice, fried",
        "200 g tofu, fried in zorbo",
        "200 g flour mixture",
        "1 cup milk, or a mixture",
        "1 cup rice with toppings (raisins)",
        "1 tsp zorbo flavouring",
        "200 g tomato base",
        "1 cup walnut sauce",
        "1 cup bacon ice cream",
    ],
)
def test_a_word_that_the_line_leaves_unexplained_is_a_doubt(text):
    assert not read_line(text).identified


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("1 cup apricot nectar", "fruit-nectar"),
        ("1 tbsp lobster base", "stock-concentrate"),
        ("500 g porkchops", "pork-chop"),
        ("1 bunch water cress", "watercress"),
        ("1 tsp non-iodised salt", "salt"),
        ("1 cup warm but not hot water", "water"),
        ("1 can Dr. Pepper", "cola"),
        ("1 bunch (15 g) savory", "savory"),
        ("fat for shallow frying", "cooking-fat"),
        ("2 tbsp milk, to glaze", "whole-milk"),
        ("basil (add it once the soup is done)", "basil"),
    ],
)
def test_a_name_is_found_however_it_is_put_together(text, key):
    line = read_line(text)
    assert (line.food_key, line.identified) == (key, True)


@pytest.mark.parametrize(
    "text",
    [
        "2 handfuls of oak chips, soaked in water",
        "1 kg charcoal",
        "20 cm tart tin, greased",
        "Oven temperature: high",
        "1 tsp each of the following:",
    ],
)
def test_fuel_a_setting_or_a_lead_in_is_no_food(text):
    assert read_line(text).status == "heading"
