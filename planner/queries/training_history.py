"""Looking back over a member's training: the week, and each exercise."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max
from django.utils.translation import gettext as _

from planner.core.workout import records
from planner.core.workout.log import ExerciseDetails, Lift, Unit, load_text
from planner.core.workout.plan import WorkoutDay
from planner.core.workout.vocabulary import MUSCLES
from planner.models import LoggedSet, Member
from planner.queries.training import schedule_of
from planner.queries.training_log import exercises_of, sets_of, sets_of_exercises, unit_of

_CHART_WIDTH, _CHART_HEIGHT, _CHART_MARGIN = 320, 100, 6


class WeekDay(NamedTuple):
    day: date
    workout: WorkoutDay | None
    sets: int


class MuscleSets(NamedTuple):
    label: str
    done: float
    planned: float


@dataclass(frozen=True)
class TrainingWeek:
    days: list[WeekDay]
    muscles: list[MuscleSets]

    @property
    def has_plan(self) -> bool:
        return any(each.planned for each in self.muscles)


class Record(NamedTuple):
    label: str
    figure: str
    day: date


class Chart(NamedTuple):
    points: str
    first: Record
    last: Record


@dataclass(frozen=True)
class ExerciseHistory:
    records: list[Record]
    chart: Chart | None
    workouts: list[tuple[date, list[LoggedSet]]]
    """Newest first."""


def training_week(member: Member, first: date) -> TrainingWeek:
    days, exercises = [first + timedelta(days=offset) for offset in range(7)], exercises_of(member)
    rows = [
        row for row in sets_of(member).filter(date__range=(first, days[-1])) if row.figures.kind == "work"
    ]
    schedule = schedule_of(member)
    workouts = dict(schedule.between(first, days[-1])) if schedule else {}
    done = records.sets_per_muscle(exercises[row.exercise_uid].muscles for row in rows)
    lifts = [each for workout in workouts.values() for each in workout.exercises if each.is_lift]
    planned = records.sets_per_muscle(each.muscles for each in lifts for _set in range(each.sets))
    listed = (WeekDay(day, workouts.get(day), sum(row.date == day for row in rows)) for day in days)
    return TrainingWeek(
        days=[each for each in listed if each.workout or each.sets],
        muscles=[
            MuscleSets(_(label), done.get(muscle, 0), planned.get(muscle, 0))  # type: ignore[call-overload]
            for muscle, label in MUSCLES.items()
            if muscle in done or muscle in planned
        ],
    )


def logged_exercises(member: Member) -> list[tuple[UUID, ExerciseDetails, date | None]]:
    """Each with the date of its last set, the latest first."""
    last = dict(sets_of(member).order_by().values_list("exercise_uid").annotate(Max("date")))
    found = sorted(exercises_of(member).items(), key=lambda each: last.get(each[0], date.min))
    by_key = {details.key: (uid, details, last.get(uid)) for uid, details in found}
    return sorted(by_key.values(), key=lambda each: (date.max - (each[2] or date.min), each[1].label))


def history_of(member: Member, details: ExerciseDetails) -> ExerciseHistory:
    rows, unit = list(sets_of_exercises(member, [details.key])), unit_of(member)
    lifts = [Lift(row.date, row.figures) for row in rows]
    return ExerciseHistory(
        records=_records(records.records_of(lifts, details.is_assisted), unit),
        chart=None if details.is_assisted else _chart(records.strength_by_day(lifts), unit),
        workouts=[(day, list(sets)) for day, sets in groupby(rows, lambda row: row.date)][::-1],
    )


def _records(best: records.Records, unit: Unit) -> list[Record]:
    found = []
    if lift := best.strongest:
        estimate = load_text(records.strength_of(lift.figures), unit, whole=True)
        found.append(Record(_("Estimated one-rep maximum"), estimate, lift.day))
    others = ((_("Heaviest"), best.heaviest), (_("Most reps"), best.most_reps), (_("Longest"), best.longest))
    return found + [
        Record(label, records.set_text(each.figures, unit), each.day) for label, each in others if each
    ]


def _chart(strength: dict[date, float], unit: Unit) -> Chart | None:
    if len(strength) < 2:
        return None
    first, last, least, most = min(strength), max(strength), min(strength.values()), max(strength.values())

    def along(share: float, length: int) -> float:
        return round(_CHART_MARGIN + share * (length - 2 * _CHART_MARGIN), 1)

    points = (
        f"{along((day - first) / (last - first), _CHART_WIDTH)},"
        f"{along((most - kg) / (most - least) if most > least else 0.5, _CHART_HEIGHT)}"
        for day, kg in strength.items()
    )
    start, end = (Record("", load_text(strength[day], unit, whole=True), day) for day in (first, last))
    return Chart(" ".join(points), start, end)
