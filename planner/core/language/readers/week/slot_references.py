"""Which days and meals a clause is about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, cast

from planner.core.language.days import days_of
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.readers.meal_words import LINKS, PLACES, Said
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week.plan import SlotKey, Week

_LISTING = frozenset({Kind.AND, Kind.OR, Kind.COMMA})


@dataclass(frozen=True)
class Group:
    """Days and meals that are named together. Either may be left unsaid."""

    days: tuple[int, ...] = ()
    meals: tuple[MainMeal, ...] = ()
    day_first: bool = False

    def keys(self, usual: Sequence[MainMeal]) -> set[SlotKey]:
        return {(day, meal) for day in self.days or range(7) for meal in self.meals or usual}


@dataclass(frozen=True)
class Where:
    said: tuple[Group, ...] = ()
    excepted: tuple[Group, ...] = ()
    marks: frozenset[str] = frozenset()
    """The kinds of the terms that said it."""

    @classmethod
    def at(cls, keys: Iterable[SlotKey]) -> "Where":
        return cls(tuple(Group((day,), (meal,)) for day, meal in keys), marks=frozenset({Kind.DAY}))

    @property
    def groups(self) -> list[Group]:
        """ "Monday and Tuesday lunch" shares its meal, and "lunch and dinner on Monday" its day."""
        whole = [at for at, group in enumerate(self.said) if group.days and group.meals]
        if not whole and self.names_days and self.meals:
            return [Group(group.days, self.meals) for group in self.said if group.days]
        shared: dict[int, list[int]] = {}
        for at, group in enumerate(self.said if whole else ()):
            earlier = max((other for other in whole if other <= at), default=None)
            later = next((other for other in whole if other >= at), None)
            leads = later is not None and self.said[later].day_first == bool(group.days)
            shared.setdefault(cast("int", later if leads or earlier is None else earlier), []).append(at)
        groups = list(self.said)
        for places in shared.values():
            days = tuple(dict.fromkeys(day for at in places for day in self.said[at].days))
            meals = tuple(dict.fromkeys(meal for at in places for meal in self.said[at].meals))
            for at in places:
                groups[at] = Group(groups[at].days or days, groups[at].meals or meals)
        return groups

    @property
    def names_days(self) -> bool:
        return any(0 < len(group.days) < 7 for group in self.said)

    @property
    def days(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(day for group in self.said for day in group.days))

    @property
    def meals(self) -> tuple[MainMeal, ...]:
        return tuple(meal for meal in MAIN_MEALS if any(meal in group.meals for group in self.said))

    @property
    def is_vague(self) -> bool:
        """ "Dinner" alone does not say which."""
        return self.marks <= {Said.MEAL} and not self.excepted

    def within(self, other: "Where") -> "Where":
        """Its own meals, if it names any, on the other's days."""
        if not self.meals:
            return other
        return replace(other, said=tuple(Group(group.days, self.meals) for group in other.said or [Group()]))

    def keys(self, week: Week, usual: Sequence[MainMeal] = MAIN_MEALS) -> list[SlotKey]:
        """In the week's order. `usual` are the meals that are meant where none is named."""
        usual = MAIN_MEALS if self.marks & {Said.ALL, Said.EVERYTHING} else usual
        named = set[SlotKey]().union(*(group.keys(usual) for group in self.groups or [Group()]))
        named.difference_update(*(group.keys(MAIN_MEALS) for group in Where(self.excepted).groups))
        return [slot.key for slot in week.slots if slot.key in named]


def where_in(terms: Sequence[Term]) -> Where:
    named: list[Term] = []
    excepted: list[Term] = []
    into, has_days, has_meals, has_denied = named, False, False, False
    for at, term in enumerate(terms):
        following = [each.kind for each in terms[at + 1 : at + 3] if each.kind != Kind.AT][:1]
        sets_aside = term.kind == Kind.INSTEAD_OF or (term.kind == Kind.NOT and has_days and not has_denied)
        is_place = following in ([Kind.DAY], [Kind.DAYS]) or (has_meals and following == [Said.MEAL])
        if term.kind == Kind.EXCEPT or (sets_aside and is_place):
            into = excepted
        elif term.kind not in PLACES | _LISTING | LINKS | {Kind.AT}:
            into = named
        into.append(term)
        has_meals |= term.kind == Said.MEAL
        has_denied |= term.kind == Kind.NOT
        has_days |= term.kind in (Kind.DAY, Kind.DAYS, Kind.WEEK)
    marks = {term.kind for term in named} & PLACES
    if Kind.WEEK in marks or any(a.kind == Said.ALL and b.kind == Kind.DAYS for a, b in pairwise(named)):
        # "The whole week" and "all weekend" say nothing about meals.
        marks -= {Said.ALL}
    return Where(_groups(named), _groups(excepted), frozenset(marks))


def _groups(terms: Sequence[Term]) -> tuple[Group, ...]:
    groups = [Group()]
    for at, term in enumerate(terms):
        days, last = tuple(days_of(term)), groups[-1]
        meals = (cast("MainMeal", term.value),) if term.kind in (Said.MEAL, Said.MEALS) else ()
        # "Tonight's dinner" names its meal twice.
        is_repeat = (meals and meals == last.meals) or (days and days == last.days)
        # The lunch of "extra on Monday for lunch on Tuesday" is Tuesday's.
        later = [each.kind for each in terms[at + 1 : at + 5] if each.kind != Kind.AT]
        opens = meals and last.days and later[:1] == [Kind.DAY] and Said.MEAL not in later
        if (
            term.kind in _LISTING
            or opens
            or (not is_repeat and ((days and last.days) or (meals and last.meals)))
        ):
            groups.append(last := Group())
        is_day_first = last.day_first or bool(days and not last.meals)
        groups[-1] = Group(days or last.days, meals or last.meals, is_day_first)
    return tuple(group for group in groups if group.days or group.meals)


def grouped(keys: Sequence[SlotKey]) -> Iterator[dict[str, Any]]:
    """The `days` and `meals` of as few requests as cover these slots."""
    days: dict[tuple[MainMeal, ...], list[int]] = {}
    for day in dict.fromkeys(day for day, _meal in keys):
        days.setdefault(tuple(meal for meal in MAIN_MEALS if (day, meal) in keys), []).append(day)
    return ({"days": tuple(each), "meals": meals} for meals, each in days.items())
