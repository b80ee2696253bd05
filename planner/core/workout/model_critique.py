"""Which of a model's requests to a programme the message bears out."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.core.language.reading import Choice
from planner.core.model_critique import Critique
from planner.core.workout import requests as asks
from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.sentences import sentence


@dataclass(frozen=True, kw_only=True)
class WorkoutCritique(Critique[asks.WorkoutRequest]):
    plan: WorkoutPlan

    def is_named(self, request: asks.WorkoutRequest) -> bool:
        named = self.named
        match request:
            case asks.SetWeekdays():
                return named.days.issuperset(request.weekdays)
            case asks.MoveWorkout():
                return named.days >= {request.source, request.target}
            case asks.SetDays():
                return request.count in named.numbers
            case asks.SetMinutes():
                return request.minutes in named.numbers
            case asks.DropExercises() | asks.AddExercise():
                return self._names_one_of(request.exercises)
            case asks.SwapExercise():
                return self._names_one_of(request.old)
            case asks.SetSetsAndReps():
                return named.numbers.issuperset(filter(None, (request.sets, request.reps, request.most_reps)))
            case asks.TellConcern():
                return named.has_word_of(request.words)
            # These reach the person's targets or take a safeguard away, so a button confirms them.
            case asks.SetGoal() | asks.ChangeLimitation(how="lift"):
                return False
        return self.speaks_of(sentence(request))

    def offer(self, request: asks.WorkoutRequest) -> Choice:
        for field in ("exercises", "old", "new"):
            for key in getattr(request, field, ()):
                if key not in exercise_library():
                    raise KeyError(key)
        return Choice.saying(sentence(request))

    def _names_one_of(self, keys: Sequence[str]) -> bool:
        library = exercise_library()
        return any(self.named.has_word_of(str(library[key].name)) for key in keys if key in library)
