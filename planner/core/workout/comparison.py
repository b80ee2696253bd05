"""What a change did to a programme."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from planner.core.changes import Difference, Facts, compare
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.vocabulary import WEEKDAYS
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.sentences import days_of
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, LOCATIONS


def differences(old: WorkoutPlan, new: WorkoutPlan) -> tuple[Difference, ...]:
    """Those of the whole programme have no weekday. A day's own key is "day_name"."""
    lists = (
        ("equipment", _("Equipment"), EQUIPMENT, old.equipment, new.equipment),
        (
            "limitations",
            _("Limitations"),
            LIMITATIONS,
            old.preferences.limitations,
            new.preferences.limitations,
        ),
    )
    return (*(each for row in lists for each in _in_and_out(*row)), *compare(_facts(old), _facts(new)))


def _in_and_out(
    key: str, label: str, names: Mapping[Any, str], old: Sequence[str], new: Sequence[str]
) -> Iterator[Difference]:
    """Only what came or went: a gym's whole list, twice, would hide it."""
    if gone := listed([_(names[each]) for each in old if each not in new]):
        yield Difference(key=key, label=f"{label} ({gone})", before=gone, after="")
    if added := listed([_(names[each]) for each in new if each not in old]):
        yield Difference(key=key, label=label, before="", after=added)


def _facts(plan: WorkoutPlan) -> Facts:
    wanted = plan.preferences
    whole = {
        "frequency": (_("Days a week"), str(plan.frequency)),
        "duration_minutes": (_("Minutes a session"), str(plan.duration_minutes)),
        "training_split": (_("Split"), plan.training_split),
        "location": (_("Place"), _(LOCATIONS[plan.location])),
        "fitness_level": (_("Level"), _(LEVELS[wanted.fitness_level])),
        "primary_goal": (_("Goal"), _(GOALS[wanted.primary_goal])),
        "days_off": (_("Days off"), days_of(wanted.days_off) or _("None")),
        "circuits": (
            _("Circuits"),
            _("Yes") if any(day.circuit_rounds for day in plan.workout_days) else _("No"),
        ),
    }
    facts: dict[tuple[str, int | None], tuple[str, str]] = {(key, None): fact for key, fact in whole.items()}
    for day in plan.workout_days:
        facts["day_name", day.weekday] = _(WEEKDAYS[day.weekday]), day.day_name
        for exercise in day.exercises:
            facts[exercise.key, day.weekday] = exercise.name, exercise.amount
    return facts
