"""Which days and meals a request is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week.plan import SlotKey, Week
from planner.core.week.reader.terms import LINKS, PLACES, kinds
from planner.core.words.phrases import Term
from planner.core.words.weekdays import days_of

_BETWEEN = frozenset({"and", "or", "comma"})


@dataclass
class Group:
    """Days and meals that are named together. Either may be left unsaid."""

    days: list[int] = field(default_factory=list)
    meals: list[MainMeal] = field(default_factory=list)
    day_first: bool = False

    def keys(self, week: Week, usual: Sequence[MainMeal]) -> list[SlotKey]:
        return [(day, meal) for day in self.days or week.day_order for meal in self.meals or usual]


@dataclass
class Where:
    groups: list[Group] = field(default_factory=list)
    excepted: list[Group] = field(default_factory=list)
    marks: frozenset[str] = frozenset()
    """The kinds of the terms that said it."""

    def __bool__(self) -> bool:
        return bool(self.marks)

    @property
    def names_days(self) -> bool:
        return any(0 < len(group.days) < 7 for group in self.groups)

    @property
    def names_meals(self) -> bool:
        return any(group.meals for group in self.groups)

    @property
    def is_vague(self) -> bool:
        """ "Dinner" alone does not say which."""
        return self.marks <= {"meal"} and not self.excepted

    def keys(self, week: Week, usual: Sequence[MainMeal] = MAIN_MEALS) -> list[SlotKey]:
        """In the week's order. `usual` are the meals that are meant where none is named."""
        usual = MAIN_MEALS if self.marks & {"all", "everything"} else usual
        named = {key for group in self.groups or [Group()] for key in group.keys(week, usual)}
        named -= {key for group in self.excepted for key in group.keys(week, MAIN_MEALS)}
        return [slot.key for slot in week.slots if slot.key in named]


def read_where(terms: Sequence[Term]) -> Where:
    named: list[Term] = []
    excepted: list[Term] = []
    into = named
    for at, term in enumerate(terms):
        before_day = at + 1 < len(terms) and terms[at + 1].kind in ("day", "days")
        if term.kind == "except" or (before_day and _sets_aside(term, named)):
            into = excepted
        elif term.kind not in PLACES | _BETWEEN | LINKS:
            into = named
        into.append(term)
    marks = kinds(named) & PLACES
    if "week" in marks:
        # "The whole week" says nothing about meals.
        marks -= {"all"}
    return Where(_groups(named), _groups(excepted), frozenset(marks or kinds(excepted) & PLACES))


def _sets_aside(term: Term, named: Sequence[Term]) -> bool:
    return term.kind == "instead_of" or (term.kind == "not" and bool(kinds(named) & {"day", "days", "week"}))


def _groups(terms: Sequence[Term]) -> list[Group]:
    groups = [Group()]
    for term in terms:
        days, last = days_of(term), groups[-1]
        meals = [cast("MainMeal", term.value)] if term.kind in ("meal", "meals") else []
        is_repeat = meals == last.meals != [] or days == last.days != []
        is_taken = (last.days and last.meals) if is_repeat else (days and last.days) or (meals and last.meals)
        if term.kind in _BETWEEN or is_taken:
            groups.append(last := Group())
        last.day_first = last.day_first or bool(days and not last.meals)
        last.days, last.meals = days or last.days, meals or last.meals
    return _completed([group for group in groups if group.days or group.meals])


def _completed(groups: list[Group]) -> list[Group]:
    """ "Monday and Tuesday lunch" shares its meal, and "lunch and dinner on Monday" its day."""
    whole = [at for at, group in enumerate(groups) if group.days and group.meals]
    shared: dict[int, list[Group]] = {at: [] for at in whole}
    for at, group in enumerate(groups):
        if whole and at not in shared:
            earlier = max((other for other in whole if other < at), default=None)
            later = next((other for other in whole if other > at), None)
            leads = later is not None and groups[later].day_first == bool(group.days)
            shared[cast("int", later if leads or earlier is None else earlier)].append(group)
    for at, partial in shared.items():
        days = [day for group in (groups[at], *partial) for day in group.days]
        meals = [meal for group in (groups[at], *partial) for meal in group.meals]
        for group in partial:
            group.days, group.meals = group.days or sorted(set(days)), group.meals or sorted(set(meals))
    return groups
