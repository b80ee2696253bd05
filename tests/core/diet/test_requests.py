import pytest

from planner.core.diet import build_diet_plan
from planner.core.language.readers.diet import read_diet
from tests.core.diet.builders import DISHES, PERSON, PLAN, asked_for

CHANGES = [
    (
        {"daily_calories": 1800},
        "1800 calories|make it 1,800 kcal|200 fewer calories|reduce calories by 200|"
        "lower the calories to 1800|fewer calories|too many calories|drop 200 kcal|10% fewer calories|"
        "1800 instead of 2000|2000 calories is too much|baja a 1800 calorías|200 calorías menos|"
        "menos calorías|can we go down to 1800?",
    ),
    (
        {"daily_calories": 2300, "protein_g": 115},
        "add 300 calories|300 more kcal|increase calories to 2300|sube 300 calorías|calories: 2300",
    ),
    (
        {"protein_g": 150, "daily_calories": 2000},
        "150g protein|150 g of protein|protein 150 g|raise protein to 150|50 g more protein|"
        "increase protein by 50g|30% protein|150 gramos de proteína|at least 150 grams of protein",
    ),
    (
        {"protein_g": 115, "daily_calories": 2000},
        "more protein|not enough protein|más proteína|I'd like higher protein",
    ),
    (
        {"daily_calories": 2200, "protein_g": 160},
        "2200 calories and 160 g protein|2200 kcal with 160g protein",
    ),
    (
        {"meal_frequency": 4},
        "4 meals|four meals a day instead of three|add a snack|one more meal|cuatro comidas|"
        "I eat 4 times a day",
    ),
    ({"meal_frequency": 2}, "fewer meals|only two meals|3 meals is too many|dos comidas al día"),
    ({"meal_frequency": 5}, "3 meals and 2 snacks"),
    ({"diet_type": "vegan"}, "I'm vegan|make it plant-based|vegan, not vegetarian|soy vegana"),
    ({"protein_g": 160}, "2 g/kg protein|protein at 2 grams per kilo"),
    ({"daily_calories": 1850}, "shave off 150 cals|take 150 calories off|round it off to 1850 calories"),
    ({"keto": True}, "keto please|quiero keto"),
    (
        {"dislikes": ("mushrooms", "olives")},
        "I don't like mushrooms or olives|no mushrooms and no olives|I hate mushrooms, olives",
    ),
    ({"dislikes": ("pescado",)}, "no me gusta el pescado|sin pescado"),
    ({"meal_prep_level": "low"}, "quicker meals|I have no time to cook|recetas más fáciles"),
]


@pytest.mark.parametrize(
    ("text", "fields"), [(text, fields) for fields, texts in CHANGES for text in texts.split("|")]
)
def test_a_change_is_understood(text, fields):
    plan = build_diet_plan(asked_for(text, PLAN), PERSON, DISHES)
    expected = {"daily_calories": 2000, "meal_frequency": 3, "allergies": ()} | fields
    assert {field: getattr(plan, field) for field in expected} == expected


@pytest.mark.parametrize(
    "text", ["different meals", "show me other options", "I don't like these meals", "otros platos"]
)
def test_other_samples_can_be_asked_for(text):
    shown = tuple(sample.meal_id for sample in PLAN.sample_meals)
    assert asked_for(text, PLAN) == PLAN.preferences.replace(passed_over=shown)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Looks great",
        "why so much protein?",
        "no allergies",
        "not sure",
        "no keto",
        "how many calories is that?",
        "I don't want more protein",
        "feel free to go on",
        "what is keto?",
        "no thanks",
        "is 2000 calories enough?",
    ],
)
def test_other_talk_changes_nothing(text):
    assert asked_for(text, PLAN) is None


def test_two_diets_get_a_question():
    assert asked_for("vegan or pescatarian") is None
    assert [each.label for each in read_diet("vegan or pescatarian", PLAN).choices[:2]] == [
        "Diet: vegan",
        "Diet: pescatarian",
    ]


@pytest.mark.parametrize(("text", "grams"), [("1 g per pound protein", 176), ("protein 0.8g/lb", 141)])
def test_protein_can_be_asked_for_by_the_pound(text, grams):
    assert round(asked_for(text, PLAN.replace(weight_kg=80)).protein_g) == grams
