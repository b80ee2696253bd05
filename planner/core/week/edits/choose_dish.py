"""Choosing a dish for one slot."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from planner.core.dishes import Dish
from planner.core.foods.avoid import read_avoid
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.language.lexer import expand, load_table
from planner.core.nutrients import KCAL_PER_G, Nutrients
from planner.core.shopping.costs import bill
from planner.core.values import Notice
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.checks import breaches, days_too_recent, effort_gap, minutes_of
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish, contains, is_asked_out, is_called, is_plain, meets, name_stems
from planner.core.week.edits.operations import Operation
from planner.core.week.leftovers import cooking_date
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.portions.diner import diners_of
from planner.core.week.sides import sides_for, usual_sides
from planner.core.week.solver.scoring import SCARCE, appeal, neighbours, tiresome_sides
from planner.core.week.traits import cross_reacts, is_assembled, is_stand_in, lasts, sorts

BENDING = frozenset({"recency", "effort", "time", "dislike", "repeat"})
WHEN_ASKED = frozenset({"meal_type", "effort", "time", "recency", "red_meat", "dislike"})
# A day whose energy shares are 0.1 further from the targets' comes up a third as often.
_FUSSINESS = 11
_MOST_APPEAL = 3.0
"""Or pressing Another one would go back and forth between two favourites."""
# A dish that someone cannot share means cooking twice, so it seldom comes up.
_SECOND_POT = 0.02
# So does one like the dish that it replaces or a neighbouring day's, or with a side for the third day.
_ALIKE = 0.005
# Where ease is preferred.
_NEW_FOOD = 0.75
_STAND_IN = 0.15
_NOT_ASSEMBLED = 0.15
_CHEAPER = 0.85
SAMPLE = 1000
"""A larger library is searched whole only if so many of its dishes have none that keeps every rule."""


class PickedDish(NamedTuple):
    dish: Dish
    breaches: list[Notice]


def choices(week: Week, key: SlotKey, context: WeekContext) -> list[PickedDish]:
    """The safe dishes for a picker, best first, each with the rules that it would break."""
    context, present = context.leaning(week.leanings), week.slot(key).meal_id
    found = [
        PickedDish(dish, breaches(dish, key, week.slots, context))
        for dish in context.dishes.values()
        if dish.meal_type not in ("snack", "side")
        and dish.id != present
        and not dish.hidden
        and context.shared.allows(dish.composition)
    ]
    liking = _Liking(key, week.slots, context)
    return sorted(found, key=lambda c: (_cost(c, key, context), -liking.of(c.dish), c.dish.name))


def pick(
    operation: Operation, slot: Slot, slots: Sequence[Slot], week: Week, context: WeekContext, chance: Random
) -> Dish | Notice:
    """A dish for a `fill`, or why there is none. `week` is as it was before the edit."""
    library = list(context.dishes.values())
    if len(library) > SAMPLE:
        found = _pick_among(chance.sample(library, SAMPLE), operation, slot, slots, week, context, chance)
        if (
            isinstance(found, Dish)
            and all(is_called(found, words) for words in operation.wish.with_words)
            and all(lasts(found, days) for days in _days_to_last(slot, week, context))
            and not breaches(found, slot.key, slots, context)
        ):
            return found
    return _pick_among(library, operation, slot, slots, week, context, chance)


def _pick_among(
    dishes: Sequence[Dish],
    operation: Operation,
    slot: Slot,
    slots: Sequence[Slot],
    week: Week,
    context: WeekContext,
    chance: Random,
) -> Dish | Notice:
    key, wish, waived = slot.key, operation.wish, waived_for(operation, context)
    present = context.dishes.get(slot.meal_id or -1)
    types = (*MAIN_MEALS, "other") if wish.with_words else context.rules.filed_under(slot.meal_type)
    wished = [
        dish
        for dish in dishes
        if dish.meal_type in types and dish is not present and not dish.hidden and meets(dish, wish, present)
    ]
    wished = [dish for dish in wished if is_within(dish, wish, present, context)]
    if not wish.with_words:
        wished = [dish for dish in wished if not is_asked_out(dish, context.leanings)]
    if not any("lupin" in read_avoid(words).families for words in wish.with_words):
        wished = [dish for dish in wished if not cross_reacts(dish, context.shared.allergies)]
    # Someone who asks for fish wants a fish dish, not one with fish sauce in it.
    called = [dish for dish in wished if all(is_called(dish, words) for words in wish.with_words)]
    wished = (
        called if any(dish.meal_type == context.rules.course(slot.meal_type) for dish in called) else wished
    )
    safe = [dish for dish in wished if context.shared.allows(dish.composition)]
    if not safe:
        return unsafe(wished[0], context) if wished and wish.with_words else _no_match(operation)
    found = _judged(safe, key, slots, context)
    allowed = [choice for choice in found if not barring(choice, operation, key, waived, context)]
    if not allowed:
        nearest = min(found, key=lambda choice: _cost(choice, key, context))
        return _nothing_fits(operation, barring(nearest, operation, key, waived, context)[0])
    days, is_today = _days_to_last(slot, week, context), week.date_of(slot.day_index) == context.today
    ranks = [
        (
            _cost(choice, key, context),
            is_today and choice.dish.is_unattended,
            not all(lasts(choice.dish, n) for n in days),
            choice.dish.id in week.dishes,
        )
        for choice in allowed
    ]
    least = min(ranks)
    best = [choice.dish for choice, rank in zip(allowed, ranks, strict=True) if rank == least]
    if wish.easier:
        best = [dish for dish in best if present and dish.minutes_to_table < present.minutes_to_table] or best
        # One step down from a very hard dish is still hard, and no relief.
        easiest = min(dish.effort for dish in best)
        best = [dish for dish in best if dish.effort == easiest]
    liking = _Liking(key, slots, context, unlike=present if is_plain(wish) else None)
    return chance.choices(best, [liking.of(dish) for dish in best])[0]


def _judged(
    dishes: Sequence[Dish], key: SlotKey, slots: Sequence[Slot], context: WeekContext
) -> list[PickedDish]:
    """Those that keep every rule, or else all of them. Wording a breach is slow, so most are spared it."""
    likely = (d for d in dishes if not (effort_gap(d, key, context) or days_too_recent(d, key[1], context)))
    faultless = [PickedDish(dish, []) for dish in likely if not breaches(dish, key, slots, context)]
    return faultless or [PickedDish(dish, breaches(dish, key, slots, context)) for dish in dishes]


def is_within(dish: Dish, wish: Wish, present: Dish | None, context: WeekContext) -> bool:
    """What `meets` leaves of a wish: a sort's base, the minutes of the sides, and the household's prices."""
    if not is_made_as_named(dish, wish):
        return False
    if wish.most_minutes and minutes_of(dish, context)[1] > wish.most_minutes:
        return False
    return not (wish.cheaper and present) or 0 < _price(dish, context) < _CHEAPER * _price(present, context)


def is_made_as_named(dish: Dish, wish: Wish) -> bool:
    """A quinoa porridge is a porridge, but no oatmeal."""
    bases = filter(None, (_bases().get(name_stems(words)) for words in wish.with_words))
    return not dish.composition.known or all(contains(dish, base) for base in bases)


@cache
def _bases() -> dict[tuple[str, ...], str]:
    entries = (entry for entry in load_table("dishes").values() if "base" in entry)
    return {name_stems(" ".join(said)): entry["base"] for entry in entries for said in expand(entry["said"])}


def _price(dish: Dish, context: WeekContext) -> float:
    """Of what a serving uses, and not of whole packs."""
    total = bill(dish.composition.foods, context.shop, context.staples)
    return total.cost - total.waste_cost


def _days_to_last(slot: Slot, week: Week, context: WeekContext) -> list[int]:
    """From the day on which its dish is made to each later meal that relies on it."""
    made_on = cooking_date(slot.key, week, context) or week.date_of(slot.day_index)
    fed = [slot, *(other for other in week.slots if other.source == slot.key)]
    return [days for each in fed if (days := (week.date_of(each.day_index) - made_on).days)]


def waived_for(operation: Operation, context: WeekContext) -> frozenset[str]:
    """The rules that may give way, with a notice."""
    wish = operation.wish
    if operation.asked and operation.again:
        return waived_for(operation.replace(again=False), context) | {"repeat"}
    if wish.most_minutes and not wish.with_words:
        return frozenset({"effort"})
    if operation.asked and wish.easier and not wish.with_words:
        return frozenset({"effort"})
    if operation.action == "set":
        return WHEN_ASKED | {"hidden"} if operation.asked else frozenset({"dislike"})
    if operation.asked and wish.with_words:
        return WHEN_ASKED
    return BENDING if is_plain(wish) and context.rules.bend else frozenset()


def barring(
    choice: PickedDish, operation: Operation, key: SlotKey, waived: frozenset[str], context: WeekContext
) -> list[Notice]:
    """The breaches that stand. Asking for something easier excuses only an effort that is too low."""
    if operation.wish.easier and choice.dish.effort > context.rules.of(key[1]).effort[key[0]][1]:
        waived -= {"effort"}
    return [breach for breach in choice.breaches if breach.code not in waived]


def unsafe(dish: Dish, context: WeekContext) -> Notice:
    values = {"dish": dish.name, "reason": context.shared.conflicts(dish.composition)[0].reason}
    return Notice(code="unsafe", message=_("%(dish)s %(reason)s.") % values)


def _cost(choice: PickedDish, key: SlotKey, context: WeekContext) -> tuple[int, ...]:
    """Lower is better. Recency bends first (longest ago first), then effort, time, dislikes and repeats."""
    codes = {breach.code for breach in choice.breaches}
    return (
        *(code in codes for code in ("meal_type", "red_meat", "repeat", "dislike", "time")),
        effort_gap(choice.dish, key, context) if codes else 0,
        days_too_recent(choice.dish, key[1], context) if codes else 0,
    )


def _no_match(operation: Operation) -> Notice:
    wish = operation.wish
    if wish.with_words:
        message = _("No other dish in your library matches “%(words)s”.") % {"words": listed(wish.with_words)}
    elif wish.easier:
        message = _("Your library has nothing easier that fits.")
    else:
        message = _("Your library has no other dish that fits.")
    return Notice(code="no_match", message=message)


def _nothing_fits(operation: Operation, nearest: Notice) -> Notice:
    if operation.wish.with_words and nearest.code != "dislike":
        return nearest
    message = _("No dish that fits keeps your rules. The nearest: %(reason)s") % {"reason": nearest.message}
    return Notice(code="no_match", message=message)


class _Liking:
    """How often a dish should come up in a slot, against others that keep the same rules."""

    def __init__(
        self, key: SlotKey, slots: Sequence[Slot], context: WeekContext, unlike: Dish | None = None
    ) -> None:
        others = [
            context.dishes.get(s.meal_id or -1) for s in slots if s.day_index == key[0] and s.key != key
        ]
        self._rest = _macros(filter(None, others), Nutrients())
        diners, self._context = diners_of(context, 0), context
        self._aims = [(_shares(d.targets.nutrients), d.exact) for d in diners if d.targets]
        self._is_easy = is_easy = context.rules.prefer == "ease"
        self._is_light = key[1] != context.rules.main_meal and not context.rules.cooking_days
        held = filter(None, (context.dishes.get(meal_id) for slot in slots for meal_id in slot.meal_ids))
        self._listed = context.staples.union(*(dish.composition.foods for dish in held))
        self._key, self._replaced = key, sorts(unlike) if unlike else frozenset()
        # Its leftovers change with it.
        keys = [key, *(slot.key for slot in slots if slot.source == key and slot.meal_type == key[1])]
        near = neighbours(keys, context).difference(keys) if key[1] == context.rules.main_meal else ()
        beside = filter(None, (context.dishes.get(slot.meal_id or -1) for slot in slots if slot.key in near))
        self._beside = {sort for dish in beside for sort in sorts(dish)}
        self._tiresome = tiresome_sides(keys, slots, context)
        self._particular = [
            diner
            for diner in diners
            if key not in diner.eater.misses and (diner.keto or (is_easy and diner.eats_apart))
        ]

    def of(self, dish: Dish) -> float:
        weight = math.exp(-max(appeal(dish, self._context), -_MOST_APPEAL))
        weight *= math.exp(-SCARCE * self._context.is_scarce(dish))
        weight *= _SECOND_POT ** sum(not diner.suits(dish) for diner in self._particular)
        weight *= _ALIKE ** self._likenesses(dish)
        if self._is_easy and not dish.is_loved:
            weight *= _NEW_FOOD ** len(dish.composition.foods.keys() - self._listed)
            weight *= _STAND_IN ** is_stand_in(dish, self._context.shared.diet)
            weight *= _NOT_ASSEMBLED ** (self._is_light and not is_assembled(dish))
        if not self._aims:
            return weight
        day = _shares(_macros([dish, *usual_sides(dish, self._context)], self._rest))
        # A relaxed plate minds only too little protein.
        gaps = [math.dist(day, aim) if exact else 2 * max(0, aim[0] - day[0]) for aim, exact in self._aims]
        return weight * math.exp(-_FUSSINESS * sum(gaps) / len(gaps))

    def _likenesses(self, dish: Dish) -> int:
        own, sides = sorts(dish), sides_for(dish, self._key, self._context) if self._tiresome else ()
        is_tiresome = any(side.id in self._tiresome for side in sides)
        return bool(own & self._replaced) + bool(own & self._beside) + is_tiresome


def _macros(dishes: Iterable[Dish], start: Nutrients) -> Nutrients:
    """`start` with a serving of each, in just the nutrients that bring energy."""
    total = Nutrients(start)
    for dish in dishes:
        if serving := dish.composition.per_serving:
            for key in KCAL_PER_G:
                total[key] = total.get(key, 0) + serving.get(key, 0)
    return total


def _shares(nutrients: Nutrients) -> list[float]:
    energies = [nutrients.get(key, 0) * kcal for key, kcal in KCAL_PER_G.items()]
    total = sum(energies) or 1
    return [energy / total for energy in energies]
