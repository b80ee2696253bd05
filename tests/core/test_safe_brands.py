from planner.core.foods.analysis import analyse
from planner.core.foods.avoid import read_avoid
from planner.core.safety import Restrictions


def test_one_confirmation_settles_a_doubt_about_one_allergen():
    roll, eggs = analyse(["1 bread roll"], 1).composition, (read_avoid("eggs"),)

    [doubt] = Restrictions(eggs).conflicts(roll)

    assert (doubt.kind, doubt.doubt) == ("brand", "eggs")
    assert Restrictions(eggs, safe_products=frozenset({(doubt.food_key, "eggs")})).allows(roll)
