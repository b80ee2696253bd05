"""Among the menus that keep the rules equally well, finding one with a low score.

A quick estimate chooses each dish in turn, given the others. Then real plates are fitted, and where a day
is off target other dishes are tried. Effort is bounded by counts, never by a clock, so a seed repeats.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations

import numpy as np

from planner.core.dishes import Dish
from planner.core.week.leftovers import cooking_date
from planner.core.week.plan import Slot, SlotKey
from planner.core.week.portions.assign import Plating, Served
from planner.core.week.portions.optimise import Floats, Indices
from planner.core.week.sides import sides_for
from planner.core.week.solver import scoring
from planner.core.week.solver.constraints import MealOptions, SlotGroup
from planner.core.week.solver.shortlist import Larder, Shortlist, plates_of

TRIES_A_DAY = 16
REPAIR_FITS = 50
KCAL_A_HEAD = 2000


@dataclass(eq=False)
class _Place:
    """Slots that hold one dish, and the dishes that they may hold instead."""

    keys: list[SlotKey]
    facts: Shortlist
    eaten: Floats
    made: Floats
    row: int = 0
    stock: Floats | None = None
    """By food: the grams at home that are good on the day when it is cooked."""


@dataclass(eq=False)
class _Open:
    choice: MealOptions
    turn: SlotGroup
    picks: Indices
    """For each row of the shortlist, its place among the choice's dishes."""
    place: _Place
    cost: Floats
    """The part of the score that the rest of the week does not change."""


class Search:
    def __init__(
        self, choices: Sequence[MealOptions], slots: Sequence[Slot], plating: Plating, thrift: float
    ) -> None:
        """`slots` hold the dishes that the choices have picked so far."""
        self.plating, self.diners, self.context = plating, plating.diners, plating.context
        self._thrift = thrift
        self.slots = {slot.key: slot for slot in slots}
        self._dishes = {slot.key: dish for slot in slots if (dish := plating.dish(slot.meal_id))}
        self._shares = {
            slot.key: np.array(
                [[d.shares[slot.meal_type] if d.attends(slot) else 0] for d in self.diners]
            ).reshape(-1, 1)
            for slot in slots
        }
        self._bounds = (
            np.array([diner.strain_bounds for diner in self.diners]).reshape(-1, 2, 4).swapaxes(0, 1)
        )
        heads = [
            d.targets.nutrients.kcal / KCAL_A_HEAD if d.targets else d.eater.portion for d in self.diners
        ]
        self._heads = max(1.0, sum(heads))
        self._open: list[_Open] = []
        self._places: dict[SlotKey, _Place] = {}
        self._lay_out(choices)
        self._listed = sum(p.facts.grams(p.row, p.made) for p in dict.fromkeys(self._places.values()))
        self._fits_left = REPAIR_FITS

    def _lay_out(self, choices: Sequence[MealOptions]) -> None:
        turns = {
            choice: filled
            for choice in choices
            if (filled := [t for t in choice.turns if t.pick is not None])
        }
        picks = {choice: self._shortlisted(choice, filled) for choice, filled in turns.items()}
        plates = {
            choice: plates_of(
                (choice.dishes[pick] for pick in picks[choice]), filled[0].slots[0].key, self.context
            )
            for choice, filled in turns.items()
        }
        solved = {slot.key for choice, filled in turns.items() for t in filled for slot in choice.slots_of(t)}
        held = {key: self._plate_in(key) for key in self._dishes if key not in solved}
        larder = Larder(
            [*held.values(), *(plate for each in plates.values() for plate in each)], self.context
        )
        for key, plate in held.items():
            self._place([key], Shortlist([plate], key[1], larder, self.plating), pots=1)
        for choice, filled in turns.items():
            facts = Shortlist(plates[choice], choice.meal_type, larder, self.plating)
            facts.luck = choice.luck[picks[choice]]
            cost = scoring.of_dishes(facts, self.context)
            for turn in filled:
                keys = [slot.key for slot in choice.slots_of(turn)]
                pots, day = self._cooking(turn)
                place = self._place(keys, facts, pots)
                place.row = int((picks[choice] == turn.pick).argmax())
                place.stock = larder.stock_on(self.context.week_start + timedelta(days=day))
                cooking = scoring.of_cooking(facts, keys, pots, day, self.context)
                self._open.append(_Open(choice, turn, picks[choice], place, cost + cooking))

    def _shortlisted(self, choice: MealOptions, turns: Sequence[SlotGroup]) -> Indices:
        most = int(scoring.weights_of(self.context).shortlist * min(self._thrift, 3))
        found = {int(pick) for turn in turns for pick in choice.alternatives(turn).nonzero()[0][:most]}
        return np.array(sorted(found.union(turn.pick or 0 for turn in turns)), dtype=np.intp)

    def _plate_in(self, key: SlotKey) -> list[Dish]:
        main = self._dishes[key]
        if self.slots[key].from_freezer:  # Nothing is bought for it.
            main = main.replace(composition=main.composition.replace(foods={}))
        return [main, *filter(None, map(self.plating.dish, self.slots[key].sides))]

    def _cooking(self, turn: SlotGroup) -> tuple[int, int]:
        """How often its dish is made, and how many days into the week for the last time."""
        week = self.plating.week
        dates = {cooking_date(s.key, week, self.context) or week.date_of(s.day_index) for s in turn.slots}
        return len(dates), (max(dates) - week.week_start).days

    def _place(self, keys: list[SlotKey], facts: Shortlist, pots: int) -> _Place:
        eating = [(d, key[1]) for key in keys for d in self.diners if d.attends(self.slots[key])]
        kcal = [diner.shares[meal] * diner.targets.nutrients.kcal for diner, meal in eating if diner.targets]
        portions = sum(diner.eater.portion for diner, _ in eating if not diner.targets)
        portions += sum(self.slots[key].guests for key in keys)
        place = _Place(keys, facts, *facts.servings(kcal, portions or float(not kcal), pots))
        self._places |= dict.fromkeys(keys, place)
        return place

    def improve(self) -> None:
        everyone = np.array([bool(diner.targets) for diner in self.diners], dtype=float)
        weights = scoring.weights_of(self.context).strain * everyone / max(everyone.sum(), 1) ** 0.75
        unchanged = 0
        for each in self._open * scoring.weights_of(self.context).rounds:
            row = int((self._strain(each, weights) + self._score(each)).argmin())
            unchanged = unchanged + 1 if row == each.place.row else 1
            self._put(each, row)
            if unchanged == len(self._open):  # Each is the best beside the others.
                break
        for one, other in combinations(self._open, 2):
            self._exchange(one, other)

    def _exchange(self, one: _Open, other: _Open) -> None:
        """Two dishes change days, as when fish would wait in the fridge, unless sameness outweighs it."""
        first, second = one.place.row, other.place.row
        if one.choice is other.choice:
            gain = one.cost[first] + other.cost[second] - one.cost[second] - other.cost[first]
            if gain > scoring.WORTH_EXCHANGING and one.choice.may_exchange(one.turn, other.turn):
                gain += self._sameness(one)[first] + self._sameness(other)[second]
                self._put(one, second)
                self._put(other, first)
                if gain - self._sameness(one)[second] - self._sameness(other)[first] <= 0:
                    self._put(one, first)
                    self._put(other, second)

    def repair(self) -> None:
        """Try other dishes on the days that the real plates leave off target."""
        tried: set[tuple[_Open, int]] = set()
        for _ in range(TRIES_A_DAY):
            for day in self.plating.week.day_order:
                misses = np.array([self.plating.served[day, diner.id].miss for diner in self.diners])
                if self._fits_left > 0 and misses.any():
                    moves = self._moves(day, np.where(misses > 0, 1.0, 0.35), tried)
                    if move := min(moves, key=lambda move: move[0], default=None):
                        tried.add(move[1:])
                        self._try(*move[1:])

    def _moves(
        self, day: int, weights: Floats, tried: set[tuple[_Open, int]]
    ) -> Iterator[tuple[float, _Open, int]]:
        """The most promising dish not yet tried for each meal of the day, with its estimated gain."""
        for each in self._open:
            if any(key[0] == day for key in each.place.keys):
                score = self._score(each) * scoring.REPAIR / scoring.weights_of(self.context).strain
                cost = self._strain(each, weights) + score
                tried.add((each, each.place.row))
                cost -= cost[each.place.row]
                failures = [row for other, row in tried if other is each]
                cost[failures] = np.inf
                if np.isfinite(cost.min()):
                    yield float(cost.min()) + 0.3 * len(failures), each, int(cost.argmin())

    def _try(self, each: _Open, row: int) -> None:
        """Keep this dish if the plates come closer to their targets with it."""
        served, held = self.plating.served, each.place.row
        people = [
            (day, diner) for day in sorted({key[0] for key in each.place.keys}) for diner in self.diners
        ]
        people.sort(key=lambda pair: -served[pair[0], pair[1].id].miss)
        before = {(day, diner.id): served[day, diner.id] for day, diner in people}
        room = sum(map(_fault, before.values()))
        self._put(each, row)
        for day, diner in people:
            self._fits_left -= bool(diner.targets)
            served[day, diner.id] = self.plating.serve(
                diner, [s for s in self.slots.values() if s.day_index == day]
            )
            room -= _fault(served[day, diner.id])
            if room <= 0:
                self._put(each, held)
                served.update(before)
                return

    def _put(self, each: _Open, row: int) -> None:
        place = each.place
        if row == place.row:
            return
        self._listed += place.facts.grams(row, place.made) - place.facts.grams(place.row, place.made)
        place.row, each.turn.pick, dish = row, int(each.picks[row]), place.facts.dishes[row]
        sides = tuple(side.id for side in sides_for(dish, place.keys[0], self.context))
        for key in place.keys:
            self._dishes[key], self.slots[key] = dish, self.slots[key].replace(meal_id=dish.id, sides=sides)

    def _strain(self, each: _Open, weights: Floats) -> Floats:
        """For each dish of the shortlist: how hard it leaves everyone's targets. Infinite against a rule."""
        cost = np.where(each.choice.alternatives(each.turn)[each.picks], 0.0, np.inf)
        if not weights.any():
            return cost
        days = []
        for key in each.place.keys:
            others = [(k, place) for k, place in self._places.items() if k[0] == key[0] and k != key]
            rest = sum(self._shares[k] * place.facts.imbalance[place.row] for k, place in others)
            days.append(rest + self._shares[key] * each.place.facts.imbalance)
        cost += scoring.strain(np.array(days), *self._bounds).sum(axis=0) @ weights
        return cost

    def _score(self, each: _Open) -> Floats:
        place = each.place
        listed = self._listed - place.facts.grams(place.row, place.made)
        purchase = place.facts.purchase(place.eaten, place.made, listed, self._heads, place.stock)
        shopping = scoring.of_shopping(purchase, self._heads, self._thrift, self.context)
        return each.cost + shopping + self._sameness(each)

    def _sameness(self, each: _Open) -> Floats:
        place = each.place
        others = {key: dish for key, dish in self._dishes.items() if key not in place.keys}
        return scoring.weights_of(self.context).sameness * scoring.of_sameness(
            place.facts, place.keys, others, self.slots.values(), self.context
        )


def _fault(served: Served) -> float:
    return served.miss + (served.miss > 0)
