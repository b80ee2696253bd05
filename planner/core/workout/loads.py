"""The next load and reps of an exercise, from the sets that were logged."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from planner.core.workout.exercises import exercise_library
from planner.core.workout.log import MOST_KG, Lift, SetFigures, Unit, from_kg, to_kg
from planner.core.workout.plan import PlannedExercise
from planner.core.workout.records import load_for, one_rep_max
from planner.core.workout.vocabulary import Equipment

Reason = Literal[
    "first", "start", "converted", "more_reps", "more_load", "harder", "missed", "back_off", "break",
    "deload", "steady",
]  # fmt: skip

STEPS: dict[Equipment, dict[Unit, float]] = {
    "barbell": {"kg": 2.5, "lb": 5},
    "dumbbells": {"kg": 2, "lb": 5},
    "kettlebell": {"kg": 4, "lb": 10},
    "machines": {"kg": 5, "lb": 10},
    "cables": {"kg": 2.5, "lb": 5},
}
_USUAL_STEP = STEPS["barbell"]
_EMPTY_BAR = {"kg": 20, "lb": 45}
_SMALL_DUMBBELLS_BELOW = {"kg": 10, "lb": 15}
_BACK_OFF, _DELOAD = 0.9, 0.85
_AFTER_DAYS_AWAY = ((180, 0.7), (56, 0.8), (21, 0.9))
_ENOUGH_SETS = 3
_MORE_SECONDS = 5
# Shares of the working load with their reps, by the number of warm-up sets.
_RAMPS = {1: ((0.6, 6),), 2: ((0.5, 8), (0.75, 4)), 3: ((0.4, 8), (0.6, 5), (0.8, 3))}


@dataclass(frozen=True)
class Suggestion:
    weight_kg: float | None
    """None while it is unknown, and for bodyweight."""
    reps: tuple[int, ...]
    """For each set. For what is timed, seconds."""
    reason: Reason
    last: tuple[SetFigures, ...] = ()


class _Workout(NamedTuple):
    day: date
    sets: tuple[SetFigures, ...]
    weight_kg: float
    """That of its hardest sets."""
    reps: tuple[int, ...]
    """Of those sets."""


class Plates:
    """The loads that a piece of equipment can be set to."""

    def __init__(self, exercise: PlannedExercise, unit: Unit) -> None:
        self._unit = unit
        self._piece = next((piece for piece in exercise.equipment if piece in STEPS), None)
        known = exercise_library().get(exercise.key)
        self.assisted = bool(known and known.assisted)

    def _step(self, weight: float) -> float:
        step = (STEPS[self._piece] if self._piece else _USUAL_STEP)[self._unit]
        is_small = self._piece == "dumbbells" and weight < _SMALL_DUMBBELLS_BELOW[self._unit]
        return step / 2 if is_small else step

    def harder(self, weight_kg: float) -> float:
        weight = from_kg(weight_kg, self._unit)
        step = self._step(weight)
        if self.assisted:
            return to_kg(max(0, weight - step), self._unit)
        # A stack may be numbered in its own way, and a load from the other unit falls between the steps.
        is_round = abs(weight * 4 - round(weight * 4)) < 0.1
        moved = round(weight * 4) / 4 + step if is_round and self._piece == "machines" else 0
        return min(MOST_KG, to_kg(moved or round(weight / step + 0.99) * step, self._unit))

    def easier(self, weight_kg: float, share: float) -> float:
        """At least one step, where there is one."""
        weight = from_kg(weight_kg, self._unit)
        step = self._step(weight * share)
        if self.assisted:
            return min(MOST_KG, to_kg(weight + step, self._unit))
        return min(
            weight_kg, self.at_most(to_kg(min(weight * share + step / 2, weight - step / 2), self._unit))
        )

    def at_most(self, weight_kg: float) -> float:
        weight = from_kg(weight_kg, self._unit)
        step = self._step(weight)
        least = _EMPTY_BAR[self._unit] if self._piece == "barbell" else step
        return min(MOST_KG, to_kg(max(least, math.floor(weight / step + 0.01) * step), self._unit))


def suggest(
    exercise: PlannedExercise,
    lifts: Sequence[Lift],
    day: date,
    unit: Unit,
    deload: bool = False,
    steady: bool = False,
) -> Suggestion:
    """`lifts` come oldest first. With `steady`, nothing ever rises."""
    plates = Plates(exercise, unit)
    workouts = _workouts(exercise, lifts, plates.assisted)
    if workouts:
        found = replace(_following(exercise, workouts, day, plates, steady), last=workouts[-1].sets)
    else:
        found = Suggestion(None, _bottom(exercise), "first")
    if deload:
        lighter = found.weight_kg and plates.easier(found.weight_kg, _DELOAD)
        reps = _bottom(exercise)[: math.ceil(exercise.sets / 2)]
        found = replace(found, weight_kg=lighter, reps=reps, reason="deload")
    return replace(found, weight_kg=found.weight_kg or None)


def warm_ups(exercise: PlannedExercise, weight_kg: float, unit: Unit) -> list[tuple[float, int]]:
    """Loads and reps that lead up to the working load."""
    plates, ramp = Plates(exercise, unit), dict[float, int]()
    for share, reps in () if plates.assisted else _RAMPS.get(exercise.warm_up_sets, ()):
        ramp.setdefault(plates.at_most(weight_kg * share), reps)
    return [(load, reps) for load, reps in ramp.items() if load < weight_kg]


def _workouts(exercise: PlannedExercise, lifts: Sequence[Lift], assisted: bool) -> list[_Workout]:
    """Without warm-ups and deloads. A start stands alone, and nothing before it counts."""
    counted = [each for each in lifts if each.figures.kind != "warm_up"]
    found = []
    for (day, is_start), group in groupby(counted, lambda each: (each.day, each.figures.kind == "start")):
        sets = tuple(each.figures for each in group)[-1 if is_start else 0 :]
        weight_kg = (min if assisted else max)(each.weight_kg for each in sets)
        reps = (each.seconds or each.reps if exercise.is_timed else each.reps for each in sets)
        hardest = tuple(count for count, each in zip(reps, sets, strict=True) if each.weight_kg == weight_kg)
        found.append(_Workout(day, sets, weight_kg, hardest))
    return [each for each in found if not each.sets[0].deload or each.sets[0].kind == "start"] or found


def _following(
    exercise: PlannedExercise, workouts: list[_Workout], day: date, plates: Plates, steady: bool
) -> Suggestion:
    last, (low, high) = workouts[-1], exercise.rep_range
    weight_kg, is_start = last.weight_kg, last.sets[0].kind == "start"
    is_converted = _had_another_aim(exercise, last) and not plates.assisted
    if is_converted:
        converted = plates.at_most(load_for(one_rep_max(weight_kg, max(last.reps)), low + 2))
        weight_kg = max(weight_kg, converted) if min(last.reps) > high else min(weight_kg, converted)
        weight_kg = min(weight_kg, last.weight_kg) if steady else weight_kg
    share = next((share for days, share in _AFTER_DAYS_AWAY if (day - last.day).days > days), None)
    if share:
        return Suggestion(weight_kg and plates.easier(weight_kg, share), _bottom(exercise), "break")
    if is_start or is_converted:
        return Suggestion(weight_kg, _bottom(exercise), "start" if is_start else "converted")
    if min(last.reps) < low:
        if weight_kg and _is_stuck(workouts, low):
            return Suggestion(plates.easier(weight_kg, _BACK_OFF), _bottom(exercise), "back_off")
        return Suggestion(weight_kg, _bottom(exercise), "missed")
    reps = (*last.reps, *[min(last.reps)] * exercise.sets)[: exercise.sets]
    if steady:
        return Suggestion(weight_kg, tuple(min(count, high) for count in reps), "steady")
    if exercise.is_timed and not weight_kg:
        return Suggestion(None, tuple(count + _MORE_SECONDS for count in reps), "more_reps")
    if min(last.reps) < high or len(last.sets) < min(exercise.sets, _ENOUGH_SETS):
        return Suggestion(weight_kg, tuple(min(count + 1, high) for count in reps), "more_reps")
    if weight_kg:
        return Suggestion(plates.harder(weight_kg), _bottom(exercise), "more_load")
    return Suggestion(None, reps, "harder")


def _had_another_aim(exercise: PlannedExercise, workout: _Workout) -> bool:
    """Five reps are no miss of eight if five were asked for, or if they come from another app."""
    (low, high), first = exercise.rep_range, workout.sets[0]
    is_outside = 0 < max(workout.reps) < low or min(workout.reps) > high + 2
    was_asked = first.aim == (low, high) and first.kind != "start"
    return bool(workout.weight_kg) and is_outside and not was_asked and not exercise.is_timed


def _is_stuck(workouts: list[_Workout], low: int) -> bool:
    """Three misses running at one load, or two with no gain."""

    def is_a_miss(each: _Workout) -> bool:
        return (
            each.weight_kg == workouts[-1].weight_kg and min(each.reps) < low and each.sets[0].kind == "work"
        )

    misses = list(takewhile(is_a_miss, reversed(workouts)))
    return len(misses) > 2 or (len(misses) == 2 and sum(misses[0].reps) <= sum(misses[1].reps))


def _bottom(exercise: PlannedExercise) -> tuple[int, ...]:
    return (exercise.rep_range[0],) * exercise.sets
