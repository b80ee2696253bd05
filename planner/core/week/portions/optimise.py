"""The arithmetic of one person's day: the servings of each main and side, and a few extras.

Amounts are measured in tolerances, so a day is on target when every error lies between −1 and 1.
Extras are added one at a time in a beam search: a least-squares estimate ranks thousands of sets of
extras, and the best few are tried against every sensible combination of servings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.core.nutrients import MACROS, Nutrients
from planner.core.week.portions.goals import EXACT, Tolerances

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

MOST_EXTRAS = 3
MOST_EXTRAS_SHARE = 0.3
HEARTY_KCAL = 250
"""Someone whose extras bring this much each may have another, in place of a larger helping."""
BEAM = 8

# What each flaw costs. One extra costs about 1, or 4 on a relaxed plate.
OFF_TARGET = 30.0
MISS = 10.0
"""For each tolerance by which it is off target."""
MISSING_SNACK = 40.0
ERROR = 0.3
RELAXED_ERROR = {"kcal": 2.0, "protein_g": 6.0}
"""A relaxed day still leans to its target, since the week's tolerance is narrower."""
ODD_SIZE = 5.0
NOT_WORTH_IT = 2.5
"""Another extra is not sought where it could gain no more than this."""
# Stored figures are rounded, so the search stays a hair inside the tolerances.
EDGE = 0.99
KETO_AIM = 0.75


@dataclass(frozen=True, slots=True)
class Course:
    """The ways to serve one meal. Each column is one of them."""

    servings: Floats
    """A row for each way: of the main, and of each side."""
    macros: Floats
    cost: Floats
    usual: Floats
    """The macros of a plate of the usual size and proportions."""


@dataclass(frozen=True, slots=True)
class Snacks:
    """Each column is one extra in one size."""

    macros: Floats
    price: Floats
    group: Indices
    """Two of one group are never served on one day."""


@dataclass(frozen=True, slots=True)
class Goal:
    target: Nutrients
    tolerances: Tolerances
    keto: bool
    reserved: float
    """The share of the day that is eaten elsewhere."""
    snacks_wanted: int
    most_extras: int
    """Unless they are hearty ones."""
    lean: tuple[float, float] = (0, 0)
    """Where calories and protein are best, in tolerances from their targets."""


@dataclass(frozen=True, slots=True)
class Fit:
    servings: tuple[tuple[float, ...], ...]
    snacks: tuple[int, ...]
    """Columns of `Snacks`."""
    cost: float
    miss: float
    """Tolerances by which it is off target, summed; 0 on target."""
    gap: tuple[float, float]
    """Calories and protein, less their targets."""


def macros_of(nutrients: Nutrients, keto: bool) -> tuple[float, float, float, float]:
    carbs_g = nutrients.net_carbs_g if keto else nutrients.carbs_g
    return nutrients.kcal, nutrients.protein_g, carbs_g, nutrients.fat_g


def fit_day(courses: Sequence[Course], snacks: Snacks, goal: Goal) -> Fit:
    day = _Day(courses, snacks, goal)
    beam: Indices = np.zeros((1, 0), dtype=np.intp)
    best, least_price = day.without_extras(), float(snacks.price.min(initial=inf))
    for count in range(1, MOST_EXTRAS + 1):
        if best.cost <= count * least_price + NOT_WORTH_IT:
            break
        if count > goal.most_extras and not _are_hearty(best.snacks, count - 1, snacks):
            break
        beam = day.extended(beam, best.cost - min(least_price, 0))
        if not beam.size:
            break
        best = day.improved(best, beam)
    return best


def _are_hearty(columns: tuple[int, ...], count: int, snacks: Snacks) -> bool:
    return 0 < count * HEARTY_KCAL <= sum(float(snacks.macros[0, column]) for column in columns)


class _Aim(NamedTuple):
    """At one macro."""

    need: float
    unit: float
    """Its tolerance."""
    floor: float
    """This and the next are the least and the most error that count."""
    ceiling: float
    weight: float
    lean: float


def _aim(key: str, goal: Goal) -> _Aim:
    need = goal.target[key] * (1 - goal.reserved)
    if key == "carbs_g" and goal.keto:
        # Anything under the limit will do, so the limit is one tolerance above the aim.
        unit = max(need * (1 - KETO_AIM), 0.01)
        return _Aim(need - unit, unit, 0, inf, ERROR, 0)
    under, over = goal.tolerances[key]
    is_exact = goal.tolerances is EXACT
    weight, lean = (ERROR, 0.0) if is_exact else (RELAXED_ERROR[key], goal.lean[MACROS.index(key)])
    return _Aim(need, max(goal.target[key] * under, 0.1), -inf, 0 if over == inf else inf, weight, lean)


class _Scale:
    """How errors are judged. Each array has a row for each macro that counts, and those come first."""

    def __init__(self, aims: tuple[_Aim, ...]) -> None:
        self.rows = slice(len(aims))
        need, self.unit, self.floor, self.ceiling, self.weight, self.lean = np.array(aims).T[:, :, None]
        self.need = need / self.unit
        self._is_plain = all((aim.floor, aim.ceiling, aim.lean) == (-inf, inf, 0) for aim in aims)

    def of(self, macros: Floats) -> Floats:
        """In tolerances."""
        scaled: Floats = macros[self.rows] / self.unit
        return scaled

    def judged(self, errors: Floats, edge: float) -> tuple[Floats, Floats]:
        """For each column of errors: its cost, and how far it lies beyond the edge."""
        size = np.abs(self._counted(errors))
        miss = np.maximum(size - edge, 0).sum(axis=0)
        felt = size if self._is_plain else self._counted(errors - self.lean)
        return self.weight[:, 0] @ (felt * felt) + MISS * miss, miss

    def _counted(self, errors: Floats) -> Floats:
        return errors if self._is_plain else np.minimum(np.maximum(errors, self.floor), self.ceiling)


# Most days of one person have the same aims.
_scale = lru_cache(maxsize=256)(_Scale)


class _Day:
    def __init__(self, courses: Sequence[Course], snacks: Snacks, goal: Goal) -> None:
        self.courses, self.snacks, self.goal = courses, snacks, goal
        keys = (key for key in MACROS if key in goal.tolerances or (key == "carbs_g" and goal.keto))
        self.scale = scale = _scale(tuple(_aim(key, goal) for key in keys))
        error, cost = scale.of(courses[0].macros) - scale.need, courses[0].cost
        for course in courses[1:]:
            error = (error[:, :, None] + scale.of(course.macros)[:, None]).reshape(len(error), -1)
            cost = (cost[:, None] + course.cost).ravel()
        self.grid_error, self.grid_cost = error, cost
        """A column for each combination of servings."""

    def without_extras(self) -> Fit:
        cost, miss = self.scale.judged(self.grid_error, EDGE)
        cost += OFF_TARGET * (miss > 0) + self.grid_cost
        best = int(cost.argmin())
        return self._fit(best, (), cost[best], miss[best], self.grid_error[:, best])

    def improved(self, fit: Fit, beam: Indices) -> Fit:
        """The best of these sets of extras with any servings, unless `fit` is as good."""
        added, price = self._snack_macros[:, beam].sum(axis=2), self.snacks.price[beam].sum(axis=1)
        # Most combinations lose by their calories alone, and need no closer look.
        reach = EDGE + max(fit.cost - OFF_TARGET - min(price.tolist()), 0) / MISS
        near = (np.abs(added[0, :, None] + self.grid_error[0]) <= reach).ravel().nonzero()[0]
        if not near.size:
            return fit
        sets, columns = np.divmod(near, self.grid_cost.size)
        errors = added.take(sets, axis=1) + self.grid_error.take(columns, axis=1)
        cost, miss = self.scale.judged(errors, EDGE)
        cost += OFF_TARGET * (miss > 0) + self.grid_cost[columns] + price[sets]
        best = int(cost.argmin())
        snacks = tuple(beam[sets[best]].tolist())
        found = self._fit(int(columns[best]), snacks, cost[best], miss[best], errors[:, best])
        return found if found.cost < fit.cost else fit

    def _fit(self, column: int, snacks: tuple[int, ...], cost: float, miss: float, error: Floats) -> Fit:
        servings = []
        for course in reversed(self.courses):
            column, way = divmod(column, len(course.servings))
            servings.append(tuple(course.servings[way].tolist()))
        cost += MISSING_SNACK * max(0, self.goal.snacks_wanted - len(snacks))
        kcal, protein_g, *_ = (error * self.scale.unit[:, 0]).tolist()
        return Fit(tuple(reversed(servings)), snacks, float(cost), float(miss), (kcal, protein_g))

    def extended(self, beam: Indices, most_price: float) -> Indices:
        """The most promising sets with one more extra. One that costs `most_price` could gain nothing."""
        macros, price, group = self._snack_macros, self.snacks.price, self.snacks.group
        most_kcal = MOST_EXTRAS_SHARE * (self.goal.target.kcal / self.scale.unit[0, 0] - 1)
        held = macros[:, beam].sum(axis=2)
        prices = price[beam].sum(axis=1, keepdims=True) + price
        allowed = (held[0, :, None] + macros[0] <= most_kcal) & (prices < most_price)
        for member in beam.T:
            allowed &= group[member, None] != group
        rows, columns = allowed.nonzero()
        cost = self._estimate(held.take(rows, axis=1) + macros.take(columns, axis=1))
        cost += prices[rows, columns]
        top = cost.argpartition(2 * BEAM)[: 2 * BEAM] if cost.size > 2 * BEAM else np.arange(cost.size)
        ranked = sorted(zip(cost[top].tolist(), rows[top].tolist(), columns[top].tolist(), strict=True))
        sets = beam.tolist()
        larger = dict.fromkeys(tuple(sorted([*sets[row], column])) for _, row, column in ranked)
        return np.array(list(larger)[:BEAM], dtype=np.intp)

    @cached_property
    def _snack_macros(self) -> Floats:
        return self.scale.of(self.snacks.macros)

    @cached_property
    def _linear(self) -> tuple[Floats, Floats, Floats]:
        """The usual plates, how their sizes best answer an error, and the least and most of each size."""
        scale = self.scale
        plates = scale.of(np.array([course.usual for course in self.courses]).T)
        # A least amount is met by the choice of extra, and pulls no plate towards itself.
        steering = plates * (scale.ceiling > 0)
        stiffness = np.eye(len(self.courses)) * (ODD_SIZE / scale.weight[0, 0])
        response = np.linalg.solve(steering.T @ steering + stiffness, steering.T)
        sizes = [(course.macros[0] / course.usual[0]).tolist() for course in self.courses]
        return plates, response, np.array([[min(each), max(each)] for each in sizes])

    def _estimate(self, added: Floats) -> Floats:
        """The cost with each column of extras, were servings not bound to quarters."""
        plates, response, bounds = self._linear
        left = self.scale.need - added
        sizes = 1 + response @ (left - plates.sum(axis=1, keepdims=True))
        sizes = np.minimum(np.maximum(sizes, bounds[:, :1]), bounds[:, 1:])
        cost, _miss = self.scale.judged(plates @ sizes - left, 0.8)
        cost += ODD_SIZE * ((sizes - 1) ** 2).sum(axis=0)
        return cost
