"""A week while it is being filled, and the limits that every addition is held to."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from planner.core.workout.choice import Chooser
from planner.core.workout.dose import Dose, Entry
from planner.core.workout.exercises import Exercise
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.splits import Template, schedule
from planner.core.workout.vocabulary import MOVEMENT_OF

LEAST_SHARE = 0.6
MOST_IMBALANCE = 1.5
WELL_USED = 0.8
_RECOVERY_WARM_UP_MINUTES = 3
_ORDER = ("compound", "isolation", "cardio", "flexibility")
_HEAVY_REPS = 6

Test = Callable[[Exercise], bool]


@dataclass
class WorkoutDraft:
    weekday: int
    template: Template
    warm_up_minutes: int
    session_minutes: int
    entries: list[Entry] = field(default_factory=list)

    @property
    def recovery(self) -> bool:
        return self.template.region == "recovery"

    @property
    def lifts(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.exercise.is_lift]

    @property
    def in_order(self) -> list[Entry]:
        """Heavy lifts first, and the trunk last, since the others need it fresh. Then any circuit."""
        return sorted(
            self.entries,
            key=lambda each: (
                each.in_circuit or not each.exercise.is_lift,
                _ORDER.index(each.exercise.type),
                not (each.reps and each.reps[1] <= _HEAVY_REPS),
                each.exercise.pattern == "pelvic_floor",
                each.exercise.pattern == "core",
            ),
        )

    @property
    def keys(self) -> set[str]:
        return {entry.exercise.key for entry in self.entries}

    def spare_seconds(self, share: float = 1) -> int:
        """Before that share of the session is used."""
        usable = round(self.session_minutes * 60 * share) - self.warm_up_minutes * 60
        return usable - sum(entry.seconds for entry in self.entries)


class ProgrammeDraft:
    def __init__(self, preferences: WorkoutPreferences, seed: int) -> None:
        self.preferences = preferences
        self.chooser = Chooser(preferences, seed)
        self.dose = Dose(preferences)
        self.days = [
            WorkoutDraft(
                weekday,
                template,
                _RECOVERY_WARM_UP_MINUTES if template.region == "recovery" else self.dose.warm_up_minutes,
                preferences.duration_minutes,
            )
            for weekday, template in schedule(preferences).items()
        ]
        self.lifting_days = [day for day in self.days if not day.recovery]

    @property
    def entries(self) -> list[Entry]:
        return [entry for day in self.days for entry in day.entries]

    def add(self, day: WorkoutDraft, entry: Entry) -> None:
        day.entries.append(entry)
        self.chooser.used[entry.exercise.key] += 1

    def shares(self) -> dict[str, Test]:
        """The kinds of exercise that must make up 60% of this person's week."""
        shares: dict[str, Test] = {}
        if self.preferences.fitness_level == "beginner":
            shares["compound"] = lambda exercise: exercise.type == "compound"
        if self.preferences.mostly_bodyweight:
            shares["bodyweight"] = lambda exercise: not exercise.equipment
        if self.preferences.location == "gym":
            shares["equipment"] = lambda exercise: bool(exercise.equipment)
        return shares

    def share(self, counts: Test, others: int = 0) -> float:
        entries = self.entries
        return sum(counts(entry.exercise) for entry in entries) / max(1, len(entries) + others)

    def keeps_shares(self, exercise: Exercise) -> bool:
        return all(
            counts(exercise) or self.share(counts, 1) >= LEAST_SHARE for counts in self.shares().values()
        )

    def spare_sets(self, day: WorkoutDraft, exercise: Exercise) -> int:
        """How many more sets of it are wise, for the day and for its muscle."""
        volume, muscle = self.dose.volume, exercise.muscles[0]
        lifts = (entry for each in self.days for entry in each.lifts)
        weekly = sum(entry.sets for entry in lifts if entry.exercise.muscles[0] == muscle)
        return min(volume.sets_a_day - sum(entry.sets for entry in day.lifts), volume.sets_a_muscle - weekly)

    def sets_by_movement(self) -> Counter[str]:
        sets: Counter[str] = Counter()
        for entry in self.entries:
            sets[MOVEMENT_OF.get(entry.exercise.pattern, "")] += entry.sets
        return sets
