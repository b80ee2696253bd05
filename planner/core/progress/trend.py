"""Weigh-ins without their noise: which to believe, their smoothed line and its slope."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

import numpy as np

USUAL_SWING = 0.025
"""The share of a weight by which water and a meal can move it overnight."""
FASTEST_CHANGE_A_DAY = 0.002
NEIGHBOURS = 4
SMOOTHING_DAYS = 7
WATER_DAYS = timedelta(days=14)
RATE_DAYS = timedelta(days=28)
LONGEST_RATE_DAYS = timedelta(days=91)
_SHORTEST_RATE_DAYS = timedelta(days=7)
_FORTNIGHT = timedelta(days=13)
_EARLY_DAYS = timedelta(days=20)
_LEAST_KG_A_WEEK = 0.05
_FURTHEST_WEEKS = 156


class Weight(NamedTuple):
    date: date
    kg: float
    confirmed: bool = False
    """The person was asked about it, and said that it is right."""


@dataclass(frozen=True)
class Rate:
    kg_per_week: float
    is_early: bool
    """Much of it may still be the water that a new way of eating moves."""


def agree(one: Weight, other: Weight) -> bool:
    """Whether one body can have weighed both."""
    days = abs((one.date - other.date).days)
    return abs(one.kg - other.kg) <= min(one.kg, other.kg) * (USUAL_SWING + FASTEST_CHANGE_A_DAY * days)


def believed(weights: Sequence[Weight]) -> list[Weight]:
    """Without those that most of their neighbours contradict. All weights here are in order of date."""
    kept = []
    for at, weight in enumerate(weights):
        near = weights[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
        margin = sum(1 if agree(weight, other) else -1 for other in near)
        # In a tie, the earlier weight stands.
        if weight.confirmed or margin > 0 or (margin == 0 and agree(weight, near[0])):
            kept.append(weight)
    return kept


def contradicted_by(weight: Weight, known: Sequence[Weight]) -> Weight | None:
    """The believed weight nearest in time, if a new one is too far from it to go unquestioned."""
    nearest = min(believed(known), key=lambda each: abs(each.date - weight.date), default=None)
    return nearest if nearest and not agree(weight, nearest) else None


def since_last_jump(weights: Sequence[Weight]) -> Sequence[Weight]:
    """A jump that is no slip, as with a new scale or a birth, says nothing about energy."""
    jumps = [at for at in range(1, len(weights)) if not agree(weights[at - 1], weights[at])]
    return weights[max(jumps, default=0) :]


def smoothed(weights: Sequence[Weight], width_days: float = SMOOTHING_DAYS) -> list[float]:
    """At each weigh-in, a line fitted through those around it. Unlike an average, it does not lag."""
    days = np.array([weight.date.toordinal() for weight in weights], dtype=float)
    kg = np.array([weight.kg for weight in weights])
    apart = days[None, :] - days[:, None]
    say = np.exp(-0.5 * (apart / width_days) ** 2)
    total, moment = say.sum(axis=1), (say * apart).sum(axis=1)
    # The last term keeps two or three close weights from making a steep line.
    spread = (say * apart**2).sum(axis=1) + width_days**2 / 4
    level = (spread * (say @ kg) - moment * ((say * apart) @ kg)) / (spread * total - moment**2)
    return [float(each) for each in level]


def fresh_start(weights: Sequence[Weight], goal_since: date | None) -> date:
    """When this way of eating began: with the goal, or with weighing in after a long break."""
    breaks = [b.date for a, b in pairwise(weights) if b.date - a.date > 2 * RATE_DAYS]
    start = max(breaks, default=weights[0].date)
    return goal_since if goal_since and start < goal_since < weights[-1].date else start


def rate_of(weights: Sequence[Weight], start: date) -> Rate | None:
    """Over four weeks, less the first fortnight after `start` once two weeks are left without it."""
    last = weights[-1].date
    since = max(last - RATE_DAYS, min(start + WATER_DAYS, last - _FORTNIGHT))
    used = [weight for weight in weights if weight.date >= since]
    if last - used[0].date < _SHORTEST_RATE_DAYS:  # Someone who seldom weighs in
        earlier = [weight for weight in weights if last - LONGEST_RATE_DAYS <= weight.date < since]
        if not earlier:
            return None
        used.insert(0, earlier[-1])
    slope = np.polyfit([(weight.date - last).days for weight in used], [weight.kg for weight in used], 1)[0]
    return Rate(7 * float(slope), is_early=last - start < _EARLY_DAYS)


def goal_date(now: Weight, rate: Rate, goal_kg: float) -> date | None:
    """None while the rate is early, leads the other way, or would take over three years."""
    if rate.is_early or abs(rate.kg_per_week) < _LEAST_KG_A_WEEK:
        return None
    weeks = (goal_kg - now.kg) / rate.kg_per_week
    return now.date + timedelta(days=round(7 * weeks)) if 0 < weeks <= _FURTHEST_WEEKS else None
