"""Where weigh-ins, their trend and a goal stand in a drawing, in percent of its width and height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from planner.core.body_units import KG_PER_LB
from planner.core.progress.trend import SMOOTHING_DAYS, Weight, smoothed

_STEPS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)
_MOST_STEPS = 4
_NEAR_GOAL_KG = 5
"""A goal that is further off would flatten the line."""


@dataclass(frozen=True)
class Chart:
    dots: list[tuple[str, str]]
    line: str
    """The points of a polyline."""
    levels: list[tuple[str, float]]
    """Heights, each with its weight in the reader's unit."""
    goal: str
    first: date
    last: date


def chart_of(weights: Sequence[Weight], goal_kg: float | None, imperial: bool) -> Chart | None:
    if len(weights) < 2:
        return None
    first, days = weights[0].date, (weights[-1].date - weights[0].date).days
    trend = smoothed(weights, max(SMOOTHING_DAYS, days / 40))
    shown = [*(weight.kg for weight in weights), *trend]
    goal = [goal_kg] if goal_kg and abs(goal_kg - trend[-1]) <= _NEAR_GOAL_KG else []
    unit = KG_PER_LB if imperial else 1
    least, most = min(shown + goal) / unit - 0.2, max(shown + goal) / unit + 0.2
    step = next(step for step in _STEPS if (most - least) / step <= _MOST_STEPS)
    low, high = math.floor(least / step), math.ceil(most / step)

    def x(weight: Weight) -> str:
        return f"{100 * (weight.date - first).days / days:.1f}"

    def y(kg: float) -> str:
        return f"{100 * (high - kg / unit / step) / (high - low):.1f}"

    return Chart(
        dots=[(x(weight), y(weight.kg)) for weight in weights],
        line=" ".join(f"{x(weight)},{y(kg)}" for weight, kg in zip(weights, trend, strict=True)),
        levels=[(y(n * step * unit), n * step) for n in range(low, high + 1)],
        goal=y(goal[0]) if goal else "",
        first=first,
        last=weights[-1].date,
    )
