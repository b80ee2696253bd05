"""Which of a model's requests to a day of recipes the message bears out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from planner.core.day.plan import Day
from planner.core.day.requests import AskMeal, ChangeMeal, DayRequest, sentence_for
from planner.core.language.reading import Choice, Reading
from planner.core.model_critique import Critique
from planner.core.week.dish_filter import Wish


@dataclass(frozen=True, kw_only=True)
class DayCritique(Critique[DayRequest]):
    day: Day
    meal_time: str
    """The meal under which it was written."""
    shows_numbers: bool = True

    def changes_nothing(self, request: DayRequest) -> bool:
        return isinstance(request, AskMeal)

    def weighed(
        self, proposed: Iterable[DayRequest], question: str = "", answer: str = ""
    ) -> Reading[DayRequest]:
        """The model decides, and only the part of the wish that the code can check is kept."""
        requests = [
            each.replace(note=each.note or self.text) if isinstance(each, ChangeMeal) else each
            for each in proposed
        ]
        own_changes = [each for each in self.own.requests if isinstance(each, ChangeMeal)]
        if not own_changes:
            return super().weighed(requests, question, answer)
        alone = replace(self, own=Reading(tuple(each for each in own_changes if each.wish != Wish())))
        return (
            self.own
            if (reading := Critique.weighed(alone, requests, question, answer)) == Reading()
            else reading
        )

    @property
    def is_read_whole(self) -> bool:
        return super().is_read_whole and all(map(self.changes_nothing, self.own.requests))

    def agrees(self, request: DayRequest, own: DayRequest) -> bool:
        return isinstance(request, AskMeal) and isinstance(own, AskMeal)

    def is_named(self, request: DayRequest) -> bool:
        named = self.named
        times = {
            budget.meal_time
            for budget in self.day.budgets
            if budget.meal_time == self.meal_time or budget.meal_type in named.meals or named.everything
        }
        foods = (
            (*request.wish.with_words, *request.wish.without_words) if isinstance(request, ChangeMeal) else ()
        )
        return self._meals_of(request) <= times and all(map(self.speaks_of, foods))

    def offer(self, request: DayRequest) -> Choice:
        times = request.meal_times or tuple(budget.meal_time for budget in self.day.budgets)
        return Choice.saying(sentence_for(request.replace(meal_times=times)))

    def _meals_of(self, request: DayRequest) -> set[str]:
        return set(request.meal_times or [budget.meal_time for budget in self.day.budgets])
