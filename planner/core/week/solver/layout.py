"""The shape of a week: what is settled beforehand, and which open meals share a dish or a pot."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.values import Notice
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week.checks import breaches, day_offset
from planner.core.week.leftovers import cooking_date, lunch_after
from planner.core.week.lived.carrying import meal_for
from planner.core.week.lived.settled import is_from_a_made_pot
from planner.core.week.notices import what_to_add, withheld
from planner.core.week.plan import FRIDGE_DAYS, Slot, SlotKey, Week
from planner.core.week.portions.assign import Plating
from planner.core.week.sides import sides_for
from planner.core.week.solver.constraints import MealOptions
from planner.core.week.solver.from_freezer import thawed

BEST_GAP_DAYS = 2
"""Leftovers are most welcome after a day of something else."""


class Layout:
    def __init__(self, plating: Plating, previous: Week | None, chance: Random) -> None:
        self.plating, self.context, self.week, self._chance = plating, plating.context, plating.week, chance
        self.rules = self.context.rules
        self.notices: list[Notice] = []
        self.slots = {slot.key: self._settled(slot, previous) for slot in self.week.slots}
        self._keep_pots_of_kept_leftovers()
        self._place_carried()
        self._place_frozen()
        self.choices = {meal: MealOptions(meal, self.week, self.context, chance) for meal in MAIN_MEALS}
        self._dinners = self.choices[self.rules.main_meal]
        self._lunches = self.choices["lunch" if self.rules.main_meal == "dinner" else "dinner"]

    def fill(self) -> None:
        self._fill(self.choices["breakfast"])
        nights = self._leftover_nights()
        self._fill_dinners(nights)
        if any(turn.days[-1] not in self._days_fed() for turn in self._dinners.turns if turn.later):
            # Too few dinners keep, so each is cooked on its day.
            self._fill_dinners({})
        if self._fill(self._lunches) and self.rules.leftovers:
            # Lunches are short, so let as many dinners as possible stand in for them.
            self._dinners.fill(for_leftovers=True)
            self._fill(self._lunches)
        if not any(turn.later for turn in self._dinners.turns):
            self._dinners.spread_repeats()

    def filled(self) -> list[Slot]:
        slots = dict(self.slots)
        for choice in self.choices.values():
            for turn in choice.turns:
                first = turn.slots[0].key
                for slot in choice.slots_of(turn):
                    if turn.pick is None:
                        slots[slot.key] = slot.replace(empty_because=self._why_empty(choice, slot.key))
                    else:
                        held = self._holding(slot, choice.dishes[turn.pick], first)
                        slots[slot.key] = held.replace(source=self._source_of(slot, turn.slots))
        return list(slots.values())

    def solved(self, slot: Slot) -> int | None:
        """The slot's dish, if it is the solver that chose it."""
        has_turn = any(slot.key == s.key for turn in self.choices[slot.meal_type].turns for s in turn.slots)
        return slot.meal_id if has_turn else slot.bent_for

    def _source_of(self, slot: Slot, cooked: Sequence[Slot]) -> SlotKey | None:
        """For a later meal of a turn: the last before it of those that are cooked."""
        keys = [each.key for each in cooked]
        day = day_offset(slot.day_index, self.context)
        return None if slot.key in keys else [k for k in keys if day_offset(k[0], self.context) < day][-1]

    def _holding(self, slot: Slot, dish: Dish, cooked_for: SlotKey) -> Slot:
        return slot.replace(
            meal_id=dish.id, sides=tuple(s.id for s in sides_for(dish, cooked_for, self.context))
        )

    def _settled(self, slot: Slot, previous: Week | None) -> Slot:
        """The slot as a person or a standing dish has it."""
        if previous:
            before = previous.slot(slot.key)
            if self.context.is_settled(before) or before.status == "skipped":
                return before
            slot = slot.replace(absent=before.absent, joining=before.joining, guests=before.guests)
            is_kept = before.locked or before.asked or is_from_a_made_pot(before, previous, self.context)
            if is_kept and self._is_safe(before.meal_id, slot):
                return before.replace(sides=tuple(side for side in before.sides if self._is_safe(side, slot)))
        for standing in self.rules.standing:
            if (standing.day_index, standing.meal_type) == slot.key and slot.meal_type in self.week.meals:
                if standing.meal_id is None:
                    return slot.replace(eating_out=True)
                if standing.meal_id in self.context.dishes and self._is_safe(standing.meal_id, slot):
                    return self._holding(slot, self.context.dishes[standing.meal_id], slot.key)
        return slot

    def _is_safe(self, meal_id: int | None, slot: Slot) -> bool:
        dish = self.plating.dish(meal_id)
        if dish and (conflicts := self.context.shared.conflicts(dish.composition)):
            self.notices.append(withheld(slot, dish.name, conflicts[0].reason))
            return False
        return True

    def _keep_pots_of_kept_leftovers(self) -> None:
        for slot in list(self.slots.values()):
            if slot.source and (first := self.slots[slot.source]).meal_id != slot.meal_id:
                if self._is_open(first):
                    self.slots[first.key] = first.replace(meal_id=slot.meal_id, sides=slot.sides)
                else:
                    self.slots[slot.key] = slot.replace(source=None)

    def _place_carried(self) -> None:
        for carried in self.context.carried:
            free = list(filter(self._is_to_come, self.slots.values()))
            if slot := meal_for(carried, free, self.context):
                held = self._holding(slot, self.context.dishes[carried.meal_id], slot.key)
                self.slots[slot.key] = held.replace(asked=True, carried=True)

    def _place_frozen(self) -> None:
        slots = self.plating.ration(list(self.slots.values()))
        if self.context.freezer:
            found = thawed(slots, list(filter(self._is_to_come, slots)), self.plating.seating)
            slots = self.plating.ration(list({slot.key: slot for slot in (*slots, *found)}.values()))
        self.slots = {slot.key: slot for slot in slots}

    def _is_open(self, slot: Slot) -> bool:
        diners = self.plating.diners
        wanted = not diners or slot.guests > 0 or any(diner.attends(slot) for diner in diners)
        is_taken = slot.meal_id is not None or slot.locked or slot.asked or slot.eating_out
        is_over = slot.status != "planned" or self.context.is_settled(slot)
        return wanted and slot.meal_type in self.week.meals and not is_taken and not is_over

    def _is_to_come(self, slot: Slot) -> bool:
        return self._is_open(slot) and not self.context.is_missed(self.week.date_of(slot.day_index))

    def _can_feed(self, first: SlotKey, later: SlotKey) -> bool:
        return self.context.can_feed(self.week.date_of(first[0]), self.week.date_of(later[0]))

    def _leftover_nights(self) -> dict[SlotKey, SlotKey]:
        """For each dinner beyond those that the household cooks: the earlier one that makes it."""
        if self.rules.cooked_dinners is None or self._dinners.rules.rotation:
            return {}
        dinners = [slot for slot in self.slots.values() if slot.meal_type == self.rules.main_meal]
        keys = [slot.key for slot in dinners if self._is_open(slot)]
        cooked = len(keys) + sum(slot.meal_id is not None and not slot.source for slot in dinners)
        keeping = [
            slot.key
            for slot, dish in self._held()
            if dish.keeps and slot in dinners and not slot.source and not self.context.is_made(slot)
        ]
        pairs = [
            (abs(gap - BEST_GAP_DAYS) + (later[0] > 3) / 2 + self._chance.random(), later, first)
            for first in keys + keeping
            for later in keys
            if 0
            < (gap := day_offset(later[0], self.context) - day_offset(first[0], self.context))
            <= FRIDGE_DAYS
            and not self.slots[later].guests
            and self._can_feed(first, later)
        ]
        nights: dict[SlotKey, SlotKey] = {}
        for once in (True, False):
            for _cost, later, first in sorted(pairs):
                is_free = later not in (*nights, *nights.values()) and first not in nights
                if is_free and cooked - len(nights) > self.rules.cooked_dinners:
                    nights |= {} if once and first in nights.values() else {later: first}
        return nights

    def _fill_dinners(self, nights: dict[SlotKey, SlotKey]) -> None:
        for first, dish in self._held():
            for later in self._fed_by(first, nights) if dish.keeps and not first.source else ():
                if later.meal_type != first.meal_type or not self._is_too_red(dish, later):
                    self.slots[later.key] = later.replace(
                        meal_id=dish.id, sides=first.sides, source=first.key
                    )
        covered = {later for later, first in nights.items() if self._is_open(self.slots[first])}
        self._open(self._dinners, covered)
        for turn in self._dinners.turns:
            turn.later = [later for slot in turn.slots for later in self._fed_by(slot, nights)]
        self._dinners.fill()

    def _is_too_red(self, dish: Dish, slot: Slot) -> bool:
        found = breaches(dish, slot.key, list(self.slots.values()), self.context)
        return any(breach.code == "red_meat" for breach in found)

    def _days_fed(self) -> set[int]:
        fed = (slot for turn in self._dinners.turns for slot in self._dinners.slots_of(turn))
        return {slot.day_index for slot in fed if slot.meal_type == self.rules.main_meal}

    def _fed_by(self, dinner: Slot, nights: dict[SlotKey, SlotKey]) -> list[Slot]:
        """The open meals that its leftovers are for. Twice is enough, so a dinner takes a lunch's place."""
        if self.context.is_made(dinner):
            return []
        if later := [self.slots[key] for key, first in nights.items() if first == dinner.key]:
            return later
        key = lunch_after(dinner.key, self.week, self.rules.main_meal) if self.rules.leftovers else None
        is_eaten_twice = any(slot.source == dinner.key for slot in self.slots.values())
        if key is None or is_eaten_twice or not self._is_open(lunch := self.slots[key]):
            return []
        if not self._can_feed(dinner.key, key):
            return []
        present = [diner for diner in self.plating.diners if diner.attends(lunch)]
        return [] if present and all(diner.packs(lunch) for diner in present) else [lunch]

    def _held(self) -> list[tuple[Slot, Dish]]:
        return [(slot, dish) for slot in self.slots.values() if (dish := self.plating.dish(slot.meal_id))]

    def _fill(self, choice: MealOptions) -> int:
        self._open(choice, {s.key for turn in self._dinners.turns for s in self._dinners.slots_of(turn)})
        cost = choice.fill()
        choice.spread_repeats()
        return cost

    def _open(self, choice: MealOptions, covered: set[SlotKey]) -> None:
        slots = [
            slot
            for slot in self.slots.values()
            if slot.meal_type == choice.meal_type
            and slot.key not in covered
            and (self._is_open(slot) or (slot.locked and slot.meal_id is not None))
        ]
        groups = [left for group in self._sharing(slots, choice.meal_type) if (left := self._unlocked(group))]
        choice.open(groups, self._held(), self.plating.diners)

    def _sharing(self, slots: Sequence[Slot], meal_type: MainMeal) -> list[Sequence[Slot]]:
        """The slots that get one dish: those of one cooking day, or one turn of a rotation."""
        if self.rules.cooking_days:
            days = groupby(slots, lambda slot: cooking_date(slot.key, self.week, self.context) or slot.key)
            return [list(group) for _day, group in days]
        count = self.rules.of(meal_type).rotation or 7
        return [slots[start::count] for start in range(count)]

    def _unlocked(self, group: Sequence[Slot]) -> list[Slot]:
        """A locked dish also takes the other days of its turn, where the rules let it."""
        held = (
            self.plating.dish(slot.meal_id)
            for slot in group
            if not slot.from_freezer and (not slot.source or self.rules.cooking_days)
        )
        # One that is only there because it has been eaten may no longer be safe.
        safe = (dish for dish in held if dish and self.context.shared.allows(dish.composition))
        locked, left = next(safe, None), []
        for slot in filter(self._is_open, group):
            if locked and not breaches(locked, slot.key, list(self.slots.values()), self.context):
                self.slots[slot.key] = self._holding(slot, locked, slot.key)
            else:
                left.append(slot)
        return left

    def _why_empty(self, choice: MealOptions, key: SlotKey) -> str:
        types = self.rules.filed_under(key[1])
        if not any(dish.meal_type in types and not dish.hidden for dish in self.context.dishes.values()):
            reason = _("Your library has no dish for this meal.")
        elif not choice.dishes:
            reason = _("No dish for this meal is known to be safe for your allergies and diets.")
        elif choice.red.all():
            reason = _("Only dishes with red meat are left, and your red-meat rule allows no more.")
        else:
            reason = _("No dish is left that keeps your rules, and bending them is turned off.")
        return f"{reason} {what_to_add([key], self.context)}"
