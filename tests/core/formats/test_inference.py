import pytest

from planner.core.foods.analysis import analyse
from planner.core.foods.line import Composition
from planner.core.formats.found import FoundRecipe
from planner.core.formats.inference import guess_effort, guess_servings, guess_type

NAMES = {
    "other": [
        "Lemon and poppy seed cake",
        "Peanut sauce",
        "Mint lemonade",
        "Salsa de tomate",
        "Tarta de queso",
    ],
    "dinner": [
        "Fish cakes",
        "Hake in green sauce",
        "Pollo en salsa",
        "Steak and gravy",
        "Pastel de carne",
        "Zorb",
    ],
    "breakfast": ["Blueberry pancakes with maple syrup", "Chia pudding"],
    "lunch": ["Chicken soup with dumplings", "Ensalada de pollo"],
}


@pytest.mark.parametrize(("name", "meal_type"), [(name, key) for key in NAMES for name in NAMES[key]])
def test_a_name_is_about_its_dish_not_its_trimmings(name, meal_type):
    assert guess_type(FoundRecipe(name=name), Composition()) == meal_type


@pytest.mark.parametrize(
    ("name", "categories", "meal_type"),
    [
        ("Bean soup", ["Main Course"], "dinner"),
        ("Carrot cake", ["Snacks"], "other"),
        ("Zorb", ["Postres"], "other"),
    ],
)
def test_a_category_decides_unless_it_would_plan_a_cake(name, categories, meal_type):
    assert guess_type(FoundRecipe(name=name, categories=categories), Composition()) == meal_type


def test_something_sweet_is_known_by_its_ingredients():
    sweet = analyse(["200 g sugar", "200 g butter", "200 g flour"], 8).composition
    assert guess_type(FoundRecipe(name="Granny's special"), sweet) == "other"


def test_effort_follows_the_work_not_the_wait():
    def effort(active, total):
        return guess_effort(FoundRecipe(name="Stew", active_minutes=active, total_minutes=total), "dinner")

    assert (effort(5, 5), effort(10, 480), effort(120, 180)) == (1, 4, 10)


def test_servings_follow_the_calories_where_those_are_known():
    assert guess_servings(analyse(["500 g pasta"], 1).composition, "dinner") == 3
    assert guess_servings(analyse(["500 g zorblax"], 1).composition, "dinner") == 4
