"""A model's part in a critique of a week: the dishes that it is shown, and what it is trusted with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from planner.core.dishes import Dish
from planner.core.language.mentions import Mentions, Surroundings, mentions_in
from planner.core.language.reading import Choice
from planner.core.model_critique import Critique
from planner.core.values import Notice
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import requests as asks
from planner.core.week.checks import breaches, days_too_recent, effort_gap, why_not_offered
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish, is_called, meets
from planner.core.week.dislikes import shunned
from planner.core.week.edits.edited_slots import key_of
from planner.core.week.edits.operation_builder import OperationBuilder
from planner.core.week.plan import SlotKey, Week
from planner.core.week.requests import WeekRequest
from planner.core.week.sentences import choice_for

_MOST_NAMED = 12
_MOST_FOR_A_WISH = 8
_MOST_WISHES = 6
_NO_DISH = {"empty", "eat_out"}


@dataclass(frozen=True, kw_only=True)
class WeekCritique(Critique[WeekRequest]):
    week: Week
    context: WeekContext

    def mentions_in(self, text: str) -> Mentions:
        context, dates = self.context, [self.week.date_of(day) for day in self.week.day_order]
        names = {eater.id: eater.name for eater in context.eaters}
        return mentions_in(text, Surroundings(names, context.speaker_id, dates, context.today))

    def offer(self, request: WeekRequest) -> Choice:
        return choice_for(request, self.context)

    def changes_nothing(self, request: WeekRequest) -> bool:
        """What outlives the week is only ever offered, and a dish that may not be served is refused."""
        return isinstance(request, asks.Ask | asks.Lasting) or self._is_barred(request)

    def is_named(self, request: WeekRequest) -> bool:
        if isinstance(request, asks.Undo):
            return self.named.refers_back
        if not self._people_are_named(request) or self.broken_rule(request):
            return False
        if self._named_slots.issuperset(self.slots_of(request)):
            return True
        return not (self.named.days or self.named.meals) and self._is_named_by_its_subject(request)

    def agrees(self, request: WeekRequest, own: WeekRequest) -> bool:
        if getattr(request, "member_id", None) != getattr(own, "member_id", None):
            return False
        ours, theirs = self.slots_of(own), self.slots_of(request)
        if ours and theirs and ours.isdisjoint(theirs):
            return False
        match request, own:
            case asks.SetDish(), asks.ChangeDish() | asks.Restrict():
                dish = self.context.dishes.get(request.meal_id)
                return dish is not None and all(meets(dish, own.wish, self._dish_in(key)) for key in theirs)
            case asks.SetDish(), asks.Exchange():
                return request.meal_id in [self.week.slot(key).meal_id for key in ours - theirs]
            case asks.SetDish() | asks.SetSide(), asks.SetDish() | asks.SetSide() | asks.Batch():
                return request.meal_id == own.meal_id
            case asks.ChangeDish() | asks.Restrict(), asks.ChangeDish() | asks.Restrict() | asks.SetDish():
                return True
            case asks.Mark(), asks.Mark():
                return request.mark == own.mark or {request.mark, own.mark} == _NO_DISH
            case asks.Portions(), asks.Portions():
                return request.change == own.change
        return type(request) is type(own)

    def adds_to(self, request: WeekRequest, own: WeekRequest) -> bool:
        """The model may choose the dish where the person only said what it is to be like."""
        is_a_choice = isinstance(request, asks.SetDish) and isinstance(own, asks.ChangeDish | asks.Restrict)
        return is_a_choice and self.slots_of(request) <= self.slots_of(own)

    def slots_of(self, request: WeekRequest) -> set[SlotKey]:
        """Those that it would touch."""
        if isinstance(request, asks.OneMeal):
            return {request.key}
        if isinstance(request, asks.Portions):
            main = self.context.rules.main_meal
            return {(day, main) for day in request.days or range(7)}
        if isinstance(request, asks.ChangeDish):
            return set(request.keys(self.week, (self.context.rules.main_meal,)))
        if isinstance(request, asks.Edit):
            builder = OperationBuilder(self.week, self.context)
            builder.take(request)
            return set(map(key_of, builder.operations))
        if isinstance(request, asks.Ask | asks.Lasting):
            return set()
        return {slot.key for slot in self.week.slots}

    def broken_rule(self, request: WeekRequest) -> Notice | None:
        """A rule of taste gives way to a dish that the person named, but not to one that a model chose."""
        dish = self.context.dishes.get(getattr(request, "meal_id", None) or 0)
        if not isinstance(request, asks.SetDish) or dish is None or self.named.has_word_of(dish.name):
            return None
        wants_ease = any(getattr(own, "wish", Wish()).easier for own in self.own.requests)
        for key in self.slots_of(request):
            present = self._dish_in(key)
            # A repeat is judged when all changes are made, since an exchange passes through one.
            waived = {"repeat", "dislike"}
            if wants_ease and present and dish.effort < present.effort:
                waived.add("effort")
            for breach in breaches(dish, key, self.week.slots, self.context):
                if breach.code not in waived:
                    return breach
        return None

    def _is_barred(self, request: WeekRequest) -> bool:
        if not isinstance(request, asks.SetDish | asks.SetSide) or request.meal_id is None:
            return False
        dish = self.context.dishes.get(request.meal_id)
        is_shared = not getattr(request, "member_id", None)
        return dish is None or (is_shared and not self.context.shared.allows(dish.composition))

    def _people_are_named(self, request: WeekRequest) -> bool:
        named = self.named.people
        if isinstance(request, asks.Attend):
            return named.issuperset([*request.away, *request.home])
        if member_id := getattr(request, "member_id", None):
            return member_id in named
        if isinstance(request, asks.Mark) and any(getattr(own, "away", ()) for own in self.own.requests):
            # One person's absence does not empty the table.
            return any(self.agrees(request, own) for own in self.own.requests)
        # "Something else for Zoe" is not about the family's dish.
        is_for_one = any(each != self.context.speaker_id for each in self.mentions_in(self.text).people)
        return not (is_for_one and hasattr(request, "member_id")) or any(
            self.agrees(request, own) for own in self.own.requests
        )

    @cached_property
    def _named_slots(self) -> set[SlotKey]:
        """By their day, their meal or their dish."""
        named, slots = self.named, self.week.slots
        days, meals = named.days or range(7), named.meals or MAIN_MEALS
        placed = {s.key for s in slots if s.day_index in days and s.meal_type in meals}
        by_dish = {s.key for s in slots if (dish := self._dish_in(s.key)) and self._is_spoken_of(dish)}
        by_reader = [self.slots_of(own) for own in self.own.requests if not isinstance(own, asks.Undo)]
        return (placed if named.days or named.meals else by_dish).union(*by_reader)

    def _is_spoken_of(self, dish: Dish) -> bool:
        return self.named.has_word_of(dish.name) or any(is_called(dish, food) for food in self.named.foods)

    def _is_named_by_its_subject(self, request: WeekRequest) -> bool:
        """Where no day or meal is named, a food, a figure or a person may be."""
        named = self.named
        match request:
            case asks.Restrict() | asks.ChangeDish(times=int()):
                foods = (*request.wish.with_words, *request.wish.without_words)
                return (
                    all(map(named.has_word_of, foods))
                    if foods
                    else request.wish.most_minutes in named.numbers
                )
            case asks.SetDish():
                dish = self.context.dishes[request.meal_id]
                return len(self.slots_of(request)) == 1 and named.has_word_of(dish.name)
            case asks.Budget():
                return request.most in named.numbers
            case asks.Portions():
                return request.member_id is not None
        return False

    def _dish_in(self, key: SlotKey) -> Dish | None:
        meal_id = self.week.slot(key).meal_id or 0
        return self.context.dishes.get(meal_id) or self.week.dishes.get(meal_id)

    @cached_property
    def library(self) -> list[Dish]:
        """All that may be planned. Those that keep the rules come first, and the meals take turns."""
        context, turns = self.context, Counter[tuple[str, int]]()

        def place(dish: Dish) -> tuple[int, float]:
            cost = _cost(dish, context)
            turns[dish.meal_type, cost] += 1
            # Most critiques are about dinner.
            return cost, turns[dish.meal_type, cost] / {"dinner": 2, "side": 0.3}.get(dish.meal_type, 1)

        dishes = [
            dish
            for dish in context.dishes.values()
            if dish.meal_type in (*MAIN_MEALS, "side")
            and context.shared.allows(dish.composition)
            and not why_not_offered(dish, context)
        ]
        # The ids are scattered, since neighbours in a library are alike.
        dishes.sort(key=lambda dish: (not dish.favourite, not dish.own, dish.id * 2654435761 % 2**32))
        return sorted(dishes, key=place)

    def called_for(self) -> Iterator[Dish]:
        """Dishes that this message names or wishes for, which even a short prompt should have."""
        shared = {dish.id: self.named.words_shared_with(dish.name) for dish in self.library}
        yield from sorted((d for d in self.library if shared[d.id]), key=lambda d: -shared[d.id])[
            :_MOST_NAMED
        ]
        wishes: Sequence[asks.ChangeDish] = [r for r in self.own.requests if isinstance(r, asks.ChangeDish)]
        for request in wishes[:_MOST_WISHES]:
            key = min(self.slots_of(request))
            types, present = self.context.rules.filed_under(key[1]), self._dish_in(key)
            fitting = [d for d in self.library if d.meal_type in types and meets(d, request.wish, present)]
            yield from fitting[:_MOST_FOR_A_WISH]


def _cost(dish: Dish, context: WeekContext) -> int:
    meal: MainMeal = next((meal for meal in MAIN_MEALS if meal == dish.meal_type), "dinner")
    meal = context.rules.course(meal)
    return (
        bool(days_too_recent(dish, meal, context))
        + bool(shunned(dish, context))
        + (dish.meal_type != "side" and all(effort_gap(dish, (day, meal), context) for day in range(7)))
    )
