"""What weigh-ins and the diary come to, and the target that they suggest for the next week."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from planner.core.health import HealthRecord
from planner.core.i18n import figure, gettext_noop
from planner.core.i18n import gettext as _
from planner.core.people import Adjustment, Targets
from planner.core.progress import trend
from planner.core.progress.energy import Estimate, Intake, estimate_energy
from planner.core.progress.trend import Rate, Weight
from planner.core.targets import KCAL_RANGE, entered_kcal

EVERY = timedelta(days=7)
FRESH_FOR = timedelta(days=14)
MOST_CHANGE_KCAL = 150
LEAST_CHANGE_KCAL = 30
FASTEST_LOSS = 0.01
"""Of the body's weight, in a week."""
RAISE_FOR_FAST_LOSS_KCAL = 100

Reason = Literal["too_fast", "corrected", "steady", "early", "at_limit"]
REASONS: dict[Reason, str] = {
    "too_fast": gettext_noop("You are losing more than 1 percent of your weight a week, which is too fast."),
    "corrected": gettext_noop("You seem to use about %(kcal)s kcal a day. Your target assumed %(assumed)s."),
    "steady": gettext_noop("You seem to use about %(kcal)s kcal a day, and your target suits that."),
    "early": gettext_noop("Your weight is falling quickly, and this early much of that is water."),
    "at_limit": gettext_noop("Your target is at the limit of what Weekplate will set for you."),
}


@dataclass(frozen=True)
class Findings:
    now: Weight | None = None
    """The trend, at the last weigh-in."""
    rate: Rate | None = None
    estimate: Estimate | None = None


@dataclass(frozen=True)
class ProposedTarget:
    before_kcal: int
    kcal: int
    reason: Reason
    estimate_kcal: float
    assumed_kcal: float
    """The energy use that the present target was worked out from."""

    @property
    def is_change(self) -> bool:
        return self.kcal != self.before_kcal

    @property
    def explanation(self) -> str:
        kcal, assumed = (figure(round(each, -1)) for each in (self.estimate_kcal, self.assumed_kcal))
        return _(REASONS[self.reason]) % {"kcal": kcal, "assumed": assumed}


def find(health: HealthRecord, weights: Sequence[Weight], intake: Intake, today: date) -> Findings:
    weights = trend.since_last_jump(trend.believed(weights))
    if not weights:
        return Findings()
    now = Weight(weights[-1].date, trend.smoothed(weights)[-1])
    if today - now.date > trend.RATE_DAYS:
        return Findings(now)
    start, estimate = trend.fresh_start(weights, health.goal_since), None
    if "pregnancy" not in health.profile.conditions:  # What is gained then is not stored energy.
        estimate = estimate_energy(
            weights, intake, formula_kcal(health, today), health.profile.objective, start
        )
    return Findings(now, trend.rate_of(weights, start), estimate)


def formula_kcal(health: HealthRecord, today: date) -> float | None:
    targets = health.adjusted(None).targets_on(today)
    return targets.tdee if targets else None


def why_no_check_in(health: HealthRecord, hides_numbers: bool, today: date) -> str:
    """Empty for someone who has check-ins."""
    if {"pregnancy", "eating_disorder", "kidney_disease"} & set(health.profile.conditions):
        return _("There are no check-ins with your health condition. Please ask a clinician about targets.")
    if hides_numbers:
        return _("There are no check-ins while the numbers are hidden.")
    if entered_kcal(health.profile) is not None:
        return _("There are no check-ins, because you entered your own calories.")
    return "" if formula_kcal(health, today) else _("Check-ins need a full profile.")


def propose(health: HealthRecord, findings: Findings, today: date) -> ProposedTarget | None:
    """For someone who has check-ins. None until there is enough to go on."""
    now, rate, estimate = findings.now, findings.rate, findings.estimate
    if not (now and rate) or today - now.date > FRESH_FOR:
        return None
    is_fast = -rate.kg_per_week > FASTEST_LOSS * now.kg
    is_too_fast = is_fast and not rate.is_early
    if not (estimate or is_too_fast):
        return None
    targets = health.targets_on(today)
    before, assumed = _kcal(targets), (targets and targets.tdee) or 0
    correction = estimate.kcal - (formula_kcal(health, today) or 0) if estimate else None
    wanted = 0 if correction is None else _kcal_with(health, correction, today) - before
    change = wanted if abs(wanted) >= LEAST_CHANGE_KCAL else 0
    if is_fast:
        change = max(change, RAISE_FOR_FAST_LOSS_KCAL if is_too_fast else 0)
    change = min(max(round(change, -1), -MOST_CHANGE_KCAL), MOST_CHANGE_KCAL)
    least, most = (_kcal_with(health, sign * KCAL_RANGE[1], today) for sign in (-1, 1))
    kcal = min(max(before + change, min(least, before)), max(most, before))

    reason: Reason = "early" if is_fast else "steady"
    if kcal != before:
        reason = "too_fast" if is_too_fast else "corrected"
    elif change or (before == least and (correction or 0) < -LEAST_CHANGE_KCAL and not is_fast):
        reason = "at_limit"
    return ProposedTarget(before, kcal, reason, estimate.kcal if estimate else assumed, assumed)


def with_target(health: HealthRecord, kcal: int, today: date) -> HealthRecord:
    """With the smallest correction of the formula that gives these calories, so that every limit applies."""
    sign = 1 if kcal >= _kcal_with(health, 0, today) else -1

    def reaches(tenths: int) -> bool:
        return sign * (_kcal_with(health, sign * tenths / 10, today) - kcal) >= 0

    return _corrected(health, sign * bisect_left(range(10 * KCAL_RANGE[1]), True, key=reaches) / 10)


def _corrected(health: HealthRecord, kcal: float) -> HealthRecord:
    assert health.profile.weight_kg, "check-ins need a full profile"
    return health.adjusted(Adjustment(kcal=kcal, weight_kg=health.profile.weight_kg))


def _kcal_with(health: HealthRecord, correction_kcal: float, today: date) -> int:
    return _kcal(_corrected(health, correction_kcal).targets_on(today))


def _kcal(targets: Targets | None) -> int:
    assert targets, "check-ins need a full profile"
    return round(targets.nutrients.kcal)
