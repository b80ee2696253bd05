"""What one person has at one meal: the shared dish or their own, and which of the sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from planner.core.dishes import Dish
from planner.core.week import traits
from planner.core.week.context import WeekContext
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.portions.diner import Diner
from planner.core.week.sides import starches, usual_sides, with_starch

EATEN_ALONE = frozenset({"porridge", "smoothie", "bowl", "pancakes", "fruit", "sweet"})


@dataclass(frozen=True, slots=True)
class Sitting:
    """Without dishes, they eat something that the plan does not know, or their own has yet to be chosen."""

    slot: Slot
    dishes: tuple[Dish, ...] = ()
    """The main, and its sides."""
    own: bool = False
    servings: tuple[float, ...] = ()
    """Of each dish, once they are fitted."""
    fixed: bool = False
    """The servings are given, and the rest of the day is fitted around them."""

    @property
    def key(self) -> SlotKey:
        return self.slot.key

    @property
    def main(self) -> Dish | None:
        return self.dishes[0] if self.dishes else None


class Seating:
    def __init__(self, week: Week, context: WeekContext, diners: Sequence[Diner]) -> None:
        self.week, self.context, self.diners = week, context, diners
        self._keto = [diner for diner in diners if diner.keto]

    def dish(self, meal_id: int | None) -> Dish | None:
        return None if meal_id is None else self.context.dishes.get(meal_id) or self.week.dishes.get(meal_id)

    def seat(self, diner: Diner, slot: Slot) -> Sitting:
        dish = self.dish(slot.meal_id)
        if not dish or not diner.attends(slot):
            return Sitting(slot)
        chosen = next(
            (self.context.dishes.get(o.meal_id) for o in slot.own_dishes if o.member_id == diner.id), None
        )
        if chosen and diner.may_eat(chosen):
            return self.with_own(diner, slot, chosen)
        if not self._shares(diner, dish, slot) and self._gets_own(diner, dish, slot):
            own = self._own_as_before(diner, dish, slot)
            return self.with_own(diner, slot, own) if own else Sitting(slot, own=True)
        if not diner.may_eat(dish):
            return Sitting(slot)
        return Sitting(slot, (dish, *self.sides_of(diner, dish, self._sides_in(slot), slot)))

    def with_own(self, diner: Diner, slot: Slot, dish: Dish) -> Sitting:
        """They have the table's sides, but its starch only if their dish wants one."""
        shared = [] if diner.packs(slot) else [s for s in self._sides_in(slot) if diner.takes_as_side(s)]
        starch = [side for side in usual_sides(dish, self.context) if traits.is_starchy(side)]
        if starch and not diner.keto:
            starch = list(filter(traits.is_starchy, shared)) or with_starch(
                starch, diner.welcomes, self.context
            )
        sides = [*starch * (not diner.keto), *(side for side in shared if not traits.is_starchy(side))]
        return Sitting(slot, (dish, *(side for side in sides if side.id != dish.id)), own=True)

    def sides_of(
        self, diner: Diner, dish: Dish, shared: Sequence[Dish], slot: Slot | None = None
    ) -> list[Dish]:
        sides = [side for side in shared if diner.takes_as_side(side)]
        if diner.keto:
            return sides
        if len(sides) < len(shared):
            return with_starch(list(shared), lambda s: s in sides or diner.welcomes(s), self.context)
        is_for_keto = any(slot is None or other.attends(slot) for other in self._keto)
        if is_for_keto and not any(map(traits.is_starchy, sides)):
            return [*self._starch_for(diner, dish), *sides]
        return sides

    def _starch_for(self, diner: Diner, dish: Dish) -> list[Dish]:
        """What the others have with a dish that suits someone on keto."""
        breakfast = dish.meal_type == "breakfast"
        if not (traits.nutrition(dish) and traits.suits_keto(dish)) or (
            breakfast and dish.kind in EATEN_ALONE
        ):
            return []
        sides = [side for side in self._starches if side.kind == "toast" or not breakfast]
        turn = (self.week.seed + dish.id) % max(len(sides), 1)
        found = next(filter(diner.welcomes, sides[turn:] + sides[:turn]), None)
        return [found] if found else []

    @cached_property
    def _starches(self) -> list[Dish]:
        """A few, so that the shopping stays short, and quick enough for any evening."""
        found = [side for side in starches(self.context) if side.minutes_to_table <= 20]
        return [side for side in found[:3] if side.kind != "toast"] + [s for s in found if s.kind == "toast"]

    def _sides_in(self, slot: Slot) -> list[Dish]:
        return [side for side in map(self.dish, slot.sides) if side]

    def _shares(self, diner: Diner, dish: Dish, slot: Slot) -> bool:
        return diner.suits(dish) and (not diner.packs(slot) or traits.goes_in_a_box(dish))

    def _gets_own(self, diner: Diner, dish: Dish, slot: Slot) -> bool:
        if not self.context.shared.allows(dish.composition) or not (diner.fallback or diner.own_dishes(slot)):
            return False
        cooked = slot.guests > 0 or any(o.attends(slot) and self._shares(o, dish, slot) for o in self.diners)
        return cooked or not diner.may_eat(dish)

    def _own_as_before(self, diner: Diner, shared: Dish, slot: Slot) -> Dish | None:
        is_for_a_dislike = diner.may_share(shared) and slot.meal_type != "breakfast" and not diner.packs(slot)
        if diner.fallback and (is_for_a_dislike or not diner.own_dishes(slot)):
            return diner.fallback
        had = next((p.meal_id for p in slot.plates if (p.member_id, p.role) == (diner.id, "main")), 0)
        before = self.context.dishes.get(had)
        return before if before and diner.keeps_as_own(before, slot) else None
