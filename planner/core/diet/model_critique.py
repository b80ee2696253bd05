"""Which of a model's requests to a diet plan the message bears out."""

from dataclasses import dataclass

from planner.core.diet import requests as asks
from planner.core.diet.plan import DietPlan
from planner.core.diet.sentences import sentence
from planner.core.language.reading import Choice
from planner.core.model_critique import Critique
from planner.core.vocabulary import suits
from planner.core.workout.requests import SetGoal


@dataclass(frozen=True, kw_only=True)
class DietCritique(Critique[asks.DietRequest]):
    plan: DietPlan
    shows_numbers: bool = True

    def is_named(self, request: asks.DietRequest) -> bool:
        match request:
            case asks.ChangeFigure(amount=float()):
                return request.amount in self.named.numbers
            case asks.SetMeals():
                return request.count in self.named.numbers
            case asks.SetCookingTime():
                return request.minutes in self.named.numbers
            case asks.ChangeDislikes():
                return all(map(self.named.has_word_of, request.foods))
            case asks.SetDiet():
                # A stricter diet is safe to try. A looser one could put meat before a vegetarian.
                return suits(request.diet, self.plan.diet_type) and self.speaks_of(sentence(request))
            # These are facts about the person, so a button confirms them.
            case SetGoal() | asks.SetWeight():
                return False
        return self.speaks_of(sentence(request))

    def offer(self, request: asks.DietRequest) -> Choice:
        return Choice.saying(sentence(request))
