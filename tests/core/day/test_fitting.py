from random import Random

import pytest

from planner.core.day.balance import balanced, energy_split, notices
from planner.core.day.fitting import PINCH_G, WIDEST, Part, fit
from planner.core.day.ingredients import fitted
from planner.core.day.judging import judge
from planner.core.day.library import candidates, first_that_fits
from planner.core.day.needs import Needs
from planner.core.day.split import empty_day
from planner.core.foods.book import STANDARD_BOOK
from planner.core.nutrients import Nutrients
from planner.core.safety import Restrictions
from tests.core.builders import avoid, eater
from tests.core.day.recipes import draft, missized, starters

ANYONE = Needs(Restrictions())
LUNCH = Nutrients(kcal=700, protein_g=45, carbs_g=80, fat_g=22)


def day_of(kcal, meals, **fields):
    return empty_day(eater(kcal=kcal, **fields).targets, meals, seed=0)


@pytest.mark.parametrize("meals", range(1, 7))
def test_budgets_have_their_own_names_and_add_up(meals):
    day = day_of(2400, meals)
    assert len({budget.meal_time for budget in day.budgets}) == meals
    assert sum(budget.nutrients.kcal for budget in day.budgets) == pytest.approx(2400)
    assert [notice.code for notice in notices(day)] == ["large_meal"] * (meals == 1)


def test_ingredients_move_towards_the_macros_within_their_leeway():
    lean, starch = Nutrients(kcal=1.2, protein_g=0.3), Nutrients(kcal=3.6, carbs_g=0.9)
    parts = [Part(100, lean, 0.4), Part(100, starch, 0.4), Part(1, Nutrients())]
    assert fit(parts, Nutrients(kcal=480, protein_g=120)) == [140, 87, 1]
    assert fit(parts, Nutrients(kcal=960, protein_g=60, carbs_g=180)) == [200, 200, 2]


@pytest.mark.parametrize("times", [0.2, 1, 6])
def test_eggs_are_whole_and_everything_can_be_weighed(times):
    foods = {"egg, beaten": 130, "potato": 233, "olive oil": 9.3, "saffron": 0.1}
    meal = fitted(draft(foods, times), LUNCH, False, STANDARD_BOOK)
    eggs, potato, oil, saffron = meal.lines
    assert (
        eggs.text == f"{eggs.quantity:g} eggs, beaten ({eggs.quantity * 50:g} g)" and eggs.quantity % 1 == 0
    )
    assert (potato.grams % 5, oil.grams % 1, saffron.text) == (0, 0, "a pinch of saffron")
    assert meal.nutrients.kcal == pytest.approx(700, rel=0.01)
    assert meal.nutrients.kcal == pytest.approx(sum(line.kcal for line in meal.lines), abs=0.5)


@pytest.mark.parametrize(
    ("foods", "kcal", "text"),
    [
        ({"large eggs": 100}, 143, "2 eggs (100 g)"),
        ({"large eggs": 100}, 189, "3 eggs, medium (132 g)"),
        ({"canned chickpeas": 100}, 556, "400 g chickpeas"),
    ],
)
def test_a_line_says_what_it_takes_to_be_read_as_it_was_counted(foods, kcal, text):
    meal = fitted(draft(foods), Nutrients(kcal=kcal), False, STANDARD_BOOK)
    assert (meal.lines[0].text, meal.nutrients.kcal) == (text, pytest.approx(kcal, rel=0.01))


def test_a_batter_keeps_its_proportions():
    foods = {"plain flour": 100, "whole milk": 150, "butter": 20, "baking powder": 4}
    flour, milk, *_rest = fitted(draft(foods), LUNCH, False, STANDARD_BOOK).lines
    assert milk.grams / flour.grams == pytest.approx(1.5, rel=0.25)


def test_recipes_of_any_size_make_days_within_two_per_cent():
    chance = Random(1)
    for meals in [1, 2, 3, 4, 5, 6] * 3:
        day = day_of(chance.randrange(1400, 3400), meals)
        for budget in day.budgets:
            verdict = judge(missized(budget, chance), budget, ANYONE)
            day = day.with_meal(budget.meal_time, verdict.meal)
        day = balanced(day, list(day.meals), STANDARD_BOOK)
        assert day.totals.kcal == pytest.approx(day.targets.kcal, rel=0.02)
        assert sum(energy_split(day.totals).values()) == 100
        for budget, meal in day.served:
            assert meal.nutrients.kcal == pytest.approx(budget.nutrients.kcal, rel=0.05)
            growth = [
                line.quantity / each.grams
                for line, each in zip(meal.lines, meal.draft.ingredients, strict=True)
                if line.grams > 30 * PINCH_G and line.unit == "g"
            ]
            assert max(growth) / min(growth) <= WIDEST[1] / WIDEST[0]


def test_what_one_meal_leaves_over_goes_only_to_those_that_may_move():
    day = day_of(2000, 3)
    for budget, size in zip(day.budgets, (0.96, 1, 1), strict=True):
        day = day.with_meal(budget.meal_time, fitted(draft(), budget.nutrients * size, False, STANDARD_BOOK))
    after = balanced(day, ["dinner"], STANDARD_BOOK)
    assert abs(after.totals.kcal - 2000) < 3 < abs(day.totals.kcal - 2000)
    assert [after.meals[time] == day.meals[time] for time in day.meals] == [True, True, False]
    assert notices(after.replace(targets=after.targets + Nutrients(protein_g=60)))[0].message.startswith(
        "Protein is"
    )


@pytest.mark.parametrize("keto", [False, True])
def test_the_library_makes_a_day_for_someone_with_restrictions(keto):
    needs = Needs(Restrictions((avoid("peanuts"), avoid("gluten")), "pescatarian"), (avoid("mushroom"),))
    day, library = day_of(2200, 5, keto=keto), starters()
    for budget in day.budgets:
        found = candidates([dish for dish, _recipe in library], budget, needs, seed=1)
        meal = first_that_fits([library[dish.id] for dish in found], budget, needs, day.titles)
        assert needs.welcomes(needs.dish(meal))
        day = day.with_meal(budget.meal_time, meal)
    assert len(set(day.titles)) == 5 and day.totals.kcal == pytest.approx(2200, rel=0.02)
    assert (day.totals.net_carbs_g < 70) == keto
