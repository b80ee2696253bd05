import pytest

from planner.core.foods.analysis import analyse
from planner.core.foods.avoid import read_avoid
from planner.core.safety import Conflict, Restrictions, disliked


def dish(*texts, name=""):
    return analyse(texts, 1, name=name).composition


def allergic(*words, **fields):
    return Restrictions(tuple(map(read_avoid, words)), **fields)


def test_someone_without_restrictions_may_eat_anything():
    assert Restrictions().allows(dish("2 zorblaxes"))
    assert Restrictions().allows(dish())


def test_an_allergen_withholds_a_dish_and_says_why():
    [conflict] = allergic("nuts").conflicts(dish("1 tbsp peanut butter", "1 apple"))
    assert (conflict.kind, conflict.reason) == ("allergy", "contains nuts")
    assert allergic("nuts").allows(dish("1 apple"))


@pytest.mark.parametrize("text", ["1 tbsp honey or peanut butter", "10 g peanuts (optional)"])
def test_alternatives_and_optional_lines_count(text):
    assert not allergic("peanuts").allows(dish(text))


@pytest.mark.parametrize("restrictions", [allergic("eggs"), Restrictions(diet="vegetarian")])
def test_what_is_not_known_counts_against_a_dish(restrictions):
    assert restrictions.conflicts(dish("1 apple", "2 zorblaxes")) == [Conflict("unidentified", "2 zorblaxes")]
    assert restrictions.conflicts(dish()) == [Conflict("unknown")]


def test_a_guessed_weight_withholds_nothing():
    assert allergic("eggs").allows(dish("oil, for frying", "rice"))


def test_a_brand_doubt_withholds_until_the_household_buys_a_safe_product():
    porridge = dish("50 g oats")
    assert allergic("coeliac").conflicts(porridge) == [Conflict("brand", "coeliac", "rolled-oats", "gluten")]
    assert allergic("coeliac", safe_products=frozenset({("rolled-oats", "gluten")})).allows(porridge)


def test_a_safe_product_never_clears_what_the_food_is_made_of():
    assert not allergic("gluten", safe_products=frozenset({("pasta", "gluten")})).allows(dish("90 g pasta"))


def test_a_brand_that_may_contain_tree_nuts_may_contain_almonds():
    assert [c.kind for c in allergic("almonds").conflicts(dish("20 g dark chocolate"))] == ["brand"]


@pytest.mark.parametrize(
    ("text", "diet", "kinds"),
    [
        ("100 g cod", "pescatarian", []),
        ("100 g cod", "vegetarian", ["diet"]),
        ("1 tsp honey", "vegan", ["diet"]),
        ("20 g dark chocolate", "vegan", ["brand"]),
        ("20 g dark chocolate", "vegetarian", []),
    ],
)
def test_a_diet_rules_out_looser_food(text, diet, kinds):
    assert [conflict.kind for conflict in Restrictions(diet=diet).conflicts(dish(text))] == kinds


def test_a_dislike_holds_for_a_dish_that_only_has_a_name():
    mushrooms = read_avoid("mushrooms")
    assert disliked(dish(name="Mushroom risotto"), [mushrooms]) == [mushrooms]
    assert disliked(dish("90 g rice", name="Risotto"), [mushrooms]) == []
