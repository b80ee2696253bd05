"""Rules for clearing, keeping, moving and batch cooking."""

from collections.abc import Sequence

from planner.core.i18n import gettext as _
from planner.core.language.days import span
from planner.core.language.kinds import Kind
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import LINKS, PLACES, Said
from planner.core.language.readers.week.dishes import ANOTHER, usual_meal
from planner.core.language.readers.week.frame import (
    Frame,
    NoDayError,
    Requests,
    Scene,
    UnsureError,
    each,
    keys_of,
    not_in_the_library,
    one,
)
from planner.core.language.readers.week.slot_references import Group, Where
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import requests
from planner.core.week.dish_filter import Wish, is_called, is_plain
from planner.core.week.plan import MOST_FROZEN, SlotKey


def wants_no_meal(frame: Frame) -> bool:
    clause = frame.clause
    if frame.has(Said.REMOVE, Said.EMPTY):
        return frame.affirms(Said.REMOVE, Said.EMPTY)
    if frame.has(Said.KEEP):
        return False
    is_nothing = "nothing" in clause.values(Kind.NOT) or frame.denies(Kind.SOMETHING)
    meals = [term for term in clause.of(Said.MEAL, Said.MEALS) if clause.denies(term)]
    is_denied = any(clause.before(term) in (Kind.NOT, Kind.PUT, Kind.HAS, Said.EAT) for term in meals)
    return frame.has(Said.NEEDLESS) or is_nothing or (is_denied and not frame.has(Kind.IT))


def keys_without_a_meal(frame: Frame) -> list[SlotKey]:
    """ "No breakfast" is a habit, but "no dinner" is about some evening."""
    return frame.keys() if frame.where.meals == ("breakfast",) else frame.named_keys()


def clear(frame: Frame) -> Requests | None:
    if not wants_no_meal(frame):
        return None
    where, week = frame.where, frame.scene.week
    keys = keys_without_a_meal(frame)
    left = tuple(meal for meal in week.meals if meal not in where.meals)
    if where.meals and left and len(keys) == 7 * len(where.meals):
        return [requests.PlanOnly(meals=left)]
    return each(requests.Mark, keys, mark="empty")


def plan_only(frame: Frame) -> Requests | None:
    """ "Only plan dinners"."""
    is_every_day = not frame.where.names_days and not frame.where.excepted
    is_general = frame.has(Said.MEALS, Kind.PUT, Kind.WEEK)
    is_read = frame.says_only and is_every_day and is_general
    return [requests.PlanOnly(meals=frame.where.meals)] if is_read else None


def keep(frame: Frame) -> Requests | None:
    if frame.denies(Said.KEEP, Said.UNLOCK) or frame.wanted.fields:
        return None
    is_all_else = frame.where.marks & {Said.EVERYTHING, Said.REST, Kind.WEEK} and not frame.where.meals
    if frame.has(Said.UNLOCK):
        return each(requests.Mark, frame.keys(), mark="unlock")
    is_of_no_meal = is_all_else or not (frame.where.marks or frame.wanted.subjects)
    if is_of_no_meal and "lock" not in frame.clause.values(Said.KEEP):
        if frame.where.excepted:
            others = Where(frame.where.excepted).keys(frame.scene.week, frame.scene.main)
            return each(requests.ChangeDish, others, wish=ANOTHER)
        return []
    return each(requests.Mark, frame.named_keys(), mark="lock")


def cook_after_all(frame: Frame) -> Requests | None:
    """ "Plan Friday dinner" and "fill the gaps" are about meals that have no dish."""
    keys = frame.keys(frame.scene.main) if frame.where.names_days or frame.has(Said.GAPS) else []
    is_empty = keys and not any(key in frame.scene.held for key in keys)
    return each(requests.ChangeDish, keys, wish=ANOTHER) if is_empty else None


def shift(frame: Frame) -> Requests | None:
    """ "Push the salmon back a day" is an exchange, and "push everything back a day" moves them all."""
    scene = frame.scene
    is_earlier = "earlier" in frame.clause.values(Said.MOVE, Said.SHIFT)
    keys = [key for key in frame.named_keys(scene.main) if key[0] in scene.open_days]
    if not {"earlier", "later"}.intersection(frame.clause.values(Said.MOVE, Said.SHIFT)):
        raise UnsureError(offers=[each(requests.Shift, keys, earlier=way) for way in (False, True)])
    if len({day for day, _meal in keys}) != 1:
        return each(requests.Shift, keys, earlier=is_earlier)
    at = scene.week.day_order.index(keys[0][0]) + (-1 if is_earlier else 1)
    if at not in range(7):
        raise UnsureError(_("That day is not in this week."))
    return [found for key in keys for found in _exchanged(key, (scene.week.day_order[at], key[1]), scene)]


def exchange(frame: Frame) -> Requests | None:
    wanted, scene, groups = frame.wanted, frame.scene, frame.where.groups
    names = [*wanted.subjects, *wanted.wish.with_words]
    is_denied = frame.denies(Said.MOVE, Said.SWAP, Said.CHANGE, Kind.PUT)
    if is_denied or not is_plain(wanted.wish.replace(with_words=())):
        return None
    is_move, is_swap = frame.has(Said.MOVE), frame.has(Said.SWAP, Said.CHANGE)
    found = [scene.holding([name]) for name in names]
    if frame.where.excepted and len(groups) == 1 and not frame.has(Kind.EXCEPT):
        # "The curry on Tuesday instead of Monday".
        sources = scene.holding(names, Where(frame.where.excepted).keys(scene.week))
        return _moved(sources, groups[0], scene) if sources else None
    is_planned = set(wanted.wish.with_words) <= wanted.definite
    if len(groups) == 2 and is_planned and (is_move or not wanted.subjects):
        return _of_two_places(frame, *groups)
    if len(names) == 2 and is_swap and not groups and (not frame.has(*LINKS) or names[1] in wanted.definite):
        is_single = all(len(keys) == 1 for keys in found)
        return _exchanged(found[0][0], found[1][0], scene) if is_single else None
    if len(groups) != 1 or len(names) > 1 or len(groups[0].days) > 1:
        return None
    target, clause = groups[0], frame.clause
    sources = found[0] if names else list(frame.it) * (frame.has(Kind.IT) or is_move)
    is_linked = any(clause.after(term) in PLACES for term in clause.of(Kind.WITH))
    is_put = not is_swap and (frame.has(Kind.PUT) if not names else names[0] in wanted.definite)
    is_put &= not wanted.subjects and all(is_called(scene.held[key], n) for key in sources for n in names)
    is_there = any(key in target.keys(MAIN_MEALS) for key in sources)
    if sources and (is_move or is_put or (is_swap and is_linked)) and not is_there:
        return _moved(sources, target, scene)
    return None


def _of_two_places(frame: Frame, first: Group, second: Group) -> Requests | None:
    scene, is_listed = frame.scene, frame.has(Kind.AND, Kind.COMMA, Kind.OR)
    if not (frame.has(Said.SWAP) or (frame.has(Said.MOVE, Said.CHANGE, Kind.PUT) and not is_listed)):
        return None
    if not (first.days and second.days):
        raise NoDayError
    if len(first.days) > 1 or len(second.days) > 1 or frame.has(Kind.SOMETHING, Said.QUALITY):
        return None
    named = scene.holding(frame.wanted.subjects, sorted(first.keys(MAIN_MEALS)))
    is_all_day = frame.where.marks & {Said.ALL, Said.EVERYTHING}
    usual = MAIN_MEALS if is_all_day else [meal for _day, meal in named] or scene.main
    pairs = zip(first.meals or usual, second.meals or usual, strict=False)
    found = [r for a, b in pairs for r in _exchanged((first.days[0], a), (second.days[0], b), scene)]
    if not (frame.has(Said.SWAP, Said.MOVE) or (frame.has(Said.CHANGE) and frame.has(Kind.FOR, Kind.WITH))):
        # "Change Monday to Thursday" may be a range, and "have Monday's on Thursday" a second helping.
        pot = one((first.days[0], (first.meals or usual)[0]))
        days = tuple(span(first.days[0], second.days[0]))
        again = requests.Batch(cooked=pot, days=second.days, meals=second.meals or (pot.meal,))
        others = requests.ChangeDish(days=days, meals=first.meals, wish=ANOTHER)
        raise UnsureError(offers=[found, [others if frame.has(Said.CHANGE) else again]])
    return found


def _moved(sources: list[SlotKey], target: Group, scene: Scene) -> Requests:
    sources = [key for key in sources if key[1] in (target.meals or scene.main)] or sources
    offers = [
        _exchanged(key, ((target.days or key[:1])[0], (target.meals or key[1:])[0]), scene) for key in sources
    ]
    if len(offers) > 1:
        raise UnsureError(_("Which one?"), offers)
    return offers[0]


def _exchanged(first: SlotKey, second: SlotKey, scene: Scene) -> Requests:
    """ "The risotto on Monday and the curry on Thursday" may be one exchange, said twice."""
    done = [{r.first.key, r.second.key} for r in scene.requests if isinstance(r, requests.Exchange)]
    found: Requests = [requests.Exchange(first=one(first), second=one(second))] if first != second else []
    if not found or (any(first in pair for pair in done) and {first, second} not in done):
        raise UnsureError(offers=[found])
    return [] if {first, second} in done else found


def batch(frame: Frame) -> Requests | None:
    """ "Batch cook chilli on Sunday", "eat it for four days", "same lunch all week", "leftovers"."""
    scene, where, clause = frame.scene, frame.where, frame.clause
    names = [*frame.wanted.subjects, *frame.wanted.wish.with_words]
    if frame.has(Kind.NOT, Said.REMOVE, Said.DISLIKE):
        left = [key for key in where.keys(scene.week) if scene.week.slot(key).leftovers]
        is_of_leftovers = frame.has(Said.LEFTOVERS) and not frame.denies(Said.REMOVE, Said.DISLIKE)
        return (each(requests.ChangeDish, left, wish=ANOTHER) or None) if is_of_leftovers else None
    goes_on = not (names or frame.has(Said.KEEP)) and any(r.kind == "batch" for r in scene.requests[-1:])
    is_counted = frame.has(Kind.DAY_COUNT) and (where.names_days or frame.has(Kind.IT))
    if not (goes_on or is_counted or frame.has(Said.BATCH, Said.SAME, Said.LEFTOVERS, Said.FREEZE)):
        return None
    pot, meal_id, fed = _pot(frame, names)
    usual = [pot[1]]
    keys = [key for key in Where(tuple(fed), where.excepted).keys(scene.week, usual) if fed and key != pot]
    freeze = 0.0
    if counts := clause.of(Kind.DAY_COUNT):
        keys, freeze = _days_of_eating(pot, round(amount(counts[0])), where.meals or usual, scene)
    if frame.has(Said.FREEZE):
        numbers = [amount(term) for term in clause.of(Kind.SERVINGS, Kind.NUMBER) if amount(term) >= 1]
        freeze = numbers[0] if numbers else len(scene.context.eaters)
        if not (numbers or goes_on or frame.has(Said.BATCH)):
            raise UnsureError(offers=[[requests.Batch(cooked=one(pot), meal_id=meal_id, freeze=freeze)]])
    fields = {"cooked": one(pot), "meal_id": meal_id, "freeze": min(freeze, MOST_FROZEN)}
    return each(requests.Batch, keys, **fields) or [requests.Batch(**fields)]


def _pot(frame: Frame, names: list[str]) -> tuple[SlotKey, int | None, list[Group]]:
    """The meal that is cooked, the dish that it is to have, and the places that are to be fed from it."""
    scene, where = frame.scene, frame.where
    said, last = list(where.said), scene.requests[-1] if scene.requests else None
    if not names and not frame.has(Said.SAME) and (frame.has(Kind.IT) or len(said) < 2):
        if isinstance(last, requests.Batch):
            return last.cooked.key, last.meal_id, said
        if isinstance(last, requests.SetDish | requests.ChangeDish) and len(keys_of(last, scene.week)) == 1:
            words = list(last.wish.with_words) if isinstance(last, requests.ChangeDish) else []
            key = last.days[0], last.meals[0]
            return key, getattr(last, "meal_id", None) or _dish_for(words, key, frame), said
    if frame.has(Said.LEFTOVERS) and (len(said) == 1 or frame.has(Kind.AND)) and where.names_days:
        first = where.keys(scene.week, scene.main)[0]
        earlier = [key for key in scene.held if _place(key, scene) < _place(first, scene)]
        pots = scene.holding(names, earlier) if names else [key for key in earlier if key[1] in scene.main]
        if not pots:
            raise UnsureError(_("Leftovers come from an earlier meal of the week."))
        return pots[-1], None, where.groups
    if not any(group.days for group in said) and Kind.WEEK not in where.marks and not frame.has(Said.SAME):
        if len(pots := scene.holding(names)) != 1:
            raise NoDayError
        return pots[0], None, []
    usual = [usual_meal(Wish(with_words=tuple(names)), scene)]
    if frame.has(Said.SAME, Said.LEFTOVERS):
        keys = frame.named_keys(usual) if not where.meals else where.keys(scene.week, usual)
        if frame.has(Said.LEFTOVERS):
            keys = [k for part in (said[:1], said[1:]) for k in Where(tuple(part)).keys(scene.week, usual)]
        coming = [key for key in keys if key[0] in scene.open_days]
        pot = min(coming, key=lambda key: _place(key, scene), default=keys[0])
        return pot, _dish_for(names, pot, frame), list(Where.at(keys).said)
    pot, *others = Where(where.said[:1]).keys(scene.week, usual)
    return pot, _dish_for(names, pot, frame), [*Where.at(others).said, *said[1:]]


def _place(key: SlotKey, scene: Scene) -> tuple[int, int]:
    return scene.week.day_order.index(key[0]), MAIN_MEALS.index(key[1])


def _dish_for(names: list[str], pot: SlotKey, frame: Frame) -> int | None:
    scene = frame.scene
    if not names:
        return None
    if not (called := [dish for dish in scene.called(names) if dish.meal_type in (*MAIN_MEALS, "other")]):
        raise not_in_the_library(frame, " ".join(names))
    allows, types = scene.context.shared.allows, scene.context.rules.filed_under(pot[1])
    usable = [d for d in called if d == scene.held.get(pot)] or [d for d in called if allows(d.composition)]
    return max(usable or called, key=lambda d: (not d.hidden, d.keeps, d.meal_type in types, d.is_loved)).id


def _days_of_eating(
    pot: SlotKey, count: int, meals: Sequence[MainMeal], scene: Scene
) -> tuple[list[SlotKey], float]:
    """What the week has no days left for is frozen. A pot on its last day is for the start of the week."""
    week, at = scene.week, scene.week.day_order.index(pot[0])
    is_ahead = at == 6 and count > 1 and scene.context.today < week.week_start
    days = week.day_order[:count] if is_ahead else week.day_order[at + 1 : at + count]
    keys = [slot.key for slot in week.slots if slot.day_index in days and slot.meal_type in meals]
    return keys, 0 if is_ahead else max(0, count - 1 - len(days)) * len(scene.context.eaters)
