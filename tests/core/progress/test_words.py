import pytest

from planner.core.errors import Refused
from planner.core.facts.weights import SaidWeight, read_weight
from planner.core.foods.book import STANDARD_BOOK
from planner.core.formats.wording import phrases
from planner.core.progress.typed_line import read_eaten, stated_kcal


@pytest.mark.parametrize(
    ("text", "grams", "kcal"),
    [
        ("2 slices of pizza and a beer", [214, 355], 720),
        ("2 porciones de pizza y una cerveza", [214, 355], 720),
        ("I had half a pizza", [250], 665),
        ("fish and chips and a coke", [400, 360], 1030),
        ("toast with butter", [29, 10], 150),
        ("chicken and a cup of rice", [140, 180], 465),
        ("2 eggs, 1 banana", [100, 118], 250),
        ("2 large tacos", [172.5], 390),
        ("150 g rice and 4 oz of chicken", [150, 113], 380),
        ("100 g dry pasta", [100], 370),
        ("a cup of lentils", [200], 230),
        ("2 pizza slices", [214], 570),
        ("a burger and chips", [218, 117], 900),
        ("a kebab and a salad", [350, 200], 910),
        ("una ración de paella y 3 croquetas", [350, 90], 825),
        ("sushi", [300], 450),
        ("8 pieces of sushi", [240], 360),
        ("chicken nuggets", [96], 295),
        ("9 nuggets", [144], 440),
        ("a portion of nuggets", [96], 295),
        ("a bag of popcorn", [35], 175),
        ("almonds", [30], 175),
    ],
)
def test_a_typed_line_is_read_as_food_is_served(text, grams, kcal):
    foods = read_eaten(text, STANDARD_BOOK)

    assert [food.grams for food in foods] == pytest.approx(grams, rel=0.1)
    assert sum(food.kcal for food in foods) == pytest.approx(kcal, rel=0.1)


@pytest.mark.parametrize(
    ("text", "kcal"),
    [
        ("a brownie, 400 calories", 400),
        ("Menú del día (1.200 kcal)", 1200),
        ("350", 350),
        ("cake 350 kcal and tea 20 kcal", None),
        ("a 100 calorie bar", None),
        ("pizza 2", None),
    ],
)
def test_a_line_that_ends_in_its_calories_is_taken_at_its_word(text, kcal):
    assert stated_kcal(text) == kcal


def test_chips_are_crisps_in_the_united_states():
    (chips,), (crisps,) = (read_eaten(name, STANDARD_BOOK, american=True) for name in ("chips", "crisps"))

    assert chips.kcal == crisps.kcal < read_eaten("chips", STANDARD_BOOK)[0].kcal


def test_every_named_dish_has_a_helping():
    for names in phrases("helpings", "names").values():
        assert read_eaten(names[0], STANDARD_BOOK)[0].kcal > 0


def test_an_unknown_part_is_named_and_never_counts_as_nothing():
    with pytest.raises(Refused, match="“a zorblax”"):
        read_eaten("a beer and a zorblax", STANDARD_BOOK)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("I weigh 78.5 kg", SaidWeight(78.5, "")),
        ("I'm down to 176 now, no fish this week", SaidWeight(79.8, "no fish this week")),
        ("Sin pescado y hoy peso 79,2 kilos", SaidWeight(79.2, "Sin pescado")),
        ("I weigh 80 g of rice", None),
        ("if I weigh 70 kg", None),
        ("I weigh 70 kg?", None),
        ("Tom weighs 90 kg", None),
        ("I'm up to 100 kg on the bench", None),
    ],
)
def test_a_weight_is_read_only_from_a_clause_of_its_own(text, said):
    assert read_weight(text, known_kg=80) == said
