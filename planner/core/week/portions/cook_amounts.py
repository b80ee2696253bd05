"""From plates to pots: how much of each recipe to make, and when."""

import math
from collections import defaultdict
from typing import Literal

from planner.core.dishes import Dish
from planner.core.week.plan import Cook, Slot, SlotKey, Week

STRETCH = 1.2
"""One can or bird goes this much further before a cook would take another."""


def cooks_of(week: Week) -> tuple[Cook, ...]:
    eaten: dict[tuple[SlotKey, int], float] = defaultdict(float)
    frozen: dict[tuple[SlotKey, int], float] = defaultdict(float)
    roles: dict[tuple[SlotKey, int], Literal["main", "side", "own"]] = {}
    slots = {slot.key: slot for slot in week.slots}
    for slot in week.slots:
        if slot.meal_id is not None:
            pot = (slot.source or slot.key, slot.meal_id)
            eaten[pot] += 0 if slot.from_freezer else slot.guests
            frozen[pot] += slot.freeze
            roles.setdefault(pot, "main")
            sources = {plate.meal_id: plate.source for plate in slot.plates}
            for side in slot.sides:
                eaten[sources.get(side) or slot.key, side] += slot.guests
        for plate in (plate for plate in slot.plates if not plate.from_freezer):
            pot = (plate.source or slot.key, plate.meal_id)
            eaten[pot] += plate.servings
            roles.setdefault(pot, "own" if plate.role == "main" else "side")
    cooks = []
    for (key, meal_id), servings in eaten.items():
        if wanted := servings + frozen[key, meal_id]:
            dish = week.dishes[meal_id]
            cooks.append(
                Cook(
                    meal_id=meal_id,
                    slot=key,
                    date=(_is_made_ahead(dish, slots[key]) and slots[key].made_on) or week.date_of(key[0]),
                    role=roles.get((key, meal_id), "side"),
                    servings=amount_to_make(dish, wanted),
                    eaten=servings,
                    frozen=frozen[key, meal_id],
                )
            )
    order = list(slots)
    return tuple(sorted(cooks, key=lambda cook: order.index(cook.slot)))


def step_of(dish: Dish) -> float:
    """Whole cans and birds. Of a dish that will not last, it is the rest of the can that is kept."""
    made_of = dish.composition
    return made_of.whole_servings if dish.keeps or dish.freezes else made_of.undivided_servings


def amount_to_make(dish: Dish, wanted: float) -> float:
    if not (step := step_of(dish)):
        return wanted
    return max(wanted, round(math.ceil(wanted / step / STRETCH) * step, 2))


def _is_made_ahead(dish: Dish, slot: Slot) -> bool:
    return dish.id == slot.meal_id or dish.keeps
