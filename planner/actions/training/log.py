"""Writing a member's training log."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.reloading import reload
from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.i18n import figure
from planner.core.workout.log import FIRST_DAY, ExerciseDetails, NamedSet, SetFigures
from planner.core.workout.names import identify
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.vocabulary import Muscle
from planner.models import LoggedExercise, LoggedSet, Member, TrainingDay
from planner.queries.training import WORKOUT, approved_workout, latest_plan, workout_of
from planner.queries.training_log import exercises_of, notes_of, sets_of

# Apps convert pounds to different precisions, down to a tenth of a kilogram.
_SAME_WITHIN_KG = 0.06


def hold_log(member: Member) -> None:
    lock_and_reload(member.household)
    reload(member)
    if member.health.is_child(member.household.today()):
        raise Refused(_("Workout programmes are for adults."), "child")


@transaction.atomic
def log_sets(member: Member, sets: Sequence[NamedSet], uids: Sequence[UUID | None] = ()) -> list[LoggedSet]:
    """Each is marked with what the programme asked for. One whose uid is known is not stored again."""
    hold_log(member)
    today = member.household.today()
    if wrong := [each.day for each in sets if each.day < FIRST_DAY or (each.day - today).days > 1]:
        raise Refused(_("“%(text)s” is in the future, or too long ago.") % {"text": wrong[0]}, "bad_date")
    session = approved_workout(member) or latest_plan(member, WORKOUT)
    plan = workout_of(session) if session else None
    exercises = exercise_rows(member, [each.exercise for each in sets])
    ids = [uid or uuid4() for uid in uids or [None] * len(sets)]
    rows = {row.uid: row for row in member.sets.filter(uid__in=ids)}
    new = []
    for uid, each in zip(ids, sets, strict=True):
        if uid not in rows:
            exercise = exercises[each.exercise]
            figures = _as_planned(each, exercise.details, plan)
            new.append(rows.setdefault(uid, _row(member, each.day, exercise, figures, uid)))
    _store(member, new)
    return [rows[uid] for uid in ids]


@transaction.atomic
def add_missing_sets(member: Member, sets: Sequence[NamedSet], muscles: Mapping[str, Muscle]) -> int:
    """For an import. Equal sets are counted: if the day has two and the file three, one is added."""
    hold_log(member)
    exercises = exercise_rows(member, [each.exercise for each in sets], muscles)
    keys = {uid: details.key for uid, details in exercises_of(member).items()}
    days = [each.day for each in sets]
    stored = sets_of(member).filter(date__range=(min(days), max(days)))
    had: dict[tuple[object, ...], list[float]] = defaultdict(list)
    for row in stored:
        had[_likeness(row.date, keys[row.exercise_uid], row.figures)].append(row.figures.weight_kg)
    new = []
    for each in sets:
        exercise = exercises[each.exercise]
        weights = had[_likeness(each.day, keys[exercise.uid], each.figures)]
        same = next((kg for kg in weights if abs(kg - each.figures.weight_kg) < _SAME_WITHIN_KG), None)
        if same is None:
            new.append(_row(member, each.day, exercise, each.figures, uuid4()))
        else:
            weights.remove(same)
    _store(member, new)
    return len(new)


def remove_set(member: Member, uid: UUID) -> None:
    member.sets.filter(uid=uid).update(stored_figures=None)


@transaction.atomic
def set_note(member: Member, day: date, text: str) -> None:
    hold_log(member)
    member.training_days.update_or_create(date=day, defaults={"note": text})


@transaction.atomic
def add_missing_notes(member: Member, notes: Mapping[date, str]) -> None:
    """For an import. A day keeps the note that it has."""
    hold_log(member)
    TrainingDay.objects.bulk_create(
        [TrainingDay(member=member, date=day, note=notes[day]) for day in notes.keys() - notes_of(member)],
        update_conflicts=True,
        update_fields=["note"],
        unique_fields=["member", "date"],
    )


def exercise_rows(
    member: Member, names: Sequence[str], muscles: Mapping[str, Muscle] | None = None
) -> dict[str, LoggedExercise]:
    """By name, adding those that the log lacks. The caller holds the log."""
    rows = {row.details.key: row for row in member.exercises.reverse()}
    logged, found = [row.details for row in rows.values()], {}
    for name in dict.fromkeys(names):
        details = identify(name, logged)
        if details.key not in rows:
            if len(rows) >= limits.EXERCISES:
                raise TooLarge(_("A log can have %(limit)s exercises.") % {"limit": figure(limits.EXERCISES)})
            details = details if details.known else details.replace(muscle=(muscles or {}).get(name))
            rows[details.key] = member.exercises.create(stored_details=details.stored())
            logged.append(details)
        found[name] = rows[details.key]
    return found


def _as_planned(lifted: NamedSet, exercise: ExerciseDetails, plan: WorkoutPlan | None) -> SetFigures:
    planned = (each.rep_range for each in (plan.exercises if plan else ()) if each.key == exercise.key)
    aim = lifted.figures.aim or next(planned, None if exercise.known else exercise.reps)
    return lifted.figures.replace(aim=aim, deload=bool(plan and plan.week_on(lifted.day).deload))


def _likeness(day: date, key: str, figures: SetFigures) -> tuple[object, ...]:
    return day, key, figures.reps, figures.seconds, figures.kind == "start"


def _row(member: Member, day: date, exercise: LoggedExercise, figures: SetFigures, uid: UUID) -> LoggedSet:
    stored = figures.model_dump(mode="json", exclude_defaults=True)
    return LoggedSet(member=member, uid=uid, date=day, exercise_uid=exercise.uid, stored_figures=stored)


def _store(member: Member, rows: list[LoggedSet]) -> None:
    if rows and member.sets.filter(stored_figures__isnull=False).count() + len(rows) > limits.SETS:
        raise TooLarge(_("A log can have %(limit)s sets.") % {"limit": figure(limits.SETS)})
    LoggedSet.objects.bulk_create(rows)
