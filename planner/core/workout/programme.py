"""From preferences to a finished programme."""

from datetime import date

from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.workout import explanation
from planner.core.workout.coaching import coach
from planner.core.workout.dose import Entry, reps_in_reserve
from planner.core.workout.draft import ProgrammeDraft, WorkoutDraft
from planner.core.workout.filling import fill
from planner.core.workout.plan import PlannedExercise, WorkoutDay, WorkoutPlan, minutes_of
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.progression import progression, strategy
from planner.core.workout.records import sets_per_muscle
from planner.core.workout.splits import day_names, split_for
from planner.core.workout.tailoring import tailor
from planner.core.workout.vocabulary import SPLITS


def build_programme(preferences: WorkoutPreferences, start: date, seed: int = 0) -> WorkoutPlan:
    """Keep the seed through a change, and the exercises that it does not touch mostly stay."""
    draft = ProgrammeDraft(preferences, seed)
    fill(draft)
    tailor(draft)
    coach(draft)
    if not all(day.lifts for day in draft.lifting_days) or not all(day.entries for day in draft.days):
        raise Refused(
            _("Too few exercises are left to fill these days. Allow some again, or train on fewer days.")
        )
    names = day_names([day.template for day in draft.days])
    split = split_for(preferences)
    return WorkoutPlan(
        preferences=preferences,
        seed=seed,
        start=start,
        frequency=preferences.frequency,
        duration_minutes=preferences.duration_minutes,
        location=preferences.location,
        equipment=preferences.available_equipment,
        split=split,
        training_split=_(SPLITS[split]),
        progression_strategy=strategy(preferences),
        progression=progression(preferences, start),
        workout_days=tuple(_workout(draft, day, name) for day, name in zip(draft.days, names, strict=True)),
        sets_per_muscle=sets_per_muscle(
            entry.exercise.muscles for day in draft.days for entry in day.lifts for _set in range(entry.sets)
        ),
        reasons=explanation.reasons(draft),
        notes=explanation.notes(draft),
        guidance=tuple(_(advice) for advice in explanation.GUIDANCE),
    )


def _workout(draft: ProgrammeDraft, day: WorkoutDraft, name: str) -> WorkoutDay:
    exercises = tuple(_planned(draft, day, entry) for entry in day.in_order)
    return WorkoutDay(
        day_name=name,
        weekday=day.weekday,
        recovery=day.recovery,
        warm_up=_(explanation.WARM_UPS[day.template.region]) % {"minutes": day.warm_up_minutes},
        warm_up_minutes=day.warm_up_minutes,
        exercises=exercises,
        total_duration_minutes=minutes_of(day.warm_up_minutes, exercises),
    )


def _planned(draft: ProgrammeDraft, day: WorkoutDraft, entry: Entry) -> PlannedExercise:
    exercise = entry.exercise
    substitute = draft.chooser.substitute(exercise, day.keys)
    return PlannedExercise(
        key=exercise.key,
        name=str(exercise.name),
        type=exercise.type,
        pattern=exercise.pattern,
        muscles=exercise.muscles,
        equipment=exercise.equipment,
        sets=entry.sets,
        reps=entry.reps_text,
        rest_seconds=entry.rest_seconds,
        reps_in_reserve=reps_in_reserve(draft.preferences) if entry.reps else None,
        seconds=entry.seconds,
        notes=str(exercise.cue),
        substitute=str(substitute.name) if substitute else "",
        substitute_key=substitute.key if substitute else "",
        in_circuit=entry.in_circuit,
        warm_up_sets=entry.warm_up_sets,
    )
