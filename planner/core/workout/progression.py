"""How the work grows over twelve weeks."""

from datetime import date, timedelta
from typing import NamedTuple

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.workout.dose import reps_in_reserve
from planner.core.workout.plan import ProgressionWeek
from planner.core.workout.preferences import WorkoutPreferences


class _Week(NamedTuple):
    phase: str
    load_percent: int
    harder: int = 0
    """Reps taken out of the usual reserve."""


_PHASES = {
    "learn": (
        gettext_noop("Learn"),
        gettext_noop("Find your starting loads and practise the movements."),
    ),
    "add": (
        gettext_noop("Build"),
        gettext_noop(
            "Add a rep to each set. At the top of the range, add the smallest load or a harder version."
        ),
    ),
    "start": (
        gettext_noop("Start of a block"),
        gettext_noop("Work at the bottom of each rep range, with a load that you control well."),
    ),
    "volume": (
        gettext_noop("Volume block"),
        gettext_noop("Work at the top of each rep range, and make every rep look the same."),
    ),
    "strength": (
        gettext_noop("Strength block"),
        gettext_noop("Work in the middle of each rep range, with more load or a harder version."),
    ),
    "peak": (
        gettext_noop("Peak block"),
        gettext_noop("Work at the bottom of each rep range, with your heaviest clean loads."),
    ),
    "deload": (
        gettext_noop("Deload"),
        gettext_noop("Do half the sets with lighter loads, and keep cardio easy."),
    ),
    "hold": (
        gettext_noop("Keep steady"),
        gettext_noop("Keep the effort comfortable. Add load only as your clinician allows."),
    ),
}
_BLOCKS = (("volume", 100), ("strength", 105), ("peak", 110))
_WEEKS = {
    "beginner": [_Week("learn", 100), *(_Week("add", 100 + 2 * week) for week in range(1, 12))],
    "intermediate": [
        week
        for load in (100, 106)
        for week in (
            _Week("start", load),
            *(_Week("add", load + 2 * step, step // 3) for step in range(1, 5)),
            _Week("deload", load - 15),
        )
    ],
    "advanced": [
        week
        for phase, load in _BLOCKS
        for week in (
            *(_Week(phase, load + 2 * step, step // 2) for step in range(3)),
            _Week("deload", load - 15),
        )
    ],
}
_STRATEGIES = {
    "beginner": gettext_noop("Linear progression: add a rep or a little load every week."),
    "intermediate": gettext_noop("Weekly progressive overload, with a deload every 6 weeks."),
    "advanced": gettext_noop(
        "Block periodisation: volume, strength and peak blocks, each ending in a deload."
    ),
}


def strategy(preferences: WorkoutPreferences) -> str:
    usual = _(_STRATEGIES[preferences.fitness_level])
    if not preferences.gentle:
        return usual
    return _("For now the loads stay steady. Once your clinician allows more: %(strategy)s") % {
        "strategy": usual
    }


def progression(preferences: WorkoutPreferences, start: date) -> tuple[ProgressionWeek, ...]:
    weeks = _WEEKS[preferences.fitness_level]
    if preferences.gentle:
        weeks = [_Week("deload", 85) if week.phase == "deload" else _Week("hold", 100) for week in weeks]
    reserve = reps_in_reserve(preferences)
    return tuple(
        ProgressionWeek(
            week=index + 1,
            starts_on=start + timedelta(weeks=index),
            phase=_(_PHASES[week.phase][0]),
            instruction=_(_PHASES[week.phase][1]),
            load_percent=week.load_percent,
            sets_percent=50 if week.phase == "deload" else 100,
            reps_in_reserve=4 if week.phase == "deload" else reserve - week.harder,
            deload=week.phase == "deload",
        )
        for index, week in enumerate(weeks)
    )
