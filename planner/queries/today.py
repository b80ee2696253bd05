"""Today's meals, as the cook needs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from planner.core.i18n import listed
from planner.core.progress.diary import DiaryDay, DiaryMeal
from planner.core.week.context import WeekContext
from planner.core.week.lived.settled import is_from_a_made_pot
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.serving_sizes import Apart, servings_to_cook, without_days
from planner.models import Member
from planner.queries.diary import differences_on
from planner.queries.unsafe import Mark
from planner.queries.week_grid import Cell, GridDay, grid_day


@dataclass(frozen=True)
class TodaysMeal:
    cell: Cell
    mine: Cell
    """At the size that their diary gives it."""
    diary: DiaryMeal
    to_cook: str
    """All that is made for it today, where that is not just the dishes that the cell names."""
    is_open: bool
    """It has a dish, and nobody has said what became of it."""
    can_make_extra: bool

    @property
    def can_freeze_a_batch(self) -> bool:
        return self.can_make_extra and bool(
            self.cell.dish and self.cell.dish.freezes and not self.cell.slot.freeze
        )


@dataclass(frozen=True)
class Menu:
    meals: list[TodaysMeal]
    mine: GridDay
    diary: DiaryDay


def todays_menu(
    week: Week,
    dates: WeekContext,
    today: date,
    members: Sequence[Member],
    me: Member | None,
    apart: Apart,
    unsafe: Sequence[Mark],
) -> Menu | None:
    """Someone with a day of recipes of their own has no plate here, and what nobody else eats is left out."""
    if members and all((today, member.pk) in apart for member in members):
        return None
    shared = without_days(week, apart)
    menu = grid_day(shared, today.weekday(), members, unsafe=unsafe)
    diary = differences_on(me, today)
    mine = grid_day(_as_eaten(shared, diary, me), today.weekday(), members, me, unsafe=unsafe)
    meals = []
    for cell, my in zip(menu.cells, mine.cells, strict=True):
        if _is_wanted(cell.slot.key, week, shared):
            is_open = bool(cell.dish) and not dates.is_settled(cell.slot)
            is_to_make = is_open and not cell.origin and not is_from_a_made_pot(cell.slot, week, dates)
            to_cook = _to_cook(shared, cell, today) * is_open
            meals.append(TodaysMeal(cell, my, diary.meal(cell.slot.meal_type), to_cook, is_open, is_to_make))
    return Menu(meals, mine, diary)


def _as_eaten(week: Week, diary: DiaryDay, me: Member | None) -> Week:
    """Only to say amounts by: the pots stay as they are."""
    if me is None or not diary.entries:
        return week

    def resized(slot: Slot) -> Slot:
        share = diary.meal(slot.meal_type).share or 1
        plates = (p.replace(servings=p.servings * share) if p.member_id == me.pk else p for p in slot.plates)
        return slot.replace(plates=tuple(plates))

    today = diary.date.weekday()
    return week.replace(
        slots=tuple(resized(slot) if slot.day_index == today else slot for slot in week.slots)
    )


def _is_wanted(key: SlotKey, week: Week, shared: Week) -> bool:
    return bool(shared.slot(key).plates or servings_to_cook(shared, key) or not week.slot(key).plates)


def _to_cook(week: Week, cell: Cell, today: date) -> str:
    made = [cook.meal_id for cook in week.cooks if (cook.slot, cook.date) == (cell.slot.key, today)]
    named = {cell.slot.meal_id, *(helping.dish.id for helping in (*cell.sides, *cell.second_dishes))}
    return "" if {*made} == named else listed([week.dishes[meal_id].name for meal_id in made])
