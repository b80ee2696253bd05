import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.body_units import cm_from_ft_in, ft_in_from_cm, kg_from_lb, lb_from_kg
from planner.core.people import Profile
from planner.core.targets import (
    ACTIVITY_FACTORS,
    CALORIE_CHANGE,
    compute_targets,
    keto_allowed,
    suggested_portion,
    why_no_targets,
)
from tests.core.builders import profile

CONDITIONS = ["pregnancy", "breastfeeding", "medicated_diabetes", "eating_disorder"]
quickly = settings(derandomize=True, deadline=None, max_examples=150)
profiles = st.builds(
    Profile,
    age=st.integers(18, 100),
    gender=st.sampled_from(["male", "female"]),
    weight_kg=st.floats(30, 300),
    height_cm=st.floats(100, 250),
    activity_level=st.sampled_from(list(ACTIVITY_FACTORS)),
    objective=st.sampled_from(list(CALORIE_CHANGE)),
    calorie_rule=st.sampled_from(["bounded", "proportional"]),
    target_weight_kg=st.none() | st.floats(30, 300),
    keto=st.booleans(),
    own_kcal=st.none() | st.floats(1200, 5000),
    own_protein_g=st.none() | st.floats(0, 500),
    own_carbs_g=st.none() | st.floats(0, 1250),
    own_fat_g=st.none() | st.floats(0, 560),
)


def targets(training=0, **facts):
    return compute_targets(profile(**facts), training)


def codes(found):
    return [note.code for note in found.notes]


def macros(found):
    return tuple(found.nutrients[key] for key in ("kcal", "protein_g", "carbs_g", "fat_g"))


def test_each_step_is_shown_with_its_source():
    found = targets(objective="fat_loss")
    assert [(step.working, step.result) for step in found.steps] == [
        ("10 × 80 kg + 6.25 × 190 cm − 5 × 35 + 5", "1817.5 kcal"),
        ("1817.5 × 1.2", "2181 kcal"),
        ("2181 × 20%", "−436.2 kcal"),
        ("2181 − 436.2", "1745 kcal"),
        ("1.8 g × 80 kg", "144 g"),
        ("1745 × 28% ÷ 9", "54 g"),
        ("(1745 − 4 × 144 − 9 × 54) ÷ 4", "170.75 g"),
        ("14 g × 1745 ÷ 1000", "24 g"),
    ]
    assert all(step.source for step in found.steps)


def test_energy_follows_mifflin_st_jeor_activity_and_training():
    assert (targets().bmr, targets(gender="female").bmr) == (1817.5, 1651.5)
    tdees = [targets(activity_level=level).tdee for level in ACTIVITY_FACTORS]
    assert tdees == pytest.approx([2181, 2499.1, 2817.1, 3135.2, 3453.25], abs=0.06)
    assert targets(training=150).tdee == 2331


@pytest.mark.parametrize(
    ("facts", "kcal", "notes"),
    [
        ({"objective": "muscle_gain"}, 2481, ["change_bounded"]),
        ({"objective": "muscle_gain", "calorie_rule": "proportional"}, 2399, []),
        ({"objective": "fat_loss", "activity_level": "very_active"}, 2635, ["change_bounded"]),
        (
            {"objective": "fat_loss", "activity_level": "very_active", "calorie_rule": "proportional"},
            2508,
            [],
        ),
        ({"objective": "fat_loss", "weight_kg": 66}, 2013, ["no_deficit_bmi"]),
        ({"objective": "fat_loss", "target_weight_kg": 80}, 2181, ["target_weight_reached"]),
        ({"objective": "fat_loss", "target_weight_kg": 50}, 1745, ["target_weight_raised"]),
        ({"gender": "female", "age": 90, "weight_kg": 45, "height_cm": 150}, 1200, ["calorie_floor"]),
        ({"weight_kg": 150, "height_cm": 250, "activity_level": "extra_active"}, 5000, ["calorie_ceiling"]),
        ({"own_kcal": 1500}, 1500, []),
        ({"own_kcal": 1500, "weight_kg": 66}, 2013, ["no_deficit_bmi"]),
    ],
)
def test_calories_keep_their_limits_and_say_so(facts, kcal, notes):
    found = targets(**facts)
    assert (found.nutrients.kcal, codes(found)) == (kcal, notes)


@pytest.mark.parametrize(
    ("facts", "protein_g"),
    [
        ({"objective": "muscle_gain"}, 160),
        ({"activity_level": "moderately_active"}, 128),
        ({"activity_level": "lightly_active"}, 96),
        ({"training": 100}, 128),
        ({"weight_kg": 150, "height_cm": 200}, 144),
        ({"own_protein_g": 400}, 190),
    ],
)
def test_protein_follows_the_goal_within_its_caps(facts, protein_g):
    assert targets(**facts).nutrients.protein_g == protein_g


@pytest.mark.parametrize(
    ("entered", "expected", "notes"),
    [
        ({}, (2000, 100, 260.5, 62), []),
        ({"keto": True}, (2000, 100, 40, 160), []),
        ({"keto": True, "own_carbs_g": 22}, (2000, 100, 22, 168), []),
        ({"keto": True, "own_carbs_g": 90}, (2000, 100, 40, 160), ["macros_adjusted"]),
        ({"own_fat_g": 80}, (2000, 100, 220, 80), []),
        ({"own_carbs_g": 175}, (2000, 100, 175, 100), []),
        ({"own_carbs_g": 50, "own_fat_g": 80}, (2000, 100, 220, 80), ["macros_adjusted"]),
        (
            {"own_kcal": None, "own_protein_g": 100, "own_carbs_g": 200, "own_fat_g": 60},
            (1740, 100, 200, 60),
            [],
        ),
    ],
)
def test_entered_targets_need_no_profile(entered, expected, notes):
    found = compute_targets(Profile(**{"own_kcal": 2000} | entered))
    assert (macros(found), codes(found), found.bmr) == (expected, notes, None)


@pytest.mark.parametrize(
    ("person", "code"),
    [
        (profile(age=17, own_kcal=2000), "child"),
        (profile(height_cm=None), "incomplete_profile"),
        (profile(conditions=["kidney_disease"]), "kidney_disease"),
        (profile(conditions=["kidney_disease"], own_kcal=2000), "kidney_disease"),
    ],
)
def test_some_people_have_no_targets_and_are_told_why(person, code):
    assert (compute_targets(person), why_no_targets(person).code) == (None, code)


def test_with_kidney_disease_only_entered_targets_are_used():
    found = targets(conditions=["kidney_disease"], own_kcal=1900, own_protein_g=50, objective="muscle_gain")
    assert (macros(found)[:2], found.tdee, found.protein_fixed) == ((1900, 50), None, True)


@quickly
@given(profiles, st.floats(0, 900))
def test_the_macros_add_up_within_the_limits(person, training):
    kcal, protein_g, carbs_g, fat_g = macros(compute_targets(person, training))
    assert 4 * protein_g + 4 * carbs_g + 9 * fat_g == pytest.approx(kcal, abs=0.1)
    assert 1200 <= kcal <= 5000 and 4 * protein_g <= 0.35 * kcal and min(carbs_g, fat_g) >= 0
    assert carbs_g <= 40 or not person.keto


@quickly
@given(profiles, st.sampled_from(CONDITIONS))
def test_a_health_condition_rules_out_a_deficit_and_keto_on_every_path(person, condition):
    found = compute_targets(person.replace(conditions=(condition,)))
    assert found.least_kcal == found.nutrients.kcal >= min(found.tdee, 5000) - 0.5
    assert not found.keto and found.nutrients.carbs_g >= 130 and "clinician" in codes(found)


def test_keto_is_for_adults_without_a_condition():
    people = [profile(), Profile(), profile(age=12), profile(conditions=["kidney_disease"])]
    assert [keto_allowed(person) for person in people] == [True, True, False, False]


def test_a_portion_is_suggested_by_age():
    assert [suggested_portion(age) for age in (2, 8, 15, None)] == [0.5, 0.75, 1, 1]


def test_imperial_measurements_give_the_same_targets():
    assert targets(weight_kg=kg_from_lb(176), height_cm=180) == targets(weight_kg=79.8, height_cm=180)
    assert (lb_from_kg(80), cm_from_ft_in(5, 11), ft_in_from_cm(182.8)) == (176.4, 180.3, (6, 0))
