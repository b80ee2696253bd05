"""Serving one person for one day: their dishes, their servings and their extras."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from planner.core.dishes import Dish
from planner.core.nutrients import MACROS, Nutrients
from planner.core.week import traits
from planner.core.week.context import WeekContext
from planner.core.week.plan import PersonDay, Slot, Week
from planner.core.week.portions import goals
from planner.core.week.portions.courses import course_of, estimated_servings, fixed_course, without_crumbs
from planner.core.week.portions.diner import Diner, amounts_of, diners_of
from planner.core.week.portions.extras import Extras, Helpings
from planner.core.week.portions.optimise import MOST_EXTRAS, Course, Goal, Snacks, fit_day
from planner.core.week.portions.seating import Seating, Sitting
from planner.core.week.portions.thawing import Rations, at_most, rationed
from planner.core.week.solver import scoring

OWN_DISH_TRIES = 4
USUAL_LEAN = (0.0, -0.45)
"""A relaxed day is content a little under its protein."""
# Against the luck of a dish, which is about 1.
OWN_DISH_NEW_FOOD = 0.6
OWN_DISH_SANDWICH_FOR_DINNER = 5.0
OWN_DISH_SAME_DAY = 50.0
OWN_DISH_COOKED_ANYWAY = -6.0


@dataclass(frozen=True, slots=True)
class Served:
    meals: tuple[Sitting, ...]
    extras: Helpings = ()
    miss: float = 0.0
    gap: tuple[float, float] = (0, 0)
    """Calories and protein, less their targets."""
    account: PersonDay | None = None
    """Set on a day that stands as the week had it."""


class _NewFoods(dict[int, int]):
    """By dish: how many of its foods the shared menu does not bring."""

    def __init__(self, dishes: Mapping[int, Dish], listed: set[str]) -> None:
        self._dishes, self._listed = dishes, listed

    def __missing__(self, meal_id: int) -> int:
        self[meal_id] = len(self._dishes[meal_id].composition.foods.keys() - self._listed)
        return self[meal_id]


class Plating:
    """Serves people day by day, and remembers what it served so that a week has variety."""

    def __init__(self, week: Week, context: WeekContext, diners: Sequence[Diner] = ()) -> None:
        self.week, self.context = week, context
        self.diners = diners or diners_of(context, week.seed)
        self.seating = Seating(week, context, self.diners)
        self.dish = self.seating.dish
        self.has_keto = any(diner.keto for diner in self.diners)
        self.served: dict[tuple[int, int], Served] = {}
        """By weekday and member."""
        alike: dict[Hashable, Extras] = {}
        self._extras = {diner.id: alike.setdefault(diner.needs, Extras(diner)) for diner in self.diners}
        self._new_foods = _NewFoods(context.dishes, set())
        self._courses: dict[tuple[object, ...], Course] = {}
        self._shared: list[Slot] = []
        self._rations: Rations = {}
        self._pots = {slot.key: slot for slot in week.slots}
        self._days_before = {(day.day_index, day.member_id): day for day in week.days}

    def ration(self, slots: Sequence[Slot]) -> list[Slot]:
        """Share out the freezer, before anything is served. Returns the slots as it allows them."""
        allowed, self._rations = rationed(slots, self.seating)
        return allowed

    def serve_week(self, slots: Sequence[Slot]) -> None:
        """Days that still stand are kept first, so that the others are fitted around them."""
        shared = filter(None, (self.dish(each) for slot in slots for each in (slot.meal_id, *slot.sides)))
        listed = {food for dish in shared for food in dish.composition.foods}
        self._shared, self._new_foods = (
            list(slots),
            _NewFoods(self.context.dishes, listed | self.context.staples),
        )
        self._pots = {slot.key: slot for slot in slots}
        days = {day: [slot for slot in slots if slot.day_index == day] for day in self.week.day_order}
        for serve in (self._as_before, self.serve):
            for day, held in days.items():
                for diner in self.diners:
                    if (day, diner.id) not in self.served and (served := serve(diner, held)):
                        self.served[day, diner.id] = served

    def serve(self, diner: Diner, slots: Sequence[Slot]) -> Served:
        """`slots` are those of one day."""
        if self.context.has_passed(slots[0].day_index):
            return self._as_eaten(diner, slots[0].day_index)
        tried = []
        for meals in self._choices(diner, slots):
            tried.append(self.fitted(diner, meals))
            if not tried[-1].miss:
                break
        return self._rescued(diner, min(tried, key=lambda served: served.miss))

    def account(self, diner: Diner, served: Served) -> PersonDay | None:
        if served.account or not diner.targets:
            return served.account
        day = served.meals[0].key[0]
        target = goals.target_of_day(diner.targets, day, self.week.leanings, diner.id)
        eaten = [
            pair
            for m in served.meals
            if traits.nutrition(m.main)
            for pair in zip(m.dishes, m.servings, strict=True)
        ]
        known = [
            (n, servings) for dish, servings in (*eaten, *served.extras) if (n := traits.nutrition(dish))
        ]
        if diner.shares.keys() <= {*self.week.meals}:
            reserved = Nutrients({key: target[key] for key in MACROS}) * _reserved_share(diner, served.meals)
        else:  # The meals that are not planned make up the rest.
            had = Nutrients().plus(known)
            reserved = Nutrients({key: max(0, target[key] - had.get(key, 0)) for key in MACROS})
        planned = reserved.plus(known).rounded()
        gaps = goals.gaps(planned, target, goals.tolerances_of(diner.targets, diner.exact), diner.keto)
        return PersonDay(
            day_index=day,
            member_id=diner.id,
            target=target,
            planned=planned,
            reserved=reserved.rounded() if reserved.kcal else Nutrients(),
            on_target=not gaps,
            exact=diner.exact,
            advice=goals.advice(gaps, target),
        )

    def fitted(
        self,
        diner: Diner,
        meals: Sequence[Sitting],
        varied: bool = True,
        spare_extras: int = 0,
        lean: tuple[float, float] = USUAL_LEAN,
    ) -> Served:
        """A relaxed day has one extra, or several for one large one, and `spare_extras` from other days."""
        day, extras = meals[0].key[0], self._extras[diner.id]
        if not diner.targets:
            sized = tuple(
                m if m.fixed else replace(m, servings=tuple(by_portion(diner, d, day) for d in m.dishes))
                for m in meals
            )
            has_snacks = diner.snacks_wanted and any(meal.dishes for meal in meals)
            return Served(sized, extras.in_turn(day, self._new_foods) if has_snacks else ())
        target = goals.target_of_day(diner.targets, day, self.week.leanings, diner.id)
        courses = {m.key: self._course(diner, m, target.kcal) for m in meals if traits.nutrition(m.main)}
        servings, found = {}, Served(())
        if courses:
            most = MOST_EXTRAS if diner.exact else max(1, diner.snacks_wanted) + spare_extras
            tolerances, reserved = (
                goals.tolerances_of(diner.targets, diner.exact),
                _reserved_share(diner, meals),
            )
            lean = (lean[0], 0) if diner.targets.protein_fixed else lean
            goal = Goal(
                target, tolerances, diner.keto, reserved, diner.snacks_wanted, min(most, MOST_EXTRAS), lean
            )
            fit = fit_day(list(courses.values()), self._snacks(diner, day, varied), goal)
            servings = dict(zip(courses, fit.servings, strict=True))
            found = Served((), tuple(extras.sizes[column] for column in fit.snacks), fit.miss, fit.gap)
        sized = tuple(
            m if m.fixed else replace(m, servings=servings.get(m.key) or _estimated(diner, m, target.kcal))
            for m in meals
        )
        return replace(found, meals=sized)

    def _course(self, diner: Diner, meal: Sitting, kcal: float) -> Course:
        if meal.fixed:
            return fixed_course(meal.dishes, meal.servings, diner.keto)
        kcal *= diner.shares[meal.key[1]]
        if (case := (diner.id, kcal, *(dish.id for dish in meal.dishes))) not in self._courses:
            self._courses[case] = course_of(meal.dishes, kcal, diner.keto, diner.exact)
        most = self._rations.get((meal.key, diner.id)) if meal.dishes[0].id == meal.slot.meal_id else None
        return self._courses[case] if most is None else at_most(self._courses[case], most)

    def _snacks(self, diner: Diner, day: int, varied: bool) -> Snacks:
        had = [
            (key, dish.id) for key, s in self.served.items() for dish, _ in s.extras if key != (day, diner.id)
        ]
        theirs = Counter(meal_id for key, meal_id in had if key[1] == diner.id)
        if not varied:
            return self._extras[diner.id].plain(theirs)
        before = [e.meal_id for e in self.week.extras if (e.day_index, e.member_id) == (day, diner.id)]
        return self._extras[diner.id].priced(theirs, {meal_id for _, meal_id in had}, before, self._new_foods)

    def _rescued(self, diner: Diner, served: Served) -> Served:
        """An exact day that is off target gives up variety and snack sizes, if that is what it takes."""
        if not (served.miss and diner.exact):
            return served
        plain = self.fitted(diner, served.meals, varied=False)
        return served if plain.miss else plain

    def _meals(self, diner: Diner, slots: Sequence[Slot]) -> list[Sitting]:
        return [self._sitting(diner, slot) for slot in slots if slot.meal_type in diner.shares]

    def _sitting(self, diner: Diner, slot: Slot) -> Sitting:
        """Food that is cooked already, or bought for, is served in the amounts that were planned."""
        had = {plate.meal_id: plate.servings for plate in slot.plates if plate.member_id == diner.id}
        if slot.status == "cooked":
            dishes = tuple(filter(None, map(self.dish, had)))
            return Sitting(slot, dishes, servings=tuple(had.values()), fixed=True)
        meal = self.seating.seat(diner, slot)
        is_given = had and (
            self.context.keeps_plates or self.context.is_made(self._pots[slot.source or slot.key])
        )
        if is_given and meal.dishes and all(dish.id in had for dish in meal.dishes):
            return replace(meal, servings=tuple(had[dish.id] for dish in meal.dishes), fixed=True)
        return meal

    def _choices(self, diner: Diner, slots: Sequence[Slot]) -> Iterator[list[Sitting]]:
        """Their meals, and then the same with other dishes of their own."""
        meals = self._meals(diner, slots)
        open_meals = [index for index, meal in enumerate(meals) if meal.own and not meal.dishes]
        passed_over: Counter[int] = Counter()
        for attempt in range(OWN_DISH_TRIES if open_meals else 1):
            chosen = list(meals)
            for index in open_meals:
                slot = meals[index].slot
                dish = self._own_dish(diner, slot, chosen, passed_over, whim=0.4**attempt)
                chosen[index] = self.seating.with_own(diner, slot, dish)
            yield chosen
            if open_meals and (dropped := chosen[open_meals[attempt % len(open_meals)]].main):
                passed_over[dropped.id] += 1

    def _own_dish(
        self, diner: Diner, slot: Slot, meals: list[Sitting], passed_over: Mapping[int, int], whim: float
    ) -> Dish:
        key, weights = slot.key, scoring.weights_of(self.context)
        costs: dict[int, float] = {meal_id: 2.0 * times for meal_id, times in passed_over.items()}
        in_the_house = set()
        for (day, member), served in self.served.items():
            for meal, dish in ((meal, meal.main) for meal in served.meals if meal.main):
                in_the_house.add(dish.id)
                is_theirs = member == diner.id
                if (is_theirs and meal.key == slot.source and dish.keeps) or (
                    not is_theirs and meal.key == key
                ):
                    costs[dish.id] = costs.get(dish.id, 0) + whim * OWN_DISH_COOKED_ANYWAY
                elif is_theirs and day != key[0]:
                    costs[dish.id] = costs.get(dish.id, 0) + whim * weights.own_dish_again
        for other in self._shared:
            if other.meal_id and other.day_index != key[0] and (other.day_index, diner.id) not in self.served:
                costs[other.meal_id] = costs.get(other.meal_id, 0) + whim * weights.own_dish_again
        eaten = [meal for meal in meals if meal.dishes]
        costs |= {meal.dishes[0].id: OWN_DISH_SAME_DAY for meal in eaten}
        options, is_main = diner.own_dishes(slot), key[1] == self.context.rules.main_meal
        total = np.array([
            costs.get(dish.id, 0)
            + whim * (cost + OWN_DISH_NEW_FOOD * self._new_foods[dish.id] * (dish.id not in in_the_house))
            + whim * weights.hands_on_minute / weights.appeal * dish.hands_on_minutes
            + whim * OWN_DISH_SANDWICH_FOR_DINNER * (is_main and dish.kind in ("sandwich", "toast"))
            for dish, cost in options
        ])  # fmt: skip
        if diner.targets:
            plates = [self.seating.with_own(diner, slot, dish).dishes for dish, _ in options]
            imbalance = diner.shares[key[1]] * diner.imbalance(amounts_of(plates, diner.keto), key[1])
            for meal in eaten:
                amounts = amounts_of([meal.dishes], diner.keto)
                imbalance += diner.shares[meal.key[1]] * diner.imbalance(amounts, meal.key[1])
            total += 2 * scoring.strain(imbalance, *diner.strain_bounds)
        return options[int(total.argmin())][0]

    def _as_eaten(self, diner: Diner, day: int) -> Served:
        """A day that has passed, of which the others need only what it leaves of the week's targets."""
        before = self._days_before.get((day, diner.id))
        return Served((), self._extras_before(diner, day), 0, _gap(before), before)

    def _as_bought(self, diner: Diner, slots: Sequence[Slot]) -> Served | None:
        """The same plates and extras, whatever they now add up to, unless there is a new plate to fit."""
        meals = self._meals(diner, slots)
        if not any(m.dishes for m in meals) or any(not m.fixed and (m.dishes or m.own) for m in meals):
            return None
        served = Served(tuple(meals), self._extras_before(diner, slots[0].day_index))
        now = self.account(diner, served)
        return replace(served, gap=_gap(now), account=now)

    def _extras_before(self, diner: Diner, day: int) -> Helpings:
        """Those that they may still have."""
        had = [extra for extra in self.week.extras if (extra.day_index, extra.member_id) == (day, diner.id)]
        found = [(self.context.dishes.get(extra.meal_id), extra.servings) for extra in had]
        return tuple(
            (dish, servings) for dish, servings in found if dish and self._extras[diner.id].takes(dish)
        )

    def _as_before(self, diner: Diner, slots: Sequence[Slot]) -> Served | None:
        """The day as the week has it, if it may still be served and still adds up to the same figures."""
        day = slots[0].day_index
        if self.context.has_passed(day):
            return self._as_eaten(diner, day)
        if self.context.keeps_plates:
            return self._as_bought(diner, slots)
        if not (before := self._days_before.get((day, diner.id))):
            return None
        plates = {(s.key, p.meal_id): p.servings for s in slots for p in s.plates if p.member_id == diner.id}
        meals = self._meals(diner, slots)
        if any(m.own and not m.dishes for m in meals) or {(m.key, d.id) for m in meals for d in m.dishes} != {
            *plates
        }:
            return None
        extras = self._extras_before(diner, day)
        sized = tuple(replace(m, servings=tuple(plates[m.key, dish.id] for dish in m.dishes)) for m in meals)
        now = self.account(diner, Served(sized, extras))
        if (
            not now
            or now.replace(advice="") != before.replace(advice="")
            or len(extras) < diner.snacks_wanted
        ):
            return None
        return self._rescued(diner, Served(sized, extras, float(not now.on_target), _gap(now), now))


def _gap(day: PersonDay | None) -> tuple[float, float]:
    if day is None:
        return 0, 0
    return day.planned.kcal - day.target.kcal, day.planned.protein_g - day.target.protein_g


def by_portion(diner: Diner, dish: Dish, day_index: int) -> float:
    """The servings of someone without targets."""
    step = diner.context.leanings.portion_step(diner.id, day_index)
    portion = diner.eater.portion + step * goals.PORTION_STEP * max(1, round(diner.eater.portion))
    portion = max(portion, min(diner.eater.portion, goals.PORTION_STEP))
    return portion if diner.exact else without_crumbs(dish, portion)


def _estimated(diner: Diner, meal: Sitting, day_kcal: float) -> tuple[float, ...]:
    is_guessed = meal.main and not diner.exact
    servings = estimated_servings(meal.dishes[0], day_kcal * diner.shares[meal.key[1]]) if is_guessed else 1.0
    return (servings,) * len(meal.dishes)


def _reserved_share(diner: Diner, meals: Sequence[Sitting]) -> float:
    unknown = [diner.shares[meal.key[1]] for meal in meals if not traits.nutrition(meal.main)]
    return 1.0 if len(unknown) == len(meals) else sum(unknown)
