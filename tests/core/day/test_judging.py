import pytest

from planner.core.day.judging import Harm, judge
from planner.core.day.needs import Needs, themes
from planner.core.day.prose import without_amounts
from planner.core.day.reading import probe
from planner.core.day.split import empty_day
from planner.core.foods.avoid import read_avoid
from planner.core.foods.book import STANDARD_BOOK
from planner.core.language.readers.dish import read_wish
from planner.core.safety import Restrictions
from planner.core.week.dish_filter import Wish
from tests.core.builders import eater
from tests.core.day.recipes import STEW, draft

DAY = empty_day(eater(kcal=2200).targets, 6, seed=0)
LUNCH = DAY.budget("lunch")


def needs(*allergies, diet="omnivore", dislikes=()):
    return Needs(Restrictions(tuple(map(read_avoid, allergies)), diet), tuple(map(read_avoid, dislikes)))


@pytest.mark.parametrize(
    ("who", "fields"),
    [
        (needs("peanuts"), {"foods": STEW | {"peanut butter": 0}}),
        (needs("peanuts"), {"foods": STEW | {"zorblax paste": 1}}),
        (needs("peanuts"), {"title": "Peanutty lentils"}),
        (needs("peanuts"), {"description": "A stew with a satay sauce."}),
        (needs("nuts"), {"steps": ["Boil.", "Scatter a handful of walnuts over it."]}),
        (needs("dairy"), {"alternative": "Fry it in butter instead."}),
        (needs("dairy"), {"foods": STEW | {"oat milk": 50}, "steps": ["Finish with a splash of milk."]}),
        (needs("sesame"), {"steps": ["Serve with a burger bun."]}),
        (needs("sesame"), {"steps": ["Añade tahini al final."]}),
        (needs("wattleseed"), {"steps": ["Dust with wattleseed."]}),
        (needs(diet="vegetarian"), {"alternative": "Stir in any leftover meat."}),
        (needs(diet="vegan"), {"steps": ["Drizzle with honey."]}),
        (needs().wishing("no potatoes", "lunch"), {}),
        (needs(), {"foods": STEW | {"nutmeg": 100}}),
        (needs(), {"foods": {"lettuce": 100}}),
        (needs(), {"steps": ["Stir it well."] * 5}),
        (needs(), {"steps": ["Carrot", "potato."]}),
        (needs(), {"foods": {"water": 100}}),
        (needs(), {"title": "The 300 kcal stew"}),
    ],
)
def test_a_recipe_that_is_unsafe_in_any_field_or_is_nonsense_is_never_shown(who, fields):
    verdict = judge(draft(**{"foods": STEW} | fields), LUNCH, who)
    assert (verdict.meal, verdict.harm) == (None, Harm.BAR) and verdict.message


def test_what_a_recipe_is_free_of_does_not_count_and_short_names_are_spelt_out():
    steps = ["Pour in the milk and simmer, without butter."]
    written = draft(STEW | {"coconut milk": 50}, title="Dairy-free stew, no meat", steps=steps)
    verdict = judge(written, LUNCH, needs("milk", diet="vegan"))
    assert verdict.faults == ()
    assert verdict.meal.draft.steps == ("Pour in the coconut milk and simmer, without butter.",)


@pytest.mark.parametrize(
    ("foods", "harm"),
    [
        (STEW | {"zorblax": 2}, 0),
        (STEW | {"mushrooms": 50}, Harm.BLEMISH),
        (STEW | {"zorblax": 80}, Harm.MISCOUNT),
        ({"duck egg": 70}, Harm.MISCOUNT),
    ],
)
def test_lesser_faults_are_told_apart(foods, harm):
    verdict = judge(draft(foods), LUNCH, needs(dislikes=["mushrooms"]))
    assert verdict.meal and verdict.harm == harm


def test_a_spoonful_of_salt_or_pepper_is_cut_down_and_other_spices_are_not():
    verdict = judge(draft(STEW | {"salt": 9, "black pepper": 9, "cumin": 4}), LUNCH, needs())
    *_stew, salt, pepper, cumin = (line.grams for line in verdict.meal.lines)
    assert verdict.faults == () and salt == pepper == 1.5 and cumin > 3


def test_amounts_in_names_and_claims_of_calories_are_dropped():
    written = draft(
        {"2 large eggs": 100, "1 cup (90 g) rolled oats": 90}, description="Warm and quick. Just 300 kcal!"
    )
    tidy = judge(written, LUNCH, needs()).meal.draft
    assert [each.name for each in tidy.ingredients] == ["large eggs", "rolled oats"]
    assert tidy.description == "Warm and quick."


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("1. Heat 2 tbsp of oil and add the 150g chicken (about 5 oz).", "Heat oil and add the chicken."),
        (
            "Beat 3 large eggs with half a cup of milk and two tomatoes.",
            "Beat large eggs with milk and tomatoes.",
        ),
        ("Add 1½ cups water, 1/2 onion and 20-30 grams of rice.", "Add water, onion and rice."),
        ("Añade 150 g de pollo y 2 huevos; cuece 10 minutos.", "Añade pollo y huevos; cuece 10 minutos."),
        ("Cut into 4 pieces, 2 cm thick, and bake at 200 C for 5-6 minutes.", None),
        ("Bake at 180°C, gas 4. Rice goes in one pan.", None),
    ],
)
def test_steps_lose_their_amounts_and_keep_times_heats_and_sizes(step, expected):
    assert without_amounts(step, STANDARD_BOOK) == (expected or step)


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("make it vegetarian", Wish(diet="vegetarian")),
        ("use tofu instead of chicken", Wish(with_words=("tofu",), without_words=("chicken",))),
        ("a vegan breakfast, and no fish", Wish(without_words=("fish",))),
        ("less cheese", Wish()),
    ],
)
def test_wishes_for_dinner_are_read(text, wish):
    assert read_wish(text, "dinner") == wish


def test_each_meal_has_a_theme_of_its_own_that_suits_the_person():
    for seed in range(10):
        found = themes(DAY.budgets, needs("soy", diet="vegan"), "no lentils", seed)
        foods = {theme["main_ingredient"] for theme in found}
        assert len(foods) == len({theme["cuisine"] for theme in found}) == 6
        assert foods.isdisjoint({"", "firm tofu", "edamame", "lentils", "eggs", "salmon", "beef"})


@pytest.mark.parametrize(
    ("fields", "suits"),
    [
        ({"title": "Lentil burgers", "steps": ["Fry the burgers."]}, True),
        ({"title": "Hamburguesas de lentejas", "steps": ["Dora las hamburguesas en la sartén."]}, True),
        ({"title": "Veggie meatballs", "steps": ["Bake the meatballs."]}, True),
        ({"steps": ["Shape the mixture into four burgers.", "Flip each burger."]}, True),
        ({"foods": STEW | {"black beans": 90}, "steps": ["Grill the black bean burgers."]}, True),
        ({"foods": STEW | {"cauliflower": 200}, "title": "Cauliflower steaks"}, True),
        ({"steps": ["Serve with a burger."]}, False),
        ({"title": "Cheese burgers"}, False),
        ({"title": "Mushroom burgers"}, False),
        ({"title": "Lentil burgers", "steps": ["Serve beside a beef burger."]}, False),
        ({"title": "Lentil burgers", "steps": ["Add the sausage."]}, False),
        ({"title": "Lentil burgers", "alternative": "Have a burger instead."}, False),
        ({"title": "Lentil sausages", "steps": ["Add the Italian sausage."]}, False),
        ({"steps": ["Cut the sausage into slices."]}, False),
        ({"steps": ["Slice into the sausages."]}, False),
    ],
)
def test_a_burger_is_no_meat_where_the_recipe_makes_its_own(fields, suits):
    verdict = judge(draft(**{"foods": STEW} | fields), LUNCH, needs(diet="vegetarian"))
    assert (verdict.meal is not None) == suits


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("basmati rice", "basmati rice, dry"),
        ("pinto_beans", "pinto beans, drained"),
        ("cooked quinoa", "cooked quinoa"),
        ("dried chickpeas", "dried chickpeas"),
        ("green beans", "green beans"),
    ],
)
def test_a_grain_or_pulse_says_which_weight_was_counted(name, shown):
    meal = judge(draft({name: 100, "chicken breast, raw": 150, "olive oil": 10}), LUNCH, needs()).meal

    assert meal.lines[0].text.endswith(f" g {shown}")
    assert meal.lines[0].food_key == probe(name, STANDARD_BOOK).food_key
