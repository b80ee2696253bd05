"""A day's eating: what the approved plan served one person, and what they said was different."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from planner.core.day.plan import Day
from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.people import Targets
from planner.core.progress.energy import Intake
from planner.core.values import Value
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week import traits
from planner.core.week.plan import Week
from planner.core.week.portions.courses import MOST_SERVINGS, most_grams

Meal = Literal["breakfast", "lunch", "dinner", "snack"]
MEALS: dict[Meal, str] = {
    "breakfast": gettext_noop("Breakfast"),
    "lunch": gettext_noop("Lunch"),
    "dinner": gettext_noop("Dinner"),
    "snack": gettext_noop("Snacks and drinks"),
}
MOST_KCAL = 20_000
LONGEST_TEXT = 200
REFIT_SHARES = (0.75, 1.25)
_LEAST_REFIT_KCAL = 50


class Eaten(Value):
    """One thing that differed from the plan."""

    meal_type: Meal | None = None
    """None is the whole day."""
    kcal: float | None = Field(None, ge=0, le=MOST_KCAL)
    """In place of the meal's plate. A snack comes on top of those that were planned."""
    share: float | None = Field(None, ge=0, le=4)
    """Of the meal's plate. 0 is a skipped meal."""
    off_plan: bool = False
    text: str = Field("", max_length=LONGEST_TEXT)
    foods: tuple[str, ...] = ()
    """What the text was taken for."""
    fitted: bool = False
    """The share was worked out to fit the day, and not reported."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.kcal is not None) + (self.share is not None) + self.off_plan != 1:
            raise ValueError(_("An entry needs one of kcal, text, share and off_plan."))
        if (self.share is not None and not self.meal_type) or (self.off_plan and self.meal_type):
            raise ValueError(_("A share is of one meal, and off_plan is of a whole day."))
        return self

    def replaces(self, earlier: "Eaten") -> bool:
        """A day has one total, and a plate one share. Foods add up, but end a share that was only advice."""
        if self.meal_type != earlier.meal_type:
            return False
        return not self.meal_type or earlier.fitted or None not in (self.share, earlier.share)


@dataclass(frozen=True)
class Planned:
    """One person's part of one meal."""

    names: tuple[str, ...] = ()
    kcal: float | None = None
    """None where it is eaten elsewhere, or its nutrition is not known."""
    helpings: tuple[tuple[Dish, float], ...] = ()
    """Of a shared week: dishes and their servings."""
    is_cooked: bool = False


@dataclass(frozen=True)
class DiaryMeal:
    meal_type: Meal
    planned: Planned
    entries: Mapping[int, Eaten]
    """By the id of the row."""

    @property
    def label(self) -> str:
        return _(MEALS[self.meal_type])

    @property
    def share(self) -> float:
        """How much of the planned plate counts."""
        unsaid = 0 if self.entries and self.meal_type != "snack" else 1
        return next((each.share for each in self.entries.values() if each.share is not None), unsaid)

    @property
    def instead(self) -> list[str]:
        """What was eaten in place of the plate, where it has a name."""
        return [each.text for each in self.entries.values() if each.text]

    @property
    def is_skipped(self) -> bool:
        return bool(self.entries) and all(each.share == 0 for each in self.entries.values())

    @property
    def is_fitted(self) -> bool:
        return any(each.fitted for each in self.entries.values())

    @property
    def kcal(self) -> float | None:
        if self.share and self.planned.kcal is None:
            return None
        return self.share * (self.planned.kcal or 0) + sum(each.kcal or 0 for each in self.entries.values())


@dataclass(frozen=True)
class DiaryDay:
    date: date
    plan: Mapping[Meal, Planned]
    entries: Mapping[int, Eaten] = field(default_factory=dict)

    def meal(self, meal_type: Meal) -> DiaryMeal:
        entries = {pk: each for pk, each in self.entries.items() if each.meal_type == meal_type}
        return DiaryMeal(meal_type, self.plan.get(meal_type, Planned(kcal=0)), entries)

    @property
    def meals(self) -> list[DiaryMeal]:
        return [self.meal(meal_type) for meal_type in MEALS]

    @property
    def whole(self) -> tuple[int, Eaten] | None:
        """The entry that stands for the whole day, with its id."""
        return next(((pk, each) for pk, each in self.entries.items() if not each.meal_type), None)

    @property
    def is_off_plan(self) -> bool:
        return any(each.off_plan for each in self.entries.values())

    @property
    def kcal(self) -> float | None:
        """None unless all of the day is known."""
        if self.whole:
            return self.whole[1].kcal
        amounts = [meal.kcal for meal in self.meals]
        return None if None in amounts else sum(filter(None, amounts))


def intake_of(days: Sequence[DiaryDay]) -> Intake:
    known = {day.date: kcal for day in days if (kcal := day.kcal) is not None}
    return Intake(known, {day.date for day in days if day.is_off_plan})


def unplanned(meals_per_day: int) -> dict[Meal, Planned]:
    """The meals that a person usually has, with nothing known of them."""
    return dict.fromkeys(MAIN_MEALS[-meals_per_day:], Planned())


def planned_in_week(week: Week, member_id: int, day_index: int) -> dict[Meal, Planned]:
    plan: dict[Meal, Planned] = {}
    for slot in (slot for slot in week.slots if slot.day_index == day_index):
        if plates := [(week.dishes[p.meal_id], p.servings) for p in slot.plates if p.member_id == member_id]:
            plan[slot.meal_type] = _planned(plates, slot.status == "cooked")
    extras = [each for each in week.extras if (each.day_index, each.member_id) == (day_index, member_id)]
    if extras:
        plan["snack"] = _planned([(week.dishes[each.meal_id], each.servings) for each in extras])
    return plan


def _planned(helpings: Sequence[tuple[Dish, float]], is_cooked: bool = False) -> Planned:
    known = [n.kcal * servings for dish, servings in helpings if (n := traits.nutrition(dish))]
    kcal = sum(known) if len(known) == len(helpings) else None
    return Planned(tuple(dish.name for dish, _servings in helpings), kcal, tuple(helpings), is_cooked)


def planned_in_day(day: Day) -> dict[Meal, Planned]:
    """A day of one's own recipes is all that is eaten on it."""
    plan: dict[Meal, Planned] = dict.fromkeys(MEALS, Planned(kcal=0))
    for budget, meal in day.served:
        key: Meal = next((each for each in MEALS if each == budget.meal_time), "snack")
        plan[key] = Planned((*plan[key].names, meal.draft.title), (plan[key].kcal or 0) + meal.nutrients.kcal)
    return plan


def refitted(day: DiaryDay, targets: Targets) -> list[Eaten]:
    """Shares of the plates after the last meal that differed, which bring this one day nearer its target."""
    mains = [day.meal(meal_type) for meal_type in MAIN_MEALS]
    said = [at for at, meal in enumerate(mains) if meal.entries and not meal.is_fitted]
    rest = [meal for meal in mains[max(said, default=-1) + 1 :] if meal.planned.helpings]
    if not (said or day.meal("snack").entries):
        return []
    if not said:  # A snack has no place in the day, so only the last meal is surely still to come.
        rest = rest[-1:]
    rest = [meal for meal in rest if not meal.planned.is_cooked or meal.meal_type == "dinner"]
    if day.whole or day.kcal is None or not rest:
        return []
    others = day.kcal - sum(meal.kcal or 0 for meal in rest)
    planned = sum(meal.planned.kcal or 0 for meal in rest)
    # Whoever may have no deficit is never served less, and more of a keto plate could pass its limit.
    least = REFIT_SHARES[0] if targets.least_kcal < targets.nutrients.kcal else 1
    most = 1 if targets.keto or targets.protein_fixed else REFIT_SHARES[1]
    wanted = min(max((targets.nutrients.kcal - others) / planned, least), most)
    shares = [round(20 * min(wanted, _most_share(meal.planned))) / 20 for meal in rest]
    fitted = sum(share * (meal.planned.kcal or 0) for meal, share in zip(rest, shares, strict=True))
    if abs(others + fitted - day.kcal) < _LEAST_REFIT_KCAL:
        return []
    return [
        Eaten(meal_type=meal.meal_type, share=share, fitted=True)
        for meal, share in zip(rest, shares, strict=True)
    ]


def _most_share(planned: Planned) -> float:
    """The limits of a plate hold, in twentieths of it."""
    main, servings = planned.helpings[0]
    grams = sum(dish.composition.served_g * count for dish, count in planned.helpings)
    return max(1, int(20 * min(MOST_SERVINGS / servings, most_grams(main, False) / max(grams, 1))) / 20)
