import pytest

from planner.core.foods.mentions import foods_mentioned


@pytest.mark.parametrize(
    ("prose", "allergens"),
    [
        ("Stir in the peanut butter.", {"peanuts"}),
        ("Butter a dish, then add the coconut milk", {"milk"}),
        ("Dairy-free smoothie without nuts", set()),
        ("Melt the vegan butter", set()),
        ("Toast the cumin in a dry pan and roll into balls.", set()),
        ("Spoon into a muffin tin", set()),
        ("Serve on toast", {"gluten", "wheat"}),
        ("Whisk the milk and cream until thick", {"milk"}),
        ("Añade las nueces, sin queso", {"tree_nuts"}),
    ],
)
def test_prose_mentions_the_allergens_of_its_foods(prose, allergens):
    assert {key for food in foods_mentioned(prose) for key in food.allergens} == allergens


def test_each_food_is_mentioned_once():
    assert [food.key for food in foods_mentioned("Beat an egg, then the other eggs")] == ["egg"]
