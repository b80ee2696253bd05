"""What was understood, in words."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from onboarding.core.answers import Answers
from planner.core.body_units import ft_in_from_cm, weight_text
from planner.core.diet.comparison import PREP_LEVELS
from planner.core.facts.statements import CONDITION_NAMES
from planner.core.foods.avoid import describe, read_avoid
from planner.core.i18n import figure, gettext_noop, listed
from planner.core.i18n import gettext as _
from planner.core.vocabulary import DIETS, WEEKDAYS, weekday_name
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, LOCATIONS, SPLITS

STAGE_NAMES = {
    "profile": gettext_noop("About you"),
    "fitness_assessment": gettext_noop("Fitness and health"),
    "goal_setting": gettext_noop("Goal"),
    "workout_planning": gettext_noop("Workouts"),
    "diet_planning": gettext_noop("Food"),
}
LABELS = {
    "age": gettext_noop("Age"),
    "gender": gettext_noop("Sex"),
    "height_cm": gettext_noop("Height"),
    "weight_kg": gettext_noop("Weight"),
    "activity_level": gettext_noop("Daily activity"),
    "fitness_level": gettext_noop("Level"),
    "experience_years": gettext_noop("Years of training"),
    "limitations": gettext_noop("Limitations"),
    "other_limitations": gettext_noop("For a clinician to judge"),
    "conditions": gettext_noop("Health conditions"),
    "cleared": gettext_noop("Cleared by a clinician"),
    "primary_goal": gettext_noop("Goal"),
    "secondary_goal": gettext_noop("Second goal"),
    "target_weight_kg": gettext_noop("Target weight"),
    "location": gettext_noop("Place"),
    "equipment": gettext_noop("Equipment"),
    "missing_equipment": gettext_noop("Doing without"),
    "frequency": gettext_noop("Days a week"),
    "duration_minutes": gettext_noop("Minutes a session"),
    "split": gettext_noop("Split"),
    "weekdays": gettext_noop("Training days"),
    "days_off": gettext_noop("Days off"),
    "diet_type": gettext_noop("Diet"),
    "keto": gettext_noop("Keto"),
    "allergies": gettext_noop("Allergies"),
    "dislikes": gettext_noop("Dislikes"),
    "meal_frequency": gettext_noop("Meals a day"),
    "meal_prep_level": gettext_noop("Cooking"),
}
CHOICES: dict[str, dict[Any, str]] = {
    "gender": {"female": gettext_noop("Female"), "male": gettext_noop("Male")},
    "activity_level": {
        "sedentary": gettext_noop("Mostly sitting"),
        "lightly_active": gettext_noop("Some walking"),
        "moderately_active": gettext_noop("On my feet a lot"),
        "very_active": gettext_noop("Physical work"),
        "extra_active": gettext_noop("Heavy work all day"),
    },
    "fitness_level": LEVELS,
    "limitations": LIMITATIONS,
    "conditions": CONDITION_NAMES,
    "primary_goal": GOALS,
    "secondary_goal": GOALS,
    "location": LOCATIONS,
    "equipment": EQUIPMENT,
    "missing_equipment": EQUIPMENT,
    "split": SPLITS,
    "weekdays": dict(enumerate(WEEKDAYS)),
    "diet_type": DIETS,
    "meal_prep_level": PREP_LEVELS,
}


def shown(field: str, value: Any, imperial: bool = False) -> str:
    if field in ("weekdays", "days_off") and value:
        return listed([weekday_name(day) for day in value])
    if isinstance(value, tuple):
        none = _("None known") if field == "allergies" else _("None")
        return listed([shown(field, each) for each in value]) or none
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if field in CHOICES:
        return _(CHOICES[field][value])
    if field in ("allergies", "dislikes"):
        return describe(read_avoid(value))
    if field.endswith("_kg"):
        return weight_text(value, imperial)
    if field == "height_cm" and imperial:
        feet, inches = ft_in_from_cm(value)
        return _("%(feet)s ft %(inches)s in") % {"feet": feet, "inches": figure(inches)}
    if field == "height_cm":
        return f"{figure(value)} cm"
    return value if isinstance(value, str) else figure(value)


def rows(answers: Answers, fields: Iterable[str], imperial: bool = False) -> list[tuple[str, str]]:
    """A label and a value for each of these facts that is known."""
    said = answers.model_dump(exclude_defaults=True)
    if not answers.limitations and (
        answers.other_limitations or answers.conditions or answers.health_unasked
    ):
        said.pop("limitations", None)
    if answers.location == "gym" and not answers.equipment:
        said.pop("equipment", None)
    return [(_(LABELS[name]), shown(name, said[name], imperial)) for name in fields if name in said]


def described(facts: Mapping[str, Any], imperial: bool) -> str:
    """For a button that confirms them. Stored facts have lists where answers have tuples."""
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in facts.items()}
    values = {name: value for name, value in values.items() if value != ()} or values
    return " · ".join(f"{_(LABELS[name])}: {shown(name, value, imperial)}" for name, value in values.items())


def noted(answers: Answers, fields: Collection[str], imperial: bool) -> str:
    """Said back after each message, so that a misreading is seen at once."""
    facts = [
        f"{label}: {value}" for label, value in rows(answers, filter(fields.__contains__, LABELS), imperial)
    ]
    return _("Noted. %(facts)s.") % {"facts": " · ".join(facts)} if facts else ""
