import datetime
from typing import Annotated, Any, Self
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema, Status
from pydantic import StringConstraints, model_validator

from planner.actions.training import log
from planner.api.base import ApiRequest, Body, Page, Window, responses
from planner.api.workouts import MemberId, member_for
from planner.core.errors import Refused
from planner.core.workout.log import (
    NAME_CHARACTERS,
    ExerciseDetails,
    Kind,
    Load,
    NamedSet,
    Reps,
    Seconds,
    SetFigures,
)
from planner.models import LoggedSet
from planner.queries.training_log import exercises_of, sets_of

router = Router(tags=["progress"])


class SetIn(Body):
    date: datetime.date
    exercise: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_CHARACTERS)
    ]
    weight_kg: Load | None = None
    reps: Reps | None = None
    seconds: Seconds = 0
    kind: Kind = "work"
    id: UUID | None = Field(None, description="Your own, so that a set which is sent again is stored once")

    @model_validator(mode="after")
    def _was_counted(self) -> Self:
        if self.reps is None and not self.seconds and self.kind != "start":
            raise Refused(_("A set needs its reps, or its seconds."), "invalid")
        return self

    def named(self) -> NamedSet:
        figures = SetFigures(
            weight_kg=self.weight_kg or 0, reps=self.reps or 0, seconds=self.seconds, kind=self.kind
        )
        return NamedSet(self.date, self.exercise, figures)


class SetsIn(Body):
    items: list[SetIn] = Field(max_length=5000)


class SetOut(Schema):
    id: UUID
    date: datetime.date
    exercise: str
    weight_kg: float
    reps: int
    seconds: int
    kind: Kind


def _shown(row: LoggedSet, exercises: dict[UUID, ExerciseDetails]) -> dict[str, Any]:
    return row.figures.stored() | {
        "id": row.uid,
        "date": row.date,
        "exercise": exercises[row.exercise_uid].label,
    }


@router.post("/members/{member_id}/sets", response=responses(created=Page[SetOut]))
def add_sets(request: ApiRequest, member_id: MemberId, body: SetsIn) -> Status[dict[str, Any]]:
    """A name that matches no exercise becomes one of the person's own."""
    member = member_for(request, member_id)
    rows = log.log_sets(member, [each.named() for each in body.items], [each.id for each in body.items])
    exercises = exercises_of(member)
    items = [_shown(row, exercises) for row in rows if row.stored_figures is not None]
    return Status(201, {"items": items, "count": len(items)})


@router.get("/members/{member_id}/sets", response=responses(ok=Page[SetOut]))
def list_sets(request: ApiRequest, member_id: MemberId, window: Query[Window]) -> dict[str, Any]:
    """Oldest first."""
    member = member_for(request, member_id)
    exercises = exercises_of(member)
    return window.of(sets_of(member), lambda row: _shown(row, exercises))


@router.delete("/members/{member_id}/sets/{uuid:set_id}", response=responses(gone=None))
def delete_set(request: ApiRequest, member_id: MemberId, set_id: UUID) -> Status[None]:
    member = member_for(request, member_id)
    log.remove_set(member, get_object_or_404(sets_of(member), uid=set_id).uid)
    return Status(204, None)
