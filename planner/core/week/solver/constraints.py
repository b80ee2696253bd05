"""Filling a week's open slots so that the rules hold, or bend as little as they can.

Each meal of the day is an assignment problem: dishes to slots, at a cost for each rule that bends. It is
solved exactly, for dinner once for each way of placing red meat, so no week that exists is missed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from planner.core.dishes import Dish
from planner.core.vocabulary import MainMeal
from planner.core.week import checks, traits
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_asked_out
from planner.core.week.dislikes import shunned
from planner.core.week.leftovers import cooking_date
from planner.core.week.plan import FRIDGE_DAYS, Slot, Week
from planner.core.week.portions.diner import Diner
from planner.core.week.sides import usual_sides
from planner.core.week.solver import scoring
from planner.core.week.solver.assignment import cheapest_assignment

Costs = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Each outweighs a whole week of all those above it, which gives the order of bending.
NOT_KEEPING = 1
DAY_TOO_RECENT = 10
RECENCY = 10**4
NOT_LASTING = 10**5
EFFORT_STEP = 10**6
EFFORT = 10**8
TIME = 10**9
DISLIKE = 10**10
FURTHER_REPEAT = 10**11
REPEAT = 10**13
SUITS_NOBODY = 10**14
EMPTY = 10**15
FORBIDDEN = 10**17


@dataclass(eq=False)
class SlotGroup:
    """Slots that get the same dish: one as a rule, and several in a rotation."""

    slots: list[Slot]
    costs: Costs
    """Of each dish of its `MealOptions`, repeats apart."""
    pick: int | None = None
    later: list[Slot] = field(default_factory=list)
    """The open meals that its leftovers fill, if its dish keeps."""

    @property
    def days(self) -> list[int]:
        """On which its dish is this meal of the day."""
        meal_type = self.slots[0].meal_type
        return [slot.day_index for slot in self.slots + self.later if slot.meal_type == meal_type]


class MealOptions:
    """The dishes that one meal of the day may have, and which of them each open slot has got."""

    def __init__(self, meal_type: MainMeal, week: Week, context: WeekContext, chance: Random) -> None:
        self.meal_type, self.week, self.context, self.chance = meal_type, week, context, chance
        self.rules, types = context.rules.of(meal_type), context.rules.filed_under(meal_type)
        drawn = [
            (scoring.luck(chance), dish)
            for _, dish in sorted(context.dishes.items())
            if self.rules.planned
            and dish.meal_type in types
            and context.shared.allows(dish.composition)
            and not (checks.why_not_offered(dish, context) or is_asked_out(dish, context.leanings))
            and not traits.cross_reacts(dish, context.shared.allergies)
        ]
        drawn.sort(key=lambda pair: pair[0] + scoring.rank(pair[1], context))
        self.dishes = dishes = [dish for _, dish in drawn]
        self.luck = np.array([luck for luck, _ in drawn])
        is_main = meal_type == context.rules.main_meal
        self.red = np.array([dish.red_meat and is_main for dish in dishes], dtype=bool)
        self.keeps = np.array([dish.keeps for dish in dishes], dtype=bool)
        self._efforts = np.array([dish.effort for dish in dishes], dtype=np.int64)
        self._can_be_too_easy = np.array([not checks.is_never_too_easy(dish) for dish in dishes], dtype=bool)
        self._dish_costs = np.array([self._dish_cost(dish) for dish in dishes], dtype=np.int64)
        self._lasting: dict[bool, Flags] = {}
        self.turns: list[SlotGroup] = []
        self.uses_left: Costs = np.zeros(0, dtype=np.int64)
        """How many turns each dish may take without a repeat."""
        self._red_days: list[int] = []

    def open(
        self, groups: Sequence[list[Slot]], held: Sequence[tuple[Slot, Dish]], diners: Sequence[Diner]
    ) -> None:
        """Set the slots to fill, around those that already hold a dish."""
        apart = [diner for diner in diners if diner.eats_apart]
        suited = {d.id: np.array([d.may_share(dish) for dish in self.dishes], dtype=bool) for d in apart}
        self.turns = [
            SlotGroup(slots, np.sum([self._slot_costs(slot, diners, suited) for slot in slots], axis=0))
            for slots in groups
        ]
        used = Counter(dish.id for slot, dish in held if not slot.leftovers)
        allowed = 1 if self.rules.rotation else self.rules.max_repeats
        self.uses_left = np.array([allowed - used[dish.id] for dish in self.dishes], dtype=np.int64)
        main_meal = self.context.rules.main_meal
        self._red_days = [s.day_index for s, dish in held if dish.red_meat and s.meal_type == main_meal]

    def fill(self, for_leftovers: bool = False) -> int:
        """Pick for every turn, at the least cost, which is returned. Dinners may prefer what keeps."""
        if not self.turns or not self.dishes:
            return EMPTY * sum(len(turn.slots) for turn in self.turns)
        costs, dish_of = self._columns(for_leftovers)
        red = self.red[dish_of]
        least, picks = self._assigned(costs, dish_of)
        best = least, picks
        if not self.red_meat_allows([t for t, p in zip(self.turns, picks, strict=True) if self._is_red(p)]):
            best = FORBIDDEN, picks
            for red_turns in self._red_meat_placings():
                barred = np.array([turn not in red_turns for turn in self.turns])[:, None] & red
                best = min(
                    best, self._assigned(np.where(barred, FORBIDDEN, costs), dish_of), key=lambda b: b[0]
                )
                if best[0] == least:
                    break
        for turn, pick in zip(self.turns, best[1], strict=True):
            turn.pick = pick
        return best[0]

    def red_meat_allows(self, red_turns: Sequence[SlotGroup]) -> bool:
        """Standing and locked dinners count, though they may themselves be over the limit."""
        rules = self.context.rules
        new = [checks.day_offset(day, self.context) for turn in red_turns for day in turn.days]
        days = new + [checks.day_offset(day, self.context) for day in self._red_days]
        if new and len(days) > rules.red_meat_dinners:
            return False
        return rules.red_meat_consecutive or not any(abs(one - other) == 1 for one in new for other in days)

    def alternatives(self, turn: SlotGroup) -> Flags:
        """The dishes that this turn could have without any rule bending further."""
        assert turn.pick is not None
        others = [other for other in self.turns if other is not turn and other.pick is not None]
        taken = np.bincount([o.pick for o in others if o.pick is not None], minlength=len(self.dishes))
        free: Flags = (turn.costs <= turn.costs[turn.pick]) & (taken < self.uses_left)
        if not self.red_meat_allows([turn, *(other for other in others if self._is_red(other.pick))]):
            free &= ~self.red
        if turn.later:
            free &= self.keeps == self.keeps[turn.pick]
        free[turn.pick] = True
        return free

    def slots_of(self, turn: SlotGroup) -> list[Slot]:
        """Every slot in which the turn's dish is eaten."""
        return turn.slots + (turn.later if turn.pick is not None and self.keeps[turn.pick] else [])

    def may_exchange(self, one: SlotGroup, other: SlotGroup) -> bool:
        """Whether they can have each other's dish without any rule bending further."""
        first, second = one.pick, other.pick
        if first is None or second is None or self.red[first] != self.red[second]:
            return False
        same_cost = one.costs[first] + other.costs[second] == one.costs[second] + other.costs[first]
        return bool(same_cost and self.keeps[first] == self.keeps[second])

    def spread_repeats(self) -> None:
        """Exchange dishes, where that costs nothing, so that none comes on two days in a row."""
        for one, other in combinations(self.turns, 2):
            if (before := self._runs()) and self.may_exchange(one, other):
                one.pick, other.pick = other.pick, one.pick
                if self._runs() >= before:
                    one.pick, other.pick = other.pick, one.pick

    def _runs(self) -> int:
        return sum(one.pick == other.pick for one, other in pairwise(self.turns))

    def _is_red(self, pick: int | None) -> bool:
        return pick is not None and bool(self.red[pick])

    def _dish_cost(self, dish: Dish) -> int:
        days = checks.days_too_recent(dish, self.meal_type, self.context)
        dislike = bool(shunned(dish, self.context))
        return RECENCY * (days > 0) + DAY_TOO_RECENT * days + DISLIKE * dislike

    def _slot_costs(self, slot: Slot, diners: Sequence[Diner], suited: dict[int, Flags]) -> Costs:
        least, most = self.rules.effort[slot.day_index]
        gap = np.maximum(np.maximum((least - self._efforts) * self._can_be_too_easy, self._efforts - most), 0)
        limits = (self.rules.hands_on_minutes, self.context.rules.minutes_allowed(*slot.key))
        costs: Costs = self._dish_costs + EFFORT * (gap > 0) + EFFORT_STEP * gap
        if any(limits):
            costs += TIME * (self._minutes > np.array([[limit or np.inf] for limit in limits])).any(axis=0)
        if not self.context.rules.bend:
            costs = np.where(costs > 0, FORBIDDEN, 0)
        if made_on := cooking_date(slot.key, self.week, self.context):
            costs = costs + NOT_LASTING * ~self._lasts((self.week.date_of(slot.day_index) - made_on).days)
        if self.week.date_of(slot.day_index) == self.context.today:
            # It may be too late to start a slow cooker or a soak.
            costs = costs + NOT_LASTING * np.array([dish.is_unattended for dish in self.dishes], dtype=bool)
        present = [diner for diner in diners if diner.attends(slot)]
        if present and all(diner.id in suited for diner in present):
            costs = costs + SUITS_NOBODY * ~np.any([suited[diner.id] for diner in present], axis=0)
        if present and all(diner.packs(slot) for diner in present):
            costs = costs + NOT_LASTING * ~np.array([traits.is_packable(d) for d in self.dishes], dtype=bool)
        return costs

    @cached_property
    def _minutes(self) -> Costs:
        """Hands-on in the first row, and to the table in the second."""
        return np.array([checks.minutes_of(dish, self.context) for dish in self.dishes]).reshape(-1, 2).T

    def _lasts(self, days: int) -> Flags:
        """With its sides, which go in the same box."""
        if (is_frozen := days > FRIDGE_DAYS) not in self._lasting:
            plates = ([dish, *usual_sides(dish, self.context)] for dish in self.dishes)
            found = [all(traits.is_for_boxes(dish, days) for dish in plate) for plate in plates]
            self._lasting[is_frozen] = np.array(found, dtype=bool)
        return self._lasting[is_frozen]

    def _columns(self, for_leftovers: bool) -> tuple[Costs, NDArray[np.intp]]:
        """A column for each use of each dish, cut down to those that an optimal answer can need."""
        count = len(self.turns)
        beyond = np.arange(count)[:, None] - self.uses_left
        repeat = REPEAT + FURTHER_REPEAT * np.minimum(beyond, 7) if self.context.rules.bend else FORBIDDEN
        # A later meal that is the same meal of the day has no dish of its own to fall back on.
        relying = [len(t.later) if for_leftovers else len(t.days) - len(t.slots) for t in self.turns]
        first = np.array([turn.costs for turn in self.turns]) + NOT_KEEPING * np.outer(relying, ~self.keeps)
        costs = (first[:, None, :] + np.where(beyond >= 0, repeat, 0)).reshape(count, -1)
        dish_of = np.tile(np.arange(len(self.dishes)), count)
        # The other turns can take at most all but one of a turn's cheapest, red or not.
        kinds = [(self.red[dish_of] == red).nonzero()[0] for red in (False, True)]
        cheapest = [kind[costs[:, kind].argsort(axis=1, kind="stable")[:, :count]].ravel() for kind in kinds]
        columns = sorted(set(np.concatenate(cheapest).tolist()))
        return np.minimum(costs[:, columns], FORBIDDEN), dish_of[columns]

    def _assigned(self, costs: Costs, dish_of: NDArray[np.intp]) -> tuple[int, list[int | None]]:
        count = len(self.turns)
        rows = [
            row + [EMPTY * len(t.slots)] * count for row, t in zip(costs.tolist(), self.turns, strict=True)
        ]
        columns = cheapest_assignment(rows)
        total = sum(row[column] for row, column in zip(rows, columns, strict=True))
        return total, [int(dish_of[column]) if column < len(dish_of) else None for column in columns]

    def _red_meat_placings(self) -> Iterator[Sequence[SlotGroup]]:
        """Each largest set of turns that may have red meat, in a random order."""
        found: list[set[SlotGroup]] = []
        for size in range(min(len(self.turns), self.context.rules.red_meat_dinners), -1, -1):
            placings = list(combinations(self.turns, size))
            self.chance.shuffle(placings)
            for placing in placings:
                if self.red_meat_allows(placing) and not any(larger.issuperset(placing) for larger in found):
                    found.append(set(placing))
                    yield placing
