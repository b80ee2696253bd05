"""One pass of operations over the slots of a week."""

from collections.abc import Mapping, Sequence
from datetime import date
from random import Random
from typing import cast

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.values import Notice
from planner.core.week.checks import breaches, settled_notice
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import contains, is_asked_out, is_fulfilled, meets, only_excludes
from planner.core.week.dislikes import shunned
from planner.core.week.edits.choose_dish import PickedDish, barring, is_within, pick, unsafe, waived_for
from planner.core.week.edits.operations import Operation
from planner.core.week.edits.own_dishes import is_personal, with_own_dish
from planner.core.week.leftovers import reaches
from planner.core.week.plan import FRIDGE_DAYS, MOST_FROZEN, Slot, SlotKey, Week
from planner.core.week.portions.diner import diners_of
from planner.core.week.portions.seating import Seating
from planner.core.week.portions.thawing import is_enough_for
from planner.core.week.sides import sides_for, with_starch
from planner.core.week.traits import is_starchy

MOST_GUESTS = 50
_JUDGED_LAST = ("repeat", "red_meat")


def key_of(operation: Operation) -> SlotKey:
    return cast("SlotKey", (operation.day_index, operation.meal_type))


def _names_a_dish(operation: Operation) -> bool:
    return operation.asked and (operation.action == "set" or bool(operation.wish.with_words))


class EditedSlots:
    """The slots after the operations, with what became of each operation, by its place in the list."""

    def __init__(
        self,
        week: Week,
        operations: Sequence[Operation],
        barred: Mapping[int, Notice],
        context: WeekContext,
        seed: str,
    ) -> None:
        self.week, self.context = week, context
        self.slots = {slot.key: slot for slot in week.slots}
        self.applied: dict[int, Operation] = {}
        self.skipped = dict(barred)
        self.met: list[SlotKey] = []
        """Slots that were already as someone wished."""
        self._chance = Random(seed)
        self._waiting = {at: operation for at, operation in enumerate(operations) if at not in barred}
        for at in list(self._waiting):
            self._apply(at, self._waiting.pop(at))
        self._move_leftovers()
        if not self.applied:
            self.slots = {slot.key: slot for slot in week.slots}

    def late_breach(self) -> tuple[int, Notice] | None:
        """The last `set` that leaves a repeat or too much red meat, now that all are applied."""
        for at, operation in reversed(self.applied.items()):
            key, meal_id = key_of(operation), operation.meal_id
            if (
                operation.action == "set"
                and meal_id
                and not operation.member_id
                and self.slots[key].meal_id == meal_id
            ):
                for breach in self._barring(operation, self.context.dishes[meal_id]):
                    if breach.code == "red_meat" or (
                        breach.code == "repeat" and self._is_more_often(meal_id)
                    ):
                        return at, breach
        return None

    def _move_leftovers(self) -> None:
        """Leftovers that are put on another day are still leftovers, if their pot is cooked before."""
        moved = {
            old.meal_id
            for old in self.week.slots
            if old.source and old.meal_id != self.slots[old.key].meal_id
        }
        keys = list(self.slots)
        for operation in self.applied.values():
            slot = self.slots[key_of(operation)]
            if operation.action == "set" and slot.meal_id in moved and not slot.source:
                for first in (self.slots[key] for key in keys[: keys.index(slot.key)]):
                    is_its_pot = first.meal_id == slot.meal_id and not first.source
                    if is_its_pot and reaches(first, slot, self.week, self.context):
                        self.slots[slot.key] = slot.replace(source=first.key, sides=first.sides)

    def _is_more_often(self, meal_id: int) -> bool:
        """Moving a dish that a small library already repeats makes nothing worse."""
        before, after = (
            sum(slot.meal_id == meal_id and not slot.leftovers for slot in slots)
            for slots in (self.week.slots, self.slots.values())
        )
        return after > before

    def _apply(self, at: int, operation: Operation) -> None:
        slot = self.slots.get(key_of(operation))
        if slot is None:
            self.skipped[at] = Notice(code="bad_slot", message=_("The week has no such day or meal."))
            return
        is_met = self._is_met(operation, slot)
        if is_met and self._with_allowed_sides(operation, slot) == slot:
            self.met.append(slot.key)
            # A dish that was there already is chosen as much as those that the message puts beside it.
            if _names_a_dish(operation) and not self.context.is_settled(slot):
                self.slots[slot.key] = slot.replace(asked=True)
            return
        result = self._result(operation, slot, is_met)
        if isinstance(result, Notice):
            self.skipped[at] = result
        else:
            self.slots[slot.key] = self._with_allowed_sides(operation, result)
            own = [each.meal_id for each in result.own_dishes if each.member_id == operation.member_id]
            found = own[0] if own else result.meal_id
            self.applied[at] = operation.replace(meal_id=found) if operation.action == "fill" else operation

    def _is_met(self, operation: Operation, slot: Slot) -> bool:
        present, wish = self.context.dishes.get(slot.meal_id or -1), operation.wish
        if present and not self.context.shared.allows(present.composition):
            return False
        if is_personal(operation, slot):
            return False
        if operation.from_freezer and not slot.from_freezer:
            return False
        if operation.action == "set":
            return present is not None and present.id == operation.meal_id and not operation.made_on
        if operation.action != "fill" or not (
            only_excludes(wish) or (wish.with_words and not wish.different)
        ):
            return False
        if present is None:
            return only_excludes(wish) and not slot.meal_id
        return is_fulfilled(present, wish) and is_within(present, wish, present, self.context)

    def _with_allowed_sides(self, operation: Operation, slot: Slot) -> Slot:
        context = self.context
        sides = list(filter(None, map(context.dishes.get, slot.sides)))
        if operation.member_id or not any(map(operation.bans, sides)):
            return slot

        def fits(side: Dish) -> bool:
            is_unwanted = is_asked_out(side, context.leanings) or shunned(side, context)
            is_welcome = side in sides or (context.shared.allows(side.composition) and not is_unwanted)
            return is_welcome and not operation.bans(side)

        return slot.replace(sides=tuple(side.id for side in with_starch(sides, fits, context)))

    def _result(self, operation: Operation, slot: Slot, keeps_its_dish: bool) -> Slot | Notice:
        action = operation.action
        if self.context.is_settled(slot):
            return settled_notice(slot, self.context)
        if action in ("lock", "unlock"):
            return slot.replace(locked=action == "lock")
        if action == "attendance":
            return self._attended(operation, slot)
        if action == "release":
            return slot.replace(asked=False)
        if action == "freeze":
            return self._for_the_freezer(operation, slot)
        if slot.locked:
            return Notice(code="locked", message=_("It is locked. Unlock it to change it."))
        if keeps_its_dish:
            return slot
        if action in ("empty", "eat_out"):
            return self._holding(slot, None).replace(eating_out=action == "eat_out", asked=True)
        if action == "side":
            return self._with_side(operation, slot)
        if action == "leftovers":
            return self._from_a_pot(operation, slot)
        if operation.from_freezer:
            return self._thawed(operation, slot)
        if is_personal(operation, slot):
            return with_own_dish(operation, slot, self.week, self.context, self._chance)
        if action == "fill" and (twin := self._as_its_twin(operation, slot)):
            return twin.replace(asked=_names_a_dish(operation))
        dish = self._picked(operation, slot) if action == "fill" else self._named(operation)
        if isinstance(dish, Notice):
            return dish
        return self._holding(slot, dish).replace(
            made_on=None
            if (operation.made_on or date.max) < self.context.settled_before
            else operation.made_on,
            bent_for=dish.id if action == "fill" and not operation.asked else None,
            asked=_names_a_dish(operation),
        )

    def _as_its_twin(self, operation: Operation, slot: Slot) -> Slot | None:
        """Meals that had one dish get one new dish, or "no fish" would double the week's cooking."""
        present = self.context.dishes.get(slot.meal_id or 0)
        for earlier in self.applied.values():
            first = self.slots[key_of(earlier)]
            is_twin = earlier.action == "fill" and self.week.slot(first.key).meal_id == slot.meal_id
            dish = self.context.dishes.get(first.meal_id or 0)
            if not (
                is_twin and present and dish and dish != present and meets(dish, operation.wish, present)
            ):
                continue
            if slot.source == first.key and reaches(first, slot, self.week, self.context):
                return self._holding(slot, dish).replace(sides=first.sides, source=first.key)
            if not slot.source and not breaches(dish, slot.key, list(self.slots.values()), self.context):
                return self._holding(slot, dish)
        return None

    def _holding(self, slot: Slot, dish: Dish | None) -> Slot:
        """Only who eats it stays. A dish that is moved within the week brings the sides that it had."""
        blank = slot.cleared()
        if dish is None:
            return blank
        usual = tuple(side.id for side in sides_for(dish, slot.key, self.context))
        had = (old.sides for old in self.week.slots if old.meal_id == dish.id)
        sides = tuple(side for side in next(had, usual) if isinstance(self._safe(side), Dish))
        is_thawed = any(old.from_freezer for old in self.week.slots if old.meal_id == dish.id)
        return blank.replace(meal_id=dish.id, sides=sides, from_freezer=is_thawed)

    def _thawed(self, operation: Operation, slot: Slot) -> Slot | Notice:
        if isinstance(dish := self._safe(operation.meal_id), Notice):
            return dish
        held = self._holding(slot, dish).replace(from_freezer=True, asked=True)
        seating = Seating(self.week, self.context, diners_of(self.context, self.week.seed))
        if not is_enough_for(held, self.slots.values(), seating):
            message = _("The freezer has too little %(dish)s for everyone at that meal.")
            return Notice(code="no_match", message=message % {"dish": dish.name})
        return held

    def _from_a_pot(self, operation: Operation, slot: Slot) -> Slot | Notice:
        """Whether a dish is good for another day is for the cook to say."""
        keys = list(self.slots)
        if operation.source not in keys[: keys.index(slot.key)]:
            return Notice(code="bad_slot", message=_("Leftovers come from an earlier meal of the week."))
        assert operation.source
        first = self.slots[self.slots[operation.source].source or operation.source]
        if first.meal_id is None:
            return Notice(code="bad_slot", message=_("Nothing is cooked for that meal."))
        if first.from_freezer:
            return self._thawed(operation.replace(meal_id=first.meal_id), slot)
        if isinstance(dish := self._safe(first.meal_id), Notice):
            return dish
        age = (self.week.date_of(slot.day_index) - (first.made_on or self.week.date_of(first.day_index))).days
        if self.context.is_made(first) and age > FRIDGE_DAYS:
            return Notice(code="settled", message=_("That dish would be more than three days old."))
        return self._holding(slot, dish).replace(sides=first.sides, source=first.key, asked=True)

    def _for_the_freezer(self, operation: Operation, slot: Slot) -> Slot | Notice:
        if slot.meal_id is None:
            return Notice(code="bad_slot", message=_("Nothing is cooked for that meal."))
        if self.context.is_made(self.slots[slot.source or slot.key]):
            return Notice(code="settled", message=_("That meal is already cooked."))
        if not 0 <= operation.servings <= MOST_FROZEN:
            message = _("From 0 to %(most)s servings can be made for the freezer.") % {"most": MOST_FROZEN}
            return Notice(code="bad_slot", message=message)
        return slot.replace(freeze=operation.servings, asked=slot.asked or operation.servings > 0)

    def _picked(self, operation: Operation, slot: Slot) -> Dish | Notice:
        """A fill leaves room for the dishes that later operations name."""
        named = {key_of(later): later.meal_id for later in self._waiting.values() if later.action == "set"}
        coming = [
            s.replace(meal_id=named[key]) if key in named and not s.locked else s
            for key, s in self.slots.items()
        ]
        return pick(operation, slot, coming, self.week, self.context, self._chance)

    def _named(self, operation: Operation) -> Dish | Notice:
        dish = self._safe(operation.meal_id)
        if isinstance(dish, Notice):
            return dish
        for breach in self._barring(operation, dish):
            if breach.code not in _JUDGED_LAST:
                return breach.replace(code="unknown_meal") if breach.code == "hidden" else breach
        return dish

    def _safe(self, meal_id: int | None) -> Dish | Notice:
        if meal_id is None or meal_id not in self.context.dishes:
            return Notice(code="unknown_meal", message=_("That dish is not in your library."))
        dish = self.context.dishes[meal_id]
        return dish if self.context.shared.allows(dish.composition) else unsafe(dish, self.context)

    def _barring(self, operation: Operation, dish: Dish) -> list[Notice]:
        key = key_of(operation)
        choice = PickedDish(dish, breaches(dish, key, list(self.slots.values()), self.context))
        return barring(choice, operation, key, waived_for(operation, self.context), self.context)

    def _with_side(self, operation: Operation, slot: Slot) -> Slot | Notice:
        if operation.meal_id is None:
            return slot.replace(sides=())
        side = self._safe(operation.meal_id)
        if isinstance(side, Dish) and slot.meal_id is None:
            return Notice(code="bad_slot", message=_("A side needs a dish to go with."))
        if isinstance(side, Notice):
            return side
        others = [other for other in map(self.context.dishes.get, slot.sides) if other and other != side]
        if operation.instead_of:
            # A starch that the same message had put in the gap goes too.
            had = [other for other in others if other.id in self.week.slot(slot.key).sides]
            kept = [o.id for o in had if not any(contains(o, food) for food in operation.instead_of)]
        else:
            # It takes the place of one of its sort: potatoes for rice, or peas for salad.
            kept = [other.id for other in others if is_starchy(other) != is_starchy(side)]
        return slot.replace(sides=tuple(each for each in (side.id, *kept) if each != slot.meal_id))

    def _attended(self, operation: Operation, slot: Slot) -> Slot | Notice:
        guests = slot.guests if operation.guests is None else operation.guests
        if not 0 <= guests <= MOST_GUESTS:
            message = _("A meal can have from 0 to %(most)s guests.") % {"most": MOST_GUESTS}
            return Notice(code="bad_slot", message=message)
        absent = slot.absent if operation.absent is None else operation.absent
        joining, members = {*slot.joining, *operation.joining}, [eater.id for eater in self.context.eaters]
        return slot.replace(
            guests=guests,
            absent=tuple(member for member in members if member in absent),
            joining=tuple(member for member in members if member in joining and member not in absent),
        )
