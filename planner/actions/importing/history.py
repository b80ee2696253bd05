"""Importing a member's past workouts and weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import IO

from planner.actions.facts.weights import record_weights
from planner.actions.training import log
from planner.core.formats.history.files import read_history
from planner.core.formats.history.table import History, Skipped
from planner.core.workout.log import NamedSet, Unit
from planner.core.workout.names import identify
from planner.models import Member
from planner.queries.training_log import exercises_of

_BATCH = 2_000


@dataclass(frozen=True)
class Imported:
    sets: int
    weigh_ins: int
    already_there: int
    own_exercises: list[str]
    """The names that matched none of the library's."""
    skipped: list[Skipped]


def import_history(member: Member, file: IO[bytes], unit: Unit | None = None) -> Imported:
    """In short transactions. Should it stop halfway, importing the file again adds the rest."""
    found = read_history(file, unit, member.household.today())
    sets = _add_workouts(member, found)
    weigh_ins = record_weights(member, found.weights, replace=False) if found.weights else 0
    logged = exercises_of(member).values()
    exercises = (identify(name, logged) for name in {each.exercise for each in found.sets})
    return Imported(
        sets=sets,
        weigh_ins=weigh_ins,
        already_there=len(found.sets) - sets + len(found.weights) - weigh_ins,
        own_exercises=sorted({each.label for each in exercises if not each.known}),
        skipped=found.skipped,
    )


def _add_workouts(member: Member, found: History) -> int:
    added = sum(log.add_missing_sets(member, batch, found.muscles) for batch in _batches(found.sets))
    if found.notes:
        log.add_missing_notes(member, found.notes)
    return added


def _batches(sets: list[NamedSet]) -> Iterator[list[NamedSet]]:
    """Of whole days, since equal sets are counted within a day."""
    batch: list[NamedSet] = []
    for _day, of_a_day in groupby(sorted(sets, key=attrgetter("day")), attrgetter("day")):
        batch += of_a_day
        if len(batch) >= _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch
