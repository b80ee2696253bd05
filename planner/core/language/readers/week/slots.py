"""Rules for clearing, keeping, moving and batch cooking."""

from collections.abc import Sequence

from planner.core.i18n import gettext as _
from planner.core.language.kinds import Kind
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import PLACES, Said
from planner.core.language.readers.week.dishes import usual_meal
from planner.core.language.readers.week.frame import (
    ANOTHER,
    Frame,
    NoDayError,
    Requests,
    Scene,
    UnsureError,
    each,
    not_in_the_library,
    one,
)
from planner.core.language.readers.week.slot_references import Group, Where, grouped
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
    # Neither "we leave on Friday" nor "keep it chicken" locks a meal.
    is_of_people = frame.follows(Said.KEEP, Kind.SUBJECT) and frame.where.names_days
    if (
        frame.denies(Said.KEEP, Said.UNLOCK)
        or frame.wanted.fields
        or is_of_people
        or frame.follows(Kind.FOOD, Kind.IT)
    ):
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
    # On their own, "mejor el viernes" and "make it Friday" correct the message before.
    is_asked = frame.where.names_days and (frame.where.meals or frame.scene.requests)
    keys = frame.keys(frame.scene.main) if is_asked or frame.has(Said.GAPS) else []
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
    """Of two meals, each named by its place or by its dish."""
    wanted, scene, where, groups = frame.wanted, frame.scene, frame.where, frame.where.groups
    names, is_move = [*wanted.subjects, *wanted.wish.with_words], frame.has(Said.MOVE)
    is_denied = frame.denies(Said.MOVE, Said.SWAP, Said.CHANGE, Kind.PUT)
    if is_denied or not is_plain(wanted.wish.replace(with_words=())) or any(g.days[1:] for g in groups):
        return None
    if where.excepted and len(groups) == 1 and names and not frame.has(Kind.EXCEPT):
        # "The curry on Tuesday instead of Monday".
        return _moved(scene.holding(names, Where(where.excepted).keys(scene.week)), groups[0], scene)
    if not wanted.definite.issuperset(wanted.wish.with_words):
        return None
    found, is_swap = [scene.holding([name]) for name in names], frame.has(Said.SWAP, Said.CHANGE)
    if len(groups) == 2 and (is_move or not wanted.subjects):
        return _of_two_places(frame, *groups)
    if is_swap and not groups and list(map(len, found)) == [1, 1]:
        return _exchanged(found[0][0], found[1][0], scene)
    if len(groups) != 1 or len(names) != 1 or groups[0].keys(MAIN_MEALS).intersection(found[0]):
        return None
    is_linked = any(frame.clause.after(term) in PLACES for term in frame.clause.of(Kind.WITH))
    is_put = not (is_swap or wanted.subjects) and all(
        is_called(scene.held[key], names[0]) for key in found[0]
    )
    return _moved(found[0], groups[0], scene) if is_move or is_put or (is_swap and is_linked) else None


def _of_two_places(frame: Frame, first: Group, second: Group) -> Requests | None:
    scene, is_listed = frame.scene, frame.has(Kind.AND, Kind.COMMA, Kind.OR)
    if not (frame.has(Said.SWAP) or (frame.has(Said.MOVE, Said.CHANGE, Kind.PUT) and not is_listed)):
        return None
    if not (first.days and second.days):
        raise NoDayError
    if not (frame.has(Said.SWAP, Said.MOVE) or (frame.has(Said.CHANGE) and frame.has(Kind.FOR, Kind.WITH))):
        # "Change Monday to Thursday" may be a range, and "have Monday's on Thursday" a second helping.
        raise UnsureError
    named = scene.holding(frame.wanted.subjects, sorted(first.keys(MAIN_MEALS)))
    is_all_day = frame.where.marks & {Said.ALL, Said.EVERYTHING}
    usual = MAIN_MEALS if is_all_day else [meal for _day, meal in named] or scene.main
    pairs = zip(first.meals or usual, second.meals or usual, strict=False)
    return [r for a, b in pairs for r in _exchanged((first.days[0], a), (second.days[0], b), scene)]


def _moved(sources: list[SlotKey], target: Group, scene: Scene) -> Requests | None:
    sources = [key for key in sources if key[1] in (target.meals or scene.main)] or sources
    offers = [
        _exchanged(key, ((target.days or key[:1])[0], (target.meals or key[1:])[0]), scene) for key in sources
    ]
    if len(offers) > 1:
        raise UnsureError(_("Which one?"), offers)
    return offers[0] if offers else None


def _exchanged(first: SlotKey, second: SlotKey, scene: Scene) -> Requests:
    """ "The risotto on Monday and the curry on Thursday" may be one exchange, said twice."""
    done = [{r.first.key, r.second.key} for r in scene.requests if isinstance(r, requests.Exchange)]
    found: Requests = [requests.Exchange(first=one(first), second=one(second))] if first != second else []
    if not found or (any(first in pair for pair in done) and {first, second} not in done):
        raise UnsureError(offers=[found])
    return [] if {first, second} in done else found


def batch(frame: Frame) -> Requests | None:
    """ "Batch cook chilli on Sunday and eat it for four days", "same lunch all week", "leftovers"."""
    scene, where, clause = frame.scene, frame.where, frame.clause
    names = [*frame.wanted.subjects, *frame.wanted.wish.with_words]
    if frame.has(Kind.NOT, Said.REMOVE, Said.DISLIKE):
        left = [key for key in where.keys(scene.week) if scene.week.slot(key).leftovers]
        is_of_leftovers = frame.has(Said.LEFTOVERS) and not frame.denies(Said.REMOVE, Said.DISLIKE)
        return (each(requests.ChangeDish, left, wish=ANOTHER) or None) if is_of_leftovers else None
    if not (frame.has(Said.BATCH, Said.SAME, Said.LEFTOVERS, Said.FREEZE) or where.names_days):
        return None
    is_one_place = len([group for group in where.said if group.days]) < 2 or _lists_days(frame)
    if frame.has(Said.LEFTOVERS) and is_one_place and not frame.has(Said.BATCH):
        if not (found := from_leftovers(frame.named_keys(scene.main), names, scene)):
            raise UnsureError(_("Leftovers come from an earlier meal of the week."))
        return found
    pot, *keys = _pot_and_plates(frame, names)
    freeze = 0.0
    if counts := clause.of(Kind.DAY_COUNT):
        keys, freeze = _days_of_eating(pot, round(amount(counts[0])), where.meals or pot[1:], scene)
    numbers = [amount(term) for term in clause.of(Kind.SERVINGS, Kind.NUMBER) if amount(term) >= 1]
    if frame.has(Said.FREEZE) and (numbers or frame.has(Said.BATCH)):
        freeze = min(numbers[0] if numbers else len(scene.context.eaters), MOST_FROZEN)
    cook = requests.Batch(
        cooked=one(pot), meal_id=_dish_for(names, pot, frame), freeze=min(freeze, MOST_FROZEN)
    )
    if not (keys or freeze):
        raise UnsureError(offers=_uses_of(cook, frame))
    return [cook.replace(**place) for place in grouped(keys)] or [cook]


def _lists_days(frame: Frame) -> bool:
    return any(frame.clause.before(term) in PLACES for term in frame.clause.of(Kind.AND))


def from_leftovers(keys: Sequence[SlotKey], names: Sequence[str], scene: Scene) -> Requests:
    """Each of these meals is fed by the last before it that has this dish, or by the last main meal."""
    pots = scene.holding(names) if names else [key for key in scene.held if key[1] in scene.main]
    return [
        requests.Batch(cooked=one(pot), days=key[:1], meals=key[1:])
        for key in keys
        for pot in [pot for pot in pots if pot not in keys and scene.place(pot) < scene.place(key)][-1:]
    ]


def _pot_and_plates(frame: Frame, names: list[str]) -> list[SlotKey]:
    """The meal that is cooked, and then those that are to be fed from it."""
    scene, where, week = frame.scene, frame.where, frame.scene.week
    usual = [usual_meal(Wish(with_words=tuple(names)), scene)]
    if frame.has(Said.SAME):
        keys = where.keys(week, usual) if where.meals else frame.named_keys(usual)
        keys = [key for key in keys if key[0] in scene.open_days] or keys
    elif where.names_days or Kind.WEEK in where.marks:
        first, *others = where.said or [Group()]
        keys = Where((first,), where.excepted).keys(week, usual)
        if others and not all(group.days for group in where.said):
            keys = where.keys(week, usual)
        elif others and keys:
            keys += Where(tuple(others), where.excepted).keys(week, keys[0][1:])
        if frame.has(Said.LEFTOVERS) and not frame.has(Said.BATCH):
            keys.sort(key=scene.place)
    elif len(keys := scene.holding(names)) != 1:
        raise NoDayError
    if not keys:
        raise UnsureError
    return list(dict.fromkeys(keys))


def _uses_of(cook: requests.Batch, frame: Frame) -> list[Requests]:
    """What a batch that feeds nothing yet might be for."""
    order = frame.scene.week.day_order
    later = tuple(order[order.index(cook.cooked.day) + 1 :] or order)
    uses = [
        cook.replace(days=later[:1], meals=("lunch",)),
        *(cook.replace(days=later[:n]) for n in (1, 2, 3)),
    ]
    uses.insert(0 if frame.has(Said.FREEZE) else 3, cook.replace(freeze=len(frame.scene.context.eaters)))
    return [[each] for each in uses]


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
