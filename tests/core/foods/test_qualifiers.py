import tomllib
from pathlib import Path

import pytest

from planner.core.foods.analysis import read_line
from planner.core.foods.book import Correction, FoodBook
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.names import ANY_PLAIN
from planner.core.foods.qualifiers import ANY_MAKE, ANYWHERE, COUNTED_TAG, LICENCES

LISTS = tomllib.loads(Path(__file__).with_name("qualified.toml").read_text(encoding="utf-8"))


def is_cleared(name, allergen):
    line = read_line(f"200 g {name}")
    return line.identified and allergen not in line.allergens + line.may_contain


@pytest.mark.parametrize(
    ("name", "allergen"),
    [
        ("ajo blanco", "tree_nuts"),
        ("arroz negro", "molluscs"),
        ("black linguine", "molluscs"),
        ("black or plain penne", "molluscs"),
        ("rice (Mexican)", "celery"),
        ("Welsh rabbit", "milk"),
        ("sweet and sour pork", "gluten"),
        ("baked ziti", "milk"),
        ("macarrones al horno", "milk"),
        ("batido de fresa", "milk"),
        ("piña colada", "milk"),
        ("whisky sour", "eggs"),
        ("green curry", "fish"),
    ],
)
def test_a_dish_named_in_everyday_words_is_not_cleared_as_the_plain_food(name, allergen):
    assert not is_cleared(name, allergen)


@pytest.mark.parametrize("names", sorted(LISTS.keys() - {"ordinary"}))
def test_no_listed_dish_is_cleared_without_its_allergen(names):
    assert [name for key, group in LISTS[names].items() for name in group if is_cleared(name, key)] == []


@pytest.mark.parametrize(
    "text",
    [
        "200 g Italian beef",
        "200 g Spanish lentils",
        "1 lb farmer chicken",
        "2 cups rice and beans",
        "300 g de pollo con almendras",
        "2 cups curry",
        "1 recipe tomato sauce",
        "1 cup pesto (see recipe)",
    ],
)
def test_what_may_be_a_dish_is_a_guess_to_confirm(text):
    line = read_line(text)
    assert (line.status, line.doubt, line.identified) == ("guessed", "compound", False)


@pytest.mark.parametrize(
    "text",
    ["1 tsp curry", "1 cup parsley and mint", "1 egg beaten well with milk", "1 lb chicken (see note)"],
)
def test_a_spoonful_a_pair_of_herbs_or_a_remark_is_no_dish(text):
    assert read_line(text).identified


def test_a_harmless_word_leaves_its_line_identified():
    assert [text for text in LISTS["ordinary"] if not read_line(text).identified] == []


def test_correcting_a_dish_leaves_the_plain_food_alone():
    name = read_line("2 huevos al horno").name
    book = FoodBook(corrections=[Correction(name, "omelette")])
    assert [read_line(t, book).food_key for t in ("3 huevos al horno", "3 huevos")] == ["omelette", "egg"]


def test_the_tables_name_only_plain_words_and_kinds_of_food_that_exist():
    tags = [food.families | {food.key, food.aisle, COUNTED_TAG} for food in kitchen_foods().values()]
    kinds = {
        kind for some in LICENCES.values() for licence in some for kind in licence.harmless + licence.but
    }
    assert [kind for kind in kinds if not any(kind <= each for each in tags)] == []
    assert LICENCES.keys() | ANYWHERE <= ANY_PLAIN
    assert kitchen_foods().keys() >= ANY_MAKE
