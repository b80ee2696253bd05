"""Which exercises are open to a person, and which a coach would reach for first."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from planner.core.workout.exercises import Exercise, exercise_library
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.vocabulary import LEVEL_ORDER

# Penalties, on a scale where 2 separates a first choice from a second.
_PER_CHOICE = 2.0
_PER_LEVEL_BELOW = 0.6
_PER_LEVEL_OUTGROWN = 1.8
_BANDS = 1.5
_NO_LOAD = {"home": 3.5, "gym": 9.0}
_BOTH_SIDES_IN_A_HURRY = 7.0
_CHANCE = 1.2
_CHANCE_WHEN_ASKED_FOR_OTHERS = 3.5
# Beginners learn a few lifts by repeating them.
_REPEAT = {"beginner": 1.0, "intermediate": 2.2, "advanced": 2.2}
_SHORT_SESSION_MINUTES = 25


class Chooser:
    def __init__(self, preferences: WorkoutPreferences, seed: int) -> None:
        self._preferences = preferences
        self._level = LEVEL_ORDER.index(preferences.fitness_level)
        self._by_pattern: dict[str, list[Exercise]] = defaultdict(list)
        self._penalty: dict[str, float] = {}
        self.used: Counter[str] = Counter()
        chance = random.Random(f"{seed}/{preferences.variation}")
        spread = _CHANCE_WHEN_ASKED_FOR_OTHERS if preferences.variation else _CHANCE
        equipment, spared = set(preferences.available_equipment), preferences.spared
        for exercise in exercise_library().values():
            # Drawn for every exercise, so that ruling one out does not reshuffle the rest.
            luck = chance.random() * spread
            if (
                equipment.issuperset(exercise.equipment)
                and spared.isdisjoint(exercise.loads)
                and LEVEL_ORDER.index(exercise.level) <= self._level
                and exercise.key not in preferences.excluded
            ):
                self._by_pattern[exercise.pattern].append(exercise)
                self._penalty[exercise.key] = self._unfitness(exercise) + luck

    def _unfitness(self, exercise: Exercise) -> float:
        penalty = _PER_CHOICE * exercise.choice
        if not exercise.equipment and exercise.pattern != "core":
            penalty += _NO_LOAD[self._preferences.location]
        if exercise.is_lift:
            penalty += _PER_LEVEL_BELOW * (self._level - LEVEL_ORDER.index(exercise.level))
            penalty += _PER_LEVEL_OUTGROWN * self._level * exercise.easy
            penalty += _BANDS * ("bands" in exercise.equipment)
            hurried = self._preferences.duration_minutes <= _SHORT_SESSION_MINUTES
            penalty += _BOTH_SIDES_IN_A_HURRY * (hurried and exercise.each_side)
        return penalty

    def ranked(self, pattern: str, taken: Collection[str] = ()) -> list[Exercise]:
        """The best first, given what the week already holds."""
        repeat = _REPEAT[self._preferences.fitness_level]

        def penalty(exercise: Exercise) -> float:
            repeats = 0 if exercise.type == "cardio" and not exercise.equipment else self.used[exercise.key]
            return self._penalty[exercise.key] + repeat * min(repeats, 2)

        return sorted((each for each in self._by_pattern[pattern] if each.key not in taken), key=penalty)

    def substitute(self, exercise: Exercise, taken: Collection[str]) -> Exercise | None:
        """The nearest other exercise; if possible, one that is not in the same workout."""
        others = self._by_pattern[exercise.pattern]
        if all(other.key in taken for other in others):
            everything = (other for group in self._by_pattern.values() for other in group)
            others = [other for other in everything if other.is_lift == exercise.is_lift]
        return min(
            (other for other in others if other.key != exercise.key),
            key=lambda other: (
                other.muscles[0] != exercise.muscles[0],
                other.key in taken,
                other.pattern != exercise.pattern,
                self._penalty[other.key] + (other.equipment == exercise.equipment),
            ),
            default=None,
        )
