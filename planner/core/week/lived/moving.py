"""Putting a week's food on other days, with each pot still made before it is eaten and eaten in time."""

from collections.abc import Iterator
from datetime import date

from planner.core.week.context import WeekContext
from planner.core.week.plan import FRIDGE_DAYS, MOST_FROZEN, Slot, SlotKey, Week

Placing = dict[SlotKey, Slot]
"""For each meal that has a dish: the slot, as it was before, whose food is now eaten there."""


class Mover:
    def __init__(self, week: Week, context: WeekContext) -> None:
        self.week, self.context = week, context
        self.slots = {slot.key: slot for slot in week.slots}
        self._order = {key: at for at, key in enumerate(self.slots)}

    def as_planned(self) -> Placing:
        return {key: slot for key, slot in self.slots.items() if slot.meal_id}

    def pot_of(self, food: Slot) -> Slot:
        """The slot with which it was to be cooked."""
        return self.slots[food.source or food.key]

    def portions_of(self, pot: Slot) -> list[Slot]:
        return [slot for slot in self.week.slots if pot.key in (slot.key, slot.source)]

    def after(self, key: SlotKey) -> list[Slot]:
        return list(self.week.slots[self._order[key] + 1 :])

    def is_movable(self, slot: Slot) -> bool:
        """Whether its food may make way for another's. Guests were promised that dish, and in that amount."""
        standing = {(each.day_index, each.meal_type): each.meal_id for each in self.context.rules.standing}
        dish = self.context.dishes.get(slot.meal_id or 0)
        is_fixed = slot.locked or slot.eating_out or slot.guests or slot.status != "planned"
        if is_fixed or self.context.is_settled(slot) or (dish and standing.get(slot.key) == dish.id):
            return False
        if dish:
            return self.context.shared.allows(dish.composition)
        return slot.meal_type in self.week.meals and bool(self.eaters_of(slot))

    def eaters_of(self, slot: Slot) -> set[int]:
        usual = {eater.id for eater in self.context.eaters if slot.key not in eater.misses}
        return (usual | {*slot.joining}) - {*slot.absent}

    def cooked_for(self, pot: Slot, placing: Placing) -> SlotKey | None:
        """The first meal that a pot now feeds. Nobody cooks a dinner for the sake of its packed lunch."""
        keys = [
            key
            for key, food in placing.items()
            if pot.key in (food.key, food.source) and (pot.made_on or food.meal_type == pot.meal_type)
        ]
        return min(keys, key=self._order.__getitem__, default=None)

    def fits(self, key: SlotKey, placing: Placing) -> bool:
        """Whether the food at this meal is cooked by then, and still good."""
        food = placing[key]
        pot = self.pot_of(food)
        first = self.cooked_for(pot, placing)
        if first is None or self._order[key] < self._order[first]:
            return False
        age = (self._date(key) - (pot.made_on or self._date(first))).days
        planned_age = (self._date(food.key) - (pot.made_on or self._date(pot.key))).days
        if age <= FRIDGE_DAYS:
            return age >= 0
        can_be_frozen = self.week.dishes[food.meal_id or 0].freezes and not self.context.is_made(pot)
        return planned_age > FRIDGE_DAYS or can_be_frozen

    def with_leftovers_following(self, placing: Placing, gone: SlotKey | None = None) -> Placing:
        """Leftovers go to the first meal of their kind after their pot, or are dropped if there is none.

        A dish that they displace takes a meal that leftovers have left. Nothing goes to the meal `gone`.
        """
        stranded = [key for key in placing if not self._is_settled(key) and self._is_stranded(key, placing)]
        placed = {key: food for key, food in placing.items() if key not in stranded}
        vacated = sorted(stranded, key=self._order.__getitem__)
        for food in [placing[key] for key in vacated]:
            free = [key for key in vacated if key[1] == food.meal_type and key not in placed]
            for key in self._meals_for(food, placed, gone):
                if key not in placed or (free and self._stands_alone(placed[key])):
                    placed |= {free[0]: placed[key], key: food} if key in placed else {key: food}
                    break
        return placed

    def _is_stranded(self, key: SlotKey, placing: Placing) -> bool:
        pot = self.pot_of(placing[key])
        has_moved = key != placing[key].key or self.cooked_for(pot, placing) != pot.key
        return has_moved and not self.fits(key, placing)

    def _meals_for(self, food: Slot, placed: Placing, gone: SlotKey | None) -> Iterator[SlotKey]:
        for key, slot in self.slots.items():
            is_open = key[1] == food.meal_type and key != gone and self.is_movable(slot)
            if is_open and self.fits(key, placed | {key: food}):
                yield key

    def _stands_alone(self, food: Slot) -> bool:
        return not food.source and not food.made_on and len(self.portions_of(food)) == 1

    def laid_out(self, placing: Placing, freeze_the_rest: bool = False) -> list[Slot]:
        """The week's slots. Who eats a meal stays with the meal, and all else goes with the food."""
        placed, slots = {food.key for food in placing.values()}, []
        for key, slot in self.slots.items():
            if key not in placing:
                slots.append(slot.cleared() if slot.meal_id else slot)
                continue
            pot = self.pot_of(food := placing[key])
            first = self.cooked_for(pot, placing) or pot.key
            moved = food.replace(**{name: getattr(slot, name) for name in Slot.OF_THE_TABLE})
            if self.context.is_settled(slot):
                slots.append(slot)
            elif key != first:
                freeze = food.freeze if food.source else 0
                slots.append(moved.replace(source=first, made_on=None, freeze=freeze))
            else:
                rest = [each for each in self.portions_of(pot) if each.key not in placed]
                freeze = pot.freeze + (food.freeze if food.source else 0)
                freeze += self._to_freeze(pot, rest) if freeze_the_rest else 0
                slots.append(moved.replace(source=None, made_on=pot.made_on, freeze=min(freeze, MOST_FROZEN)))
        return slots

    def _to_freeze(self, pot: Slot, portions: list[Slot]) -> float:
        """The food is bought, so what no meal is left for is still cooked, where it freezes."""
        if self.context.is_made(pot) or not self.week.dishes[pot.meal_id or 0].freezes:
            return 0
        return sum(p.servings for slot in portions for p in slot.plates if p.meal_id == pot.meal_id)

    def _is_settled(self, key: SlotKey) -> bool:
        return self.context.is_settled(self.slots[key])

    def _date(self, key: SlotKey) -> date:
        return self.week.date_of(key[0])
