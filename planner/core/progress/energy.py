"""How much energy a person uses, from what they ate and what their weight did.

Each weigh-in is the first one, plus what was eaten less what was used, plus noise. That is a generalised
least squares fit which starts from the formula. It is made for each way that the body's water may behave, and
the fits are averaged by how well they explain the weigh-ins.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from planner.core.people import Objective
from planner.core.progress.trend import Weight

Floats = NDArray[np.float64]

KCAL_PER_KG = 7700
WINDOW = timedelta(days=70)
LEAST_SPAN_DAYS = 13
LEAST_WEIGH_INS = 3
LEAST_KNOWN_DAYS = 7
USE_PER_KG = 14
"""The kcal a day by which the formula moves with a kilogram, at light activity."""

# Standard deviations.
FORMULA_SHARE = 0.1
NO_FORMULA_SHARE = 0.3
KNOWN_DAY_KCAL = 200
UNKNOWN_DAY_KCAL = 500
OFF_PLAN_DAY_KCAL = 1500
DRIFT_A_DAY_KCAL = 6
_FIRST_WEIGHT_KG = 30

WATER_CORRELATION = 0.65
"""From one day to the next."""
WATER_KG = {0.15: 0.05, 0.35: 0.25, 0.55: 0.55, 0.9: 0.15}
"""How much a person's weight may swing, each with how likely it is before any weigh-in."""
EARLY_WATER_DAYS = {0: 0.7, 5: 0.15, 12: 0.15}
"""Over how many days a new way of eating moves water, if it moves any, each with how likely it is."""
EARLY_WATER_SHARE: dict[Objective, float] = {"fat_loss": -0.018, "muscle_gain": 0.012, "maintenance": 0}
"""Of the body's weight."""
EARLY_WATER_DEVIATION = 0.01


@dataclass(frozen=True)
class Intake:
    kcal: Mapping[date, float]
    """Of the days that are known whole."""
    off_plan: Collection[date] = ()


@dataclass(frozen=True)
class Estimate:
    kcal: float
    deviation_kcal: float
    """One standard deviation."""
    known_days: int
    weigh_ins: int

    @property
    def margin_kcal(self) -> float:
        """The truth is within this nine times in ten."""
        return 1.645 * self.deviation_kcal


def estimate_energy(
    weights: Sequence[Weight], intake: Intake, formula_kcal: float | None, objective: Objective, start: date
) -> Estimate | None:
    """As of the last weigh-in. `start` is when this way of eating began."""
    weights = [weight for weight in weights if weight.date >= weights[-1].date - WINDOW]
    first = weights[0].date
    # A morning's weight follows from the days before it.
    dates = [first + timedelta(days=n) for n in range((weights[-1].date - first).days)]
    known = [intake.kcal[day] for day in dates if day in intake.kcal]
    if len(dates) < LEAST_SPAN_DAYS or len(weights) < LEAST_WEIGH_INS or len(known) < LEAST_KNOWN_DAYS:
        return None
    usual = sum(known) / len(known)
    prior = formula_kcal or usual
    prior_variance = (prior * (FORMULA_SHARE if formula_kcal else NO_FORMULA_SHARE)) ** 2

    at = np.array([(weight.date - first).days for weight in weights], dtype=float)
    kg, days = np.array([weight.kg for weight in weights]), np.arange(len(dates), dtype=float)
    kg_per_kcal = (days[None, :] < at[:, None]) / KCAL_PER_KG
    used = prior + USE_PER_KG * np.polyfit(at, kg, 1)[0] * (days - len(dates))
    unexplained = kg - kg_per_kcal @ (np.array([intake.kcal.get(day, usual) for day in dates]) - used)
    unexplained -= unexplained[0]

    days_ago = len(dates) - days
    drift = DRIFT_A_DAY_KCAL**2 * np.minimum.outer(days_ago, days_ago)
    balance = prior_variance + drift + _intake_covariance(dates, intake)
    of_tissue = _FIRST_WEIGHT_KG**2 + kg_per_kcal @ balance @ kg_per_kcal.T
    with_use = -prior_variance * kg_per_kcal.sum(axis=1)
    fits = [
        _fit(unexplained - mean, of_tissue + covariance, with_use, chance)
        for mean, covariance, chance in _waters(at - (start - first).days, kg[0], objective)
    ]
    corrections, explained, evidence = np.array(fits).T
    chances = np.exp(evidence - evidence.max())
    correction = np.average(corrections, weights=chances)
    variance = prior_variance + np.average((corrections - correction) ** 2 - explained, weights=chances)
    if not prior / 2 <= prior + correction <= 2 * prior:  # The diary or the weights cannot be right.
        return None
    return Estimate(prior + float(correction), float(np.sqrt(variance)), len(known), len(weights))


def _intake_covariance(dates: Sequence[date], intake: Intake) -> Floats:
    """A run of days that are not known errs all one way, so little is learnt from the weight across it."""

    def deviation(day: date) -> float:
        return 0 if day in intake.kcal else OFF_PLAN_DAY_KCAL if day in intake.off_plan else UNKNOWN_DAY_KCAL

    covariance, start = KNOWN_DAY_KCAL**2 * np.eye(len(dates)), 0
    for kcal, run in groupby(dates, deviation):
        end = start + len(list(run))
        covariance[start:end, start:end] += kcal**2
        start = end
    return covariance


def _waters(days: Floats, kg: float, objective: Objective) -> Iterator[tuple[Floats, Floats, float]]:
    """Each way that water may behave at weigh-ins so many days after the start: mean, covariance, chance."""
    correlation = WATER_CORRELATION ** np.abs(np.subtract.outer(days, days))
    for (swing_kg, chance), (length, early_chance) in product(WATER_KG.items(), EARLY_WATER_DAYS.items()):
        moved = kg * np.clip(days / length, 0, 1) if length else np.zeros(len(days))
        covariance = swing_kg**2 * correlation + EARLY_WATER_DEVIATION**2 * np.outer(moved, moved)
        yield EARLY_WATER_SHARE[objective] * moved, covariance, chance * early_chance


def _fit(
    residuals: Floats, covariance: Floats, with_use: Floats, chance: float
) -> tuple[float, float, float]:
    """The correction of the formula, the variance that it explains, and the log of this fit's weight."""
    solved, gain = np.linalg.solve(covariance, np.column_stack([residuals, with_use])).T
    evidence = np.log(chance) - (residuals @ solved + np.linalg.slogdet(covariance)[1]) / 2
    return float(with_use @ solved), float(with_use @ gain), float(evidence)
