"""A workout as it is done: each exercise with its next load, and the sets logged so far."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.db.models import Count, Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from planner.core.workout import loads
from planner.core.workout.log import SetFigures, Unit, from_kg, load_text
from planner.core.workout.own import lifts_with_own, substitute_of
from planner.core.workout.plan import PlannedExercise, WorkoutDay, WorkoutPlan
from planner.core.workout.records import set_text, sets_text
from planner.core.workout.schedule import MOVES_WITHIN_DAYS
from planner.core.workout.vocabulary import WEIGHTS
from planner.models import Member
from planner.queries.etags import etag
from planner.queries.training import is_outgrown, schedule_of
from planner.queries.training_log import exercises_of, recent_lifts, sets_of, unit_of

_KEPT_OFFLINE = 3
_ADVICE: dict[loads.Reason, str] = {
    "first": gettext_noop("Your first time: start light, and stop with a few good reps left."),
    "start": gettext_noop("This is from the starting load that you gave."),
    "converted": gettext_noop("Worked out from your last sets, which were in another rep range."),
    "more_reps": gettext_noop("Try to do a little more than last time."),
    "more_load": gettext_noop("You reached the top of the range, so this is one step harder."),
    "harder": gettext_noop(
        "You reached the top of the range. Lower more slowly, or move to a harder version."
    ),
    "missed": gettext_noop("Last time fell short of the range, so it stays the same."),
    "back_off": gettext_noop("This load has stalled. Go lighter, and build up again."),
    "break": gettext_noop("It has been a while, so ease back in."),
    "deload": gettext_noop("A deload week: half the sets, and lighter."),
    "steady": gettext_noop("The load stays steady, for your health."),
}


@dataclass(frozen=True)
class Row:
    """A set that is logged, or one to log."""

    weight: str
    count: int
    uid: UUID = field(default_factory=uuid4)
    is_done: bool = False
    label: str = ""


@dataclass(frozen=True)
class Station:
    exercise: PlannedExercise
    advice: str
    last: str
    warm_up: str
    rows: list[Row]
    spare: Row
    needs_weight: bool
    takes_weight: bool
    history_id: UUID | None
    substitute: "Station | None"

    @property
    def is_begun(self) -> bool:
        return any(row.is_done for row in self.rows)


@dataclass(frozen=True)
class Gym:
    stations: list[Station]
    others: list[Row]
    """Sets of that day which belong to no station."""


def suggestions_for(
    member: Member, plan: WorkoutPlan, exercises: Sequence[PlannedExercise], day: date, before: date
) -> list[loads.Suggestion]:
    """For a workout on `day`, from the sets logged before a date, and any start given up to it."""
    lifts = {
        key: [each for each in recent if each.day < before or each.figures.kind == "start"]
        for key, recent in recent_lifts(member, {each.key for each in exercises}, before).items()
    }
    steady, unit = plan.preferences.gentle or is_outgrown(member, plan), unit_of(member)
    return [
        loads.suggest(each, lifts.get(each.key, []), day, unit, plan.week_on(day).deload, steady)
        for each in exercises
    ]


def with_loads(member: Member, plan: WorkoutPlan) -> WorkoutPlan:
    """The programme with each `next_load_kg`. Today's sets count."""
    today, lifts = member.household.today(), [each for each in plan.exercises if each.is_lift]
    found = dict(zip(lifts, suggestions_for(member, plan, lifts, today, date.max), strict=True))

    def loaded(day: WorkoutDay) -> WorkoutDay:
        exercises = (
            each.replace(next_load_kg=found[each].weight_kg) if each.is_lift else each
            for each in day.exercises
        )
        return day.replace(exercises=tuple(exercises))

    return plan.replace(workout_days=tuple(map(loaded, plan.workout_days)))


def gym_of(member: Member, day: date) -> Gym:
    exercises, unit = exercises_of(member), unit_of(member)
    done: dict[str, dict[UUID, SetFigures]] = defaultdict(dict)
    for row in sets_of(member).filter(date=day):
        if row.figures.kind == "work":
            done[exercises[row.exercise_uid].key][row.uid] = row.figures
    stations = _stations(member, day, done)
    names = {details.key: details.label for details in exercises.values()}
    others = [
        Row("", 0, uid, True, f"{names[key]}: {set_text(figures, unit)}")
        for key, sets in done.items()
        for uid, figures in sets.items()
    ]
    return Gym(stations, others)


def _stations(member: Member, day: date, done: dict[str, dict[UUID, SetFigures]]) -> list[Station]:
    """It takes the sets that they show out of `done`."""
    if (schedule := schedule_of(member)) is None or (workout := schedule.on(day)) is None:
        return []
    plan, exercises, unit = schedule.plan, exercises_of(member), unit_of(member)
    lifts = lifts_with_own(workout, exercises.values(), plan.preferences)
    taken, substitutes = {each.key for each in lifts}, {}
    for each in lifts:
        if (other := substitute_of(each, plan.preferences)) and other.key not in taken:
            taken.add(other.key)
            substitutes[each.key] = other
    everything = [*lifts, *substitutes.values()]
    found = dict(zip(everything, suggestions_for(member, plan, everything, day, before=day), strict=True))
    history_ids = {details.key: uid for uid, details in exercises.items()}

    def station(exercise: PlannedExercise) -> Station:
        suggestion, other = found[exercise], substitutes.get(exercise.key)
        rows = _rows(exercise, suggestion, done.pop(exercise.key, {}), unit)
        ramp = loads.warm_ups(exercise, suggestion.weight_kg or 0, unit)
        needs_weight = any(piece in WEIGHTS for piece in exercise.equipment)
        return Station(
            exercise=exercise,
            advice=_(_ADVICE[suggestion.reason]),
            last=sets_text([each for each in suggestion.last if each.kind == "work"], unit),
            warm_up=", ".join(f"{load_text(load, unit)} × {reps}" for load, reps in ramp),
            rows=rows,
            spare=Row(rows[-1].weight, rows[-1].count),
            needs_weight=needs_weight,
            takes_weight=needs_weight
            or any(row.weight for row in rows)
            or "pull_up_bar" in exercise.equipment
            or exercise.key.startswith("own:"),
            history_id=history_ids.get(exercise.key),
            substitute=station(other) if other else None,
        )

    return [station(each) for each in lifts]


def _rows(
    exercise: PlannedExercise, suggestion: loads.Suggestion, done: dict[UUID, SetFigures], unit: Unit
) -> list[Row]:
    """The sets to come take the load of the last one done."""

    def typed(weight_kg: float | None) -> str:
        return f"{from_kg(weight_kg, unit):g}" if weight_kg else ""

    rows = [
        Row(typed(each.weight_kg), each.seconds or each.reps if exercise.is_timed else each.reps, uid, True)
        for uid, each in done.items()
    ]
    weight = rows[-1].weight if rows else typed(suggestion.weight_kg)
    return rows + [Row(weight, count) for count in suggestion.reps[len(rows) :]]


def heard_of(member: Member, day: date) -> list[UUID]:
    """The sets that a phone need not add to this day's page. Those done ahead of it have an earlier date."""
    rows = member.sets.filter(date__range=(day - timedelta(days=MOVES_WITHIN_DAYS), day))
    return list(rows.values_list("uid", flat=True))


def coming_workouts(member: Member | None) -> list[tuple[date, WorkoutDay]]:
    """Those that a phone keeps."""
    if member is None or (schedule := schedule_of(member)) is None:
        return []
    today = member.household.today()
    return schedule.between(today, today + timedelta(days=MOVES_WITHIN_DAYS))[:_KEPT_OFFLINE]


def log_etag(member: Member) -> str:
    sets = member.sets.aggregate(Max("id"), Count("stored_figures"))
    notes = member.training_days.filter(date__gte=member.household.today()).values_list("date", "note")
    return etag(sets, exercises_of(member), sorted(notes))
