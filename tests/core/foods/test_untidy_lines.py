"""Lines as people really write them. All are model-written."""

import pytest

from planner.core.foods.analysis import analyse, read_line
from planner.core.foods.names import kitchen_index
from planner.core.foods.scaling import scaled_text
from planner.core.foods.tokens import root
from planner.core.foods.wording import SLIPS


def assert_read(text, key, grams):
    line = read_line(text)
    assert (line.food_key, line.identified, line.grams) == (key, True, pytest.approx(grams, rel=0.03))


@pytest.mark.parametrize(
    ("text", "key", "grams"),
    [
        ("12 cannelloni tubes (250 g)", "lasagne-sheets", 250),
        ("8 cannelloni tubes (125 g)", "lasagne-sheets", 125),
        ("4 lamb shoulder chops (about 800 g)", "lamb-chop", 800 * read_line("1 kg lamb chops").grams / 1000),
        ("2-3 heads of broccoli (~500 g)", "broccoli", 500),
        ("2 cauliflowers (about 700 g)", "cauliflower", 700),
        ("2 cauliflowers (700 g each)", "cauliflower", 1400),
        ("1 1/2 cups (390 g) canned cannellini beans, drained", "white-beans", 390),
        ("1 can (390 g) cannellini beans, drained", "white-beans", 234),
    ],
)
def test_a_bracket_is_the_total_unless_it_is_plainly_for_each(text, key, grams):
    assert_read(text, key, grams)


@pytest.mark.parametrize(
    ("text", "key", "grams"),
    [
        ("2 tbsp butter or olive oil", "butter", 28.4),
        ("100 g sugar or maple syrup", "sugar", 100),
        ("2 tbsp walnut or olive oil", "walnut-oil", 27),
        ("4 tomatoes or 1 can tomatoes", "tomato", read_line("4 tomatoes").grams),
        ("250 g dried black beans (or 2 cans)", "black-beans-dry", 250),
        ("200 g chickpeas (or 2 cans, drained)", "chickpeas-dry", 200),
        ("2 chicken breasts or 4 chicken thighs (600 g)", "chicken-breast", 348),
        ("2 bananas (or 150 g dates)", "banana", 236),
        ("2 leeks (or 300 g)", "leek", 300),
        ("100 g rye or whole wheat flour", "rye-flour", 100),
    ],
)
def test_the_first_alternative_is_counted_with_its_own_amount(text, key, grams):
    assert_read(text, key, grams)


@pytest.mark.parametrize(
    ("text", "key", "grams"),
    [
        ("passata (about 700 gramms)", "passata", 700),
        ("2 tablespons sugar", "sugar", 25),
        ("2 tbps sugar", "sugar", 25),
        ("4 ouces cheddar", "cheddar", 113),
        ("1,250 kg de patatas", "potato", 1250),
        ("1,250 g potatoes", "potato", 1250),
        ("100 g creamcheese", "cream-cheese", 100),
        ("100 g brocolli", "broccoli", 100),
        ("1 cup dried black beans, cooked", "black-beans-dry", 194),
        ("2 cups chicken", "cooked-chicken-breast", 280),
        ("butter, for greasing a 9 inch tin", "butter", 0),
        ("1 jar Ragu", "jarred-sauce", 680),
        ("S&P", "salt", 0),
    ],
)
def test_slips_shorthand_and_states_are_read_as_meant(text, key, grams):
    assert_read(text, key, grams)


def test_shorthand_hides_no_food():
    assert read_line("s & p to taste").other_food_keys == ("black-pepper",)
    assert "tree_nuts" in read_line("yoghurt w/ walnuts").allergens


def test_a_decimal_comma_is_scaled_as_it_is_read():
    assert read_line(scaled_text(read_line("1,250 kg de patatas"), 2)).grams == 2500


def test_no_misspelling_is_a_word_of_its_own():
    assert [word for word in SLIPS if kitchen_index().knows(root(word))] == []


@pytest.mark.parametrize(
    "text",
    [
        "[Marinade]",
        "[To cook]",
        "-- Filling --",
        "Layer 2:",
        "A large frying pan",
        "1 thermometer",
        "All of these amounts can be doubled for a party",
    ],
)
def test_a_framed_or_numbered_heading_or_a_tool_is_no_food(text):
    assert read_line(text).status == "heading"


@pytest.mark.parametrize(
    "text",
    [
        "[Peanuts]",
        "[Zorblax]",
        "Eggs 2:",
        "1 pan",
        "oil for the skillet",
        "Any fat that you have will do just as well",
    ],
)
def test_what_may_be_a_food_is_no_heading(text):
    assert read_line(text).status != "heading"


@pytest.mark.parametrize(
    "text",
    [
        "400 g passata (I use Zorblax)",
        "2 tbsp soy sauce (Zorblax Gold is best)",
        "1 tbsp honey, Zorblax brand",
        "2 egg whites (keep the yolks to use in the filling)",
        "water, to make a soft dough",
        "1 leek (I never wash it myself)",
        "2 carrots (I'd reccomend big ones)",
        "1 cup cocoa powder (not drink mix)",
        "spices, to taste",
    ],
)
def test_a_chatty_aside_costs_a_line_nothing(text):
    assert read_line(text).identified


@pytest.mark.parametrize(
    "text",
    [
        "400 g passata (I use zorblax)",
        "2 tbsp soy sauce (I used Zorblax instead)",
        "100 g biscuits (I use Zorblax)",
        "1 box cake mix (Zorblax is best)",
        "500 g chicken, tossed in the sauce",
        "500 g chicken, with the marinade",
        "200 g lamb ragu",
        "1 tbsp zorblax seasoning",
    ],
)
def test_an_aside_that_could_hide_a_food_is_not_let_pass(text):
    assert not read_line(text).identified


def test_a_known_food_in_an_aside_counts():
    assert "peanuts" in read_line("2 tbsp honey (I use Peanut Butter)").allergens


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("1 jar Dolmio", {"celery", "milk", "gluten"}),
        ("1 box Hamburger Helper", {"gluten", "milk", "soy"}),
        ("6 Jaffa cakes", {"gluten", "eggs", "tree_nuts"}),
        ("2 cucharadas de salsa brava", {"gluten", "tree_nuts"}),
        ("8 croquetas congeladas", {"gluten", "milk", "fish"}),
    ],
)
def test_a_supermarket_product_has_what_any_make_might(text, allergens):
    line = read_line(text)
    assert line.identified
    assert allergens <= {*line.allergens, *line.may_contain}


@pytest.mark.parametrize(
    ("text", "grams", "bought"),
    [
        ("200 g flour, for dredging", 80, 200),
        ("400 g buttermilk, for marinating", 100, 400),
        ("20 g flour, for dusting", 20, None),
        ("300 g flour, plus more for dusting", 300, None),
        ("100 g icing sugar, for dusting", 100, None),
    ],
)
def test_only_what_clings_to_the_food_is_eaten(text, grams, bought):
    line = read_line(text)
    assert (line.grams, line.shop_grams) == (grams, bought)


@pytest.mark.parametrize(
    ("step", "grams"),
    [
        ("Lift the beef out of the marinade.", 100),
        ("Lift the beef out of the marinade, then add the marinade to the pot.", 400),
        ("Simmer everything.", 400),
    ],
)
def test_a_marinade_is_eaten_unless_a_step_drains_it(step, grams):
    texts = ["Marinade:", "400 g red wine", "To cook:", "500 g beef", "200 g beef stock"]
    lines = analyse(texts, 4, steps=[step]).lines
    assert (lines[1].grams, lines[4].grams) == (grams, 200)


@pytest.mark.parametrize(
    ("texts", "servings", "flagged"),
    [
        (["4 kg rice", "1 onion", "500 g chicken"], 4, ["4 kg rice"]),
        (["400 g rice", "1 cup salt"], 4, ["1 cup salt"]),
        (["4 kg rice", "1 onion"], 40, []),
        (["1 kg rice", "1 kg butter", "1 kg sugar"], 2, []),
        (["1 kg rice"], 1, []),
        (["400 g pasta", "9 l water"], 2, []),
    ],
)
def test_a_line_out_of_all_proportion_to_its_dish_is_named(texts, servings, flagged):
    assert [line.text for line in analyse(texts, servings).lines if line.is_implausible] == flagged


@pytest.mark.parametrize(
    ("text", "key", "grams"),
    [
        ("2 tea spoons salt", "salt", 12),
        ("1 water glass of flour", "plain-flour", 106),
        ("1 heaped soup spoon of sugar", "sugar", read_line("1 heaped tbsp sugar").grams),
        ("1 coffee cup of milk", "whole-milk", 113),
        ("2 teeth of garlic", "garlic", 6),
        ("Wheat flour type 550, 300 g", "plain-flour", 300),
        ("T45 flour: 250 g", "plain-flour", 250),
        ("1 can chickpeas (keep the liquid)", "chickpeas", read_line("1 can chickpeas").grams),
        ("1 lb. grd. beef", "beef-mince", 454),
        ("200 g meat", "any-meat", 200),
    ],
)
def test_a_home_cooks_measures_and_short_forms(text, key, grams):
    assert_read(text, key, grams)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("1 walnut-sized piece of butter", "butter"),
        ("Butter the size of an egg", "butter"),
        ("A fist-sized celeriac", "celeriac"),
    ],
)
def test_what_tells_a_size_is_no_food(text, key):
    line = read_line(text)
    assert (line.food_key, line.other_food_keys, line.identified) == (key, (), True)


@pytest.mark.parametrize(
    ("text", "identified"),
    [
        ("1 egg to brush the buns", True),
        ("2 tbsp flour (thickens the stew)", True),
        ("1 cup buttermilk (tenderizes the meat)", True),
        ("2 onions, sliced haphazardly", True),
        ("2 onions (the squishiest are fine)", True),
        ("1 egg, add the zorbo", False),
        ("1 egg to mix the zorbo in", False),
        ("2 tbsp flour (helps, and so does zorbo)", False),
        ("2 tbsp mustard, piccolily", False),
        ("1 cup rice, guacamoly", False),
    ],
)
def test_saying_what_a_food_does_costs_no_identity_and_hides_no_food(text, identified):
    assert read_line(text).identified is identified


def test_what_a_food_is_used_on_still_counts():
    assert "peanuts" in read_line("1 tsp oil to coat the peanuts").allergens


@pytest.mark.parametrize(
    ("text", "is_equipment"),
    [
        ("A clean tea towel", True),
        ("Plastic wrap", True),
        ("Muffin tin", True),
        ("9x13 pan", True),
        ("9x13 pan of cornbread", False),
        ("Muffin tin, buttered with ghee", False),
        ("8 zorbo skewers", False),
    ],
)
def test_equipment_that_is_named_after_a_food_is_no_food(text, is_equipment):
    assert (read_line(text).status == "heading") is is_equipment


def test_a_fat_of_any_kind_may_be_butter_or_lard():
    line = read_line("2 tbsp fat")
    assert "milk" in line.may_contain and line.vegetarian is None


@pytest.mark.parametrize(
    ("text", "factor", "scaled"),
    [
        ("1 can tomatoes", 2 / 3, "1 can tomatoes"),
        ("1 can tomatoes", 0.63, "1/2 can tomatoes"),
        ("1/2 can tomatoes", 1.5, "1 can tomatoes"),
        ("400 g tin tomatoes", 0.7, "1 x 400 g tin tomatoes"),
    ],
)
def test_a_can_is_never_scaled_to_three_quarters(text, factor, scaled):
    assert scaled_text(read_line(text), factor) == scaled


def test_the_wood_of_a_smoke_passes_beside_cured_foods_only():
    assert read_line("6 slices applewood-smoked bacon").identified
    assert not read_line("500 g mesquite chicken").identified


@pytest.mark.parametrize(
    ("texts", "step", "is_drained"),
    [
        (["500 g beef mince"], "Brown the meat and drain off the fat.", True),
        (["500 g beef mince, browned and drained"], "Stir it in.", True),
        (["500 g beef mince"], "Brown the meat, and drain the pasta.", False),
        (["500 g beef mince"], "Drain off the fat, and fry the bread in the reserved fat.", False),
        (["500 g beef mince", "100 g bacon"], "Fry the bacon and drain off the fat.", False),
    ],
)
def test_fat_that_is_drained_off_is_not_eaten_but_the_meat_is_bought_in_full(texts, step, is_drained):
    kept = analyse([text.partition(",")[0] for text in texts], 1).composition
    dish = analyse(texts, 1, steps=[step]).composition
    assert (dish.per_serving.fat_g < 0.75 * kept.per_serving.fat_g) is is_drained
    assert dish.per_serving.protein_g == pytest.approx(kept.per_serving.protein_g, rel=0.02)
    assert dish.foods == kept.foods
