"""The sensible ways to put a main and its sides on one person's plate."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

import numpy as np

from planner.core.dishes import Dish
from planner.core.week import traits
from planner.core.week.portions.optimise import ODD_SIZE, Course, Floats, macros_of

FEWEST_SERVINGS, MOST_SERVINGS = 0.5, 3.0
SENSIBLE_SIZE = (0.55, 1.55)
"""A meal's calories, against its usual share of the day."""
STARCH_TO_MAIN = (0.5, 1.0, 1.6)
FULL_PLATE_G = 750
FULL_BOWL_G = 900
"""Of a relaxed plate, and of one of soup."""
HEAVY_G = {"breakfast": 400, "lunch": 500}
HEAVY_DINNER_G = 600
"""Past these, a snack is the better way to more calories."""

USUAL_SERVING_KCAL = 600

BROKEN_PIECE = 0.9
ODD_RATIO = 0.8
HEAVY = 1 / 150**2
_QUARTERS = [quarters / 4 for quarters in range(int(4 * FEWEST_SERVINGS), int(4 * MOST_SERVINGS) + 1)]


def most_grams(dish: Dish, exact: bool) -> float:
    return inf if exact else FULL_BOWL_G if dish.kind == "soup" else FULL_PLATE_G


def without_crumbs(dish: Dish, servings: float) -> float:
    """Three quarters of a sandwich is a sandwich."""
    return 1 / dish.pieces if dish.pieces and 0.5 < servings * dish.pieces < 1 else servings


def estimated_servings(dish: Dish, kcal: float) -> float:
    """For a meal of so many calories, of a dish that is only partly counted."""
    known = dish.composition.per_serving
    servings = kcal / max(known.kcal if known else 0, USUAL_SERVING_KCAL)
    return min(max(round(2 * servings) / 2, 1), 2) if known else 1


def course_of(plate: Sequence[Dish], kcal: float, keto: bool, exact: bool) -> Course:
    """`plate` is a main whose nutrition is known, and its sides. `kcal` is the meal's usual share."""
    known = map(traits.nutrition, plate)
    each = np.array([macros_of(n, keto) if n else (0, 0, 0, 0) for n in known], float)
    one_of_each = each.sum(axis=0)
    usual = kcal / float(one_of_each[0])
    starchy, pieces = tuple(map(traits.is_starchy, plate[1:])), tuple(dish.pieces for dish in plate)
    servings, cost = _ways(starchy, pieces, 1 if usual >= 0.75 else FEWEST_SERVINGS)
    if not exact:
        servings, cost = _relaxed(plate, servings, cost)
    macros = servings @ each
    size = macros[:, 0] / kcal
    sizes = size.tolist()
    smallest, largest, slack = min(sizes), max(sizes), 0.126 / usual
    least, most = (min(max(bound, smallest), largest) for bound in SENSIBLE_SIZE)
    kept = ((size > least - slack) & (size < most + slack)).nonzero()[0]
    cost = cost + ODD_SIZE * np.log(size) ** 2
    return Course(servings.take(kept, axis=0), macros.take(kept, axis=0).T, cost[kept], usual * one_of_each)


def _relaxed(plate: Sequence[Dish], servings: Floats, cost: Floats) -> tuple[Floats, Floats]:
    """Those of the ways that fit on a plate, in whole or half pieces, with a cost for being heavy."""
    main, grams = plate[0], servings @ [dish.composition.served_g for dish in plate]
    fits = grams <= max(most_grams(main, exact=False), grams.min())
    if main.pieces and (unbroken := fits & (servings[:, 0] * main.pieces % 0.5 == 0)).any():
        fits = unbroken
    heavy = FULL_PLATE_G if main.kind == "soup" else HEAVY_G.get(main.meal_type, HEAVY_DINNER_G)
    return servings[fits], (cost + HEAVY * np.maximum(grams - heavy, 0) ** 2)[fits]


def fixed_course(plate: Sequence[Dish], servings: Sequence[float], keto: bool) -> Course:
    """One that is served in just this way."""
    each = np.array([macros_of(n, keto) if n else (0, 0, 0, 0) for n in map(traits.nutrition, plate)], float)
    way = np.array([servings], dtype=float)
    return Course(way, (way @ each).T, np.zeros(1), (way @ each)[0])


@lru_cache(maxsize=512)
def _ways(
    starchy: tuple[bool, ...], pieces: tuple[float | None, ...], helping: float
) -> tuple[Floats, Floats]:
    """Rows of servings, and how odd each is. The starch goes up or down, while vegetables stay a helping."""
    ways = []
    for main in _QUARTERS:
        for ratio in STARCH_TO_MAIN:
            starch = min(max(round(2 * main * ratio) / 2, FEWEST_SERVINGS), MOST_SERVINGS)
            ways.append((main, *(starch if is_starch else helping for is_starch in starchy)))
    servings = np.array(list(dict.fromkeys(ways)), dtype=float)
    count = servings * [each or 0 for each in pieces]
    broken = ((count % 1 > 0) * 0.5 + (count % 0.5 > 0)).sum(axis=1)
    ratios = servings[:, 0] / servings[:, int(bool(starchy))]
    return servings, ODD_RATIO * np.log(ratios) ** 2 + BROKEN_PIECE * broken
