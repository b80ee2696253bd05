"""Which exercises are open to a person, and which a coach would reach for first."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from planner.core.workout.exercises import Exercise, exercise_library
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.vocabulary import LEVEL_ORDER, MAIN_LIFTS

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
_MAIN_LIFT_FOR_STRENGTH = -12.0
# Heavy deadlifts take long to recover from.
_ONCE_A_WEEK = "barbell_deadlift"
_SHORT_SESSION_MINUTES = 25


def is_possible(exercise: Exercise, preferences: WorkoutPreferences) -> bool:
    has_equipment = set(preferences.available_equipment).issuperset(exercise.equipment)
    return has_equipment and preferences.spared.isdisjoint(exercise.loads)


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
            if preferences.block and exercise.type == "isolation":
                luck = random.Random(f"{luck}/{preferences.block}").random() * _CHANCE_WHEN_ASKED_FOR_OTHERS
            is_main = preferences.lifts_heavy and exercise.key in MAIN_LIFTS
            if (
                equipment.issuperset(exercise.equipment)
                and spared.isdisjoint(exercise.loads)
                and (is_main or LEVEL_ORDER.index(exercise.level) <= self._level)
                and (exercise.pattern != "pelvic_floor" or "pregnancy" in spared)
                and exercise.key not in preferences.excluded
                and not exercise.on_request
            ):
                self._by_pattern[exercise.pattern].append(exercise)
                self._penalty[exercise.key] = (
                    self._unfitness(exercise) + luck + _MAIN_LIFT_FOR_STRENGTH * is_main
                )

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

    def best_of(self, named: Collection[Exercise]) -> Exercise:
        """Of the variants of one exercise: the plainest at the person's level, if there is one."""
        return min(
            named,
            key=lambda each: (
                LEVEL_ORDER.index(each.level) > self._level,
                each.easy,
                self._unfitness(each),
                len(each.key),
            ),
        )

    def ranked(self, pattern: str, taken: Collection[str] = ()) -> list[Exercise]:
        """The best first, given what the week already holds."""
        repeat = _REPEAT[self._preferences.fitness_level]

        def penalty(exercise: Exercise) -> float:
            repeats = 0 if exercise.type == "cardio" and not exercise.equipment else self.used[exercise.key]
            is_spent = repeats >= (1 if exercise.key == _ONCE_A_WEEK else 2) and exercise.key in MAIN_LIFTS
            return (
                self._penalty[exercise.key]
                + repeat * min(repeats, 2)
                - 2 * _MAIN_LIFT_FOR_STRENGTH * is_spent
            )

        return sorted((each for each in self._by_pattern[pattern] if each.key not in taken), key=penalty)

    def substitute(self, exercise: Exercise, taken: Collection[str]) -> Exercise | None:
        """The nearest other exercise; if possible, one that is not in the same workout."""
        others = self._by_pattern[exercise.pattern]
        if all(other.key in taken for other in others) and exercise.pattern != "pelvic_floor":
            everything = (other for group in self._by_pattern.values() for other in group)
            others = [
                other
                for other in everything
                if other.is_lift == exercise.is_lift and other.pattern != "pelvic_floor"
            ]
        return min(
            (other for other in others if other.key not in (exercise.key, *self._preferences.swaps)),
            key=lambda other: (
                other.muscles[0] != exercise.muscles[0],
                other.key in taken,
                other.pattern != exercise.pattern,
                self._penalty[other.key] + (other.equipment == exercise.equipment),
            ),
            default=None,
        )
