import re
from pathlib import Path

import pytest

from planner.core.cuisines import cuisine_of
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.illustrations import EMOJI, forms, illustrate, looks
from planner.core.starters import starter_meals
from planner.core.vocabulary import DISH_KINDS

STATIC = Path(__file__).parents[2] / "static"


def ids_in(path):
    return set(re.findall(r'id="([^"]+)"', (STATIC / path).read_text(encoding="utf-8")))


def drawn(kind, name, foods):
    return list(dict.fromkeys(shape.name for shape in illustrate(kind, name, foods).dish))


@pytest.mark.parametrize(
    ("kind", "name", "foods", "shapes"),
    [
        ("fish", "Supper", {"salmon": 150, "broccoli": 90, "peas": 60}, "plate fillet floret pearls herbs"),
        ("stew", "Tofu curry", {"firm-tofu": 150}, "bowl sauce swirl cubes herbs"),
        ("soup", "Sopa", {"chicken-stock": 400, "mushrooms": 90}, "bowl sauce swirl mushroom herbs"),
        ("porridge", "Oats", {"rolled-oats": 50, "banana": 100}, "bowl oats drizzle slices"),
        ("sandwich", "Hamburguesas", {}, "plate emoji:hamburger"),
    ],
)
def test_a_dish_is_drawn_from_its_kind_its_name_and_the_foods_that_are_seen(kind, name, foods, shapes):
    assert drawn(kind, name, foods) == shapes.split()


@pytest.mark.parametrize("kind", [*DISH_KINDS, "unheard-of"])
def test_a_dish_of_unknown_foods_is_more_than_bare_crockery(kind):
    assert set(drawn(kind, "?", {})) - {"plate", "bowl", "herbs"}


def test_every_shape_exists_and_no_emoji_is_shipped_unused():
    named = {shape for form in forms() for shape in form.shapes} | {look.piece for look in looks().values()}
    emoji = {name.removeprefix(EMOJI) for name in named if name.startswith(EMOJI)}
    assert {name for name in named if name and not name.startswith(EMOJI)} <= ids_in("img/dishes.svg")
    assert emoji | {look.emoji for look in looks().values() if look.emoji} == ids_in(
        "vendor/fluent-emoji.svg"
    )


def test_the_table_names_only_foods_and_rows_that_exist():
    keys = {key for name, look in looks().items() for key in look.also or [name]}
    assert keys - kitchen_foods().keys() - families().keys() == set()
    assert {name for form in forms() for name in form.needs + form.shows} <= looks().keys()


def test_every_starter_lunch_and_dinner_is_filed_under_one_of_a_few_cuisines():
    mains = [dish for dish in starter_meals() if dish.meal_type in ("lunch", "dinner")]
    assert all(cuisine_of("", dish.key) for dish in mains)
    assert len({cuisine_of("", dish.key) for dish in starter_meals()} - {""}) == 18
