"""One clause with all that was found in it, beside the week and what the message has asked so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any

from planner.core.dishes import Dish
from planner.core.i18n import capitalised, listed
from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, load_phrases
from planner.core.language.people import members_in
from planner.core.language.readers.meal_words import Said, vocabulary
from planner.core.language.readers.wanted import Wanted, makes_definite, wanted_in
from planner.core.language.readers.week.slot_references import Where, grouped
from planner.core.text import fold
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import requests
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish, contains, is_called
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.plan import SlotKey, Week
from planner.core.week.requests import OneMeal, WeekRequest

ANOTHER = Wish(different=True)
_MOST_NEAREST = 3

Requests = list[WeekRequest]
Offer = Sequence[WeekRequest]
"""What one choice asks for."""
Speaker = StrEnum("Speaker", "MYSELF GOING_WITHOUT AS_WELL EVERYONE ASIDE")


class UnsureError(Exception):
    """A rule knows what a clause is about, but not exactly what it asks."""

    def __init__(self, question: str = "", offers: Sequence[Offer] = ()) -> None:
        self.question, self.offers = question, offers


class NoDayError(UnsureError):
    """It would be read whole if it had a day."""


@dataclass
class Scene:
    week: Week
    context: WeekContext
    is_approved: bool = False
    requests: Requests = field(default_factory=list)
    mentioned: set[SlotKey] = field(default_factory=set)
    """What "the rest" leaves out."""
    _called: dict[tuple[str, ...], list[Dish]] = field(default_factory=dict)

    @cached_property
    def held(self) -> dict[SlotKey, Dish]:
        return {slot.key: self.dish(slot.meal_id) for slot in self.week.slots if slot.meal_id}

    @property
    def main(self) -> tuple[MainMeal, ...]:
        return (self.context.rules.main_meal,)

    @property
    def open_days(self) -> list[int]:
        return [day for day in self.week.day_order if not self.context.has_passed(day)] or self.week.day_order

    def dish(self, meal_id: int) -> Dish:
        return self.context.dishes.get(meal_id) or self.week.dishes[meal_id]

    def dish_of(self, key: SlotKey, member_id: int) -> Dish | None:
        own = own_dish_in(self.week.slot(key), member_id)
        return self.dish(own) if own else self.held.get(key)

    def place(self, key: SlotKey) -> tuple[int, int]:
        """For sorting meals by their time."""
        return self.week.day_order.index(key[0]), MAIN_MEALS.index(key[1])

    def touched_by(self, asked: Iterable[WeekRequest]) -> set[SlotKey]:
        """The meals that these requests name."""
        keys: set[SlotKey] = set()
        for request in asked:
            if isinstance(request, requests.Exchange):
                keys |= {request.first.key, request.second.key}
            elif isinstance(request, requests.Meals) and request.days and request.kind != "ask":
                keys.update(request.keys(self.week))
        return keys

    def holding(self, words: Sequence[str], keys: Sequence[SlotKey] | None = None) -> list[SlotKey]:
        """Where these dishes are cooked: by their names, or failing that by what is in them."""
        held, found = [key for key in self.held if keys is None or key in keys], list[SlotKey]()
        for each in words:
            called = [key for key in held if is_called(self.held[key], each)]
            found += called or [key for key in held if contains(self.held[key], each)]
        found = [key for key in found if not self.context.has_passed(key[0])] or found
        return [key for key in dict.fromkeys(found) if self.week.slot(key).source not in found]

    def called(self, words: Sequence[str]) -> list[Dish]:
        if (key := tuple(words)) not in self._called:
            dishes = self.context.dishes.values()
            self._called[key] = [dish for dish in dishes if all(is_called(dish, each) for each in words)]
        return list(self._called[key])


@dataclass
class Frame:
    clause: Clause
    where: Where
    scene: Scene
    carried: "Frame | None" = None
    """The earlier clause whose subject it shares: "Tom has judo, so won't be home"."""

    @cached_property
    def wanted(self) -> Wanted:
        return wanted_in(self.clause)

    @cached_property
    def members(self) -> list[int]:
        return members_in(self.clause) or (self.carried.members if self.carried else [])

    @cached_property
    def speaker(self) -> set[str]:
        """Spanish says "I" with a verb's ending, so this has a vocabulary of its own."""
        terms = load_phrases("speaker", kinds=Speaker).scan(self.clause.text, typos=False)
        kinds = {term.kind for term in terms}.intersection(Speaker)
        return kinds if self.scene.context.speaker_id else kinds & {Speaker.EVERYONE}

    @property
    def person(self) -> int | None:
        """The one member for whom alone something is asked."""
        is_mine = self.has(Said.SELF) and (self.says_only or "mine" in self.clause.values(Said.SELF))
        ids = self.members or self.myself * is_mine
        return ids[0] if len(ids) == 1 and len(self.scene.context.eaters) > 1 else None

    @property
    def diners(self) -> list[int]:
        """Those who are to have a dish of their own."""
        is_some = len(self.members) < len(self.scene.context.eaters)
        return [self.person] if self.person else self.members * is_some

    @property
    def myself(self) -> list[int]:
        """The speaker, if they are a member."""
        return [id for id in [self.scene.context.speaker_id] if id]

    @property
    def says_only(self) -> bool:
        return any(term[:2] == (Kind.FILLER, "only") for term in self.clause.spoken)

    @property
    def names_the_meal(self) -> bool:
        """ "Monday's dinner" and "la cena del lunes" are a dish, where "dinner on Monday" is an occasion."""
        pairs = pairwise(self.clause.spoken)
        return any(b.kind == Said.MEAL and makes_definite(a, self.clause) for a, b in pairs)

    @property
    def is_reason(self) -> bool:
        """A reason may sharpen a request ("because it is too hard"), but makes none about another day."""
        if self.has(Kind.PAST, Said.HAPPENED):
            return not (self.scene.is_approved or self.has(Said.CHANGE, Said.SWAP, Said.MOVE, Said.REMOVE))
        return self.clause.joint == Kind.BECAUSE and bool(self.where.marks or self.clause.unknown)

    @property
    def likely_days(self) -> list[int]:
        """Where it names none. What has happened did so today or before, and "last night" was not today."""
        scene = self.scene
        if not (scene.is_approved and self.has(Kind.PAST, Said.HAPPENED)):
            return scene.open_days
        passed = [day for day in reversed(scene.week.day_order) if day not in scene.open_days]
        first = passed[: self.has(Kind.PAST)]
        return list(dict.fromkeys([*first, scene.open_days[0], *passed, *scene.open_days]))

    def without(self, *terms: Term) -> "Frame":
        return replace(self, clause=self.clause.without(*terms))

    def has(self, *kinds: str) -> bool:
        return self.clause.has(*kinds)

    def affirms(self, *kinds: str) -> bool:
        return any(not self.clause.denies(term) for term in self.clause.of(*kinds))

    def denies(self, *kinds: str) -> bool:
        return any(map(self.clause.denies, self.clause.of(*kinds)))

    def follows(self, kind: str, earlier: str) -> bool:
        return earlier in map(self.clause.before, self.clause.of(kind))

    def keys(self, usual: Sequence[MainMeal] = MAIN_MEALS) -> list[SlotKey]:
        """The slots that it is about: by day and meal, or by the dish that they hold."""
        scene, where, subjects = self.scene, self.where, self.wanted.subjects
        keys = where.keys(scene.week, MAIN_MEALS if subjects else usual)
        if Said.REST in where.marks:
            keys = [key for key in keys if key not in scene.mentioned]
        if Said.GAPS in where.marks:
            gaps = [slot.key for slot in scene.week.shown_slots if not (slot.meal_id or slot.eating_out)]
            keys = [key for key in where.keys(scene.week) if key in gaps]
        if subjects and not (keys := scene.holding(subjects, keys)):
            raise UnsureError(
                _("I cannot find “%(words)s” there in this week.") % {"words": listed(subjects)}
            )
        return keys

    def named_keys(self, usual: Sequence[MainMeal] = MAIN_MEALS) -> list[SlotKey]:
        """As `keys`, for a request that must not fall on the whole week unasked."""
        if self.where.is_vague and not self.wanted.subjects:
            raise NoDayError
        return self.keys(usual)


@dataclass
class Part:
    """A clause, and what became of it."""

    frame: Frame
    asked: Requests | None = None
    """None if it was not read."""
    error: UnsureError | None = None
    may_be_why: bool = False
    """What it asks gives way to whatever else is asked for those meals."""
    about: Where | None = None
    """The day or the planned dish that it named. A later clause that names neither may go on about it."""

    @property
    def lacks_a_day(self) -> bool:
        return isinstance(self.error, NoDayError)


def each(request: Any, keys: Sequence[SlotKey], **fields: Any) -> Requests:
    """Requests of one class that cover these slots."""
    return [request(**place, **fields) for place in grouped(keys)]


def one(key: SlotKey) -> OneMeal:
    return OneMeal(day=key[0], meal=key[1])


def not_in_the_library(frame: Frame, name: str) -> UnsureError:
    return UnsureError(_("Your library has no “%(words)s”.") % {"words": name}, nearest_dishes(frame, name))


def nearest_dishes(frame: Frame, name: str) -> list[Requests]:
    """Those that share most of its words, rare words counting for more, and adding it by name."""
    scene, context = frame.scene, frame.scene.context
    keys = frame.where.keys(scene.week, scene.main)
    if frame.where.is_vague:
        keys = [key for key in keys if key[0] == scene.open_days[0]]
    usable = [
        dish
        for dish in context.dishes.values()
        if dish.meal_type in MAIN_MEALS and not dish.hidden and context.shared.allows(dish.composition)
    ]
    shares = dict.fromkeys((dish.id for dish in usable), 0.0)
    for word in (word for word in name.split() if fold(word) not in vocabulary().words):
        called = [dish for dish in usable if is_called(dish, word)]
        for dish in called:
            shares[dish.id] += 1 + 1 / len(called)
    types = context.rules.filed_under(keys[0][1]) if keys else MAIN_MEALS
    near = sorted(
        (d for d in usable if shares[d.id]), key=lambda d: (-shares[d.id], d.meal_type not in types)
    )
    fields = {"member_id": frame.person}
    offers = [each(requests.SetDish, keys, meal_id=dish.id, **fields) for dish in near[:_MOST_NEAREST]]
    return [*offers, each(requests.AddDish, keys, name=capitalised(name[: requests.LONGEST_DISH_NAME]))[:1]]
