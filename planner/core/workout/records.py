"""Estimated one-rep maximum, records and weekly volume."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from planner.core.i18n import gettext as _
from planner.core.workout.log import Lift, SetFigures, Unit, load_text
from planner.core.workout.vocabulary import MUSCLES, Muscle

# Past this, reps say more about endurance than about strength.
_MOST_TELLING_REPS = 15


class Records(NamedTuple):
    """Of equal sets the stronger holds a record, and then the earlier."""

    strongest: Lift | None
    heaviest: Lift | None
    most_reps: Lift | None
    longest: Lift | None


def one_rep_max(weight_kg: float, reps: int) -> float:
    """Epley's formula."""
    return weight_kg * reps if reps < 2 else weight_kg * (1 + min(reps, _MOST_TELLING_REPS) / 30)


def load_for(one_rep_max_kg: float, reps: int) -> float:
    return one_rep_max_kg / (1 + reps / 30)


def strength_of(figures: SetFigures) -> float:
    return one_rep_max(figures.weight_kg, figures.reps)


def records_of(lifts: Sequence[Lift], assisted: bool = False) -> Records:
    def best(measure: Callable[[SetFigures], float]) -> Lift | None:
        counted = (each for each in lifts if each.figures.kind == "work" and measure(each.figures))
        return max(counted, key=lambda each: (measure(each.figures), strength_of(each.figures)), default=None)

    return Records(
        strongest=None if assisted else best(strength_of),
        heaviest=None if assisted else best(lambda each: each.weight_kg * bool(each.reps or each.seconds)),
        most_reps=best(lambda each: each.reps),
        longest=best(lambda each: each.seconds),
    )


def strength_by_day(lifts: Iterable[Lift]) -> dict[date, float]:
    best: dict[date, float] = {}
    for day, figures in lifts:
        if figures.kind == "work" and strength_of(figures):
            best[day] = max(best.get(day, 0), strength_of(figures))
    return best


def sets_per_muscle(sets: Iterable[Sequence[Muscle]]) -> dict[Muscle, float]:
    """From each set's muscles. It counts once for the first, and half for the others."""
    halves: Counter[Muscle] = Counter()
    for muscles in sets:
        for index, muscle in enumerate(muscles):
            halves[muscle] += 1 if index else 2
    return {muscle: halves[muscle] / 2 for muscle in sorted(halves, key=list(MUSCLES).index)}


def set_text(figures: SetFigures, unit: Unit) -> str:
    return sets_text([figures], unit)


def sets_text(sets: Sequence[SetFigures], unit: Unit) -> str:
    """Such as "60 kg × 8, 8, 7"."""
    parts, load = [], 0.0
    for each in sets:
        time = f"{each.seconds // 60} min" if each.seconds > 180 else f"{each.seconds} s" * bool(each.seconds)
        amount = " ".join(filter(None, (str(each.reps or ""), time, each.distance))) or "0"
        if each.weight_kg != load:
            lifted = load_text(each.weight_kg, unit) if each.weight_kg else _("Bodyweight")
            amount = f"{lifted} × {amount}"
        parts.append(amount)
        load = each.weight_kg
    return ", ".join(parts)
