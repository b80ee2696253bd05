from planner.core.starters import starter_meals
from tests.core.builders import analysed


def test_no_starter_dish_names_a_food_that_it_does_not_list():
    """Such a food would withhold the dish. List it, reword the text, or teach `wording/prose.toml`."""
    found = [
        f"{meal.name}: “{each.word}” is read as {each.food_key}"
        for meal in starter_meals()
        for each in analysed(meal).composition.unlisted
    ]
    assert not found, "\n".join(found)
