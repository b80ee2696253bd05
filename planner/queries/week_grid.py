"""A week laid out for a page: for the household, or with one person's plates."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from planner.core.dishes import Dish
from planner.core.i18n import listed
from planner.core.nutrients import MACROS, Nutrients
from planner.core.text import stems
from planner.core.vocabulary import MAIN_MEALS, MEAL_TYPES, slot_name
from planner.core.week.plan import PersonDay, Plate, Slot, SlotKey, Week
from planner.core.week.pots import Origin, cook_in, origin_of, pot_to_share, say_extra
from planner.core.week.serving_sizes import say_plate
from planner.core.week.timing import HeadStart, head_start
from planner.models import Member
from planner.queries.unsafe import Mark

_BENT = {
    "recency": gettext_noop("Back soon"),
    "effort": gettext_noop("Unusual effort"),
    "time": gettext_noop("Takes longer"),
    "dislike": gettext_noop("Has a dislike"),
    "repeat": gettext_noop("A repeat"),
}


@dataclass(frozen=True)
class Helping:
    dish: Dish
    amount: str = ""
    who: str = ""
    quarters: int = 4
    """Of a serving, for the link to an extra's recipe."""
    unsafe: bool = False
    without: Sequence[str] = ()

    @property
    def as_served(self) -> str:
        if not self.without:
            return self.amount
        return _("%(amount)s, without %(foods)s") % {"amount": self.amount, "foods": listed(self.without)}

    @property
    def in_words(self) -> str:
        """As "Steamed rice, about 150 g", or just "3 dates" where the amount says what it is."""
        if set(stems(self.dish.name)) <= set(stems(self.amount)):
            return self.as_served
        return ", ".join(filter(None, [self.dish.name, self.as_served]))


@dataclass(frozen=True)
class Cell:
    slot: Slot
    dish: Dish | None
    """The shared dish, or the person's own."""
    amount: str
    sides: list[Helping]
    second_dishes: list[Helping]
    """People's own, on the household's view."""
    origin: Origin | None
    extra: str
    """What it is cooked larger for."""
    head_start: HeadStart | None
    away: list[str]
    changed: bool
    unsafe: bool

    @property
    def name(self) -> str:
        return slot_name(*self.slot.key)

    @property
    def place(self) -> str:
        """As a button names its slot."""
        return f"{self.slot.day_index} {self.slot.meal_type}"

    @property
    def anchor(self) -> str:
        return f"{self.slot.day_index}-{self.slot.meal_type}"

    @property
    def label(self) -> str:
        return _(MEAL_TYPES[self.slot.meal_type])

    @property
    def is_own(self) -> bool:
        return self.dish is not None and self.dish.id != self.slot.meal_id

    @property
    def side_names(self) -> str:
        return " + ".join(side.dish.name for side in self.sides)

    @property
    def bent(self) -> str:
        """In two words, the first rule that was bent for the shared dish."""
        marks = self.slot.marks if self.dish and not self.is_own else ()
        return next((_(_BENT[mark.code]) for mark in marks if mark.code in _BENT), "")


@dataclass(frozen=True)
class GridDay:
    date: date
    cells: list[Cell]
    extras: list[Helping]
    totals: PersonDay | None
    left: Nutrients | None
    """Where only some meals are planned: what those leave of the person's targets."""


def grid_of(
    week: Week,
    members: Sequence[Member],
    person: Member | None = None,
    changed: Collection[SlotKey] = (),
    unsafe: Collection[Mark] = (),
) -> list[GridDay]:
    return [grid_day(week, day_index, members, person, changed, unsafe) for day_index in week.day_order]


def grid_day(
    week: Week,
    day_index: int,
    members: Sequence[Member],
    person: Member | None = None,
    changed: Collection[SlotKey] = (),
    unsafe: Collection[Mark] = (),
) -> GridDay:
    theirs = (day_index, person.pk if person else None)
    totals = next((day for day in week.days if (day.day_index, day.member_id) == theirs), None)
    return GridDay(
        date=week.date_of(day_index),
        cells=[
            _cell(week, slot, members, person, slot.key in changed, slot.key in unsafe)
            for slot in week.shown_slots
            if slot.day_index == day_index
        ],
        extras=[
            _extra(week.dishes[extra.meal_id], extra.servings, person, extra in unsafe)
            for extra in week.extras
            if person and (extra.day_index, extra.member_id) == theirs
        ],
        totals=totals,
        left=_left(totals) if totals and totals.reserved.kcal and week.meals != MAIN_MEALS else None,
    )


def _left(day: PersonDay) -> Nutrients:
    """The reserved share, and whatever the plates fall short of theirs or go over it."""
    planned = {**day.planned, "carbs_g": day.planned.net_carbs_g}
    left = {key: max(0, day.target[key] - planned.get(key, 0) + day.reserved.get(key, 0)) for key in MACROS}
    return Nutrients(left | {"kcal": round(left["kcal"], -1)})


def _extra(dish: Dish, servings: float, person: Member, unsafe: bool) -> Helping:
    amount = say_plate(dish, servings, servings, person.household.units)
    return Helping(dish, amount, quarters=round(4 * servings), unsafe=unsafe)


def _helping(week: Week, slot: Slot, plate: Plate, person: Member) -> Helping:
    """What was made earlier is no longer in its pot, so it is no share of one."""
    dish, cook = week.dishes[plate.meal_id], week.cook_of(slot, plate)
    pot = cook if cook and not origin_of(week, slot, plate) else None
    amount = say_plate(dish, plate.servings, pot_to_share(week, pot) if pot else 0, person.household.units)
    if pot and pot.servings == plate.servings and not dish.pieces:
        amount = _("all of it (%(amount)s)") % {"amount": amount}
    return Helping(dish, amount, person.name, without=plate.without)


def helpings_in(week: Week, slot: Slot, members: Sequence[Member]) -> list[Helping]:
    """Who gets how much of what."""
    people = {member.pk: member for member in members}
    return [_helping(week, slot, p, people[p.member_id]) for p in slot.plates if p.member_id in people]


def second_dishes_in(week: Week, slot: Slot, members: Sequence[Member]) -> list[Helping]:
    """Each dish that is served in place of the shared one, with all who have it."""
    mains = {plate.member_id: plate.meal_id for plate in slot.plates if plate.role == "main"}
    names: dict[int, list[str]] = defaultdict(list)
    for member in members:
        if (meal_id := mains.get(member.pk)) and meal_id != slot.meal_id:
            names[meal_id].append(member.name)
    return [Helping(week.dishes[meal_id], who=listed(who)) for meal_id, who in names.items()]


def _cell(
    week: Week, slot: Slot, members: Sequence[Member], person: Member | None, changed: bool, unsafe: bool
) -> Cell:
    dish, amount, main = week.dishes.get(slot.meal_id or 0), "", None
    if person and dish:
        plates = [plate for plate in slot.plates if plate.member_id == person.pk]
        main = next((plate for plate in plates if plate.role == "main"), None)
        dish = week.dishes[main.meal_id] if main else None
        amount = _helping(week, slot, main, person).as_served if main else ""
        sides = [_helping(week, slot, plate, person) for plate in plates if plate is not main]
    else:
        sides = [Helping(week.dishes[side]) for side in slot.sides] if dish else []
    origin = origin_of(week, slot, main) if dish else None
    cook = cook_in(week, slot, main) if dish and not origin else None
    fed = {plate.member_id for plate in slot.plates}
    away = [m.name for m in members if slot.meal_id and m.pk not in fed and m.pk in slot.absent]
    return Cell(
        slot=slot,
        dish=dish,
        amount=amount,
        sides=sides,
        second_dishes=[] if person else second_dishes_in(week, slot, members),
        origin=origin,
        extra=say_extra(week, cook) if cook else "",
        head_start=head_start(week, cook) if cook else None,
        away=[] if person else away,
        changed=changed,
        unsafe=unsafe,
    )
