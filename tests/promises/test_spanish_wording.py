"""What Weekplate writes in Spanish is written as Spanish is, and its own readers understand it."""

import re
from datetime import date

import pytest
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from onboarding.core.summary import CHOICES
from planner.core.day.ingredients import fitted
from planner.core.day.plan import Ingredient, RecipeDraft
from planner.core.diet.plan import DietPreferences
from planner.core.diet.timing import meal_times
from planner.core.foods.analysis import analyse
from planner.core.foods.book import STANDARD_BOOK
from planner.core.formats.sheets import columns_of
from planner.core.i18n import figure, listed
from planner.core.language.readers.dish import read_wish
from planner.core.language.readers.profile import Situation, read_message
from planner.core.language.readers.week import read_week
from planner.core.shopping.measures import counted
from planner.core.targets import compute_targets
from planner.core.vocabulary import slot_name
from planner.core.week.dish_filter import Wish
from planner.core.workout.preferences import WorkoutPreferences
from tests.core import builders
from tests.core.diet import builders as diets
from tests.core.language.week.shorthand import shorthand
from tests.core.week.household import TODAY, WEEK, context
from tests.core.workout import builders as workouts


@pytest.fixture(autouse=True)
def _in_spanish():
    with translation.override("es"):
        yield


def quoted(message):
    return re.findall("“(.+?)”", message) or [message]


def critique(text):
    return shorthand(read_week(text, WEEK, context(today=TODAY)), WEEK, context())


def workout_change(text):
    usual = {"fitness_level": "beginner", "primary_goal": "fat_loss", "location": "gym"}
    return workouts.asked_for(text, WorkoutPreferences(frequency=4, duration_minutes=60, **usual))


def diet_change(text):
    return diets.asked_for(text)


def wish(text):
    found = read_wish(text, "dinner")
    return (found.diet, len(found.with_words), len(found.without_words)) if found != Wish() else None


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (critique, "Something easier on Monday"),
        (workout_change, "3 days instead of 4, and no lunges"),
        (diet_change, "More protein, and 4 meals a day"),
        (wish, "Make it vegetarian"),
    ],
)
def test_a_suggested_wording_means_the_same_in_spanish(read, message):
    spanish = _(message).translate(str.maketrans("«»", "“”"))
    assert spanish != message

    for original, translated in zip(quoted(message), quoted(spanish), strict=True):
        meaning = read(original)
        assert meaning not in (None, "?")
        assert read(translated) == (meaning.replace("fish", "pescado") if read is critique else meaning)


@pytest.mark.parametrize(
    "field", ["gender", "activity_level", "fitness_level", "primary_goal", "location", "diet_type"]
)
def test_a_quick_reply_is_understood_when_it_is_typed(field):
    heard = {
        value: read_message(_(label), Situation((field,))).facts.get(field)
        for value, label in CHOICES[field].items()
    }

    assert heard == {value: value for value in CHOICES[field]}


def test_the_suggested_columns_are_understood():
    header = [_("Name"), _("Type"), _("Effort")]
    more = _("You can add columns for red meat, a link, last planned, servings, ingredients and steps.")
    header += re.split(", | y ", more.partition("columnas de ")[2].rstrip("."))

    assert len(columns_of(header)) == len(header) == 9


@pytest.mark.parametrize(("eggs", "pepper"), [("eggs", "black pepper"), ("huevos", "pimienta negra")])
def test_a_fitted_recipe_is_still_identified_whatever_its_language(eggs, pepper):
    parts = (Ingredient(name=eggs, grams=100), Ingredient(name=pepper, grams=0.3))
    draft = RecipeDraft(title="Huevos duros", description="", ingredients=parts, steps=("Cuécelos.",))

    for grams in (76, 88, 112, 126):
        aim = analyse([f"{grams} g eggs"], 1).composition.per_serving
        lines = [line.text for line in fitted(draft, aim, False, STANDARD_BOOK).recipe.lines]

        assert analyse(lines, 1).composition.unidentified == ()


def test_figures_have_a_decimal_comma():
    steps = compute_targets(builders.profile(weight_kg=68.5)).steps

    assert figure(12500.5) == "12\N{NO-BREAK SPACE}500,5"
    assert steps[0].working.startswith("10 × 68,5 kg + 6,25 × 190 cm")
    assert [step for step in steps if "." in step.working + step.result] == []


def test_words_are_joined_as_spanish_joins_them():
    assert slot_name(2, "dinner") == "cena del miércoles"
    assert [listed(["agua", last]) for last in ("pan", "higos", "Inés", "hielo")] == [
        "agua y pan",
        "agua e higos",
        "agua e Inés",
        "agua y hielo",
    ]
    assert (counted(2, "slice"), counted(2, "bread slice")) == ("2 lonchas", "2 rebanadas")


def test_a_day_has_spanish_meal_times():
    times = meal_times(DietPreferences(meal_frequency=6), 2000, trains=False)

    assert [f"{meal.name} {meal.at:%H:%M}" for meal in times] == [
        "Desayuno 08:00",
        "Almuerzo 11:30",
        "Comida 14:00",
        "Merienda 17:00",
        "Cena 20:30",
        "Recena 22:30",
    ]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("SHORT_MONTH_DAY", "31 dic"),
        ("SHORT_MONTH_DAY_YEAR", "31 dic 2026"),
        ("SHORT_MONTH_YEAR", "dic 2026"),
    ],
)
def test_a_short_month_is_in_lower_case(name, written):
    assert date_format(date(2026, 12, 31), name) == written
    with translation.override("en"):
        assert date_format(date(2026, 12, 31), name) == written.replace("dic", "Dec")
