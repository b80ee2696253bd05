"""What a change did to a programme."""

from planner.core.changes import Difference, Facts, compare
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.vocabulary import WEEKDAYS
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, LOCATIONS


def differences(old: WorkoutPlan, new: WorkoutPlan) -> tuple[Difference, ...]:
    """Those of the whole programme have no weekday. A day's own key is "day_name"."""
    return compare(_facts(old), _facts(new))


def _facts(plan: WorkoutPlan) -> Facts:
    wanted = plan.preferences
    whole = {
        "frequency": (_("Days a week"), str(plan.frequency)),
        "duration_minutes": (_("Minutes a session"), str(plan.duration_minutes)),
        "training_split": (_("Split"), plan.training_split),
        "location": (_("Place"), _(LOCATIONS[plan.location])),
        "equipment": (_("Equipment"), listed([_(EQUIPMENT[key]) for key in sorted(plan.equipment)])),
        "fitness_level": (_("Level"), _(LEVELS[wanted.fitness_level])),
        "primary_goal": (_("Goal"), _(GOALS[wanted.primary_goal])),
        "limitations": (_("Limitations"), listed([_(LIMITATIONS[key]) for key in wanted.limitations])),
    }
    facts: dict[tuple[str, int | None], tuple[str, str]] = {(key, None): fact for key, fact in whole.items()}
    for day in plan.workout_days:
        facts["day_name", day.weekday] = _(WEEKDAYS[day.weekday]), day.day_name
        for exercise in day.exercises:
            facts[exercise.key, day.weekday] = exercise.name, f"{exercise.sets} × {exercise.reps}"
    return facts
