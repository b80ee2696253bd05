"""Fit a person's own choices into a filled week: swaps, added exercises, sets and reps, and circuits."""

from statistics import median_low

from planner.core.workout.choice import is_possible
from planner.core.workout.dose import (
    CIRCUIT_REST_SECONDS,
    LEAST_CARDIO_MINUTES,
    LEAST_SETS,
    SECONDS_PER_REP,
    STRETCH_SECONDS,
    Entry,
)
from planner.core.workout.draft import ProgrammeDraft, WorkoutDraft
from planner.core.workout.exercises import Exercise, exercise_library
from planner.core.workout.preferences import GENTLE_LEAST_REPS
from planner.core.workout.vocabulary import UPPER_MUSCLES

_ADDED_CARDIO_MINUTES = 10
_HEAVY_REPS, _HEAVY_REST_SECONDS, _HURRIED_REST_SECONDS = 6, 180, 90
_LEAST_IN_A_CIRCUIT = 2


def tailor(draft: ProgrammeDraft) -> None:
    preferences = draft.preferences
    for day in draft.days:
        _swap(draft, day)
    for key in preferences.included:
        _include(draft, key)
    for day in draft.lifting_days:
        for entry in day.lifts:
            _apply_scheme(draft, entry)
        if preferences.circuits:
            _make_circuit(day)
    for day in draft.days:
        while day.spare_seconds() < 0:
            _save_time(day)


def _usable(draft: ProgrammeDraft, key: str | None) -> Exercise | None:
    exercise = exercise_library().get(key or "")
    return exercise if exercise and is_possible(exercise, draft.preferences) else None


def _entry(draft: ProgrammeDraft, exercise: Exercise, replaced: Entry | None = None) -> Entry:
    alike = replaced if replaced and replaced.exercise.type == exercise.type else None
    if exercise.is_lift:
        entry = draft.dose.lift(exercise)
        entry.sets = alike.sets if alike else entry.sets
    else:
        usual = _ADDED_CARDIO_MINUTES * 60 if exercise.type == "cardio" else STRETCH_SECONDS
        entry = Entry(exercise, 1, alike.work_seconds if alike else usual)
    entry.is_chosen = True
    return entry


def _swap(draft: ProgrammeDraft, day: WorkoutDraft) -> None:
    swaps = draft.preferences.swaps
    for old in [entry for entry in day.entries if entry.exercise.key in swaps]:
        new, at = _usable(draft, swaps[old.exercise.key]), day.entries.index(old)
        if new is None or new.key in day.keys:
            new = next(iter(draft.chooser.ranked(old.exercise.pattern, {*day.keys, *swaps})), None)
        if new or len(day.lifts) > 1:
            day.entries[at : at + 1] = [_entry(draft, new, old)] if new else []


def _include(draft: ProgrammeDraft, key: str) -> None:
    if (exercise := _usable(draft, key)) is None:
        return
    there = [entry for entry in draft.entries if entry.exercise.key == key]
    for entry in there:
        entry.is_chosen = True
    if not there:
        other_half = "lower" if exercise.muscles[0] in UPPER_MUSCLES else "upper"

        def suitability(day: WorkoutDraft) -> tuple[bool, bool, int]:
            has_pattern = any(entry.exercise.pattern == exercise.pattern for entry in day.entries)
            return day.template.region != other_half, has_pattern, day.spare_seconds()

        draft.add(max(draft.lifting_days, key=suitability), _entry(draft, exercise))


def _apply_scheme(draft: ProgrammeDraft, entry: Entry) -> None:
    """A scheme for the exercise itself goes before one for many, and of those the later goes first."""
    exercise, preferences = entry.exercise, draft.preferences
    for scheme in sorted(preferences.schemes, key=lambda each: bool(each.exercises)):
        is_one_of_many = scheme.every_lift or (not scheme.exercises and exercise.type == "compound")
        if not (is_one_of_many or exercise.key in scheme.exercises):
            continue
        entry.sets = scheme.sets or entry.sets
        entry.has_scheme |= not scheme.every_lift
        entry.has_own_sets |= scheme.sets is not None
        entry.has_own_reps |= scheme.reps is not None
        if scheme.reps and entry.reps and not (preferences.gentle and scheme.reps[0] < GENTLE_LEAST_REPS):
            entry.reps, entry.work_seconds = scheme.reps, scheme.reps[1] * SECONDS_PER_REP
            if scheme.reps[1] <= _HEAVY_REPS:
                entry.rest_seconds = _HEAVY_REST_SECONDS


def _make_circuit(day: WorkoutDraft) -> None:
    """Lifts with their own sets and reps stay as straight sets."""
    stations = [entry for entry in day.lifts if not entry.has_scheme]
    if len(stations) >= _LEAST_IN_A_CIRCUIT:
        rounds = median_low(entry.sets for entry in stations)
        for entry in stations:
            entry.sets, entry.rest_seconds, entry.in_circuit = rounds, CIRCUIT_REST_SECONDS, True


def _save_time(day: WorkoutDraft) -> None:
    """One step, taken from what was not asked for while there is any of that."""
    entries = day.entries[::-1]
    spare = [each for each in entries if not (each.is_chosen or each.has_scheme)]
    cardio = [each for each in entries if each.exercise.type == "cardio"]
    if rested := [each for each in entries if each.rest_seconds == _HEAVY_REST_SECONDS]:
        rested[0].rest_seconds = _HEAVY_REST_SECONDS - 60
    elif longer := [
        each for each in spare if each.sets > LEAST_SETS and not (each.in_circuit or each.has_own_sets)
    ]:
        longer[0].sets -= 1
    elif extras := [each for each in spare if each.exercise.type == "isolation" and len(day.lifts) > 1]:
        day.entries.remove(extras[0])
    elif rested := [each for each in entries if each.rest_seconds > _HURRIED_REST_SECONDS]:
        rested[0].rest_seconds = _HURRIED_REST_SECONDS
    elif cardio and cardio[0].work_seconds > LEAST_CARDIO_MINUTES * 60:
        cardio[0].work_seconds -= 60
    elif lifts := [each for each in spare if each.exercise.is_lift and len(day.lifts) > 1]:
        day.entries.remove(lifts[0])
    elif (most := max(entries, key=lambda each: each.sets)).sets > 1 and not most.in_circuit:
        most.sets -= 1
    else:
        day.entries.remove(next((each for each in entries if not each.exercise.is_lift), entries[0]))
