from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from planner.core.diet import (
    DietPlan,
    DietPreferences,
    build_diet_plan,
    differences,
    profile_overrides,
)
from planner.core.errors import Refused
from planner.core.foods.shop import Shop
from planner.core.people import Activity, Condition, Gender, Objective
from planner.core.shopping.costs import price_of
from planner.core.targets import compute_targets
from planner.core.vocabulary import DIET_ORDER, suits
from planner.core.workout import training_kcal_per_day
from tests.core.builders import dish, library, profile, starter_dishes
from tests.core.diet.builders import asked_for
from tests.core.workout.builders import codes, one_of, programme, seeded

DISHES = [
    *library(6),
    *(
        dish(
            name,
            meal_type,
            effort,
            macros=(40, 70, 20),
            diet=diet,
            allergens=allergens,
            total_minutes=effort * 10,
        )
        for meal_type in ("breakfast", "lunch", "dinner")
        for name, effort, diet, allergens in (
            ("Satay", 2, "vegan", ("peanuts",)),
            ("Omelette", 2, "vegetarian", ("eggs",)),
            ("Roast", 8, "omnivore", ()),
            ("Zorblat stew", 3, "vegan", ()),
        )
    ),
]
BY_ID = {each.id: each for each in DISHES}
LIGHT, HEAVY = programme(frequency=2, duration_minutes=30), programme(frequency=5)
CONDITIONS = [condition for condition in get_args(Condition) if condition != "kidney_disease"]


def profiles(conditions=()):
    return st.builds(
        profile,
        age=st.integers(18, 100),
        gender=one_of(Gender),
        weight_kg=st.integers(40, 200),
        height_cm=st.integers(140, 210),
        activity_level=one_of(Activity),
        objective=one_of(Objective),
        conditions=st.lists(st.sampled_from(conditions), max_size=1) if conditions else st.just(()),
    )


def plan_for(person=None, workout=None, dishes=DISHES, **fields):
    return build_diet_plan(DietPreferences(**fields), person or profile(), dishes, workout, 0)


def changed(text, plan, person):
    return build_diet_plan(asked_for(text, plan) or plan.preferences, person, DISHES, None, 0)


wishes = st.fixed_dictionaries(
    {
        "keto": st.booleans(),
        "daily_calories": st.none() | st.integers(1, 9000),
        "protein_g": st.none() | st.integers(0, 900),
        "fats_g": st.none() | st.integers(0, 900),
    }
)


@seeded
@given(profiles(CONDITIONS), wishes)
def test_no_wish_gets_round_a_limit_or_a_condition(person, fields):
    plan = plan_for(person, LIGHT, **fields)
    assert 4 * plan.protein_g + 4 * plan.carbs_g + 9 * plan.fats_g == pytest.approx(
        plan.daily_calories, abs=1
    )
    assert 1200 <= plan.daily_calories <= 5000
    assert 4 * plan.protein_g <= 0.35 * plan.daily_calories
    if person.conditions:
        assert not plan.keto and plan.carbs_g >= 130
        assert plan.daily_calories >= min(5000, round(plan.targets.tdee))
    assert DietPlan.model_validate_json(plan.model_dump_json()) == plan
    approved = profile(**person.stored() | profile_overrides(plan) | {"keto": plan.keto})
    targets = compute_targets(approved, training_kcal_per_day(LIGHT, person.weight_kg))
    assert targets.nutrients == pytest.approx(plan.targets.nutrients, abs=0.1)


@seeded
@given(profiles())
def test_more_training_means_more_calories_and_carbohydrate(person):
    light, heavy = plan_for(person, LIGHT), plan_for(person, HEAVY)
    assert profile_overrides(light) == {}
    if not {"calorie_floor", "calorie_ceiling"} & codes(light) and light.daily_calories < 4950:
        assert heavy.daily_calories > light.daily_calories and heavy.carbs_g > light.carbs_g


@seeded
@given(
    st.sampled_from(DIET_ORDER),
    st.lists(st.sampled_from(["peanuts", "eggs"]), unique=True),
    st.integers(1, 6),
    st.sampled_from(["low", "medium", "high"]),
    st.sampled_from(["morning", "midday", "evening"]),
)
def test_samples_and_timing_suit_the_person(diet, allergies, meals, prep, workout_time):
    plan = plan_for(
        workout=LIGHT, diet_type=diet, allergies=allergies, dislikes=["zorblat"], meal_frequency=meals,
        meal_prep_level=prep, workout_time=workout_time,
    )  # fmt: skip
    assert 3 <= len({sample.meal_id for sample in plan.sample_meals}) == len(plan.sample_meals) <= 5
    for sample in plan.sample_meals:
        made_of = BY_ID[sample.meal_id].composition
        assert suits(made_of.diet, diet) and not set(made_of.allergens) & set(allergies)
        assert "Zorblat" not in sample.name
        assert sample.effort <= {"low": 3, "medium": 5, "high": 10}[prep]
        assert sample.nutrients.kcal == pytest.approx(made_of.per_serving.kcal * sample.servings, abs=0.1)
    assert len(plan.meal_timing_suggestions) == meals
    assert sum(meal.kcal for meal in plan.meal_times) == plan.daily_calories
    assert any("workout" in suggestion for suggestion in plan.meal_timing_suggestions)


@seeded
@given(profiles(), st.integers(500, 6000))
def test_macros_follow_calories_in_proportion(person, kcal):
    old = plan_for(person)
    new = changed(f"make it {kcal} calories", old, person)
    underweight = person.weight_kg < 18.5 * (person.height_cm / 100) ** 2
    assert underweight or new.daily_calories == min(max(kcal, 1200), 5000)
    scale = new.daily_calories / old.daily_calories
    for macro in ("protein_g", "carbs_g", "fats_g"):
        assert getattr(new, macro) == pytest.approx(getattr(old, macro) * scale, abs=3)


@seeded
@given(profiles(), st.integers(12, 34))
def test_calories_hold_when_protein_changes(person, percent):
    old = changed("100 kcal less", plan_for(person), person) if percent % 2 else plan_for(person)
    grams = round(old.daily_calories * percent / 400)
    new = changed(f"{grams} g of protein", old, person)
    assert (new.daily_calories, new.protein_g) == (old.daily_calories, grams)


def test_other_samples_are_others_and_show_as_differences():
    old = plan_for()
    new = changed("other samples", old, profile())
    assert not {each.meal_id for each in old.sample_meals} & {each.meal_id for each in new.sample_meals}
    assert [bool(each.after) for each in differences(old, new)] == [False] * 3 + [True] * 3


def test_keto_samples_stay_within_the_carbohydrate_limit():
    low = [dish(None, meal_type, macros=(40, 6, 55)) for meal_type in ("breakfast", "lunch", "dinner")]
    plan = plan_for(dishes=[*DISHES, *low], keto=True)
    assert [sample.meal_id for sample in plan.sample_meals] == [each.id for each in low]


def test_a_doubtful_brand_is_withheld_until_it_is_settled():
    oats = dish("Porridge", "breakfast", brand_doubts={"oats": ("gluten",)})
    wanted = DietPreferences(allergies=["gluten"])
    withheld = build_diet_plan(wanted, profile(), [oats])
    assert withheld.sample_meals == () and "few_samples" in codes(withheld)
    assert build_diet_plan(wanted, profile(), [oats], None, 0, frozenset({("oats", "gluten")})).sample_meals


def test_with_kidney_disease_only_entered_targets_are_used():
    with pytest.raises(Refused, match="kidney disease"):
        plan_for(profile(conditions=["kidney_disease"]), daily_calories=2000, protein_g=60)
    person = profile(conditions=["kidney_disease"], own_kcal=2000, own_protein_g=50)
    plan = plan_for(person, daily_calories=3000, protein_g=150)
    assert (plan.daily_calories, plan.protein_g, plan.overrides) == (2000, 50, {})


@pytest.mark.parametrize(
    "fault",
    [
        {"daily_calories": 1199},
        {"daily_calories": 5001},
        {"meal_frequency": 7},
        {"meal_frequency": 2},
        {"fats_g": 1},
    ],
)
def test_a_plan_out_of_range_or_at_odds_with_itself_cannot_be_constructed(fault):
    with pytest.raises(ValidationError):
        DietPlan(**plan_for().stored() | fault)


@pytest.mark.parametrize(("in_pounds", "imperial"), [(None, True), (True, False)])
def test_someone_who_uses_pounds_reads_no_kilograms(in_pounds, imperial):
    person = profile(weight_kg=108, height_cm=180, objective="fat_loss", target_weight_kg=50)
    plan = build_diet_plan(DietPreferences(in_pounds=in_pounds), person, [], imperial=imperial)
    text = " ".join([*plan.reasons, *(note.message for note in plan.notes)])
    assert f"{plan.protein_g / 238:.1f} g for each pound" in text
    assert "on 214 lb" in text and "as 132 lb" in text
    assert "kg" not in text and "kilogram" not in text


def test_samples_can_be_cheaper_or_quicker():
    dishes = {each.id: each for each in starter_dishes()}

    def samples(**wishes):
        return build_diet_plan(DietPreferences(**wishes), profile(), dishes).sample_meals

    def price(meals):
        return sum(price_of(dishes[each.meal_id].composition.foods, Shop()) * each.servings for each in meals)

    assert price(samples(low_cost=True)) < price(samples())
    quick = samples(most_minutes=15)
    assert len(quick) == 3 and max(each.total_minutes for each in quick) <= 15
