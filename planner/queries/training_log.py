"""The exercises and sets in a member's training log."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from uuid import UUID

from django.db.models import QuerySet, Window
from django.db.models.functions import DenseRank

from planner.core.workout.exercises import exercise_library
from planner.core.workout.log import ExerciseDetails, Lift, NamedSet, Unit
from planner.models import Household, LoggedSet, Member
from planner.queries.request_cache import read_once

# Enough to see past a deload week to three workouts before it.
_RECENT_WORKOUTS = 8


def unit_of(member: Member) -> Unit:
    return "lb" if member.household.units == Household.Units.IMPERIAL else "kg"


@read_once
def exercises_of(member: Member) -> dict[UUID, ExerciseDetails]:
    """Two may share a key, after an archive was imported or two exercises were joined."""
    return {row.uid: row.details for row in member.exercises.all()}


def sets_of(member: Member) -> QuerySet[LoggedSet]:
    """Oldest first."""
    return member.sets.filter(stored_figures__isnull=False, exercise_uid__in=member.exercises.values("uid"))


def sets_of_exercises(member: Member, keys: Collection[str]) -> QuerySet[LoggedSet]:
    uids = [uid for uid, details in exercises_of(member).items() if details.key in keys]
    return sets_of(member).filter(exercise_uid__in=uids)


def recent_lifts(member: Member, keys: Collection[str], until: date) -> dict[str, list[Lift]]:
    """By key, the sets of each exercise's last few workouts. Only these are decrypted."""
    rank = Window(DenseRank(), partition_by="exercise_uid", order_by="-date")
    rows = sets_of_exercises(member, keys).filter(date__lte=until).annotate(rank=rank)
    exercises, found = exercises_of(member), defaultdict(list)
    for row in rows.filter(rank__lte=_RECENT_WORKOUTS):
        found[exercises[row.exercise_uid].key].append(Lift(row.date, row.figures))
    return found


def named_sets(member: Member) -> Iterator[NamedSet]:
    """Every set that was lifted."""
    names = {uid: details.label for uid, details in exercises_of(member).items()}
    for row in sets_of(member).iterator():
        if (figures := row.figures).kind != "start":
            yield NamedSet(row.date, names[row.exercise_uid], figures)


def notes_of(member: Member) -> dict[date, str]:
    return {row.date: row.note for row in member.training_days.all() if row.note}


def trained_on(member: Member, first: date, last: date) -> set[date]:
    rows = sets_of(member).filter(date__range=(first, last))
    return {row.date for row in rows if row.figures.kind != "start"}


def exercise_names(member: Member) -> list[str]:
    """To suggest while one is typed."""
    own = {details.label for details in exercises_of(member).values()}
    return sorted(own | {str(each.name) for each in exercise_library().values() if each.is_lift})
