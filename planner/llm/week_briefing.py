"""What a model is told about a week: dishes, rules and figures, and no name, allergy or measurement."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from planner.core.dishes import Dish
from planner.core.safety import disliked
from planner.core.vocabulary import MAIN_MEALS, WEEKDAYS, MainMeal
from planner.core.week import requests
from planner.core.week.checks import days_too_recent, minutes_of, repeats_allowed
from planner.core.week.context import WeekContext
from planner.core.week.model_critique import WeekCritique
from planner.core.week.plan import Slot, Week
from planner.core.week.summary import summary_of
from planner.llm.critiques import Briefing
from planner.llm.prompt import Cut
from planner.llm.replies import SlotChange

_LONGEST_NAME = 60
_LEAST_DISHES = 20


def week_briefing(critique: WeekCritique) -> Briefing:
    week, context = critique.week, critique.context
    aliases = {eater.id: f"Person {number}" for number, eater in enumerate(context.eaters, 1)}
    names = {eater.name: aliases[eater.id] for eater in context.eaters}
    summary, planned = (
        summary_of(week, context.shop, context.staples, context.stock),
        {slot.meal_id for slot in week.slots},
    )
    called_for = {dish.id: dish for dish in critique.called_for() if dish.id not in planned}
    data = {
        "rules": _rules(context),
        "library": [_listed(dish, context) for dish in critique.library],
        "people": [
            {"member_id": eater.id, "name": aliases[eater.id]}
            | ({"child": True} if eater.is_child else {})
            | ({"writing": True} if eater.id == context.speaker_id else {})
            | ({"named": True} if eater.id in critique.named.people else {})
            for eater in context.eaters
        ],
        "week": [_day(week, day, context) for day in week.day_order],
        "figures": summary.model_dump(include={"cooks", "active_minutes", "foods", "currency"})
        | {"cost": round(summary.cost)},
        "more": [_listed(dish, context) for dish in called_for.values()],
    }
    cuts = (Cut("library", _LEAST_DISHES), Cut("more", _LEAST_DISHES // 2))
    return Briefing("week", requests.WeekRequest, data, cuts, names)


def _rules(context: WeekContext) -> dict[str, Any]:
    rules = context.rules
    return {
        "main_meal": rules.main_meal,
        "effort_from_monday": {
            meal: " ".join(f"{least}-{most}" for least, most in rules.of(meal).effort) for meal in rules.meals
        },
        "most_times_a_dish": {meal: repeats_allowed(rules.of(meal)) for meal in rules.meals},
        "most_red_meat_dinners": rules.red_meat_dinners,
    } | ({"weeknight_minutes": rules.weeknight_minutes} if rules.weeknight_minutes else {})


def _day(week: Week, day: int, context: WeekContext) -> dict[str, Any]:
    meals: dict[str, str] = {
        slot.meal_type: "|".join(_slot(slot, week, context))
        for slot in week.shown_slots
        if slot.day_index == day
    }
    near = {0: " (today)", 1: " (tomorrow)"}.get((week.date_of(day) - context.today).days, "")
    return {"day": day, "name": f"{WEEKDAYS[day]} {week.date_of(day).day}{near}", **meals}


def _slot(slot: Slot, week: Week, context: WeekContext) -> Iterator[str]:
    dish = context.dishes.get(slot.meal_id or 0) or week.dishes.get(slot.meal_id or 0)
    yield _row(dish, context) if dish else "eating out" if slot.eating_out else "empty"
    notes = {
        "leftovers": slot.leftovers,
        "locked": slot.locked,
        "settled": context.is_settled(slot),
        f"away {' '.join(map(str, slot.absent))}": slot.absent,
        f"{slot.guests} guests": slot.guests,
    }
    yield from (note for note, holds in notes.items() if holds)


def _listed(dish: Dish, context: WeekContext) -> str:
    meal: MainMeal = next((meal for meal in MAIN_MEALS if meal == dish.meal_type), "dinner")
    made_of = dish.composition
    notes = {
        dish.meal_type: True,
        "red meat": dish.red_meat,
        {"pescatarian": "fish"}.get(made_of.diet, made_of.diet): made_of.known and made_of.diet != "omnivore",
        "recent": days_too_recent(dish, meal, context),
        "disliked": disliked(made_of, context.dislikes),
    }
    return "|".join([_row(dish, context), *(note for note, holds in notes.items() if holds)])


def _row(dish: Dish, context: WeekContext) -> str:
    name = re.sub(r'[|"\\\x00-\x1f]', " ", dish.name[:_LONGEST_NAME])
    return f"{dish.id}|{name}|{dish.effort}|{minutes_of(dish, context)[1]}"


def from_short_form(given: Any) -> requests.WeekRequest | None:
    """None if it has no such slot. An id that is no number becomes a dish that the library lacks."""
    try:
        change = SlotChange.model_validate(given)
        place = {"days": [change.day_index], "meals": [change.meal_type.lower()]}
        if change.new_meal_id is None:
            return requests.Mark.model_validate(place | {"mark": "empty"})
        # A small model copies the start of the dish's row.
        number = re.fullmatch(r"([0-9]{1,18})(\|.*)?", change.new_meal_id)
        return requests.SetDish.model_validate(place | {"meal_id": int(number[1]) if number else 0})
    except ValidationError:
        return None
