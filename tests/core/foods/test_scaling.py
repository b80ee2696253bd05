import re

import pytest

from planner.core.foods.analysis import read_line
from planner.core.foods.scaling import scaled_text
from planner.core.starters import starter_meals

CASES = [
    ("2 1/2 cups stock", 2, "5 cups stock"),
    ("1/2 lemon", 2, "1 lemon"),
    ("1/3 cup tahini", 3, "1 cup tahini"),
    ("4 eggs", 0.75, "3 eggs"),
    ("1 tomato, chopped", 2, "2 tomatoes, chopped"),
    ("2 bay leaves", 0.5, "1 bay leaf"),
    ("3-4 carrots", 2, "6-8 carrots"),
    ("1 1/2 cups (120 g) rolled oats", 0.5, "3/4 cup (60 g) rolled oats"),
    ("1 medium onion (110 g), cut into 2 cm dice", 2, "2 medium onions (220 g), cut into 2 cm dice"),
    ("1 can (400 g) chickpeas, drained", 2, "2 cans (800 g) chickpeas, drained"),
    ("1 can (400 g) chickpeas, drained", 0.5, "1/2 can (200 g) chickpeas, drained"),
    ("2 (15 ounce) cans black beans", 0.5, "1 (15 ounce) can black beans"),
    ("4 salmon fillets (150 g)", 0.5, "2 salmon fillets (150 g)"),
    ("400g tin tomatoes", 2, "2 x 400g tin tomatoes"),
    ("1/4 cup sugar", 0.75, "3 tbsp sugar"),
    ("cream 0,25 l", 3, "cream 0,75 l"),
    ("1 limón grande", 2, "2 limones grandes"),
    ("1 taza y media de harina", 2, "3 tazas de harina"),
]


@pytest.mark.parametrize(("text", "factor", "scaled"), CASES)
def test_a_scaled_line_reads_as_a_cook_writes_it_and_weighs_in_proportion(text, factor, scaled):
    line = read_line(text)
    assert scaled_text(line, factor) == scaled
    assert read_line(scaled).grams == pytest.approx(line.grams * factor, rel=0.01)


@pytest.mark.parametrize("text", ["salt to taste", "pinch of salt", "Topping:"])
def test_a_line_without_an_amount_stays_as_it_is(text):
    assert scaled_text(read_line(text), 2) == text


@pytest.mark.parametrize(
    ("text", "doubled"),
    [
        ("2 eggs + 1 yolk", "4 eggs + 2 yolks"),
        ("3 eggs plus 2 whites", "6 eggs plus 4 whites"),
        ("1 egg plus one yolk", "2 eggs plus 2 yolks"),
        ("2 huevos y 1 yema", "4 huevos y 2 yemas"),
        ("1 tsp cornflour mixed with 2 tbsp water", "2 tsp cornflour mixed with 4 tbsp water"),
        ("250 g dried beans (or 2 cans)", "500 g dried beans (or 4 cans)"),
        ("1 onion, cut in 8 wedges", "2 onions, cut in 8 wedges"),
        ("1 leek, trimmed and 2 cm thick", "2 leeks, trimmed and 2 cm thick"),
        pytest.param(" + ".join(["2 eggs"] * 110), " + ".join(["4 eggs"] * 110), id="the longest line"),
    ],
)
def test_every_food_of_a_line_is_scaled(text, doubled):
    assert scaled_text(read_line(text), 2) == doubled


def test_an_unknown_food_is_still_scaled():
    assert scaled_text(read_line("150 g zorblax"), 2) == "300 g zorblax"


@pytest.mark.parametrize(
    ("text", "factor", "scaled"),
    [
        ("2 cloves garlic", 1.37, "3 cloves garlic"),
        ("250 g (9 oz) macaroni", 0.717, "180 g (6 1/2 oz) macaroni"),
        ("990 ml water", 0.75, "740 ml water"),
        ("500 ml water", 0.75, "375 ml water"),
        ("3 large eggs (150 g)", 0.75, "2 large eggs (100 g)"),
        ("2 eggs", 0.2, "1 egg"),
        ("1/2 egg", 0.5, "1/4 egg"),
        ("1 aubergine", 1.37, "1 1/2 aubergines"),
        ("1 onion", 0.7, "3/4 onion"),
        ("5 carrots", 1.37, "7 carrots"),
        ("400g tin tomatoes", 1.37, "1 1/2 x 400g tin tomatoes"),
        ("113 g butter", 2, "226 g butter"),
    ],
)
def test_an_awkward_amount_is_rounded_to_what_a_cook_measures(text, factor, scaled):
    assert scaled_text(read_line(text), factor) == scaled


@pytest.mark.parametrize(
    ("text", "factor", "metric", "imperial"),
    [
        ("450 g (1 lb) beef", 0.88, "400 g beef", "14 oz beef"),
        ("400g/14oz beef", 1, "400g beef", "14 oz beef"),
        ("40 g (1 oz) Cheddar", 1, "40 g Cheddar", "1 1/2 oz Cheddar"),
        ("1 lb beef", 2, "910 g beef", "2 lb beef"),
        ("1 lb 2 oz flour", 0.5, "260 g flour", "9 oz flour"),
        ("600-800 g potatoes", 1, "600-800 g potatoes", "1 1/4-1 3/4 lb potatoes"),
        ("1 cup (240 ml) water", 0.875, "210 ml water", "3/4 cup + 2 tbsp water"),
        ("1 l stock", 0.5, "500 ml stock", "2 cups stock"),
        ("1 tbsp (15 g) vinegar", 0.67, "2 tsp vinegar", "2 tsp vinegar"),
        ("2 carrots (120 g), diced", 2, "4 carrots (240 g), diced", "4 carrots (8 oz), diced"),
        ("1 chilli (10 g)", 1, "1 chilli (10 g)", "1 chilli"),
        ("2 (400 g) cans beans", 2, "4 (400 g) cans beans", "4 (14 oz) cans beans"),
        ("400g tin tomatoes", 2, "2 x 400g tin tomatoes", "2 x 14 oz tin tomatoes"),
        ("500 ml de leche", 1, "500 ml de leche", "2 tazas de leche"),
        ("5 g yeast", 1, "5 g yeast", "5 g yeast"),
    ],
)
def test_a_household_reads_one_amount_in_its_own_units(text, factor, metric, imperial):
    line = read_line(text)
    assert [scaled_text(line, factor, units) for units in ("metric", "imperial")] == [metric, imperial]


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_no_starter_line_is_scaled_to_eighths_or_says_its_weight_twice(units):
    texts = {text for meal in starter_meals() for text in meal.ingredients}
    scaled = (scaled_text(read_line(text), 0.87, units) for text in texts)
    assert [text for text in scaled if re.search(r"[357]/8|\b(g|ml|oz|lb|cups?) \(\d", text)] == []


@pytest.mark.parametrize(
    ("text", "factor", "scaled"),
    [
        ("1 cup frozen peas", 0.56, "1/2 cup frozen peas"),
        ("1 cup flour", 0.56, "1/2 cup + 1 tbsp flour"),
        ("2 tbsp (32 g) peanut butter", 4.5, "1/2 cup + 1 tbsp peanut butter"),
        ("2 tbsp butter", 8, "1 cup butter"),
        ("1 whole chicken", 1.2, "1 whole chicken"),
        ("2 cans beans", 1.2, "2 cans beans"),
        ("3 cans tuna", 0.5, "2 cans tuna"),
        ("1 large flour tortilla", 0.75, "1 large flour tortilla"),
        ("2 slices bread", 0.75, "2 slices bread"),
        ("4 salmon fillets", 0.6, "2 salmon fillets"),
        ("2 chicken breasts", 0.75, "1 1/2 chicken breasts"),
        ("1 baguette", 0.25, "1/4 baguette"),
        ("2-3 eggs", 1.3, "3-4 eggs"),
    ],
)
def test_what_comes_whole_stays_whole_and_nobody_counts_out_spoonfuls(text, factor, scaled):
    assert scaled_text(read_line(text), factor, "imperial") == scaled


@pytest.mark.parametrize(
    ("text", "factor", "scaled"),
    [
        ("1 diente de ajo, picado", 2, "2 dientes de ajo, picados"),
        ("2 zanahorias, peladas y ralladas", 0.5, "1 zanahoria, pelada y rallada"),
        ("1 cucharada de perejil, picado", 2, "2 cucharadas de perejil, picado"),
        ("2 latas de alubias, escurridas", 0.5, "1 lata de alubias, escurridas"),
        ("1 limón, lavado", 2, "2 limones, lavados"),
        ("1 cucharada de aceite", 1 / 3, "1 cucharadita de aceite"),
        ("1 cda de aceite", 1 / 3, "1 cdta de aceite"),
    ],
)
def test_spanish_participles_agree_and_spoons_stay_spelt_as_they_were(text, factor, scaled):
    assert scaled_text(read_line(text), factor) == scaled
