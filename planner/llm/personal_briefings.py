"""What a model is told about a programme, a diet plan and a day. None has a name or a measurement."""

from planner.core.day.model_critique import DayCritique
from planner.core.day.requests import DayRequest
from planner.core.diet.model_critique import DietCritique
from planner.core.diet.requests import DietRequest
from planner.core.vocabulary import WEEKDAYS
from planner.core.workout.choice import is_possible
from planner.core.workout.exercises import exercise_library
from planner.core.workout.model_critique import WorkoutCritique
from planner.core.workout.requests import WorkoutRequest
from planner.llm.critiques import Briefing
from planner.llm.prompt import Cut

_LEAST_EXERCISES = 20
_OF_A_PROGRAMME = {
    "fitness_level", "primary_goal", "frequency", "location", "duration_minutes", "days_off", "circuits",
}  # fmt: skip
_OF_A_DIET = {"diet_type", "keto", "dislikes", "meal_frequency", "meal_prep_level"}
_FIGURES = ("daily_calories", "protein_g", "carbs_g", "fats_g")


def workout_briefing(critique: WorkoutCritique) -> Briefing:
    plan, named = critique.plan, critique.named
    # Those that the message speaks of come first, and then those that the person can do.
    exercises = sorted(
        exercise_library().values(),
        key=lambda each: (
            -named.words_shared_with(str(each.name)),
            not is_possible(each, plan.preferences),
            each.choice,
        ),
    )
    data = {
        "settings": plan.preferences.model_dump(include=_OF_A_PROGRAMME)
        | {"split": plan.split, "equipment": plan.equipment},
        "programme": [
            {
                "weekday": day.weekday,
                "name": f"{WEEKDAYS[day.weekday]}: {day.day_name}",
                "minutes": day.total_duration_minutes,
                "exercises": [f"{each.key} {each.sets}x{each.reps}" for each in day.exercises],
            }
            for day in plan.workout_days
        ],
        "reasons": [*plan.reasons, plan.progression_strategy],
        "library": [f"{each.key}|{each.name}" for each in exercises],
    }
    return Briefing("workout", WorkoutRequest, data, (Cut("library", _LEAST_EXERCISES), Cut("reasons", 2)))


def diet_briefing(critique: DietCritique) -> Briefing:
    plan = critique.plan
    data = {
        "settings": plan.model_dump(include=_OF_A_DIET) | {"workout_time": plan.preferences.workout_time},
        "samples": [meal.name for meal in plan.sample_meals],
        "meal_times": [f"{meal.at:%H:%M} {meal.name}" for meal in plan.meal_times],
    }
    if critique.shows_numbers:
        data |= {
            "figures": {name: round(getattr(plan, name)) for name in _FIGURES},
            "reasons": list(plan.reasons),
        }
    return Briefing("diet", DietRequest, data, (Cut("reasons"), Cut("samples")))


def day_briefing(critique: DayCritique) -> Briefing:
    meals = [
        {
            "meal_time": budget.meal_time,
            "title": meal.draft.title,
            "ingredients": [each.name[:40] for each in meal.draft.ingredients[:15]],
        }
        | ({name: round(amount) for name, amount in meal.nutrients.items()} if critique.shows_numbers else {})
        for budget, meal in critique.day.served
    ]
    data = {"meals": meals, "written_under": critique.meal_time}
    return Briefing("day", DayRequest, data, (Cut("meals", 3),))
