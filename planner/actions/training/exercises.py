"""A member's own exercises."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.training.log import exercise_rows, hold_log
from planner.core.errors import Refused
from planner.core.workout.log import ExerciseDetails
from planner.core.workout.names import identify
from planner.core.workout.sentences import labels_of
from planner.core.workout.vocabulary import LIMITATIONS
from planner.models import LoggedExercise, Member
from planner.queries.training import schedule_of


@transaction.atomic
def save_exercise(member: Member, key: str | None, name: str, **fields: Any) -> LoggedExercise:
    """Without a key it is new. Under the name of another exercise, its sets join those of that one."""
    hold_log(member)
    rows = list(member.exercises.all())
    if not any(row.details.key == key for row in rows):
        key = exercise_rows(member, [name])[name].details.key
        rows = list(member.exercises.all())
    named = identify(name, (row.details for row in rows if row.details.key != key))
    is_renamed = not named.known and all(row.details.key != named.key for row in rows)
    new_key = key if is_renamed and str(key).startswith("own:") else named.key
    details = ExerciseDetails.model_validate(fields | {"key": new_key, "name": named.name})
    _refuse_if_spared(member, details)
    changed = [row for row in rows if row.details.key in (key, new_key)]
    for row in changed:
        row.stored_details = details.stored()
        row.save(update_fields=["stored_details"])
    return changed[0]


@transaction.atomic
def delete_exercise(member: Member, key: str) -> None:
    """With all its sets."""
    hold_log(member)
    uids = [row.uid for row in member.exercises.all() if row.details.key == key]
    member.sets.filter(exercise_uid__in=uids).update(stored_figures=None)
    member.exercises.filter(uid__in=uids).delete()


def _refuse_if_spared(member: Member, details: ExerciseDetails) -> None:
    schedule = schedule_of(member)
    is_planned = details.weekdays or details.instead_of
    if not (schedule and details.known and is_planned):
        return
    if loaded := [each for each in details.known.loads if each in schedule.plan.preferences.spared]:
        words = {"exercise": details.label.lower(), "part": labels_of(loaded, LIMITATIONS)}
        raise Refused(_("I have kept %(exercise)s out, to allow for: %(part)s.") % words, "spared")
