"""Which workout falls on a date, once some have been moved."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta

from planner.core.workout.plan import WorkoutDay, WorkoutPlan

MOVES_WITHIN_DAYS = 6


class Schedule:
    def __init__(self, plan: WorkoutPlan, moves: Mapping[date, date]) -> None:
        """`moves` lead from a date to the one whose workout it took. An earlier programme's are ignored."""
        self.plan = plan
        self._moves = {day: origin for day, origin in moves.items() if plan.day_on(origin)}

    def origin_of(self, day: date) -> date | None:
        """The date for which this day's workout was first planned."""
        if day in self._moves:
            return self._moves[day]
        return day if self.plan.day_on(day) and self.moved_to(day) is None else None

    def moved_to(self, origin: date) -> date | None:
        return next((day for day, each in self._moves.items() if each == origin), None)

    def on(self, day: date) -> WorkoutDay | None:
        origin = self.origin_of(day)
        return self.plan.day_on(origin) if origin else None

    def between(self, first: date, last: date) -> list[tuple[date, WorkoutDay]]:
        days = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
        return [(day, workout) for day in days if (workout := self.on(day))]

    def free_days(self, today: date) -> list[date]:
        days = (today + timedelta(days=offset) for offset in range(MOVES_WITHIN_DAYS + 1))
        return [day for day in days if self.on(day) is None]

    def last_missed(self, today: date, trained: Collection[date]) -> tuple[date, WorkoutDay] | None:
        """The latest workout before today, if nothing has been logged since it was due."""
        past = self.between(today - timedelta(days=MOVES_WITHIN_DAYS), today - timedelta(days=1))
        return past[-1] if past and all(day < past[-1][0] for day in trained) else None

    def block_is_over(self, today: date) -> bool:
        """The day of its last workout has passed."""
        return not self.between(today, self.plan.ends_on)
