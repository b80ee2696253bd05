"""From the requests of one message to operations on slots, gathered so that they do not undo each other."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from random import Random
from typing import Any

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import requests, traits
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish, is_called, is_fulfilled, meets, only_excludes
from planner.core.week.edits.choose_dish import is_made_as_named, is_within, pick
from planner.core.week.edits.operations import Action, Operation
from planner.core.week.plan import Portion, SlotKey, Week
from planner.core.week.sides import has_side_of

WEEKNIGHTS = frozenset(range(4))
_EASY = 3
_ABOUT_THE_DISH = ("set", "fill", "empty", "eat_out", "leftovers")
# Whatever the order of the words. A side or a person's own dish needs the shared one to be settled.
_STAGES = {"unlock": -1, "leftovers": 1, "side": 2, "freeze": 2, "release": 3, "lock": 4}


class OperationBuilder:
    def __init__(self, week: Week, context: WeekContext) -> None:
        self.week, self.context = week, context.leaning(week.leanings)
        self.leanings = week.leanings
        self.remarks: list[str] = []
        self._main: tuple[MainMeal, ...] = (context.rules.main_meal,)
        self._operations: dict[tuple[SlotKey, str, int | None], Operation] = {}

    @property
    def operations(self) -> tuple[Operation, ...]:
        found = self._operations.values()
        return tuple(sorted(found, key=lambda op: 2 if op.member_id else _STAGES.get(op.action, 0)))

    def take(self, request: requests.Edit | requests.PlanOnly) -> None:
        """Each kind of request has the method of its name."""
        getattr(self, f"_{request.kind}")(request)

    def _set_dish(self, request: requests.SetDish) -> None:
        keys = request.keys(self.week, self._main)
        fields = {"meal_id": request.meal_id, "member_id": request.member_id, "again": len(keys) > 1}
        for key in keys:
            self._add("set", key, asked=True, **fields)

    def _change_dish(self, request: requests.ChangeDish) -> None:
        keys, wish = request.keys(self.week, self._main), request.wish
        if request.member_id:
            self._own_dishes(keys, wish, request.member_id)
        elif request.times:
            for key in self._with_room(keys, wish)[: request.times]:
                self._add("fill", key, wish=wish)
        else:
            names_a_dish = bool(wish.with_words) and len(request.meals) < 2
            for key in self._worth_changing(keys, wish) if len(keys) > 1 else keys:
                again = names_a_dish and len(keys) > 1
                self._add("fill", key, wish=wish, asked=wish.easier or names_a_dish, again=again)

    def _own_dishes(self, keys: Sequence[SlotKey], wish: Wish, member_id: int) -> None:
        eater = next((eater for eater in self.context.eaters if eater.id == member_id), None)
        restrictions = self.context.restrictions_of(eater) if eater else self.context.shared
        named = [
            dish
            for dish in self.context.dishes.values()
            if wish.with_words and dish.meal_type in (*MAIN_MEALS, "other") and is_fulfilled(dish, wish)
            if is_made_as_named(dish, wish)
        ]
        for key in keys:
            if named:
                types = self.context.rules.filed_under(key[1])
                ranks = [
                    (not restrictions.allows(d.composition), d.hidden, d.meal_type not in types, d.effort)
                    for d in named
                ]
                dish = named[ranks.index(min(ranks))]
                self._add("set", key, meal_id=dish.id, member_id=member_id, asked=True)
            else:
                self._add("fill", key, wish=wish, member_id=member_id, asked=True)

    def _worth_changing(self, keys: Sequence[SlotKey], wish: Wish) -> Sequence[SlotKey]:
        """A request for many meals leaves those that are eaten out, cleared, locked or easy already."""
        planned = {key: dish for key in keys if (dish := self._dish_in(key))}
        worth = [
            key
            for key in keys
            if (key in planned or self.week.slot(key).empty_because)
            and not self._is_locked(key)
            and not (wish.easier and key in planned and planned[key].effort <= _EASY)
        ]
        return worth or list(planned) or keys

    def _with_room(self, keys: Sequence[SlotKey], wish: Wish) -> list[SlotKey]:
        """The meals that could have it, spread over the week. Failing those, one that will say why not."""
        held = {key: dish for key in keys if (dish := self._dish_in(key)) and not self._is_locked(key)}
        free = [k for k, dish in held.items() if not (is_fulfilled(dish, wish) or self._wish_for(k).diet)]

        def chosen_last(found: list[SlotKey]) -> list[SlotKey]:
            return sorted(found, key=lambda key: self.week.slot(key).asked)

        if wish.more_vegetables:
            return chosen_last(sorted(free, key=lambda key: held[key].composition.vegetable_g))

        def has_room(key: SlotKey) -> bool:
            trial = Operation(action="fill", day_index=key[0], meal_type=key[1], wish=wish)
            found = pick(trial, self.week.slot(key), self.week.slots, self.week, self.context, Random(0))
            return isinstance(found, Dish)

        roomy = list(filter(has_room, free))
        return chosen_last(roomy[::2] + roomy[1::2]) or free[:1] or list(held)[:1]

    def _restrict(self, request: requests.Restrict) -> None:
        keys, wish = request.keys(self.week), request.wish
        if wish == Wish():
            return
        if request.fewer:
            keys = self._every_other(keys, wish)
        elif len(keys) == len(self.week.slots):
            self.leanings = self.leanings.replace(
                without_words=tuple(dict.fromkeys(self.leanings.without_words + wish.without_words)),
                diet=wish.diet or self.leanings.diet,
                no_red_meat=wish.no_red_meat or self.leanings.no_red_meat,
            )
        if wish.most_minutes:
            if {(day, self._main[0]) for day in WEEKNIGHTS} <= set(keys):
                self.leanings = self.leanings.replace(weeknight_minutes=wish.most_minutes)
            # Leftovers are only warmed up.
            keys = [key for key in keys if not self.week.slot(key).leftovers] or keys
        for key in keys:
            self._add("fill", key, wish=wish)

    def _every_other(self, keys: Sequence[SlotKey], wish: Wish) -> list[SlotKey]:
        # Someone who wants less meat is not counting the fish.
        test = wish.replace(diet="pescatarian") if wish.diet == "vegetarian" else wish
        held = {key: dish for key in keys if (dish := self._dish_in(key)) and not self._is_locked(key)}

        def is_clear(key: SlotKey) -> bool:
            return not any(has_side_of(words, self.week.slot(key), self.week) for words in wish.without_words)

        having = [
            key
            for key, dish in held.items()
            if not (meets(dish, test, None) and is_within(dish, test, None, self.context) and is_clear(key))
            and not (wish.diet and self._wish_for(key).with_words)
        ]
        named = [key for key in having if any(is_called(held[key], words) for words in wish.without_words)]
        if not having:
            self.remarks.append(_("The meals that can be changed have none of that already."))
        return sorted(named or having, key=lambda key: -MAIN_MEALS.index(key[1]))[::2]

    def _mark(self, request: requests.Mark) -> None:
        for key in request.keys(self.week, self._main if request.mark == "eat_out" else MAIN_MEALS):
            self._add(request.mark, key)

    def _exchange(self, request: requests.Exchange) -> None:
        first, second = request.first.key, request.second.key
        holdings = {first: self._holding(second), second: self._holding(first)}
        # Where one is locked, only that half is ordered: it is refused, and the other dish is not lost.
        for key in [key for key in holdings if self._is_locked(key)] or holdings:
            self._put(key, *holdings[key])

    def _shift(self, request: requests.Shift) -> None:
        """Dishes step over the meals that are locked or have none."""
        gone: list[str] = []
        for meal in request.meals or MAIN_MEALS:
            keys = [key for key in request.keys(self.week) if key[1] == meal and not self._is_locked(key)]
            held = [(key, dish) for key in keys if (dish := self._dish_in(key))]
            held = held[::-1] if request.earlier else held
            if len(held) < 2:
                continue
            self._put(held[0][0], None, False)
            for (old, dish), (new, _dish) in pairwise(held):
                self._add("set", new, meal_id=dish.id, asked=True, again=True)
                if not self.week.slot(old).asked:
                    self._add("release", new)
            if held[-1][1].name not in [*gone, *(dish.name for _key, dish in held[:-1])]:
                gone.append(held[-1][1].name)
        if gone:
            self.remarks.append(_("There was no day left for %(dishes)s.") % {"dishes": listed(gone)})

    def _attend(self, request: requests.Attend) -> None:
        is_party = bool(request.guests) and not (request.away or request.home)
        for key in request.keys(self.week, self._main if is_party else MAIN_MEALS):
            slot, earlier = self.week.slot(key), self._operations.get((key, "attendance", None))
            absent = None
            if request.away or request.home:
                before = slot.absent if earlier is None or earlier.absent is None else earlier.absent
                absent = tuple(sorted({*before, *request.away} - {*request.home}))
            elif not (request.guests or slot.guests):
                continue
            joining = tuple(e.id for e in self.context.eaters if e.id in request.home and key in e.misses)
            self._add("attendance", key, absent=absent, guests=request.guests, joining=joining)
            if joining and slot.meal_id is None and not slot.eating_out:
                self._add("fill", key, wish=Wish(different=True))

    def _set_side(self, request: requests.SetSide) -> None:
        for key in request.keys(self.week, self._main):
            self._add("side", key, meal_id=request.meal_id, instead_of=request.instead_of)

    def _batch(self, request: requests.Batch) -> None:
        week, pot = self.week, request.cooked.key
        order = [slot.key for slot in week.slots]
        fed = [key for key in request.keys(week, (pot[1],)) if key != pot] if request.days else []
        meal_id, made_on = request.meal_id or self._holding(pot)[0], None
        if fed and order.index(fed[0]) < order.index(pot):
            made_on = week.date_of(pot[0]) - timedelta(days=7)
            pot, *fed = fed
        dish = self.context.dishes.get(meal_id or 0)
        if meal_id and (request.meal_id or made_on):
            self._add("set", pot, meal_id=meal_id, asked=True, again=True, made_on=made_on)
        # Nobody makes Thursday's sandwich on Monday.
        is_fresh = bool(fed and dish and traits.is_assembled(dish) and not dish.keeps)
        for key in [pot] * (is_fresh and (pot, "dish", None) not in self._operations) + fed:
            if is_fresh:
                self._add("set", key, meal_id=meal_id, asked=True, again=True)
            else:
                self._add("leftovers", key, source=pot)
        if request.freeze:
            self._add("freeze", pot, servings=request.freeze)

    def _portions(self, request: requests.Portions) -> None:
        was, days, change = self.leanings, set(request.days or range(7)), request.change
        if change in ("no_protein_powder", "protein_powder"):
            self.leanings = was.replace(no_protein_powder=change == "no_protein_powder")
        elif change == "more_protein" or (change == "smaller" and request.member_id is None):
            name = "lighter" if change == "smaller" else change
            self.leanings = was.replace(**{name: tuple(sorted(days.union(getattr(was, name))))})
            if not all(eater.targets for eater in self.context.eaters):
                self.remarks.append(_("Portions follow this only for members who have targets."))
        else:
            ids = [eater.id for eater in self.context.eaters if request.member_id in (None, eater.id)]
            new = [Portion(member_id=id, larger=change == "larger", days=tuple(sorted(days))) for id in ids]
            others = [each for each in was.portions if each.member_id not in ids]
            self.leanings = was.replace(portions=(*others, *new))

    def _plan_only(self, request: requests.PlanOnly) -> None:
        self.leanings = self.leanings.replace(
            meals=tuple(meal for meal in MAIN_MEALS if meal in request.meals)
        )
        for slot in self.week.slots:
            if slot.meal_type not in request.meals and slot.meal_id:
                self._add("empty", slot.key)
                self._add("release", slot.key)
            elif slot.meal_type in request.meals and slot.meal_type not in self.week.meals:
                self._add("fill", slot.key)

    def _put(self, key: SlotKey, meal_id: int | None, eating_out: bool) -> None:
        action: Action = "set" if meal_id else "eat_out" if eating_out else "empty"
        self._add(action, key, meal_id=meal_id, asked=True)

    def _add(self, action: Action, key: SlotKey, **fields: Any) -> None:
        new = Operation(action=action, day_index=key[0], meal_type=key[1], **fields)
        whose = new.meal_id if action == "side" else new.member_id
        place = key, "dish" if action in _ABOUT_THE_DISH else action, whose
        self._operations[place] = _merged(self._operations[place], new) if place in self._operations else new

    def _holding(self, key: SlotKey) -> tuple[int | None, bool]:
        earlier, slot = self._operations.get((key, "dish", None)), self.week.slot(key)
        if earlier and earlier.action in ("set", "empty", "eat_out"):
            return earlier.meal_id, earlier.action == "eat_out"
        return slot.meal_id, slot.eating_out

    def _wish_for(self, key: SlotKey) -> Wish:
        """So that "more fish" and "less meat" do not ask one meal for a vegetarian fish."""
        earlier = self._operations.get((key, "dish", None))
        return earlier.wish if earlier else Wish()

    def _dish_in(self, key: SlotKey) -> Dish | None:
        meal_id = self._holding(key)[0] or 0
        return self.context.dishes.get(meal_id) or self.week.dishes.get(meal_id)

    def _is_locked(self, key: SlotKey) -> bool:
        return self.week.slot(key).locked and (key, "unlock", None) not in self._operations


def _merged(old: Operation, new: Operation) -> Operation:
    """Two wishes for one meal add up. Otherwise the later holds, unless it only leaves something out."""
    if new.action == "attendance":
        absent = old.absent if new.absent is None else new.absent
        guests = old.guests if new.guests is None else new.guests
        return new.replace(absent=absent, guests=guests, joining=old.joining + new.joining)
    if new.action != "fill":
        return new
    if old.action != "fill":
        return old if only_excludes(new.wish) else new
    return new.replace(
        wish=old.wish.joined(new.wish), asked=old.asked or new.asked, again=old.again or new.again
    )
