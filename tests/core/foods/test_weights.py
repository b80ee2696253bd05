import pytest

from planner.core.foods.analysis import read_line


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("1 pork loin", 900),
        ("1 side of salmon", 900),
        ("250g brown rice", 250),
        ("pollo 150g", 150),
        ("cream 0,25 l", 250),
        ("1 cup (120 grams) flour", 120),
        ("30 g/1 oz butter", 30),
        ("¾ cup rolled oats", 61),
        ("1 1/2 cups (120 g) rolled oats", 120),
        ("1 medium onion (110 g), diced", 110),
        ("2 bananas", 236),
        ("2 large eggs", 100),
        ("3 cloves garlic", 9),
        ("3 garlic cloves, crushed", 9),
        ("juice of 1 lemon", 48),
        ("2 (15 ounce) cans black beans, drained", 510),
        ("1 can (400 g) chickpeas, drained", 240),
        ("400 g canned chickpeas, drained", 240),
        ("150 g chickpeas, canned, drained", 150),
        ("2 x 400g tins chopped tomatoes", 800),
        ("2 cans (400 g) chopped tomatoes", 800),
        ("2 cans (800 g) chopped tomatoes", 800),
        ("4 salmon fillets (150 g)", 600),
        ("4 salmon fillets (600 g)", 600),
        ("2 onions (50 g each)", 100),
        ("1 lb 2 oz potatoes", 510),
        ("1/4 cup plus 2 tablespoons sugar", 75),
        ("1/2 + 1/4 cup sugar", 150),
        ("1 cup minus 2 tbsp sugar", 175),
        ("2 cups flour, plus more for dusting", 250),
        ("1 stick butter", 113),
        ("1 egg, beaten with 1 tbsp water", 50),
        ("1 c/s de azúcar", 12.5),
        ("grated cheese, to serve", 0),
        ("2-inch piece of ginger", 16),
        ("1 kg mussels", 350),
        ("1 kg whole sea bream", 500),
        ("1 kg bone-in pork shoulder", 750),
        ("1 large can tomatoes", 800),
        ("2 handfuls baby spinach", 60),
        ("200 g shelled mussels", 200),
        ("2 dientes de ajo", 6),
    ],
)
def test_a_line_is_weighed(text, grams):
    line = read_line(text)
    assert (line.status, line.grams) == ("matched", pytest.approx(grams, rel=0.02))


def test_a_range_is_eaten_from_the_middle_and_bought_from_the_top():
    line, one = read_line("3-4 carrots"), read_line("1 carrot").grams
    assert (line.name, line.grams, line.shop_grams) == ("carrots", 3.5 * one, 4 * one)


def test_cooked_rice_has_about_a_third_of_the_calories_of_raw():
    raw, cooked = read_line("250g brown rice"), read_line("1 cup cooked brown rice")
    assert cooked.kcal / cooked.grams == pytest.approx(raw.kcal / raw.grams / 3, rel=0.1)


def test_salt_to_taste_has_no_calories_and_no_warning():
    line = read_line("salt to taste")
    assert (line.status, line.kcal, line.doubt) == ("matched", 0, "")


def test_only_the_absorbed_part_of_frying_oil_counts_and_it_is_a_guess():
    vague, litre = read_line("oil, for deep frying"), read_line("1 l sunflower oil, for frying")
    assert (vague.status, vague.doubt, vague.identified) == ("guessed", "frying_oil", True)
    assert 0 < vague.grams <= litre.grams < 150 < 900 < litre.shop_grams


def test_a_food_without_an_amount_keeps_its_flags_and_has_no_weight():
    line = read_line("grated cheddar")
    assert (line.grams, line.doubt, line.allergens, line.identified) == (None, "no_amount", ("milk",), True)


def test_oil_without_an_amount_is_guessed_and_a_side_dish_is_not():
    assert [read_line(text).doubt for text in ("Aceite de oliva", "rice, to serve")] == [
        "weight",
        "no_amount",
    ]


def test_an_absurd_weight_is_flagged():
    assert read_line("500 kg flour").doubt == "implausible"


@pytest.mark.parametrize(
    ("text", "key", "grams"),
    [
        ("1 can (240 g drained) chickpeas", "chickpeas", 240),
        ("1 tin butter beans (drained weight 235 g)", "butter-beans", 235),
        ("1 cup (270 ml) water", "water", 270),
        ("1 cup water (keep 20 ml aside)", "water", 237),
        ("500 g lean lamb leg, cubed", "diced-lamb", 500),
        ("800 g potatoes, cut into chips", "potato", 800),
        ("1 lb fusilli, cooked", "fusilli", 454),
        ("200 g penne, cooked and drained", "penne", 200),
        ("8 oz cooked penne", "pasta-cooked", 227),
        ("250 g pouch microwave basmati rice", "white-rice-cooked", 250),
        ("1 kg chicken thighs (bone in skin on)", "bone-in-chicken-thigh", 820),
        ("1 (10 lb) turkey", "whole-turkey", 3200),
        ("2 cups beef bouillon", "beef-stock", 480),
        ("1 cup millet (makes 3 cups cooked)", "millet", 200),
        ("1 cup rice (500 g cooked)", "white-rice", 185),
        ("2 cups cooked rice (110 g dry)", "white-rice-cooked", 316),
        ("1 cup sugar, divided into 2/3 cup and 1/3 cup", "sugar", 200),
        ("0.33333334326744 cup sugar", "sugar", 67),
        ("1&frac12; cups sugar", "sugar", 300),
        ("&#189; cup sugar", "sugar", 100),
        ("1.250 g de patatas", "potato", 1250),
        ("2-8 oz. packages cream cheese", "cream-cheese", 454),
        ("15 oz kidney beans", "kidney-beans", 255),
        ("1 lb black beans", "black-beans-dry", 454),
        ("4 bacon strips, cooked", "cooked-bacon", 40),
        ("1 cup crushed cornflakes", "cornflakes", 80),
        ("1 cup cornflakes, crushed", "cornflakes", 28),
        ("4 cups rice, cooked and cooled", "white-rice-cooked", 632),
        ("1 lb ground beef, cooked", "beef-mince", 454),
        ("1 cup peppers", "red-pepper", 149),
        ("1 can chili", "chilli-con-carne", 425),
        ("2 nests egg noodles", "egg-noodles", 124),
    ],
)
def test_the_weight_is_of_the_form_that_the_line_means(text, key, grams):
    line = read_line(text)
    assert (line.food_key, line.identified, line.grams) == (key, True, pytest.approx(grams, rel=0.03))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("6 cups corn oil", "frying_oil"),
        ("300 g salt, for the brine", "poured_away"),
        ("1 l milk, for poaching", "poured_away"),
    ],
)
def test_what_stays_in_the_pan_is_bought_in_full_and_counted_in_part(text, doubt):
    line = read_line(text)
    assert line.doubt == doubt
    assert 0 < line.grams < line.shop_grams / 5


@pytest.mark.parametrize("text", ["1 cup olive oil", "4 eggs, for poaching"])
def test_what_is_eaten_is_counted_in_full(text):
    assert read_line(text).grams >= 200


def test_a_whole_duck_is_counted_without_the_fat_that_runs_off():
    assert read_line("2 kg duck").kcal == pytest.approx(2900, rel=0.05)


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("2 servings of pasta", 150),
        ("2 strip steaks", read_line("2 New York strip steaks").grams),
        ("1 or so tablespoons of sugar", 12.5),
        ("2 slabs of baby back ribs", read_line("2 racks of baby back ribs").grams),
        ("6 ea. baguette slices", read_line("6 slices of baguette").grams),
    ],
)
def test_a_loose_measure_weighs_what_a_cook_means_by_it(text, grams):
    assert read_line(text).grams == pytest.approx(grams, rel=0.03)
